//! The next tick, pass by pass.

use std::sync::Arc;

use siltworks::Pass;

use crate::command::{Command, TimeCommand};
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
            commands.push(TimeCommand::ShowPass(pass).into());
        }
    }
    let Some(report) = session.mid_tick() else { return Vec::new() };
    ui.separator();
    ui.label(format!(
        "Jobs, boxed: {}\nCells changed, in white: {}\nChunks changed: {}",
        report.jobs.len(),
        report.changed.len(),
        report.chunks.len()
    ));
    vec![
        Annotation::Areas(report.jobs.clone(), theme::of_pass(report.pass)),
        Annotation::Cells(Arc::clone(&report.changed), egui::Color32::from_white_alpha(190)),
    ]
}
