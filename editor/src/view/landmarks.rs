//! Regions, tiles and markers, drawn over an endless world.

use egui::{Color32, StrokeKind, vec2};
use siltworks::{CellRect, Focus, Landscape, World};

use super::Lens;
use crate::{theme, widgets};

/// In points. A smaller region or tile is not drawn, or has no label.
const LEAST_TILE: f32 = 12.0;
const LEAST_LABELLED: f32 = 110.0;
/// More markers than this in view would hide each other's names.
const MOST_NAMED: usize = 150;

#[derive(Clone, Copy, Default)]
pub(crate) struct Landmarks {
    pub(crate) regions: bool,
    pub(crate) tiles: bool,
    pub(crate) markers: bool,
    pub(crate) hides_minimap: bool,
}

impl Landmarks {
    pub(super) fn show_switches(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.regions, "Regions").on_hover_text(
            "Which regions of an endless world are live or stored, and their biomes",
        );
        self.show_tile_switches(ui);
        ui.checkbox(&mut self.hides_minimap, "Hide the minimap");
    }

    pub(crate) fn show_tile_switches(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.tiles, "Tiles")
            .on_hover_text("The outline of each tile. Those that were placed by hand are gold");
        ui.checkbox(&mut self.markers, "Markers")
            .on_hover_text("Each marker and spawn point, by name");
    }

    pub(super) fn draw(self, painter: &egui::Painter, lens: Lens, world: &World) {
        let Some(landscape) = world.landscape() else { return };
        self.draw_regions(painter, lens, world, landscape);
        let live = lens.visible(world.bounds());
        if self.tiles {
            live.regions().for_each(|it| {
                draw_tiles(painter, lens, it.rect().intersection(live), world.seed(), landscape)
            });
        }
        let markers = if self.markers && !live.is_empty() {
            landscape.markers(world.seed(), live)
        } else {
            Vec::new()
        };
        for marker in &markers {
            let at = lens.rect_of(CellRect::at(marker.pos, 1, 1)).center();
            painter.circle(
                at,
                3.0,
                if marker.spawn.is_some() { theme::DIFFERENT } else { theme::SERIES[0] },
                (1.0, Color32::BLACK),
            );
            if markers.len() <= MOST_NAMED {
                widgets::tag(painter, at + vec2(5.0, 0.0), marker.spawn.unwrap_or(marker.name));
            }
        }
    }

    /// What is not live always shows, in the colour of its biome.
    fn draw_regions(
        self,
        painter: &egui::Painter,
        lens: Lens,
        world: &World,
        landscape: &Landscape,
    ) {
        let visible = lens.visible(Focus::RANGE);
        let stored: Vec<_> = world.stored_regions().filter(|it| it.rect().meets(visible)).collect();
        for region in visible.regions() {
            let rect = lens.rect_of(region.rect());
            let (name, color) = landscape
                .biome_of(region)
                .map_or(("surface", theme::SERIES[4]), |it| (&it.name, theme::color(it.key)));
            let (state, tint) = match world.live_area().meets(region.rect()) {
                true => ("live", None),
                false if stored.contains(&region) => ("stored", Some(0.22)),
                false => ("not generated", Some(0.08)),
            };
            tint.map(|tint| {
                painter.rect_filled(rect, 0.0, theme::BACKDROP.lerp_to_gamma(color, tint))
            });
            if self.regions || tint.is_some() {
                painter.rect_stroke(
                    rect,
                    0.0,
                    (0.5, if tint.is_some() { theme::LINE } else { theme::RUN }),
                    StrokeKind::Inside,
                );
                if rect.width() >= LEAST_LABELLED {
                    widgets::tag(
                        painter,
                        rect.min + vec2(4.0, 4.0),
                        &format!("{region}  {name}\n{state}"),
                    );
                }
            }
        }
    }
}

/// Within one region.
fn draw_tiles(
    painter: &egui::Painter,
    lens: Lens,
    cells: CellRect,
    seed: u64,
    landscape: &Landscape,
) {
    let Some(biome) = landscape.biome_of(cells.min.region()) else { return };
    let painter = painter.with_clip_rect(lens.rect_of(cells));
    if lens.cell_size() * (biome.scale * i32::from(biome.sheet.plan().short_side())) as f32
        >= LEAST_TILE
    {
        for placed in biome.tiling(seed).tiles(cells.coarsened(biome.scale)) {
            let line = if biome.pins.has(placed.square()) {
                (2.0, theme::ACCENT)
            } else {
                (1.0, Color32::from_white_alpha(60))
            };
            painter.rect_stroke(
                lens.rect_of(placed.area.magnified(biome.scale)),
                0.0,
                line,
                StrokeKind::Inside,
            );
        }
    }
}
