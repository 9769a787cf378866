use siltworks::{CellRect, World};

use crate::command::{Command, FileCommand};
use crate::widgets;

const SIZES: [[u32; 2]; 5] = [[320, 180], [640, 360], [1280, 720], [2048, 1024], [4096, 4096]];

pub(crate) struct NewLevel {
    size: [u32; 2],
}

impl Default for NewLevel {
    fn default() -> Self {
        Self { size: SIZES[1] }
    }
}

impl NewLevel {
    pub(super) fn show(&mut self, ui: &mut egui::Ui, commands: &mut Vec<Command>) {
        ui.heading("A new level");
        ui.horizontal(|ui| {
            for (name, side) in ["Width", "Height"].into_iter().zip(&mut self.size) {
                ui.label(format!("{name}:"));
                widgets::named(ui.add(egui::DragValue::new(side).range(1..=World::MAX_SIDE)), name);
            }
            ui.weak("cells");
        });
        ui.horizontal(|ui| {
            for size @ [width, height] in SIZES {
                ui.selectable_value(&mut self.size, size, format!("{width} × {height}"));
            }
        });
        if super::buttons(ui, &["Create"], true).is_some() {
            commands.push(FileCommand::New(CellRect::sized(self.size[0], self.size[1])).into());
        }
    }
}
