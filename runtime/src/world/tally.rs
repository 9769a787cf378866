use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::World;
use crate::bodies::Body;
use crate::cells::{Area, DirtyRect, set_bits};
use crate::materials::MaterialId;
use crate::matter::Particle;
use crate::space::{CellRect, ChunkPos};

/// The number of cells of one material in an area, those of particles and bodies too, kept up to date from the dirty
/// rects.
#[derive(Clone, Debug)]
pub struct Tally {
    material: MaterialId,
    area: CellRect,
    /// What was live when it last counted.
    live: Area,
    /// For each row of each chunk of the world.
    rows: Vec<[u8; 64]>,
    in_grid: u64,
    elsewhere: u64,
}

impl Tally {
    /// Counts what is live of the area.
    pub fn new(world: &World, material: MaterialId, area: CellRect) -> Self {
        let rows = vec![[0; 64]; world.bounds().chunks().count()];
        let mut tally = Self {
            material,
            area,
            live: world.live_area().clone(),
            rows,
            in_grid: 0,
            elsewhere: 0,
        };
        let everything =
            area.intersection(world.bounds()).chunks().map(|pos| (pos, DirtyRect::ALL));
        dispatch!(Level::new(), simd => tally.recount(simd, world, everything));
        tally
    }

    /// Counts again what has changed. To be called once a tick, after its inputs.
    pub fn update(&mut self, world: &World) {
        if self.live != *world.live_area() {
            return *self = Self::new(world, self.material, self.area);
        }
        dispatch!(Level::new(), simd => self.recount(simd, world, world.awake_chunks()));
    }

    /// The count.
    pub fn cells(&self) -> u64 {
        self.in_grid + self.elsewhere
    }

    /// A cell that pokes past the world's edge counts where it does so.
    #[inline(always)]
    fn count_in(&self, body: &Body, world: &World) -> usize {
        let bounds = body.bounds().grown(1);
        if self.area.covers(world.bounds()) || self.area.covers(bounds) {
            return body
                .block
                .codes()
                .iter()
                .filter(|code| code.material() == self.material)
                .count();
        }
        if !self.area.meets(bounds) {
            return 0;
        }
        let is_counted = |&(pos, material): &(_, _)| {
            material == self.material && self.area.contains(world.bounds().nearest(pos))
        };
        body.cells().filter(is_counted).count()
    }

    #[inline(always)]
    fn recount<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        dirty: impl Iterator<Item = (ChunkPos, DirtyRect)>,
    ) {
        let is_counted =
            |it: &&Particle| it.material() == self.material && self.area.contains(it.pos());
        let flying = world.particles().iter().filter(is_counted).count();
        let is_solid = world.materials().get(self.material).is_some_and(|it| it.kind.is_solid());
        let in_bodies = world.bodies().filter(|_| is_solid).map(|body| self.count_in(body, world));
        self.elsewhere = (flying + in_bodies.sum::<usize>()) as u64;
        for (pos, dirty) in dirty {
            let inside = DirtyRect::covering(self.area, pos) & self.live.within(pos);
            let Some(chunk) = world.grid.chunk(pos) else { continue };
            let counts = &mut self.rows[world.grid.ordinal(pos)];
            for y in set_bits(dirty.rows & inside.rows_touching(dirty.columns)) {
                let count = (chunk.rows()[y].materials(simd).made_of(self.material).to_bitmask()
                    & inside.columns
                    & !chunk.stamped(y))
                .count_ones();
                self.in_grid = self.in_grid + u64::from(count) - u64::from(counts[y]);
                counts[y] = count as u8;
            }
        }
    }
}
