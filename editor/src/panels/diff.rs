//! Where the open branch parts from another, from a file, or from this build.

use std::path::Path;
use std::sync::Arc;

use siltworks::{CellPos, CellRect, Tick};
use siltworks_replay::{CellDifference, Difference, Recording};

use crate::command::{Command, TimeCommand};
use crate::session::Session;
use crate::task::Task;
use crate::theme;
use crate::view::Annotation;

const CELLS_LISTED: usize = 200;

#[derive(Default)]
pub(crate) struct DiffPanel {
    other: Other,
    path: String,
    task: Task<Option<Report>>,
    /// The inner `None` is no difference.
    report: Option<Option<Report>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Other {
    #[default]
    ThisBuild,
    Branch(usize),
    File,
}

/// A [`Difference`] without its two worlds.
struct Report {
    tick: Tick,
    parting: String,
    areas: Vec<CellRect>,
    cells_tick: Option<Tick>,
    cells: Arc<[CellPos]>,
    listed: Vec<CellDifference>,
}

impl Report {
    fn new(difference: &Difference) -> Self {
        Self {
            tick: difference.tick,
            parting: difference.parting.to_string(),
            areas: difference.areas.clone(),
            cells_tick: difference.worlds.as_ref().map(|[ours, _]| ours.tick()),
            cells: difference.cells().map(|cell| cell.pos).collect(),
            listed: difference.cells().take(CELLS_LISTED).collect(),
        }
    }
}

impl DiffPanel {
    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        session: &Session,
        commands: &mut Vec<Command>,
    ) -> Vec<Annotation> {
        ui.label("Compare this branch with:");
        ui.horizontal_wrapped(|ui| {
            ui.radio_value(&mut self.other, Other::ThisBuild, "this build")
                .on_hover_text("What was recorded, against running it again");
            for branch in (0..session.timeline().branches().len())
                .filter(|&branch| branch != session.timeline().current_branch())
            {
                ui.radio_value(
                    &mut self.other,
                    Other::Branch(branch),
                    format!("branch {}", session.timeline().branches()[branch].number()),
                );
            }
            ui.radio_value(&mut self.other, Other::File, "a file");
        });
        if self.other == Other::File {
            ui.add(
                egui::TextEdit::singleline(&mut self.path)
                    .hint_text("The path of a replay or a saved world"),
            );
        }
        if ui.button("Compare").clicked() {
            self.compare(session);
        }
        if let Some(report) = self.task.poll(ui.ctx()) {
            commands.extend(report.as_ref().map(|report| TimeCommand::Seek(report.tick).into()));
            self.report = Some(report);
        }
        self.task.show(ui);
        match &self.report {
            Some(Some(report)) => return show_report(ui, report, session.tick(), commands),
            Some(None) => drop(ui.label("No difference on the ticks that they share.")),
            None => {}
        }
        Vec::new()
    }

    fn compare(&mut self, session: &Session) {
        self.report = None;
        let (other, path) = (self.other, self.path.clone());
        self.task.start(session.timeline(), move |debugger, timeline| {
            let ours = timeline.recording();
            let difference = match other {
                Other::ThisBuild => debugger.diff_with_build(ours),
                Other::Branch(branch) => {
                    debugger.diff(ours, timeline.branches()[branch].recording())
                }
                Other::File => debugger.diff(ours, &Recording::load(Path::new(path.trim()))?),
            };
            Ok(difference?.as_ref().map(Report::new))
        });
    }
}

fn show_report(
    ui: &mut egui::Ui,
    report: &Report,
    now: Tick,
    commands: &mut Vec<Command>,
) -> Vec<Annotation> {
    ui.separator();
    super::tick_link(ui, format!("They differ at tick {}", report.tick), report.tick, commands);
    ui.label(format!("There, {}.", report.parting));
    let mut annotations = vec![Annotation::Areas(report.areas.clone(), theme::DIFFERENT)];
    let Some(cells_tick) = report.cells_tick else { return annotations };
    super::tick_link(
        ui,
        format!("{} cells differ at tick {cells_tick}", report.cells.len()),
        cells_tick,
        commands,
    );
    egui::Grid::new("cells").striped(true).spacing([8.0, 2.0]).show(ui, |ui| {
        ["cell", "field", "here", "there"].into_iter().for_each(|head| drop(ui.weak(head)));
        for CellDifference { pos, field, values: [here, there] } in &report.listed {
            ui.end_row();
            if ui.link(pos.to_string()).on_hover_text("Ask why").clicked() {
                commands.push(Command::Why(cells_tick, *pos));
            }
            [&field.to_string(), here, there].into_iter().for_each(|text| drop(ui.label(text)));
        }
    });
    annotations.extend(
        (now == cells_tick).then(|| Annotation::Cells(Arc::clone(&report.cells), theme::DIFFERENT)),
    );
    annotations
}
