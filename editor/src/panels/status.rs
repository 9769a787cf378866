use std::path::PathBuf;

use siltworks::CellPos;

use crate::session::Session;
use crate::theme;

/// Stays in the status bar until it is dismissed or replaced.
pub(crate) enum Notice {
    Saved(PathBuf),
    Error(String),
}

pub(crate) fn show(
    ui: &mut egui::Ui,
    session: &Session,
    hovered: Option<CellPos>,
    notice: &mut Option<Notice>,
) {
    let world = session.world();
    egui::Panel::bottom("status").show(ui, |ui| {
        ui.horizontal(|ui| {
            let (tick, ms, awake) =
                (world.tick(), session.ms_per_tick(), world.awake_chunks().count());
            ui.monospace(format!("tick {tick:<6} {ms:5.2} ms {awake:4} awake")).on_hover_text(
                "The tick, the time that a step takes, and the chunks that are awake",
            );
            ui.separator();
            if let Some((pos, cell)) = hovered.and_then(|pos| Some((pos, world.cell(pos)?))) {
                ui.monospace(format!("{pos} {}", world.materials()[cell.material].name));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                show_notice(ui, notice)
            });
        });
    });
}

fn show_notice(ui: &mut egui::Ui, notice: &mut Option<Notice>) {
    let dismissed = notice.is_some() && ui.small_button("Dismiss").clicked();
    let text = match notice {
        Some(Notice::Saved(path)) => {
            if ui.small_button("Copy path").clicked() {
                ui.ctx().copy_text(path.display().to_string());
            }
            egui::RichText::new(format!("Saved {}", path.display())).color(theme::ACCENT)
        }
        Some(Notice::Error(message)) => egui::RichText::new(&*message).color(theme::ERROR),
        None => {
            egui::RichText::new("Left button paints, right erases, middle pans. The wheel zooms.")
                .weak()
        }
    };
    ui.add(egui::Label::new(text).truncate());
    if dismissed {
        *notice = None;
    }
}
