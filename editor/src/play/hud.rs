//! What is drawn over a world that has a character: its gauges, its state and the latest news.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use siltworks::{Actor, Hazard, Incident, StainKind, Tick, World};

use crate::theme;
use crate::view::Canvas;

const MARGIN: f32 = 12.0;
const BAR: egui::Vec2 = vec2(150.0, 9.0);
const ICON: f32 = 26.0;
const NEWS_TICKS: u64 = 6 * Tick::PER_SECOND;
const NEWS_LINES: usize = 5;
const SHADE: Color32 = Color32::from_rgba_premultiplied(6, 7, 10, 200);
const FLAME: Color32 = Color32::from_rgb(255, 130, 30);

/// The corners of each, in a square from -1 to 1. All are convex.
const DROP: &[&[[f32; 2]]] = &[&[
    [0.0, -0.9],
    [0.55, 0.1],
    [0.55, 0.5],
    [0.25, 0.8],
    [-0.25, 0.8],
    [-0.55, 0.5],
    [-0.55, 0.1],
]];
const FIRE: &[&[[f32; 2]]] = &[
    &[[0.15, -0.95], [0.6, 0.3], [0.3, 0.8], [-0.3, 0.8], [-0.45, 0.2]],
    &[[-0.65, -0.4], [0.0, 0.3], [-0.3, 0.8], [-0.7, 0.35]],
];
const BOLT: &[&[[f32; 2]]] =
    &[&[[0.35, -0.95], [0.1, 0.15], [-0.55, 0.15]], &[[-0.1, -0.15], [0.55, -0.15], [-0.35, 0.95]]];

pub(crate) fn show(canvas: &Canvas, world: &World) {
    let Some(character) = world.character() else { return };
    let (painter, view) = (&canvas.painter, canvas.response.rect);
    let mut corner = view.min + vec2(MARGIN, 2.5 * MARGIN);
    let gauges = [
        (format!("Health {}", character.health()), character.health() as f32 / 100.0, theme::ERROR),
        ("Levitation".to_owned(), character.lift(), theme::ACCENT),
        ("Air".to_owned(), character.breath(), theme::SERIES[0]),
    ];
    for (name, share, color) in gauges.into_iter().take(2 + usize::from(character.breath() < 1.0)) {
        let bar = Rect::from_min_size(corner, BAR);
        painter.rect_filled(bar.expand(2.0), 3.0, SHADE);
        painter.rect_filled(bar.with_max_x(bar.min.x + BAR.x * share.min(1.0)), 2.0, color);
        words(
            painter,
            bar.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            &name,
            11.0,
            theme::TEXT,
        );
        corner.y += BAR.y + 9.0;
    }
    draw_states(painter, corner, character, world);
    if character.pain().is_some() {
        painter.rect_stroke(
            view,
            0.0,
            (6.0, theme::ERROR.gamma_multiply(0.5)),
            egui::StrokeKind::Inside,
        );
    }
    let mut line = view.left_bottom() + vec2(MARGIN, -MARGIN);
    for news in
        world.log().rev().take(NEWS_LINES).take_while(|it| world.tick() - it.tick < NEWS_TICKS)
    {
        line.y -= words(
            painter,
            line,
            Align2::LEFT_BOTTOM,
            &news.describe(world.materials()),
            13.0,
            color_of(news.incident),
        )
        .height()
            + 5.0;
    }
}

pub(crate) fn color_of(incident: Incident) -> Color32 {
    match incident {
        Incident::Hurt(_) | Incident::Died(_) | Incident::CaughtFire(_) => theme::ERROR,
        _ => theme::TEXT,
    }
}

fn draw_states(painter: &Painter, mut corner: Pos2, character: &Actor, world: &World) {
    let stain = character.stain().map(|stain| {
        let liquid = &world.materials()[stain.material];
        let name = match StainKind::of(liquid) {
            StainKind::Wet => "Wet",
            StainKind::Oily => "Flammable",
            StainKind::Smeared => "Smeared",
        };
        let color = theme::color(liquid.look.color).lerp_to_gamma(Color32::WHITE, 0.15);
        (DROP, color, format!("{name}: {}, {:.0}%", liquid.name, 100.0 * stain.share()))
    });
    let fire = character.is_burning().then(|| (FIRE, FLAME, "On fire".to_owned()));
    let shock = character
        .pain()
        .filter(|it| it.hazard == Hazard::Shock)
        .map(|_| (BOLT, theme::SERIES[0], "Shocked".to_owned()));
    for (icon, color, name) in [stain, fire, shock].into_iter().flatten() {
        let tile = Rect::from_min_size(corner, egui::Vec2::splat(ICON));
        painter.rect(tile, 4.0, SHADE, (1.0, color), egui::StrokeKind::Inside);
        for part in icon {
            let points = part.iter().map(|&[x, y]| tile.center() + vec2(x, y) * (0.4 * ICON));
            painter.add(Shape::convex_polygon(points.collect(), color, Stroke::NONE));
        }
        words(
            painter,
            tile.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            &name,
            12.0,
            theme::TEXT,
        );
        corner.y += ICON + 4.0;
    }
}

/// Near the top of the view.
pub(super) fn banner(canvas: &Canvas, text: &str) {
    words(
        &canvas.painter,
        canvas.response.rect.center_top() + vec2(0.0, 90.0),
        Align2::CENTER_TOP,
        text,
        16.0,
        theme::ACCENT,
    );
}

/// Above the character.
pub(super) fn prompt(canvas: &Canvas, character: &Actor, text: &str) {
    words(
        &canvas.painter,
        canvas.lens.rect_of(character.rect()).center_top() - vec2(0.0, 12.0),
        Align2::CENTER_BOTTOM,
        text,
        12.0,
        theme::ACCENT,
    );
}

/// A description, beneath the middle of the view.
pub(super) fn caption(canvas: &Canvas, text: &str) {
    let view = canvas.response.rect;
    let area =
        egui::Area::new(egui::Id::unique("caption")).interactable(false).pivot(Align2::CENTER_TOP);
    area.fixed_pos(view.center() + vec2(0.0, view.height() / 7.0)).show(
        &canvas.response.ctx,
        |ui| {
            egui::Frame::new().fill(SHADE).corner_radius(4).inner_margin(10).show(ui, |ui| {
                ui.set_width(view.width().min(440.0) - 40.0);
                ui.label(egui::RichText::new(text).size(15.0).color(Color32::WHITE));
            });
        },
    );
}

fn words(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    size: f32,
    color: Color32,
) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), color);
    let rect = align.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 1.5)), 3.0, SHADE);
    painter.galley(rect.min, galley, color);
    rect
}
