//! The world view: the picture, the camera over it, the tools, and the overlays.

mod annotation;
mod brush;
mod camera;
mod gpu;
mod hand;
mod overlays;
mod page;
mod pointer;
mod shapes;

use eframe::egui_wgpu::RenderState;
use siltworks::{CellPos, CellRect, World};

pub(crate) use annotation::Annotation;
pub(crate) use brush::{Brush, Effect};
use camera::{Camera, Lens};
use gpu::Picture;
pub(crate) use hand::{Deed, Hand};
pub(crate) use overlays::Overlays;
use pointer::{Gesture, Pointer};
pub(crate) use shapes::{Layer, ShapeOverlays};

use crate::command::Command;
use crate::theme;

/// What the left button does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush,
    Hand,
    Why,
}

pub(crate) struct WorldView {
    pub(crate) tool: Tool,
    /// Where it was drawn on this frame, if it was.
    canvas: Option<(egui::Painter, Lens)>,
    camera: Camera,
    pointer: Pointer,
    /// Missing where there is no graphics device, as in widget tests.
    picture: Option<Picture>,
    hovered: Option<CellPos>,
}

impl WorldView {
    pub(crate) fn new(gpu: Option<&RenderState>) -> Self {
        let picture = gpu.map(Picture::new);
        Self {
            tool: Tool::Brush,
            canvas: None,
            camera: Camera::default(),
            pointer: Pointer::default(),
            picture,
            hovered: None,
        }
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
        (brush, hand): (&mut Brush, &mut Hand),
        (overlays, shapes): (&Overlays, &mut ShapeOverlays),
        commands: &mut Vec<Command>,
    ) {
        let response = ui.allocate_response(ui.available_size(), egui::Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "World view"));
        let lens = self.camera.update(&response, world.bounds());
        self.hovered = response.hover_pos().map(|pointer| lens.cell_at(pointer));

        let painter = ui.painter_at(response.rect);
        painter.rect_filled(response.rect, 0.0, theme::BACKDROP);
        if let Some(picture) = &mut self.picture {
            let window_size = (ui.ctx().viewport_rect().size() * ui.pixels_per_point()).round();
            painter.add(picture.paint(world, overlays.view(), lens, window_size.into()));
        }
        painter.rect_stroke(
            lens.rect_of(world.bounds()),
            0.0,
            (1.0, theme::LINE),
            egui::StrokeKind::Outside,
        );
        overlays.draw(&painter, lens, world);
        shapes.draw(&painter, lens, world);
        let gestures = self.pointer.follow(&response, lens);
        // A tool that is put down in the middle of a drag lets go.
        let given_to = |tool| if tool == self.tool { &gestures[..] } else { &[Gesture::Release] };
        brush.update(given_to(Tool::Brush), world, commands);
        hand.update(given_to(Tool::Hand), world, commands);
        match (self.tool, self.hovered) {
            (Tool::Brush, hovered) => brush.draw(&painter, lens, world, hovered),
            (Tool::Hand, hovered) => hand.draw(&painter, lens, world, hovered),
            (Tool::Why, Some(cell)) if world.bounds().contains(cell) => {
                ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
                commands.extend(response.clicked().then(|| Command::Why(world.tick(), cell)));
            }
            (Tool::Why, _) => {}
        }
        self.canvas = Some((painter, lens));
    }

    /// Draws over this frame's picture.
    pub(crate) fn annotate(&mut self, annotations: &[Annotation], bounds: CellRect) {
        if let Some((painter, lens)) = self.canvas.take() {
            annotations.iter().for_each(|annotation| annotation.draw(&painter, lens, bounds));
        }
    }
}
