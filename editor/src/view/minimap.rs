//! An endless world from afar, in a corner of the view.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, vec2};
use siltworks::{CellPos, CellRect, Focus, Landscape, MaterialId, REGION_SIDE, RegionPos, World};

use super::Lens;
use crate::{theme, widgets};

/// Across and down.
const REGIONS: [i32; 2] = [11, 7];
const CELLS_PER_POINT: f32 = 32.0;
const CELLS_PER_TEXEL: i32 = 16;

#[derive(Default)]
pub(super) struct Minimap {
    /// The regions that are on show, as they are generated.
    sketches: BTreeMap<RegionPos, TextureHandle>,
}

impl Minimap {
    /// Gives the cell that was clicked. The world's seed and landscape must be the same each time.
    pub(super) fn show(&mut self, ui: &egui::Ui, lens: Lens, world: &World) -> Option<CellPos> {
        let (landscape, middle, [across, down]) =
            (world.landscape()?, world.bounds().middle().region(), REGIONS);
        let shown = CellRect::at(
            CellPos::new(middle.x - across / 2, middle.y - down / 2),
            across as u32,
            down as u32,
        )
        .magnified(REGION_SIDE);
        self.sketches.retain(|region, _| shown.meets(region.rect()));
        for region in shown.regions() {
            let load = || {
                ui.ctx().load_texture(
                    "minimap",
                    sketch(landscape, world.seed(), region),
                    egui::TextureOptions::LINEAR,
                )
            };
            self.sketches.entry(region).or_insert_with(load);
        }

        let area = egui::Area::new(ui.scope_id().with("minimap"))
            .order(egui::Order::Middle)
            .pivot(egui::Align2::RIGHT_BOTTOM);
        let area = area
            .fixed_pos(lens.view.right_bottom() - vec2(8.0, 8.0))
            .constrain_to(lens.view)
            .movable(false);
        let clicked = area.show(ui.ctx(), |ui| {
            let (rect, response) = ui.allocate_exact_size(
                vec2(shown.width() as f32, shown.height() as f32) / CELLS_PER_POINT,
                Sense::CLICK,
            );
            self.draw(&ui.painter_at(rect), rect.min, shown, lens, world);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Minimap"));
            let response = response
                .on_hover_text("Click to go there. Regions that have never been live are dim");
            let offset = (response.interact_pointer_pos().filter(|_| response.clicked())?
                - rect.min)
                * CELLS_PER_POINT;
            Some(Focus::RANGE.nearest(shown.min.offset(offset.x as i32, offset.y as i32)))
        });
        clicked.inner
    }

    fn draw(
        &self,
        painter: &egui::Painter,
        corner: egui::Pos2,
        shown: CellRect,
        lens: Lens,
        world: &World,
    ) {
        let point = |pos: CellPos| {
            corner
                + vec2(
                    pos.x.saturating_sub(shown.min.x) as f32,
                    pos.y.saturating_sub(shown.min.y) as f32,
                ) / CELLS_PER_POINT
        };
        let place = |cells: CellRect| Rect::from_min_max(point(cells.min), point(cells.end));
        let stored: Vec<_> = world.stored_regions().filter(|it| it.rect().meets(shown)).collect();
        for (region, sketch) in &self.sketches {
            widgets::draw_texture(painter, sketch, place(region.rect()));
            if !stored.contains(region) && !world.live_area().meets(region.rect()) {
                painter.rect_filled(place(region.rect()), 0.0, Color32::from_black_alpha(120));
            }
        }
        let live = world.live_area().parts().iter().map(|&part| (part, theme::RUN));
        for (cells, color) in
            live.chain([(lens.visible(shown), Color32::WHITE), (shown, theme::TEXT)])
        {
            painter.rect_stroke(place(cells), 0.0, (1.0, color), StrokeKind::Inside);
        }
    }
}

fn sketch(landscape: &Landscape, seed: u64, region: RegionPos) -> ColorImage {
    let texels = region.rect().coarsened(CELLS_PER_TEXEL);
    let color = |texel| match landscape
        .sketch(seed, CellRect::at(texel, 1, 1).magnified(CELLS_PER_TEXEL).middle())
    {
        MaterialId::EMPTY => theme::BACKDROP,
        material => theme::color(landscape.materials()[material].look.color),
    };
    ColorImage::new([texels.width() as usize; 2], texels.cells().map(color).collect())
}
