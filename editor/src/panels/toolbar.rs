use crate::command::{Action, Command};
use crate::session::Session;
use crate::theme;

pub(crate) fn show(ui: &mut egui::Ui, session: &Session, commands: &mut Vec<Command>) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(10, 6));
    egui::Panel::top("toolbar").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new("Siltworks").size(16.0).color(theme::ACCENT));
            ui.add_space(12.0);
            let label = if session.is_playing() { "⏸ Pause" } else { "▶ Play" };
            Action::TogglePlay.button(ui, label, "Play or pause", commands);
            Action::Step.button(ui, "⏭ Step", "Pause, and go on by one tick", commands);
            ui.separator();
            Action::FitView.button(ui, "Fit view", "Show the whole world", commands);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                Action::SaveReplay.button(
                    ui,
                    "Save replay",
                    "Save everything since the start",
                    commands,
                );
            });
        });
    });
}
