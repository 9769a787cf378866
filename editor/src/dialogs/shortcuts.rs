//! Every key and button, on one sheet.

use egui::Ui;

use crate::action::MENUS;
use crate::{play, theme};

const POINTER: [(&str, &str); 9] = [
    ("Use the tool", "Left"),
    ("Erase", "Right"),
    ("Pick a material", "Middle or Alt+Left"),
    ("Straight line", "Shift+Left"),
    ("Pan", "Drag Middle or Ctrl+Left"),
    ("Zoom at the pointer", "Wheel"),
    ("Move a selection", "Arrows"),
    ("Move it by ten", "Shift+Arrows"),
    ("Scale the window", "Ctrl+Plus or Ctrl+Minus"),
];
/// The menus in each column, after the pointer in the first.
const COLUMNS: [&[&str]; 3] = [&["File", "Help"], &["Tools", "View"], &["Edit", "Run"]];

pub(super) fn show(ui: &mut Ui) {
    ui.set_width(900.0);
    ui.heading("Keys and buttons");
    let height = ui.ctx().content_rect().height() - 130.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.columns(COLUMNS.len(), |columns| {
            section(&mut columns[0], "Pointer", POINTER.map(|(deed, how)| (deed, how.to_owned())));
            for (ui, titles) in columns.iter_mut().zip(COLUMNS) {
                for (title, groups) in MENUS.into_iter().filter(|(title, _)| titles.contains(title))
                {
                    let context = ui.ctx().clone();
                    let rows = groups
                        .iter()
                        .copied()
                        .flatten()
                        .map(|it| (it.action.label(), it.keys(&context).join(" or ")));
                    section(ui, title, rows.filter(|(_, keys)| !keys.is_empty()));
                }
            }
            section(
                &mut columns[2],
                "In a play-test",
                play::HELP.map(|(deed, how)| (deed, how.to_owned())),
            );
        });
    });
    if ui.button("Close").clicked() {
        ui.close();
    }
}

fn section(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = (&'static str, String)>) {
    ui.add_space(6.0);
    ui.strong(title);
    egui::Grid::new(title).spacing([12.0, 1.0]).min_col_width(120.0).show(ui, |ui| {
        for (deed, keys) in rows {
            ui.label(deed);
            ui.colored_label(theme::ACCENT, keys);
            ui.end_row();
        }
    });
}
