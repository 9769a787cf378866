//! The world view: the picture, the camera over it, and the overlays.

mod annotation;
mod camera;
mod gpu;
mod landmarks;
mod minimap;
mod overlays;
mod page;
mod pointer;
mod shapes;

use eframe::egui_wgpu::RenderState;
use siltworks::{CellPos, CellRect, Focus, World};

pub(crate) use annotation::Annotation;
pub(crate) use camera::{Camera, Lens};
use gpu::Picture;
use minimap::Minimap;
pub(crate) use overlays::Overlays;
pub(crate) use pointer::Gesture;
use pointer::Pointer;
pub(crate) use shapes::{Layer, ShapeOverlays};

use crate::{theme, widgets};

pub(crate) struct WorldView {
    pub(crate) camera: Camera,
    /// Where it was drawn on this frame, if it was.
    drawn: Option<(egui::Painter, Lens)>,
    pointer: Pointer,
    /// Missing where there is no graphics device, as in widget tests.
    picture: Option<Picture>,
    hovered: Option<CellPos>,
    last_hovered: Option<CellPos>,
    middle: CellPos,
    minimap: Minimap,
    /// The first point of an endless world's focus, as it was last seen or asked for.
    known_focus: Option<CellPos>,
}

/// The view on one frame, for a tool to read and to draw on.
pub(crate) struct Canvas {
    pub(crate) response: egui::Response,
    pub(crate) painter: egui::Painter,
    pub(crate) lens: Lens,
    pub(crate) hovered: Option<CellPos>,
    pub(crate) gestures: Vec<Gesture>,
}

impl Canvas {
    /// Tells the size of what is being dragged out, beside the pointer.
    pub(crate) fn draw_size(&self, area: CellRect) {
        let Some(pointer) = self.response.ctx.pointer_latest_pos() else { return };
        let text = format!("{} × {}", area.width(), area.height());
        widgets::tag(&self.painter, pointer + egui::vec2(16.0, 16.0), &text);
    }
}

impl WorldView {
    pub(crate) fn new(gpu: Option<&RenderState>) -> Self {
        Self {
            camera: Camera::default(),
            drawn: None,
            pointer: Pointer::default(),
            picture: gpu.map(Picture::new),
            hovered: None,
            last_hovered: None,
            middle: CellPos::default(),
            minimap: Minimap::default(),
            known_focus: None,
        }
    }

    pub(crate) fn hovered(&self) -> Option<CellPos> {
        self.hovered
    }

    /// The last cell of the world that the pointer was on.
    pub(crate) fn last_hovered(&self) -> Option<CellPos> {
        self.last_hovered
    }

    /// The cell under the pointer, or else in the middle of the view.
    pub(crate) fn focus(&self) -> CellPos {
        self.hovered.unwrap_or(self.middle)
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
        overlays: &Overlays,
        name: &str,
    ) -> Canvas {
        // Something else has moved the focus: a script, a seek or an undo.
        let focus = world.focus().map(|it| it.points[0]);
        if let Some(focus) =
            focus.filter(|_| std::mem::replace(&mut self.known_focus, focus) != focus)
        {
            self.camera.glide_to(focus);
        }
        let response =
            ui.allocate_response(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
        let lens = self.camera.update(&response, world);
        self.hovered = response.hover_pos().map(|pointer| lens.cell_at(pointer));
        self.last_hovered =
            self.hovered.filter(|&it| world.bounds().contains(it)).or(self.last_hovered);
        self.middle = lens.cell_at(response.rect.center());

        let painter = ui.painter_at(response.rect);
        painter.rect_filled(response.rect, 0.0, theme::BACKDROP);
        if let Some(picture) = &mut self.picture {
            painter.add(picture.paint(world, overlays.view(), lens, ui.ctx()));
        }
        painter.rect_stroke(
            lens.rect_of(world.bounds()),
            0.0,
            (1.0, theme::LINE),
            egui::StrokeKind::Outside,
        );
        overlays.draw(&painter, lens, world);
        if !overlays.landmarks.hides_minimap
            && let Some(cell) = self.minimap.show(ui, lens, world)
        {
            self.camera.jump_to(cell);
            ui.ctx().request_repaint();
        }
        self.drawn = Some((painter.clone(), lens));
        Canvas {
            gestures: self.pointer.follow(&response, lens),
            response,
            painter,
            lens,
            hovered: self.hovered,
        }
    }

    /// The focus that an endless world needs to be live where the view has gone. It must be given to it.
    pub(crate) fn take_focus(&mut self, world: &World) -> Option<Focus> {
        let focus = world.focus().filter(|_| !self.camera.is_gliding())?.following(self.middle)?;
        self.known_focus = Some(focus.points[0]);
        Some(focus)
    }

    /// Draws over this frame's picture.
    pub(crate) fn annotate(&mut self, annotations: &[Annotation], bounds: CellRect) {
        if let Some((painter, lens)) = self.drawn.take() {
            annotations.iter().for_each(|annotation| annotation.draw(&painter, lens, bounds));
        }
    }
}

/// So that nobody paints for an hour in a run.
pub(crate) fn draw_run_frame(painter: &egui::Painter, view: egui::Rect) {
    let text = "Test run. What you do here ends with Stop, unless you keep the result.";
    let text =
        painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(12.0), theme::BACKDROP);
    let label = egui::Rect::from_min_size(view.min, text.size() + egui::vec2(14.0, 5.0));
    painter.rect_stroke(view, 0.0, (1.5, theme::RUN), egui::StrokeKind::Inside);
    painter.rect_filled(label, egui::CornerRadius { se: 4, ..Default::default() }, theme::RUN);
    painter.galley(label.center() - text.size() / 2.0, text, theme::BACKDROP);
}
