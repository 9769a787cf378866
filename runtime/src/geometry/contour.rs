//! Marching squares along the edges of cells, so that a box keeps its corners.

use i_triangle::i_overlay::i_float::int::point::IntPoint;

use super::{Mask, Point};
use crate::space::{CellPos, CellRect};

/// In quarters of a cell, from the top left corner of a mask.
pub(super) type Vertex = IntPoint<i32>;

/// A cell's side, in the units of a [`Vertex`].
pub(super) const CELL: i32 = 4;

/// A line with matter on its right. It is a loop if it ends where it starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contour {
    pub(super) vertices: Vec<Vertex>,
    /// Which of them the simplified outline keeps.
    pub(super) kept: Vec<bool>,
}

impl Contour {
    /// The loops around a mask's islands and holes. Cells that touch at a corner are joined there by
    /// a neck, so no loop ever touches itself or another.
    pub(crate) fn trace(mask: &Mask) -> Vec<Self> {
        let mut tops = mask.map(|start, word| word & !mask.word(start.offset(0, -1)));
        let starts: Vec<_> = tops.map(|_, word| word & !(word << 1)).cells().collect();
        let mut loops = Vec::new();
        for start in starts {
            if tops.contains(start) {
                loops.push(Self::follow(mask, start, &mut tops));
            }
        }
        loops
    }

    /// Goes round from the top edge of a cell, and strikes off the top edges that it passes.
    fn follow(mask: &Mask, start: CellPos, tops: &mut Mask) -> Self {
        const EAST: [i32; 2] = [1, 0];
        let (mut corner, mut heading, mut vertices) = (start, EAST, Vec::new());
        loop {
            if heading == EAST {
                tops.set(corner, false);
            }
            let [right, down] = heading;
            corner = corner.offset(right, down);
            let (to_left, to_right) = ([down, -right], [-down, right]);
            let is_matter_ahead =
                |[x, y]: [i32; 2]| mask.contains(corner.offset((right + x) >> 1, (down + y) >> 1));
            let vertex = |[x, y]: [i32; 2]| {
                let min = mask.rect().min;
                Vertex::new((corner.x - min.x) * CELL + x, (corner.y - min.y) * CELL + y)
            };
            match (is_matter_ahead(to_left), is_matter_ahead(to_right)) {
                (false, true) => {}
                (true, false) => {
                    vertices.extend([[-right, -down], to_left].map(vertex));
                    heading = to_left;
                }
                (is_inner_corner, _) => {
                    vertices.push(vertex([0, 0]));
                    heading = if is_inner_corner { to_left } else { to_right };
                }
            }
            if (corner, heading) == (start, EAST) {
                break;
            }
        }
        vertices.insert(0, vertices[vertices.len() - 1]);
        Self { kept: vec![false; vertices.len()], vertices }
    }

    /// The stretches of a loop that pass the top left corners of the cells of `area`, given from the
    /// mask's top left. They end midway along an edge, where those of the next area go on.
    pub(crate) fn within(&self, area: CellRect) -> Vec<Self> {
        let [min, end] = [area.min, area.end].map(|it| [it.x, it.y].map(|at| at * CELL - CELL / 2));
        let clamp =
            |it: Vertex| Vertex::new(it.x.clamp(min[0], end[0]), it.y.clamp(min[1], end[1]));
        let edges = self.vertices.len() - 1;
        let Some(outside) = self.vertices.iter().position(|&it| clamp(it) != it) else {
            return vec![self.clone()];
        };
        let (mut stretches, mut stretch) = (Vec::new(), Self::default());
        for edge in (outside..outside + edges).map(|edge| edge % edges) {
            let [from, to] = [edge, edge + 1].map(|index| clamp(self.vertices[index]));
            let is_on_border = from.x == to.x && [min[0], end[0]].contains(&to.x)
                || from.y == to.y && [min[1], end[1]].contains(&to.y);
            if is_on_border {
                continue;
            }
            if stretch.vertices.is_empty() {
                stretch = Self { vertices: vec![from], kept: vec![true] };
            }
            let leaves = to != self.vertices[edge + 1];
            stretch.vertices.push(to);
            stretch.kept.push(leaves || self.kept[edge + 1]);
            if leaves {
                stretches.push(std::mem::take(&mut stretch));
            }
        }
        stretches
    }

    pub(super) fn kept_vertices(&self) -> impl Iterator<Item = Vertex> {
        self.vertices.iter().zip(&self.kept).filter(|(_, kept)| **kept).map(|(vertex, _)| *vertex)
    }

    /// The simplified line, given the mask's top left cell.
    pub(crate) fn outline(&self, min: CellPos) -> impl Iterator<Item = Point> {
        self.kept_vertices().map(move |vertex| point(min, vertex))
    }
}

pub(super) fn point(min: CellPos, vertex: Vertex) -> Point {
    let along = |min: i32, quarters: i32| f64::from(min) + f64::from(quarters) / f64::from(CELL);
    Point { x: along(min.x, vertex.x), y: along(min.y, vertex.y) }
}
