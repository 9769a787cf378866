use i_triangle::int::triangulatable::IntTriangulatable;

use super::contour::{Vertex, point};
use super::{Contour, Mask, Tolerance};
use crate::space::{CellPos, CellRect};

/// A place in a world, in cells. A cell's top left corner has that cell's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The top left corner of a cell.
    pub fn corner_of(pos: CellPos) -> Self {
        Self { x: pos.x.into(), y: pos.y.into() }
    }

    /// The middle of a cell.
    pub fn middle_of(pos: CellPos) -> Self {
        Self { x: f64::from(pos.x) + 0.5, y: f64::from(pos.y) + 0.5 }
    }

    /// The cell that it lies in.
    pub fn cell(self) -> CellPos {
        CellPos::new(self.x.floor() as i32, self.y.floor() as i32)
    }
}

/// Each stage from cells to convex shapes. Every loop has the matter on its right, and does not
/// repeat its first point.
///
/// ```
/// use siltworks::{CellRect, Mesh, Tolerance};
///
/// let outside = CellRect::sized(9, 9);
/// let frame = Mesh::new(outside, |pos| !outside.grown(-2).contains(pos), Tolerance::default());
/// assert_eq!((frame.outlines.len(), frame.triangles.len(), frame.parts.len()), (2, 8, 4));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Around every island and hole, along the edges of the cells and across their small corners.
    pub contours: Vec<Vec<Point>>,
    /// Those, simplified. None crosses or touches another.
    pub outlines: Vec<Vec<Point>>,
    /// What the outlines enclose.
    pub triangles: Vec<[Point; 3]>,
    /// The triangles, joined into convex polygons.
    pub parts: Vec<Vec<Point>>,
}

impl Mesh {
    /// Of those cells of a rectangle that are matter.
    ///
    /// # Panics
    /// If a side is over 4,096 cells, which is twice a body's limit.
    pub fn new(rect: CellRect, is_matter: impl Fn(CellPos) -> bool, tolerance: Tolerance) -> Self {
        assert!(rect.longer_side() <= 4096, "products of lengths must fit in 64 bits");
        let mask = Mask::from_cells(rect, rect.cells().filter(|&pos| is_matter(pos)));
        let mut loops = Contour::trace(&mask, tolerance);
        Contour::simplify_together(&mut loops, tolerance);
        let outlines: Vec<Vec<_>> =
            loops.iter().map(|it| it.kept_vertices().skip(1).collect()).collect();
        let delaunay = outlines.triangulate().into_delaunay();

        let points = |line: &[Vertex]| line.iter().map(|&it| point(rect.min, it)).collect();
        let corner = |index: usize| point(rect.min, delaunay.points()[index]);
        Self {
            contours: loops.iter().map(|it| points(&it.vertices[1..])).collect(),
            outlines: outlines.iter().map(|it| points(it)).collect(),
            triangles: (delaunay.triangle_indices().as_chunks().0.iter())
                .map(|corners| corners.map(corner))
                .collect(),
            parts: delaunay.to_convex_polygons().iter().map(|it| points(it)).collect(),
        }
    }
}
