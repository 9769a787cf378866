//! Shows a picture as matter, with a choice of size and materials.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use egui::{DragValue, TextureHandle, Ui, vec2};
use siltworks::{CellRect, Kind, Material, MaterialId, Materials, Temperature, World};
use siltworks_replay::Picture;

use crate::command::{Command, FileCommand, Import};
use crate::level::OpenLevel;
use crate::{theme, widgets};

const PREVIEW_SIDE: u32 = 512;
/// A wider picture is taken for a photograph, and starts out scaled down.
const WIDEST_AT_FIRST: u32 = 4096;

type Preset = (&'static str, &'static str, fn(&Material) -> bool);

const PRESETS: [Preset; 4] = [
    ("All", "Every material", |_| true),
    ("Calm", "Nothing that is hot, rigid, a gas, short-lived or explosive", |it| {
        let chemistry = &it.chemistry;
        !matches!(it.kind, Kind::Rigid | Kind::Gas)
            && chemistry.temperature == Temperature::ROOM
            && chemistry.lifetime.is_none()
            && chemistry.fuel.as_ref().is_none_or(|fuel| fuel.explosion.is_none())
    }),
    ("Solids", "Only what stays where it is put", |it| it.kind == Kind::Solid),
    ("None", "Then tick the ones that you want", |_| false),
];

pub(crate) struct ImportDialog {
    picture: Picture,
    name: String,
    materials: Materials,
    width: u32,
    left_out: BTreeSet<MaterialId>,
    /// The materials, with those that the picture has most of at first on top.
    order: Vec<MaterialId>,
    /// Dropped whenever a choice changes. It has the number of its cells of each material.
    preview: Option<(TextureHandle, Vec<u64>)>,
}

impl ImportDialog {
    pub(crate) fn new(picture: Picture, name: String, materials: Materials) -> Self {
        let width = widgets::shrunk(picture.bounds(), WIDEST_AT_FIRST).width();
        Self {
            picture,
            name,
            materials,
            width,
            left_out: BTreeSet::new(),
            order: Vec::new(),
            preview: None,
        }
    }

    fn bounds(&self) -> CellRect {
        widgets::shrunk(self.picture.bounds_at_width(self.width), World::MAX_SIDE)
    }

    fn preview(&mut self, context: &egui::Context) -> (TextureHandle, Vec<u64>) {
        let (size, materials) = (widgets::shrunk(self.bounds(), PREVIEW_SIDE), &self.materials);
        let preview = self.preview.get_or_insert_with(|| {
            let map = self.picture.to_map(size, materials, |id| !self.left_out.contains(&id));
            (widgets::texture(context, &map, materials), map.counts(materials))
        });
        if self.order.is_empty() {
            self.order = materials.iter().map(|(id, _)| id).skip(1).collect();
            self.order.sort_by_key(|&id| (Reverse(preview.1[id.index()]), &materials[id].name));
        }
        preview.clone()
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        level: Option<&OpenLevel>,
        commands: &mut Vec<Command>,
    ) {
        let (texture, counts) = self.preview(ui.ctx());
        let before = (self.width, self.left_out.clone());
        ui.heading(format!("Import {}", self.name));
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                widgets::thumbnail(ui, Some(&texture), vec2(480.0, 330.0), egui::Sense::hover());
                self.show_size(ui, level);
                let room = level.map_or(self.bounds(), |level| level.session.world().bounds());
                let fits = self.bounds().width() <= room.width()
                    && self.bounds().height() <= room.height();
                ui.colored_label(
                    theme::ACCENT,
                    if fits { "" } else { "At this size it is larger than the level." },
                );
            });
            ui.vertical(|ui| self.show_materials(ui, &counts));
        });
        if (self.width, &self.left_out) != (before.0, &before.1) {
            self.preview = None;
        }
        let labels = &["Place in this level", "Make a new level"][usize::from(level.is_none())..];
        if let Some(nth) = super::buttons(ui, labels, true) {
            let import = Import {
                picture: self.picture.clone(),
                name: self.name.clone(),
                bounds: self.bounds(),
                left_out: self.left_out.iter().map(|&id| self.materials[id].name.clone()).collect(),
                is_new_level: nth + 1 == labels.len(),
            };
            commands.push(FileCommand::Import(import.into()).into());
        }
    }

    fn show_size(&mut self, ui: &mut Ui, level: Option<&OpenLevel>) {
        let own = self.picture.bounds();
        ui.horizontal(|ui| {
            widgets::named(
                ui.add(DragValue::new(&mut self.width).range(1..=World::MAX_SIDE)),
                "Width",
            );
            ui.label(format!("× {} cells", self.bounds().height()));
            for percent in [25, 50, 100, 200, 400] {
                let width = (own.width() * percent / 100).clamp(1, World::MAX_SIDE);
                ui.selectable_value(&mut self.width, width, format!("{percent}%"));
            }
            if let Some(room) = level.map(|level| level.session.world().bounds()) {
                let width = room.width().min(room.height() * own.width() / own.height()).max(1);
                ui.selectable_value(&mut self.width, width, "Fit level");
            }
        });
    }

    fn show_materials(&mut self, ui: &mut Ui, counts: &[u64]) {
        ui.set_width(210.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (label, hint, is_kept) in PRESETS {
                if ui.button(label).on_hover_text(hint).clicked() {
                    self.left_out = self
                        .materials
                        .iter()
                        .filter(|(_, it)| !is_kept(it))
                        .map(|(id, _)| id)
                        .collect();
                }
            }
        });
        let total = counts.iter().sum::<u64>() as f64;
        ui.spacing_mut().item_spacing.y = 1.0;
        let list = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(330.0)
            .max_height(330.0);
        list.show_rows(ui, 18.0, self.order.len(), |ui, rows| {
            for &id in &self.order[rows] {
                ui.horizontal(|ui| {
                    let (material, mut is_used) =
                        (&self.materials[id], !self.left_out.contains(&id));
                    widgets::chip(ui, material);
                    let tick = ui.checkbox(&mut is_used, &material.name);
                    widgets::named(tick, &format!("Use {}", material.name));
                    _ = if is_used { self.left_out.remove(&id) } else { self.left_out.insert(id) };
                    (counts[id.index()] > 0).then(|| {
                        ui.weak(format!("{:.1}%", 100.0 * counts[id.index()] as f64 / total))
                    });
                });
            }
        });
    }
}
