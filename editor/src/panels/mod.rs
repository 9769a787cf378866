//! The panels around the world view. Each has its own state, and acts through commands.

pub(crate) mod bodies;
pub(crate) mod diff;
mod flame;
pub(crate) mod palette;
pub(crate) mod passes;
pub(crate) mod profiler;
pub(crate) mod search;
pub(crate) mod status;
pub(crate) mod timeline;
pub(crate) mod toolbar;
pub(crate) mod why;

use siltworks::Tick;

use crate::command::Command;

/// Whether Enter was just pressed in a text field.
fn was_entered(field: &egui::Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A link that goes to a tick.
fn tick_link(
    ui: &mut egui::Ui,
    text: impl Into<egui::WidgetText>,
    tick: Tick,
    commands: &mut Vec<Command>,
) {
    if ui.link(text).on_hover_text(format!("Go to tick {tick}")).clicked() {
        commands.push(Command::Seek(tick));
    }
}
