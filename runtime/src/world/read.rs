//! What anyone may ask of a world.

use super::World;
use crate::cells::{Cell, CellCode, DirtyRect, all_equal};
use crate::ledger::Ledger;
use crate::materials::{MaterialId, Materials};
use crate::schedule::{Executor, Job};
use crate::space::{CellPos, CellRect, ChunkPos, Tick, chunk_of, within_chunk};

impl World {
    /// Its cells. Beyond them is an edge that acts as a wall.
    pub fn bounds(&self) -> CellRect {
        self.grid.bounds()
    }

    /// The number of steps so far.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The source of all its randomness.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What its cells can be made of.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// The account of its matter.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// What its steps run on.
    pub fn executor(&self) -> &Executor {
        &self.executor
    }

    /// The work that the last step did, pass by pass.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// The chunks that are awake, with their dirty rects. These cover every cell that the last
    /// step, and the inputs after it, have changed.
    pub fn awake_chunks(&self) -> impl Iterator<Item = (ChunkPos, DirtyRect)> {
        self.grid.stirred()
    }

    /// The cell at a place, unless that is out of bounds.
    pub fn cell(&self, pos: CellPos) -> Option<Cell> {
        self.bounds().contains(pos).then(|| self.grid.slot(pos).cell())
    }

    /// The cells of a rectangle, row by row. Those out of bounds read as empty.
    pub fn codes(&self, rect: CellRect) -> Vec<CellCode> {
        let mut codes = Vec::with_capacity(rect.area() as usize);
        for y in rect.min.y..rect.end.y {
            let mut x = rect.min.x;
            while x < rect.end.x {
                let row = &self.grid.row(chunk_of(x), y).codes()[within_chunk(x)..];
                let length = row.len().min(rect.end.x.abs_diff(x) as usize);
                codes.extend_from_slice(&row[..length]);
                x += length as i32;
            }
        }
        codes
    }

    /// The number of cells of each material, by id. It counts them, and does not ask the ledger.
    pub fn count_cells(&self) -> Vec<u64> {
        // Neighbours are often alike, and bumping one counter over and over would stall.
        let mut tallies = vec![[0_u64; 4]; self.materials.list().len()];
        for row in self.grid.chunks().flat_map(|(_, chunk)| chunk.rows()) {
            let materials = row.codes().map(CellCode::material);
            if all_equal(&materials) {
                tallies[materials[0].index()][0] += 64;
            } else {
                for (column, material) in materials.iter().enumerate() {
                    tallies[material.index()][column % 4] += 1;
                }
            }
        }
        let mut counts: Vec<u64> = tallies.iter().map(|tally| tally.iter().sum()).collect();
        let beyond_the_edge = counts.iter().sum::<u64>() - self.bounds().area();
        counts[MaterialId::EMPTY.index()] -= beyond_the_edge;
        counts
    }

    /// The cells, chunk by chunk, that differ from those of a world with the same bounds.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = CellPos> {
        self.grid.differences(&other.grid)
    }
}
