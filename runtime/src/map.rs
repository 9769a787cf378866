//! A rectangle of materials, without the rest of a world.

use crate::materials::{MaterialId, Materials};
use crate::space::{CellPos, CellRect};

/// What each cell of a rectangle is made of: a drawing, a selection, a stamp.
///
/// ```
/// use siltworks::{CellPos, CellRect, Map, MaterialId};
///
/// let row = Map::from_fn(CellRect::sized(3, 1), |pos| MaterialId(pos.x as u16));
/// let column = row.turned().moved_to(CellPos::new(10, 10));
/// assert_eq!(column.at(CellPos::new(10, 12)), MaterialId(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    bounds: CellRect,
    cells: Vec<MaterialId>,
}

/// Cells of one material, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Run {
    /// The leftmost.
    pub start: CellPos,
    /// How many.
    pub length: u16,
    /// What they are made of.
    pub material: MaterialId,
}

impl Run {
    /// One for each row of a rectangle within a world.
    pub fn covering(rect: CellRect, material: MaterialId) -> impl Iterator<Item = Self> {
        let rows = if rect.is_empty() { 0..0 } else { rect.min.y..rect.end.y };
        let length = rect.width() as u16;
        rows.map(move |y| Self { start: CellPos::new(rect.min.x, y), length, material })
    }

    /// Its cells.
    pub fn rect(self) -> CellRect {
        CellRect::at(self.start, self.length.into(), 1)
    }
}

impl Map {
    /// From its cells, row by row.
    ///
    /// # Panics
    /// If they do not fill the bounds exactly.
    pub fn new(bounds: CellRect, cells: Vec<MaterialId>) -> Self {
        assert_eq!(cells.len() as u64, bounds.area(), "a map has one material for each cell");
        Self { bounds, cells }
    }

    /// Asks for each cell once, row by row.
    pub fn from_fn(bounds: CellRect, mut material_at: impl FnMut(CellPos) -> MaterialId) -> Self {
        let mut cells = Vec::with_capacity(bounds.area() as usize);
        bounds.cells().for_each(|pos| cells.push(material_at(pos)));
        Self { bounds, cells }
    }

    /// Where it lies.
    pub fn bounds(&self) -> CellRect {
        self.bounds
    }

    /// Row by row.
    pub fn cells(&self) -> &[MaterialId] {
        &self.cells
    }

    /// The material at a place within the bounds.
    #[inline]
    pub fn at(&self, pos: CellPos) -> MaterialId {
        self.cells[self.bounds.index_of(pos)]
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, pos: CellPos) -> &mut MaterialId {
        &mut self.cells[self.bounds.index_of(pos)]
    }

    /// Gives each of its cells within a rectangle the material that `new` makes of its place and its old one.
    #[inline]
    pub(crate) fn change(
        &mut self,
        rect: CellRect,
        new: impl Fn(CellPos, MaterialId) -> MaterialId,
    ) {
        let rect = rect.intersection(self.bounds);
        for y in (rect.min.y..rect.end.y).filter(|_| !rect.is_empty()) {
            let row = &mut self.cells[self.bounds.index_of(CellPos { y, ..rect.min })..]
                [..rect.width() as usize];
            row.iter_mut()
                .zip(rect.min.x..)
                .for_each(|(cell, x)| *cell = new(CellPos::new(x, y), *cell));
        }
    }

    /// All of it, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let rows = self.cells.chunks(self.bounds.width().max(1) as usize);
        rows.zip(self.bounds.min.y..).flat_map(|(row, y)| {
            row.chunk_by(|a, b| a == b).scan(self.bounds.min.x, move |x, cells| {
                let start = CellPos::new(std::mem::replace(x, *x + cells.len() as i32), y);
                Some(Run { start, length: cells.len() as u16, material: cells[0] })
            })
        })
    }

    /// The same with its top left cell elsewhere.
    #[must_use]
    pub fn moved_to(self, min: CellPos) -> Self {
        Self { bounds: CellRect::at(min, self.bounds.width(), self.bounds.height()), ..self }
    }

    /// With left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let CellRect { min, end } = self.bounds;
        Self::from_fn(self.bounds, |pos| self.at(CellPos { x: min.x + (end.x - 1 - pos.x), ..pos }))
    }

    /// Upside down.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let CellRect { min, end } = self.bounds;
        Self::from_fn(self.bounds, |pos| self.at(CellPos { y: min.y + (end.y - 1 - pos.y), ..pos }))
    }

    /// Turned clockwise by a quarter about its middle. Four turns give it back.
    #[must_use]
    pub fn turned(&self) -> Self {
        let (old, [width, height]) = (self.bounds, [self.bounds.width(), self.bounds.height()]);
        let min = old.middle().offset(-((height / 2) as i32), -((width / 2) as i32));
        Self::from_fn(CellRect::at(min, height, width), |pos| {
            self.at(CellPos::new(old.min.x + (pos.y - min.y), old.end.y - 1 - (pos.x - min.x)))
        })
    }

    /// Over other bounds, with each cell taken from the nearest.
    #[must_use]
    pub fn stretched(&self, over: CellRect) -> Self {
        Self::from_fn(over, |pos| {
            let x = (pos.x - over.min.x) * self.bounds.width() as i32 / over.width() as i32;
            let y = (pos.y - over.min.y) * self.bounds.height() as i32 / over.height() as i32;
            self.at(self.bounds.min.offset(x, y))
        })
    }

    /// The number of cells of each of its materials, by id.
    pub fn counts(&self, materials: &Materials) -> Vec<u64> {
        let mut counts = vec![0; materials.list().len()];
        self.runs().for_each(|run| counts[run.material.index()] += u64::from(run.length));
        counts
    }
}
