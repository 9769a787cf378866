//! What is drawn over the tile that is being painted: the seams, their colours and the markers' names.

use egui::{Align2, Color32, FontId, StrokeKind, vec2};
use siltworks::{Biome, CellRect, Ink, Sheet};
use siltworks_replay::TileCanvas;

use crate::view::Canvas;
use crate::{theme, widgets};

const MOST_NAMED: usize = 40;

/// `finding` is in pixels of the sheet.
pub(crate) fn draw(
    Canvas { painter, lens, .. }: &Canvas,
    tiles: &TileCanvas,
    biome: &Biome,
    finding: Option<CellRect>,
) {
    let (world, subject) = (tiles.world(), tiles.subject);
    for neighbour in tiles.tiles.iter().filter(|it| it.area != subject.area) {
        let rect = lens.rect_of(neighbour.area.intersection(world.bounds()));
        painter.rect(
            rect,
            0.0,
            theme::SERIES[0].gamma_multiply(0.2),
            (1.0, theme::SERIES[0]),
            StrokeKind::Inside,
        );
    }
    painter.rect_stroke(lens.rect_of(subject.area), 0.0, (2.5, theme::ACCENT), StrokeKind::Outside);

    let cells = subject
        .area
        .cells()
        .zip(world.codes(subject.area))
        .map(|(pos, code)| (pos, &world.materials()[code.material()]));
    let markers =
        cells.filter(|(_, ink)| matches!(biome.ink(ink.key), Some(Ink::Marker(_)) | None));
    let is_like = |pos, other| {
        world.cell(pos).map(|it| it.material) == world.cell(other).map(|it| it.material)
            && subject.area.contains(other)
    };
    let markers = markers.filter(|&(pos, _)| {
        ![[-1, 0], [-1, -1], [0, -1], [1, -1]]
            .into_iter()
            .any(|[x, y]| is_like(pos, pos.offset(x, y)))
    });
    // Markers on one floor would hide each other's names.
    for ((pos, ink), rise) in markers.take(MOST_NAMED).zip([18.0, 36.0].into_iter().cycle()) {
        let foot = lens.rect_of(CellRect::at(pos, 1, 1)).center_top();
        painter.line_segment([foot, foot - vec2(0.0, rise)], (1.0, theme::color(ink.key)));
        widgets::tag(painter, foot + vec2(3.0, -rise), &ink.name);
    }
    for ([right, down], color) in
        tiles.plan().slot_places(subject.tile.orientation).into_iter().zip(subject.tile.colors)
    {
        let at = lens.rect_of(CellRect::at(subject.area.min.offset(right, down), 0, 0)).min;
        painter.circle(at, 7.0, theme::color(Sheet::mark(color)), (1.0, Color32::BLACK));
        painter.text(at, Align2::CENTER_CENTER, color, FontId::proportional(11.0), Color32::BLACK);
    }

    let own = tiles.plan().area_of(subject.tile);
    if let Some(found) = finding.filter(|&it| own.covers(it)) {
        let corner = subject.area.min.offset(found.min.x - own.min.x, found.min.y - own.min.y);
        let rect = lens.rect_of(CellRect::at(corner, found.width(), found.height()));
        painter.rect_stroke(rect.expand(2.0), 2.0, (2.5, theme::ERROR), StrokeKind::Outside);
    }
}
