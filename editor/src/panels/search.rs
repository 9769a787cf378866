//! Bisect, shrink and fuzz.

use std::path::PathBuf;
use std::time::Duration;

use siltworks_replay::fuzz::{Limit, Shard};
use siltworks_replay::{Expression, Finding, Shrunk};

use crate::command::{Command, FileCommand, TimeCommand};
use crate::session::Session;
use crate::task::Task;
use crate::view::Annotation;
use crate::{platform, theme};

const FUZZ_TIME: Duration = Duration::from_secs(20);
const EXAMPLES: [&str; 4] = [
    "broken",
    "cell(40,17) == sand",
    "count(water in 100,330..240,366) > 50",
    "awake_chunks == 0 and not tick < 60",
];

#[derive(Default)]
pub(crate) struct SearchPanel {
    text: String,
    task: Task<Answer>,
    answer: Answer,
}

#[derive(Default)]
struct Answer {
    summary: String,
    /// In the open session.
    finding: Option<Finding>,
    replays: Vec<PathBuf>,
}

impl SearchPanel {
    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        session: &Session,
        commands: &mut Vec<Command>,
    ) -> Vec<Annotation> {
        let field = egui::TextEdit::singleline(&mut self.text).font(egui::TextStyle::Monospace);
        let label = ui.label("Expression");
        let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
        let when = self.text.parse::<Expression>();
        if self.text.is_empty() {
            for example in EXAMPLES {
                if ui.link(egui::RichText::new(example).monospace().size(10.5)).clicked() {
                    self.text = example.to_owned();
                }
            }
        } else if let Err(error) = &when {
            ui.colored_label(theme::ERROR, error.to_string());
        }

        ui.horizontal_wrapped(|ui| {
            let button = |ui: &mut egui::Ui, label, hint| {
                ui.add_enabled(when.is_ok(), egui::Button::new(label)).on_hover_text(hint).clicked()
            };
            let finds = button(ui, "Bisect", "Go to the first tick at which it holds")
                || crate::widgets::was_entered(&field);
            let shrinks =
                button(ui, "Shrink", "Save the smallest replay in which it still comes true");
            match when.clone() {
                Ok(when) if finds => self.bisect(session, when),
                Ok(when) if shrinks => self.shrink(session, when),
                _ => {}
            }
            if ui
                .add_enabled(platform::HAS_THREADS, egui::Button::new("Fuzz"))
                .on_hover_text("Check random sessions against every invariant for 20 seconds")
                .clicked()
            {
                self.fuzz(session);
            }
        });
        if let Some(answer) = self.task.poll(ui.ctx()) {
            commands.extend(
                answer.finding.as_ref().map(|finding| TimeCommand::Seek(finding.tick).into()),
            );
            commands.extend(answer.replays.last().cloned().map(Command::Saved));
            self.answer = answer;
        }
        self.task.show(ui);
        self.show_answer(ui, commands)
    }

    pub(crate) fn forget_answer(&mut self) {
        (self.task, self.answer) = Default::default();
    }

    fn show_answer(&self, ui: &mut egui::Ui, commands: &mut Vec<Command>) -> Vec<Annotation> {
        let Answer { summary, finding, replays } = &self.answer;
        match finding {
            Some(finding) => super::tick_link(ui, summary, finding.tick, commands),
            None => drop(ui.label(summary)),
        }
        finding
            .iter()
            .flat_map(Finding::faults)
            .for_each(|fault| drop(ui.colored_label(theme::ERROR, fault)));
        for path in replays {
            if ui.link(format!("Open {}", path.file_name().unwrap_or_default().display())).clicked()
            {
                commands.push(FileCommand::Open(path.clone()).into());
            }
        }
        let cells = finding
            .iter()
            .flat_map(|finding| &finding.violations)
            .filter_map(|violation| violation.cell());
        cells.map(|cell| Annotation::Ring(cell, theme::ERROR)).collect()
    }

    fn bisect(&mut self, session: &Session, when: Expression) {
        self.forget_answer();
        self.task.start(session.timeline(), move |debugger, timeline| {
            let finding = debugger.bisect(timeline.recording(), &when)?;
            let summary = finding.as_ref().map_or("It never holds.".into(), |found| {
                format!("It first holds at tick {}.", found.tick)
            });
            Ok(Answer { summary, finding, ..Answer::default() })
        });
    }

    fn shrink(&mut self, session: &Session, when: Expression) {
        self.forget_answer();
        let flight = session.flight.beside();
        self.task.start(session.timeline(), move |debugger, timeline| {
            let (before, Shrunk { recording: after, .. }) =
                (timeline.recording(), debugger.shrink(timeline.recording(), &when)?);
            let summary = format!(
                "From {} inputs and {} ticks down to {} and {}.",
                before.inputs().len(),
                before.ticks(),
                after.inputs().len(),
                after.ticks()
            );
            Ok(Answer {
                summary,
                replays: vec![flight.save(&after, "shrunk")?],
                ..Answer::default()
            })
        });
    }

    fn fuzz(&mut self, session: &Session) {
        self.forget_answer();
        let (folder, seed) = (session.settings.replay_folder.clone(), session.tick().0);
        self.task.start(session.timeline(), move |debugger, _| {
            let verdict = debugger.fuzz(seed, Shard::WHOLE, Limit::Time(FUZZ_TIME))?;
            let replays: Vec<_> = verdict
                .failures
                .iter()
                .map(|failure| failure.save(&folder))
                .collect::<Result<_, _>>()?;
            let summary =
                format!("Seed {seed}: {} cases, {} failures.", verdict.cases, replays.len());
            Ok(Answer { summary, replays, ..Answer::default() })
        });
    }
}
