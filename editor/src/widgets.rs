//! Small pieces that several panels and dialogs use.

use std::path::Path;

use egui::{Color32, ColorImage, Rect, Response, TextureHandle, Ui, Vec2, pos2, vec2};
use siltworks::{CellRect, Map, Material, MaterialId, Materials};

use crate::theme;

/// Every device has textures this large.
pub(crate) const MAX_TEXTURE_SIDE: u32 = 2048;

pub(crate) const CRISP: egui::TextureOptions = egui::TextureOptions {
    minification: egui::TextureFilter::Linear,
    ..egui::TextureOptions::NEAREST
};

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether Enter was just pressed in a text field.
pub(crate) fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Gives a widget the name by which a screen reader knows it.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| match node.role() {
        egui::accesskit::Role::Label => node.set_value(name),
        _ => node.set_label(name),
    });
    response
}

/// A text field across the panel, whose hint is also its name.
pub(crate) fn field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    named(
        ui.add(egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY)),
        hint,
    )
}

/// A material's colour, as a small square.
pub(crate) fn chip(ui: &mut Ui, material: &Material) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 14.0), egui::Sense::hover());
    draw_chip(ui.painter(), rect.shrink(1.0), material);
}

pub(crate) fn draw_chip(painter: &egui::Painter, rect: Rect, material: &Material) {
    let color = theme::color(material.look.color);
    painter.rect(rect, 2.0, color, (1.0, theme::LINE), egui::StrokeKind::Outside);
}

/// The same proportions, with no side above a limit.
pub(crate) fn shrunk(bounds: CellRect, limit: u32) -> CellRect {
    let side = |cells: u32| (cells * limit / bounds.longer_side().max(limit)).max(1);
    CellRect::sized(side(bounds.width()), side(bounds.height()))
}

/// A map in its materials' plain colours. Empty cells are clear.
pub(crate) fn texture(context: &egui::Context, map: &Map, materials: &Materials) -> TextureHandle {
    let size = shrunk(map.bounds(), MAX_TEXTURE_SIDE);
    let color = |&id: &MaterialId| match materials.get(id).filter(|_| id != MaterialId::EMPTY) {
        Some(material) => theme::color(material.look.color),
        None => Color32::TRANSPARENT,
    };
    let pixels = map.stretched(size).cells().iter().map(color).collect();
    let image = ColorImage::new([size.width(), size.height()].map(|side| side as usize), pixels);
    context.load_texture("map", image, CRISP)
}

pub(crate) fn draw_texture(painter: &egui::Painter, texture: &TextureHandle, rect: Rect) {
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}

/// As large as fits on a dark ground, which is outlined while the pointer is on something to click.
pub(crate) fn thumbnail(
    ui: &mut Ui,
    texture: Option<&TextureHandle>,
    size: Vec2,
    sense: egui::Sense,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    ui.painter().rect_filled(rect, 3.0, theme::BACKDROP);
    if let Some(texture) = texture {
        let scale = ((size - Vec2::splat(4.0)) / texture.size_vec2()).min_elem();
        draw_texture(
            ui.painter(),
            texture,
            Rect::from_center_size(rect.center(), texture.size_vec2() * scale),
        );
    }
    let edge = if response.hovered() && sense.senses_click() { theme::ACCENT } else { theme::LINE };
    ui.painter().rect_stroke(rect, 3.0, (1.0, edge), egui::StrokeKind::Inside);
    response
}

/// A button that Enter also presses in a dialog.
pub(crate) fn main_button(label: &str) -> egui::Button<'_> {
    egui::Button::selectable(true, label).min_size(vec2(72.0, 0.0))
}

/// A few words on a dark ground, over a picture.
pub(crate) fn tag(painter: &egui::Painter, corner: egui::Pos2, text: &str) {
    let text =
        painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(12.0), theme::TEXT);
    painter.rect_filled(
        Rect::from_min_size(corner, text.size()).expand(2.0),
        3.0,
        theme::PANEL.gamma_multiply(0.9),
    );
    painter.galley(corner, text, theme::TEXT);
}
