//! The next tick, pass by pass.

use std::collections::BTreeSet;

use siltworks::Pass;

use crate::command::Command;
use crate::session::Session;
use crate::theme;
use crate::view::Annotation;

pub(crate) fn show(
    ui: &mut egui::Ui,
    session: &Session,
    commands: &mut Vec<Command>,
) -> Vec<Annotation> {
    ui.label(format!("The step from tick {} to {}:", session.tick(), session.tick() + 1));
    let shown = session.mid_tick().map(|report| report.pass);
    for pass in [None].into_iter().chain(Pass::ALL.map(Some)) {
        if ui
            .radio(
                shown == pass,
                pass.map_or("before it".to_owned(), |pass| format!("after {pass}")),
            )
            .clicked()
        {
            commands.push(Command::ShowPass(pass));
        }
    }
    let Some(report) = session.mid_tick() else { return Vec::new() };
    let chunks: BTreeSet<_> = report.changed.iter().map(|cell| cell.chunk()).collect();
    ui.separator();
    ui.label(format!(
        "Jobs, boxed: {}\nCells changed, in white: {}\nChunks changed: {}",
        report.jobs.len(),
        report.changed.len(),
        chunks.len()
    ));
    vec![
        Annotation::Areas(report.jobs.clone(), theme::of_pass(report.pass)),
        Annotation::Cells(report.changed.as_slice().into(), egui::Color32::from_white_alpha(190)),
    ]
}
