//! Offers the work that an editor left behind when it was killed.

use siltworks_replay::RecoveryFile;

use crate::command::{Command, FileCommand};
use crate::widgets;

type Answer = fn(RecoveryFile) -> FileCommand;

pub(super) fn show(ui: &mut egui::Ui, files: &mut Vec<RecoveryFile>, commands: &mut Vec<Command>) {
    ui.set_width(440.0);
    ui.heading("Unsaved work was found");
    ui.label("The editor did not close properly. These levels were kept as they were.");
    let mut answered: Option<(usize, Answer)> = None;
    egui::Grid::new("files").spacing([12.0, 6.0]).show(ui, |ui| {
        for (nth, file) in files.iter().enumerate() {
            ui.strong(file.name());
            ui.weak(file.written_at());
            if ui.add(widgets::main_button("Recover")).clicked()
                || nth == 0 && ui.input(|it| it.key_pressed(egui::Key::Enter))
            {
                answered = Some((nth, FileCommand::Recover));
            }
            if ui.button("Discard").clicked() {
                answered = Some((nth, FileCommand::DiscardRecovery));
            }
            ui.end_row();
        }
    });
    commands.extend(answered.map(|(nth, answer)| answer(files.remove(nth)).into()));
    ui.add_space(8.0);
    if ui.button("Later").on_hover_text("They are offered again at the next start").clicked()
        || files.is_empty()
    {
        ui.close();
    }
}
