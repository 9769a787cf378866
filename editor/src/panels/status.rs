use std::path::PathBuf;

use siltworks::{CellPos, MaterialId};

use crate::session::Session;
use crate::theme;

/// Stays in the status bar until it is dismissed or replaced.
pub(crate) enum Notice {
    Saved(PathBuf),
    /// An invariant broke, and this replay was saved.
    Broken(PathBuf),
    Error(String),
}

pub(crate) fn show(
    ui: &mut egui::Ui,
    session: &Session,
    hovered: Option<CellPos>,
    hint: &str,
    notice: &mut Option<Notice>,
) {
    let world = session.world();
    egui::Panel::bottom("status").show(ui, |ui| {
        ui.horizontal(|ui| {
            let (tick, ms, awake) =
                (world.tick(), ms_per_tick(session), world.awake_chunks().count());
            ui.monospace(format!("tick {tick:<6} {ms:5.2} ms {awake:4} awake")).on_hover_text(
                "The tick, the time that a step takes, and the chunks that are awake",
            );
            ui.separator();
            if session.is_seeking() {
                ui.monospace(format!("seeking {}", session.tick()));
            } else if let Some((pos, cell)) = hovered.and_then(|pos| Some((pos, world.cell(pos)?)))
            {
                let name = &world.materials()[cell.material].name;
                ui.monospace(match cell.material {
                    MaterialId::EMPTY => format!("{pos} {name}"),
                    _ if cell.is_burning => format!("{pos} burning {name}, {}", cell.temperature),
                    _ => format!("{pos} {name}, {}", cell.temperature),
                });
                if let Some(body) = world.body_at(pos) {
                    ui.monospace(format!("in {} of {} cells", body.id(), body.cell_count()));
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                show_notice(ui, hint, notice)
            });
        });
    });
}

/// The mean over the half second up to the playhead.
fn ms_per_tick(session: &Session) -> f64 {
    let steps = session.world().tick() - *session.extent().start();
    let recent = session.timeline.stats().samples.iter().take(steps as usize).rev().take(30);
    recent.clone().map(|sample| f64::from(sample.microseconds)).fold(0.0, |sum, us| sum + us)
        / 1e3
        / recent.len().max(1) as f64
}

fn show_notice(ui: &mut egui::Ui, hint: &str, notice: &mut Option<Notice>) {
    let dismissed = notice.is_some() && ui.small_button("Dismiss").clicked();
    if let Some(Notice::Saved(path) | Notice::Broken(path)) = notice
        && ui.small_button("Copy path").clicked()
    {
        ui.ctx().copy_text(path.display().to_string());
    }
    let text = match notice {
        Some(Notice::Saved(path)) => {
            egui::RichText::new(format!("Saved {}", path.display())).color(theme::ACCENT)
        }
        Some(Notice::Broken(path)) => {
            egui::RichText::new(format!("An invariant broke. Saved {}", path.display()))
                .color(theme::ERROR)
        }
        Some(Notice::Error(message)) => egui::RichText::new(&*message).color(theme::ERROR),
        None => egui::RichText::new(hint).weak(),
    };
    ui.add(egui::Label::new(text).truncate());
    if dismissed {
        *notice = None;
    }
}
