//! Where each material's cells came from and went.

use std::collections::BTreeSet;

use egui::{RichText, Ui};
use siltworks::{LedgerEntry, MaterialId, Tick, Violation, World};

use crate::{theme, widgets};

#[derive(Default)]
pub(crate) struct LedgerPanel {
    /// When the cells were last counted, and what that found.
    audit: Option<(Tick, Vec<Violation>)>,
}

impl LedgerPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, world: &World) {
        ui.horizontal(|ui| {
            if ui
                .button("Count the cells")
                .on_hover_text("Compare the real cells with these books")
                .clicked()
            {
                self.audit = Some((world.tick(), world.check()));
            }
            match &self.audit {
                Some((_, violations)) if let Some(first) = violations.first() => {
                    ui.colored_label(theme::ERROR, first.to_string())
                }
                Some((tick, _)) => ui.label(format!("At tick {tick} every material added up.")),
                None => ui.weak("Every cell that is made or destroyed is booked under its cause."),
            };
        });
        let entries: Vec<_> =
            world.ledger().entries().filter(|it| it.material != MaterialId::EMPTY).collect();
        let causes: BTreeSet<_> = entries.iter().map(|entry| entry.cause).collect();
        ui.spacing_mut().interact_size.y = 14.0;
        egui::Grid::new("ledger").striped(true).spacing([14.0, 1.0]).show(ui, |ui| {
            ui.weak("material");
            ui.weak(number("now"));
            causes.iter().for_each(|cause| drop(ui.weak(number(cause))));
            for entries in entries.chunk_by(|a, b| a.material == b.material) {
                ui.end_row();
                let id = entries[0].material;
                ui.horizontal(|ui| {
                    widgets::chip(ui, &world.materials()[id]);
                    ui.label(&world.materials()[id].name);
                });
                ui.label(number(world.ledger().balance(id)).strong());
                for cause in &causes {
                    let cells = |entry: &LedgerEntry| format!("{:+}", entry.cells);
                    ui.label(number(
                        entries.iter().find(|it| it.cause == *cause).map(cells).unwrap_or_default(),
                    ));
                }
            }
        });
    }
}

/// Of one width, so that the columns stand still while the world runs.
fn number(text: impl std::fmt::Display) -> RichText {
    RichText::new(format!("{text:>9}")).monospace()
}
