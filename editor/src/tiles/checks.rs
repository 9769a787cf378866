//! The Checks tab. It runs again by itself once a stroke has ended.

use egui::{DragValue, Ui};
use siltworks::{CellRect, Executor, Landscape};
use siltworks_replay::{Linted, Lints, PathTrial};

use crate::command::{Command, TileCommand};
use crate::task::Task;
use crate::{theme, widgets};

const MOST_SHOWN: usize = 40;

pub(crate) struct ChecksPanel {
    trial: PathTrial,
    /// What was last given to the task.
    checked: Option<(Landscape, PathTrial)>,
    task: Task<Report>,
    report: Option<Report>,
}

struct Report {
    lints: Lints,
    findings: [(&'static str, Vec<(CellRect, String)>); 4],
}

impl Default for ChecksPanel {
    fn default() -> Self {
        Self {
            trial: PathTrial { character: [1, 1], window: None, seeds: 100 },
            checked: None,
            task: Task::default(),
            report: None,
        }
    }
}

impl ChecksPanel {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        landscape: Option<Landscape>,
        commands: &mut Vec<Command>,
    ) {
        let subject = landscape.map(|it| (it, self.trial));
        if subject != self.checked
            && !ui.input(|it| it.pointer.any_down())
            && let Some((landscape, trial)) = subject
        {
            self.checked = Some((landscape.clone(), trial));
            self.task.spawn(Executor::default(), move |debugger| {
                let lints = debugger.lint(Linted::Biome(&landscape.biomes()[0]), trial)?;
                Ok(Report { findings: lints.findings(), lints })
            });
        }
        self.report = self.task.poll(ui.ctx()).or(self.report.take());
        ui.horizontal(|ui| {
            ui.label("Character");
            for (name, side) in ["Character's width", "Character's height"]
                .into_iter()
                .zip(&mut self.trial.character)
            {
                widgets::named(ui.add(DragValue::new(side).range(1..=255)), name)
                    .on_hover_text(format!("{name}, in pixels of the sheet"));
            }
            self.task.show(ui);
        });
        let Some(Report { lints, findings }) = &self.report else { return };
        ui.horizontal_wrapped(|ui| {
            let color = if lints.passed() == 0 { theme::ERROR } else { theme::TEXT };
            ui.colored_label(
                color,
                format!(
                    "{} of {} seeds have a path from top to bottom.",
                    lints.passed(),
                    lints.seeds
                ),
            );
            if let Some(&seed) = lints.blocked_seeds.first()
                && ui.link(format!("Preview seed {seed}, which has none")).clicked()
            {
                commands.push(TileCommand::Seed(seed).into());
            }
        });
        for (title, all) in findings.iter().filter(|(_, all)| !all.is_empty()) {
            let heading =
                egui::RichText::new(format!("{title}: {}", all.len())).color(theme::ERROR);
            egui::CollapsingHeader::new(heading).id_salt(title).default_open(all.len() < 8).show(
                ui,
                |ui| {
                    for (pixels, words) in all.iter().take(MOST_SHOWN) {
                        commands.extend(
                            ui.link(words).clicked().then(|| TileCommand::Find(*pixels).into()),
                        );
                    }
                },
            );
        }
        let clean: Vec<_> = findings
            .iter()
            .filter(|(_, all)| all.is_empty())
            .map(|(title, _)| format!("No {title}."))
            .collect();
        ui.weak(clean.join(" "));
    }
}
