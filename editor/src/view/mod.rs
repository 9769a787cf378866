//! The world view: the picture, the camera over it, the brush, and the overlays.

mod brush;
mod camera;
mod gpu;
mod overlays;

use eframe::egui_wgpu::RenderState;
use siltworks::{CellPos, CellRect, World};

pub(crate) use brush::Brush;
use camera::Camera;
use gpu::Picture;
pub(crate) use overlays::Overlays;

use crate::command::Command;
use crate::theme;

pub(crate) struct WorldView {
    camera: Camera,
    /// Missing where there is no graphics device, as in widget tests.
    picture: Option<Picture>,
    hovered: Option<CellPos>,
}

impl WorldView {
    pub(crate) fn new(gpu: Option<&RenderState>, world: &World) -> Self {
        let picture = gpu.map(|gpu| Picture::new(gpu, world.materials()));
        Self { camera: Camera::default(), picture, hovered: None }
    }

    pub(crate) fn fit(&mut self) {
        self.camera = Camera::default();
    }

    pub(crate) fn hovered(&self) -> Option<CellPos> {
        self.hovered
    }

    /// Takes note of cells that have changed.
    pub(crate) fn invalidate(&mut self, changed: &[CellRect]) {
        if let Some(picture) = &mut self.picture {
            changed.iter().for_each(|&rect| picture.invalidate(rect));
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        world: &World,
        brush: &mut Brush,
        overlays: &Overlays,
        commands: &mut Vec<Command>,
    ) {
        let response = ui.allocate_response(ui.available_size(), egui::Sense::drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "World view"));
        let lens = self.camera.update(&response, world.bounds());
        self.hovered = response.hover_pos().map(|pointer| lens.cell_at(pointer));

        let painter = ui.painter_at(response.rect);
        painter.rect_filled(response.rect, 0.0, theme::BACKDROP);
        if let Some(picture) = &mut self.picture {
            let window_size = (ui.ctx().viewport_rect().size() * ui.pixels_per_point()).round();
            painter.add(picture.paint(world, lens, window_size.into()));
        }
        painter.rect_stroke(
            lens.rect_of(world.bounds()),
            0.0,
            (1.0, theme::LINE),
            egui::StrokeKind::Outside,
        );
        overlays.draw(&painter, lens, world);
        brush.update(&response, lens, world.tick(), commands);
        if let Some(cell) = self.hovered {
            brush.draw_outline(&painter, lens, cell);
        }
    }
}
