//! Marching squares, in which a box keeps its corners.

use i_triangle::i_overlay::i_float::int::point::IntPoint;

use super::landmarks::{Corner, extremes, landmarks};
use super::{Mask, Point, Tolerance};
use crate::space::CellPos;

/// In quarters of a cell, from the top left corner of a mask.
pub(super) type Vertex = IntPoint<i32>;

/// A cell's side, in the units of a [`Vertex`].
pub(super) const CELL: i32 = 4;

/// A loop with matter on its right. Its last vertex is its first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contour {
    pub(super) vertices: Vec<Vertex>,
    /// Which of them the simplified outline keeps.
    pub(super) kept: Vec<bool>,
}

impl Contour {
    /// The loops around a mask's islands and holes. Cells that touch at a corner are joined there by
    /// a neck, so no loop ever touches itself or another.
    pub(crate) fn trace(mask: &Mask, tolerance: Tolerance) -> Vec<Self> {
        let mut tops = mask.map(|start, word| word & !mask.word(start.offset(0, -1)));
        let starts: Vec<_> = tops.map(|_, word| word & !(word << 1)).cells().collect();
        let mut loops = Vec::new();
        for start in starts {
            if tops.contains(start) {
                loops.push(Self::around(&follow(mask, start, &mut tops), tolerance));
            }
        }
        loops
    }

    /// Landmarks stay sharp. Other corners are cut from the middles of their cells' edges, which keeps
    /// any straight slope within less than a cell of one line.
    fn around(corners: &[Corner], tolerance: Tolerance) -> Self {
        let mut contour = Self::default();
        for (nth, is_sharp) in landmarks(corners, tolerance).into_iter().enumerate() {
            let at = corners[nth].at;
            for other in [nth + corners.len() - 1, nth + 1].map(|it| corners[it % corners.len()].at)
            {
                let toward = |from: i32, to: i32| from + (to - from).signum() * CELL / 2;
                let cut = Vertex::new(toward(at.x, other.x), toward(at.y, other.y));
                contour.push(if is_sharp { at } else { cut }, is_sharp);
            }
        }
        extremes(&contour.vertices).for_each(|nth| contour.kept[nth] = true);
        contour.kept[0] = true;
        contour.push(contour.vertices[0], true);
        contour
    }

    fn push(&mut self, vertex: Vertex, is_kept: bool) {
        if self.vertices.last() != Some(&vertex) {
            self.vertices.push(vertex);
            self.kept.push(false);
        }
        self.kept.last_mut().into_iter().for_each(|kept| *kept |= is_kept);
    }

    pub(super) fn kept_vertices(&self) -> impl Iterator<Item = Vertex> {
        self.vertices.iter().zip(&self.kept).filter(|(_, kept)| **kept).map(|(vertex, _)| *vertex)
    }

    /// The simplified loop, given the mask's top left cell.
    pub(crate) fn outline(&self, min: CellPos) -> impl Iterator<Item = Point> {
        self.kept_vertices().map(move |vertex| point(min, vertex))
    }
}

/// Goes round from the top edge of a cell, and strikes off the top edges that it passes.
fn follow(mask: &Mask, start: CellPos, tops: &mut Mask) -> Vec<Corner> {
    const EAST: [i32; 2] = [1, 0];
    let (min, mut corner, mut heading, mut corners) = (mask.rect().min, start, EAST, Vec::new());
    while corners.is_empty() || (corner, heading) != (start, EAST) {
        if heading == EAST {
            tops.set(corner, false);
        }
        let [right, down] = heading;
        corner = corner.offset(right, down);
        let turns = [[down, -right], [-down, right]];
        let [is_matter_left, is_matter_right] =
            turns.map(|[x, y]| mask.contains(corner.offset((right + x) >> 1, (down + y) >> 1)));
        if is_matter_left || !is_matter_right {
            let at = Vertex::new((corner.x - min.x) * CELL, (corner.y - min.y) * CELL);
            corners.push(Corner {
                at,
                is_inner: is_matter_left,
                is_neck: is_matter_left && !is_matter_right,
            });
            heading = turns[usize::from(!is_matter_left)];
        }
    }
    corners.rotate_right(1);
    corners
}

pub(super) fn point(min: CellPos, vertex: Vertex) -> Point {
    let along = |min: i32, quarters: i32| f64::from(min) + f64::from(quarters) / f64::from(CELL);
    Point { x: along(min.x, vertex.x), y: along(min.y, vertex.y) }
}
