//! Smooth values over a rectangle of cells, a whole row at a time.

use crate::random::Dice;
use crate::space::{CellPos, CellRect};

/// A field's value for each unit of a height that has all the weight.
pub(super) const STEP: i16 = 16;
/// Of a height in [`Field::add`].
pub(super) const FULL_WEIGHT: i32 = 256;
/// The mean of noise at full weight.
pub(super) const MIDDLE: i16 = 128 * STEP;
/// A share of the way between two points is in 32,768ths.
const WAY_BITS: u32 = 15;

pub(super) struct Field {
    window: CellRect,
    /// Row by row.
    pub(super) values: Vec<i16>,
}

/// Points that lie so many cells apart along an axis, with point 0 at a cell.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) period: i32,
    pub(super) start: i32,
}

impl Spacing {
    /// The point at or before a cell, and how far that is on the way to the next.
    #[inline]
    fn locate(self, cell: i32) -> (i32, i16) {
        let from_start = cell - self.start;
        (
            from_start.div_euclid(self.period),
            ((from_start.rem_euclid(self.period) << WAY_BITS) / self.period) as i16,
        )
    }
}

/// Written so that it compiles to one multiplication of 16-bit lanes.
#[inline(always)]
fn blend(from: i16, to: i16, way: i16) -> i16 {
    from.wrapping_add(
        ((i32::from(to.wrapping_sub(from).wrapping_mul(2)) * i32::from(way)) >> 16) as i16,
    )
}

impl Field {
    pub(super) fn flat(window: CellRect) -> Self {
        Self { window, values: vec![0; window.area() as usize] }
    }

    /// Adds heights that are given at the points of a lattice, with slopes between them.
    pub(super) fn add(
        &mut self,
        [across, down]: [Spacing; 2],
        weight: i32,
        height: impl Fn(CellPos) -> u8,
    ) {
        let CellRect { min, end } = self.window;
        let (first, last) = (across.locate(min.x).0, across.locate(end.x).0 + 1);
        let columns: Vec<_> = (min.x..end.x)
            .map(|x| across.locate(x))
            .map(|(point, way)| ((point - first) as usize, way))
            .collect();
        let mut points = Vec::new();
        let mut trace = |y: i32, line: &mut Vec<i16>| {
            let weighed = |x| {
                (i32::from(height(CellPos::new(x, y))) * weight * i32::from(STEP) / FULL_WEIGHT)
                    as i16
            };
            points.clear();
            points.extend((first..=last).map(weighed));
            line.clear();
            line.extend(
                columns.iter().map(|&(left, way)| blend(points[left], points[left + 1], way)),
            );
        };

        let (mut above, mut upper, mut lower) = (down.locate(min.y).0 - 1, Vec::new(), Vec::new());
        trace(above + 1, &mut lower);
        for (row, y) in self.values.chunks_exact_mut(columns.len()).zip(min.y..) {
            let (point, way) = down.locate(y);
            if std::mem::replace(&mut above, point) != point {
                std::mem::swap(&mut upper, &mut lower);
                trace(point + 1, &mut lower);
            }
            for (value, (&from, &to)) in row.iter_mut().zip(upper.iter().zip(&lower)) {
                *value = value.wrapping_add(blend(from, to, way));
            }
        }
    }

    /// Adds swells of this width and height, with ripples on them.
    pub(super) fn add_noise(&mut self, dice: Dice, size: [i32; 2], weight: i32) {
        // Each octave's size in sixteenths, and its weight in eighths.
        for (nth, (sixteenths, eighths)) in (0..).zip([(16, 5), (6, 2), (3, 1)]) {
            let dice = dice.fork(nth);
            let spacing = size
                .map(|side| Spacing { period: (side * sixteenths / 16).max(4), start: nth as i32 });
            self.add(spacing, weight * eighths / 8, |point| dice.roll(point.x, point.y) as u8);
        }
    }
}
