//! What has befallen the character, up to the playhead.

use siltworks::World;

use crate::command::Command;
use crate::play::hud;

pub(crate) fn show(ui: &mut egui::Ui, world: &World, commands: &mut Vec<Command>) {
    if world.log().len() == 0 {
        ui.weak("Press P to put a character at the pointer. What happens to it is told here.");
    }
    for news in world.log().rev() {
        ui.horizontal_wrapped(|ui| {
            super::tick_link(
                ui,
                egui::RichText::new(format!("{:>6}", news.tick)).monospace(),
                news.tick,
                commands,
            );
            ui.colored_label(hud::color_of(news.incident), news.describe(world.materials()));
        });
    }
}
