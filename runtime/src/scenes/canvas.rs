//! The materials of a scene's cells, while it is being drawn.

use std::collections::BTreeSet;

use super::figure::Figure;
use crate::materials::{MaterialId, Product};
use crate::random::{Dice, NOISE_RANGE};
use crate::space::{CellPos, CellRect};
use crate::world::World;

pub(super) struct Canvas {
    bounds: CellRect,
    cells: Vec<MaterialId>,
}

/// One `[[shape]]`.
pub(super) struct Layer {
    pub(super) figure: Figure,
    pub(super) fill: Product,
    /// How far its outline strays, in cells.
    pub(super) rough: i32,
    /// The only materials that it covers.
    pub(super) over: Option<BTreeSet<MaterialId>>,
}

impl Layer {
    pub(super) const MAX_ROUGH: i32 = 100;

    /// At most the steps that drawing it takes.
    pub(super) fn work(&self, bounds: CellRect) -> u64 {
        let strayed = self.figure.bounds().grown(self.rough).intersection(bounds);
        strayed.area().max(self.figure.work(bounds.grown(self.rough)) / 2)
    }

    /// How far the outline strays at some place along an axis: in swells, and in ripples on them.
    fn strays(&self, dice: Dice, axis: i32, places: std::ops::Range<i32>) -> Vec<i32> {
        let stray = |at| {
            let noise = |period| dice.noise(at, axis * 4096, period) - NOISE_RANGE / 2;
            let waves = 5 * noise(5 * self.rough + 8) + 2 * noise(self.rough + 4) + noise(4);
            waves * self.rough / (4 * NOISE_RANGE)
        };
        places.map(stray).collect()
    }
}

impl Canvas {
    pub(super) fn blank(bounds: CellRect) -> Self {
        Self { bounds, cells: vec![MaterialId::EMPTY; bounds.area() as usize] }
    }

    pub(super) fn of(world: &World) -> Self {
        let cells = world.codes(world.bounds()).into_iter().map(|code| code.material());
        Self { bounds: world.bounds(), cells: cells.collect() }
    }

    pub(super) fn bounds(&self) -> CellRect {
        self.bounds
    }

    pub(super) fn at(&self, pos: CellPos) -> MaterialId {
        self.cells[self.bounds.index_of(pos)]
    }

    /// The cell that lies at `pos` if the canvas is stretched over other bounds.
    pub(super) fn stretched(&self, pos: CellPos, over: CellRect) -> MaterialId {
        let x = (pos.x - over.min.x) * self.bounds.width() as i32 / over.width() as i32;
        let y = (pos.y - over.min.y) * self.bounds.height() as i32 / over.height() as i32;
        self.at(self.bounds.min.offset(x, y))
    }

    /// Equally rough layers stray alike, so that one can line another.
    pub(super) fn draw(&mut self, layer: &Layer, dice: Dice, nth: u64) {
        let clip = self.bounds.grown(layer.rough).intersection(layer.figure.bounds());
        let (mask, area) =
            (layer.figure.mask(clip), clip.grown(layer.rough).intersection(self.bounds));
        let down = layer.strays(Dice::FIXED, 0, area.min.x..area.end.x);
        let right = layer.strays(Dice::FIXED, 1, area.min.y..area.end.y);
        let blend = dice.fork(nth);
        for pos in area.cells() {
            let source = pos
                .offset(right[(pos.y - area.min.y) as usize], down[(pos.x - area.min.x) as usize]);
            let cell = &mut self.cells[self.bounds.index_of(pos)];
            let may_cover = layer.over.as_ref().is_none_or(|over| over.contains(cell));
            if clip.contains(source) && mask[clip.index_of(source)] && may_cover {
                *cell = layer.fill.pick(*cell, blend.roll(pos.x, pos.y) as u32);
            }
        }
    }
}
