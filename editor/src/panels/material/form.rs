//! Rows of a label and a widget, each for one field of a material file.

use std::ops::RangeInclusive;

use egui::{DragValue, Response, Slider, Ui};
use siltworks::{Blast, Chance, Chemistry, Materials, Outcome, Product, Rgb, Temperature};
use siltworks_replay::{MaterialFile, Setting};

use crate::widgets;

const LABEL_WIDTH: f32 = 84.0;

/// A row's label, its field as a file has it, and its tooltip.
pub(super) type Row = (&'static str, &'static str, &'static str);

pub(super) struct Form<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) materials: &'a Materials,
    /// The fields that were changed on this frame.
    pub(super) changes: &'a mut Vec<(&'static str, Setting)>,
}

/// As it would be typed: widening 0.1 directly gives 0.10000000149011612.
pub(super) fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

impl Form<'_> {
    /// Lays a row out, and gives what its widgets do.
    pub(super) fn row<T>(
        &mut self,
        (label, field, hint): Row,
        widgets: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        let row = |ui: &mut Ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(LABEL_WIDTH, 18.0),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.label(format!("{label} "))
                        .on_hover_text(format!("{hint}\nIn the file: {field}"));
                },
            );
            ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(30.0);
            ui.spacing_mut().button_padding = egui::vec2(4.0, 1.0);
            widgets(ui)
        };
        self.ui.push_id((label, field), |ui| ui.horizontal_top(row).inner).inner
    }

    fn value<T: Clone + PartialEq>(
        &mut self,
        row: Row,
        old: &T,
        widget: impl FnOnce(&mut Ui, &mut T) -> Response,
    ) -> Option<T> {
        let mut new = old.clone();
        let response = self.row(row, |ui| widgets::named(widget(ui, &mut new), row.0));
        (response.changed() && new != *old).then_some(new)
    }

    pub(super) fn set(&mut self, (_, field, _): Row, value: Option<impl Into<Setting>>) {
        self.changes.extend(value.map(|value| (field, value.into())));
    }

    pub(super) fn share(&mut self, row: Row, share: f32) {
        let new = self
            .value(row, &widened(share), |ui, it| ui.add(slider(it, 0.0..=1.0).max_decimals(2)));
        self.set(row, new);
    }

    pub(super) fn chance(&mut self, row: Row, chance: Chance) {
        let new = self.value(row, &chance.share(), |ui, it| {
            ui.add(slider(it, 0.0001..=1.0).logarithmic(true).max_decimals(4))
        });
        self.set(row, new);
    }

    pub(super) fn number(&mut self, row: Row, number: f32, range: RangeInclusive<f64>, unit: &str) {
        let pace = f64::from(number) / 200.0;
        let new = self.value(row, &widened(number), |ui, it| {
            ui.add(drag(it, range, unit).speed(pace).max_decimals(3))
        });
        self.set(row, new);
    }

    pub(super) fn whole(
        &mut self,
        row: Row,
        number: impl Into<i64>,
        range: RangeInclusive<i64>,
        unit: &str,
    ) {
        let new = self.value(row, &number.into(), |ui, it| ui.add(drag(it, range, unit)));
        self.set(row, new);
    }

    pub(super) fn celsius(&mut self, row: Row, temperature: Temperature) {
        let range = (*Temperature::CELSIUS.start()).into()..=(*Temperature::CELSIUS.end()).into();
        self.whole(row, temperature.celsius() as i64, range, " °C");
    }

    pub(super) fn color(&mut self, row: Row, color: Rgb) {
        let mut new = color;
        let typed = self.row(row, |ui| {
            ui.color_edit_button_srgb(&mut new.0);
            text_field(ui, &color.to_string(), row.0)
        });
        self.set(row, typed.or((new != color).then(|| new.to_string())));
    }

    pub(super) fn flag(&mut self, row: Row, is_on: bool) {
        self.switch(row, is_on, || true.into());
    }

    /// A field that is `false` or else has a value, which starts as `first`.
    pub(super) fn switch(&mut self, row: Row, is_on: bool, first: impl FnOnce() -> Setting) {
        let new = self.value(row, &is_on, |ui, it| ui.checkbox(it, ""));
        self.set(row, new.map(|is_on| if is_on { first() } else { false.into() }));
    }

    pub(super) fn choice<'n>(
        &mut self,
        row: Row,
        chosen: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) {
        let new =
            self.row(row, |ui| choose(ui, row.0, chosen, names.into_iter().map(|it| (it, it))));
        self.set(row, new.filter(|&new| new != chosen));
    }

    /// Its table is always written whole, since none is laid over another.
    pub(super) fn blast(&mut self, field: &'static str, old: Blast, chance: Option<Chance>) {
        let mut new = old;
        self.row(("  blast", field, "Its radius in cells, and its power"), |ui| {
            widgets::named(
                ui.add(drag(&mut new.radius, 0..=Blast::MAX_RADIUS, " cells")),
                "Blast radius",
            );
            widgets::named(
                ui.add(drag(&mut new.power, 0..=Chemistry::INDESTRUCTIBLE, " power")),
                "Blast power",
            );
        });
        self.changes.extend((new != old).then(|| (field, MaterialFile::blast(new, chance))));
    }

    pub(super) fn product(&mut self, row: Row, product: &Product) {
        let new = self.edited_product(row, product);
        self.set(row, new.map(|it| MaterialFile::product(&it, self.materials)));
    }

    /// A line for each outcome, with its share.
    pub(super) fn edited_product(&mut self, row: Row, product: &Product) -> Option<Product> {
        let (materials, mut new) = (self.materials, product.clone());
        let outcomes = || {
            let all = [Outcome::Same]
                .into_iter()
                .chain(materials.iter().map(|(id, _)| Outcome::Into(id)));
            let mut named: Vec<_> = all.map(|it| (materials.outcome_name(it), it)).collect();
            named[1..].sort_by_key(|&(name, _)| name);
            named.into_iter().filter(|(_, it)| product.0.iter().all(|(taken, _)| taken != it))
        };
        // Only an open list asks for its items.
        let outcomes = || std::iter::once_with(outcomes).flatten();
        let free = 1.0 - product.total().share();
        self.row(row, |ui| {
            ui.vertical(|ui| {
                for (nth, (outcome, share)) in new.0.iter_mut().enumerate() {
                    ui.push_id(nth, |ui| {
                        ui.horizontal(|ui| {
                            *outcome =
                                choose(ui, row.0, materials.outcome_name(*outcome), outcomes())
                                    .unwrap_or(*outcome);
                            let mut percent = 100.0 * share.share();
                            let most = percent + 100.0 * free;
                            if ui
                                .add(drag(&mut percent, 0.0..=most, "%").speed(0.3).max_decimals(2))
                                .on_hover_text("At 0 it goes")
                                .changed()
                            {
                                *share = Chance::new(percent as f32 / 100.0);
                            }
                        })
                    });
                }
                let label = if product.0.is_empty() { "empty" } else { "or empty" };
                let added = (free > 0.0).then(|| choose(ui, row.0, label, outcomes())).flatten();
                new.0.extend(added.map(|outcome| (outcome, Chance::new(free as f32))));
            });
        });
        let is_changed = new != *product;
        new.0.retain(|&(_, share)| share > Chance::NEVER);
        is_changed.then_some(new)
    }
}

fn slider(value: &mut f64, range: RangeInclusive<f64>) -> Slider<'_> {
    Slider::new(value, range).clamping(egui::SliderClamping::Edits).update_while_editing(false)
}

fn drag<'a, T: egui::emath::Numeric>(
    value: &'a mut T,
    range: RangeInclusive<T>,
    unit: &str,
) -> DragValue<'a> {
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .suffix(unit.to_owned())
}

/// A list that drops down, and the item that was just picked from it.
pub(super) fn choose<'n, T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    items: impl Iterator<Item = (&'n str, T)>,
) -> Option<T> {
    let list = egui::ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(88.0)
        .height(320.0)
        .show_ui(ui, |ui| {
            items.filter(|(label, _)| ui.selectable_label(*label == shown, *label).clicked()).last()
        });
    widgets::named(list.response, name);
    Some(list.inner??.1)
}

/// Gives the new text once the field is left.
pub(super) fn text_field(ui: &mut Ui, text: &str, name: &str) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.to_owned());
    let field = ui.add(egui::TextEdit::singleline(&mut typed).desired_width(f32::INFINITY));
    if widgets::named(field.clone(), name).has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    (field.lost_focus() && typed != text).then(|| typed.trim().to_owned())
}
