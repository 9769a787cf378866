//! The cells that a tool covers between two places, as rows.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use siltworks::{CellPos, CellRect, Shape};

/// A spray covers one cell in so many with each dab.
const SPRAY_SPARSENESS: u64 = 12;

/// Each is convex, but for the spray and the outlines.
#[derive(Clone, Copy)]
pub(super) enum Figure {
    Round {
        radius: u16,
    },
    Square {
        radius: u16,
    },
    /// Its dots differ from dab to dab.
    Spray {
        radius: u16,
        dab: u64,
    },
    /// Filled, unless its outline has a thickness.
    Rectangle {
        thickness: Option<i32>,
    },
    Ellipse {
        thickness: Option<i32>,
    },
}

impl Figure {
    /// None is empty, and all are within `clip`.
    pub(super) fn rows(self, [from, to]: [CellPos; 2], clip: CellRect) -> Vec<CellRect> {
        let frame = CellRect::spanning(from, to);
        let round = |radius| Shape::Stroke { from, to, radius }.rows_within(clip);
        let mut rows: Vec<_> = match self {
            Self::Round { radius } => round(radius).collect(),
            Self::Spray { radius, dab } => {
                let dice = BuildHasherDefault::<DefaultHasher>::default();
                let is_hit =
                    |pos: &CellPos| dice.hash_one((pos, dab)).is_multiple_of(SPRAY_SPARSENESS);
                round(radius)
                    .flat_map(CellRect::cells)
                    .filter(is_hit)
                    .map(|it| CellRect::at(it, 1, 1))
                    .collect()
            }
            Self::Square { radius } => {
                let radius = radius.into();
                outline(frame.grown(radius), clip, None, |y| swept_square([from, to], radius, y))
            }
            Self::Rectangle { thickness } => {
                outline(frame, clip, thickness, |_| frame.min.x..frame.end.x)
            }
            Self::Ellipse { thickness } => outline(frame, clip, thickness, |y| ellipse(frame, y)),
        };
        rows.retain(|row| !row.is_empty());
        rows
    }
}

/// The rows of a convex shape, less those cells that lie deeper in it than `thickness`.
fn outline(
    frame: CellRect,
    clip: CellRect,
    thickness: Option<i32>,
    span: impl Fn(i32) -> Range<i32>,
) -> Vec<CellRect> {
    let span = |y| if (frame.min.y..frame.end.y).contains(&y) { span(y) } else { 0..0 };
    // Where an octagon fits. One of a cell's thickness is a square, so that no outline leaks at a corner.
    let inside = |y: i32, reach: i32| {
        let slant = (reach * 7 + 5) / 10;
        let corners = [[0, reach], [slant, slant], [-slant, slant], [reach, 0], [-reach, 0]];
        let spans = corners
            .map(|[down, across]| span(y + down).start + across..span(y + down).end - across);
        spans
            .into_iter()
            .reduce(|a, b| a.start.max(b.start)..a.end.min(b.end))
            .filter(|it| !it.is_empty())
    };
    let visible = frame.intersection(clip);
    let parts = (visible.min.y..visible.end.y).flat_map(|y| {
        let whole = span(y);
        let hole = thickness.and_then(|reach| inside(y, reach)).unwrap_or(whole.end..whole.end);
        [whole.start..hole.start, hole.end..whole.end].map(|part| {
            CellRect::at(CellPos::new(part.start, y), part.len() as u32, 1).intersection(clip)
        })
    });
    parts.collect()
}

fn ellipse(frame: CellRect, y: i32) -> Range<i32> {
    let [across, down] = [frame.width(), frame.height()].map(|side| f64::from(side) / 2.0);
    // From the row's nearer edge, less a little, so that it reaches all four sides of its frame.
    let height = ((f64::from(y - frame.min.y) + 0.5 - down).abs() - 0.1).max(0.0) / down;
    let inset = (across * (1.0 - (1.0 - height * height).sqrt())).round() as i32;
    let inset = inset.min((frame.width() as i32 - 1) / 2);
    frame.min.x + inset..frame.end.x - inset
}

/// One row of what a square covers on its way.
fn swept_square([from, to]: [CellPos; 2], radius: i32, y: i32) -> Range<i32> {
    let [across, down] = [to.x - from.x, to.y - from.y].map(f64::from);
    // How far along the way its middle is when it enters the row, and when it leaves.
    let along = |edge: f64, otherwise: f64| match down {
        0.0 => otherwise,
        _ => ((f64::from(y - from.y) + edge) / down).clamp(0.0, 1.0),
    };
    let reach = f64::from(radius) + 0.5;
    let [a, b] =
        [along(-reach, 0.0), along(reach, 1.0)].map(|it| from.x + (across * it).round() as i32);
    a.min(b) - radius..a.max(b) + radius + 1
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const ORIGIN: CellPos = CellPos::new(0, 0);

    fn cells(figure: Figure, to: CellPos) -> BTreeSet<CellPos> {
        let rows = figure.rows([ORIGIN, to], CellRect::default().grown(99));
        rows.into_iter().flat_map(CellRect::cells).collect()
    }

    fn around(pos: CellPos) -> impl Iterator<Item = CellPos> {
        CellRect::at(pos, 1, 1).grown(1).cells()
    }

    #[test]
    fn a_square_tip_leaves_no_gap_in_any_direction() {
        for to in CellRect::sized(1, 1).grown(9).cells() {
            let (mut rest, mut reached) = (cells(Figure::Square { radius: 0 }, to), vec![ORIGIN]);
            assert!(rest.contains(&to) && rest.remove(&ORIGIN));
            while let Some(pos) = reached.pop() {
                let by_edges = around(pos).filter(|near| near.x == pos.x || near.y == pos.y);
                reached.extend(by_edges.filter(|near| rest.remove(near)));
            }
            assert!(rest.is_empty(), "to {to}");
        }
    }

    #[test]
    fn a_thin_outline_is_every_cell_of_its_shape_that_touches_the_outside() {
        for to in CellRect::sized(24, 24).cells() {
            for figure in [
                |thickness| Figure::Ellipse { thickness },
                |thickness| Figure::Rectangle { thickness },
            ] {
                let filled = cells(figure(None), to);
                let rim = filled
                    .iter()
                    .copied()
                    .filter(|&pos| !around(pos).all(|it| filled.contains(&it)));
                assert_eq!(cells(figure(Some(1)), to), rim.collect(), "to {to}");
            }
        }
    }
}
