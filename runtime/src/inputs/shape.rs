use std::ops::Range;

use crate::space::{CellPos, CellRect};

/// A set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Shape {
    /// A filled rectangle.
    Rect(CellRect),
    /// What a round brush covers on its way between two cells. It has no gap at any radius.
    Stroke {
        /// Where the brush starts.
        from: CellPos,
        /// Where it ends.
        to: CellPos,
        /// Cells on each side of the middle one, so 0 draws a line one cell thick.
        radius: u16,
    },
}

impl From<CellRect> for Shape {
    fn from(rect: CellRect) -> Self {
        Self::Rect(rect)
    }
}

impl Shape {
    /// One dab of a round brush.
    pub fn disc(center: CellPos, radius: u16) -> Self {
        Self::Stroke { from: center, to: center, radius }
    }

    /// The smallest rectangle around it.
    pub fn bounds(self) -> CellRect {
        match self {
            Self::Rect(rect) => rect,
            Self::Stroke { from, to, radius } => CellRect::spanning(from, to).grown(radius.into()),
        }
    }

    /// Its cells inside `clip`, row by row, in time that follows their number.
    pub fn cells_within(self, clip: CellRect) -> impl Iterator<Item = CellPos> {
        self.rows_within(clip).flat_map(CellRect::cells)
    }

    /// The same cells, as a rectangle one cell high for each row. Some may be empty.
    pub fn rows_within(self, clip: CellRect) -> impl Iterator<Item = CellRect> {
        let clip = clip.intersection(self.bounds());
        let rows = if clip.is_empty() { 0..0 } else { clip.min.y..clip.end.y };
        rows.map(move |y| {
            let span = self.span(y, clip.min.x..clip.end.x);
            CellRect::at(CellPos::new(span.start, y), span.len() as u32, 1)
        })
    }

    fn span(self, y: i32, clip: Range<i32>) -> Range<i32> {
        let Self::Stroke { from, to, radius } = self else { return clip };
        let covers = |&x: &i32| is_near_segment(CellPos::new(x, y), from, to, radius);
        // A stroke is convex, so a row of it is one span around where its middle line passes.
        let middle = crossing(from, to, y).clamp(clip.start.into(), (clip.end - 1).into()) as i32;
        let start = (clip.start..middle).rev().take_while(covers).last().unwrap_or(middle);
        let last = (middle..clip.end).take_while(covers).last();
        last.map_or(0..0, |last| start..last + 1)
    }
}

fn offset(from: CellPos, to: CellPos) -> [i128; 2] {
    [i128::from(to.x) - i128::from(from.x), i128::from(to.y) - i128::from(from.y)]
}

/// The x of the point on the segment that is nearest to row `y`, rounded.
fn crossing(from: CellPos, to: CellPos, y: i32) -> i128 {
    let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
    let [across, down] = offset(top, bottom);
    let descended = i128::from(y.clamp(top.y, bottom.y)) - i128::from(top.y);
    i128::from(top.x) + (2 * across * descended + down).checked_div_euclid(2 * down).unwrap_or(0)
}

/// Whether `pos` is within `radius` and a half of the segment. Exact for any coordinates.
fn is_near_segment(pos: CellPos, from: CellPos, to: CellPos, radius: u16) -> bool {
    let dot = |a: [i128; 2], b: [i128; 2]| a[0] * b[0] + a[1] * b[1];
    let diameter_squared = (2 * i128::from(radius) + 1).pow(2);
    let (along, from_start, from_end) = (offset(from, to), offset(from, pos), offset(to, pos));
    if dot(from_start, along) <= 0 {
        4 * dot(from_start, from_start) <= diameter_squared
    } else if dot(from_end, along) >= 0 {
        4 * dot(from_end, from_end) <= diameter_squared
    } else {
        let twice_area = 2 * (from_start[0] * along[1] - from_start[1] * along[0]);
        twice_area.saturating_mul(twice_area) <= diameter_squared * dot(along, along)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_hold_exactly_the_cells_near_the_segment() {
        let (clip, from) = (CellRect::at(CellPos::new(-5, -7), 11, 12), CellPos::new(-8, 2));
        for to in CellRect::sized(1, 1).grown(11).cells() {
            for radius in 0..4 {
                let spans: Vec<_> = Shape::Stroke { from, to, radius }.cells_within(clip).collect();
                let near: Vec<_> =
                    clip.cells().filter(|&p| is_near_segment(p, from, to, radius)).collect();
                assert_eq!(spans, near, "to {to}, radius {radius}");
            }
        }
    }

    #[test]
    fn a_stroke_across_all_coordinates_still_draws_its_diagonal() {
        let (from, to) =
            (CellPos::new(-i32::MAX, -i32::MAX), CellPos::new(i32::MAX - 1, i32::MAX - 1));
        let cells: Vec<_> =
            Shape::Stroke { from, to, radius: 0 }.cells_within(CellRect::sized(3, 3)).collect();
        assert_eq!(cells, [0, 1, 2].map(|i| CellPos::new(i, i)));
    }
}
