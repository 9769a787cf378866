//! A world's cells in bulk, for maps and pictures.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::World;
use crate::cells::vitals::{BURNING, Plane};
use crate::cells::{CellCode, Chunk, DirtyRect, Vitals, set_bits};
use crate::materials::{Temperature, traits};
use crate::picture::Texel;
use crate::space::{CellPos, CellRect, within_chunk};

/// Nothing colder glows for its heat.
const DULL_RED: Temperature = Temperature::from_celsius(260);

impl World {
    /// The cells of a rectangle, row by row. Those out of bounds read as empty.
    pub fn codes(&self, rect: CellRect) -> Vec<CellCode> {
        self.read_rows(rect, |chunk, y| chunk.rows()[y].codes())
    }

    /// As [`Self::codes`], for a picture: with each cell's state, and the particles drawn in.
    pub fn texels(&self, rect: CellRect) -> Vec<Texel> {
        let mut texels = self.read_rows(rect, |chunk, y| {
            let codes = chunk.rows()[y].codes();
            match chunk.is_lively(y) {
                true => std::array::from_fn(|x| Texel::new(codes[x], chunk.vitals(y).get(x))),
                false => codes.map(|code| Texel::new(code, Vitals::default())),
            }
        });
        for particle in self.particles().iter().filter(|particle| rect.contains(particle.pos())) {
            texels[rect.index_of(particle.pos())] = Texel::new(particle.code, particle.vitals);
        }
        texels
    }

    #[inline]
    fn read_rows<T: Copy + Default>(
        &self,
        rect: CellRect,
        read: impl Fn(&Chunk, usize) -> [T; 64],
    ) -> Vec<T> {
        let mut cells = Vec::with_capacity(rect.area() as usize);
        for y in rect.min.y..rect.end.y {
            let mut x = rect.min.x;
            while x < rect.end.x {
                let chunk = self.grid.chunk(CellPos::new(x, y).chunk());
                let row = chunk.map_or([T::default(); 64], |chunk| read(chunk, within_chunk(y)));
                let length = (64 - within_chunk(x)).min(rect.end.x.abs_diff(x) as usize);
                cells.extend_from_slice(&row[within_chunk(x)..][..length]);
                x += length as i32;
            }
        }
        cells
    }

    /// Visits each cell and particle in a rectangle that may cast light.
    #[inline]
    pub(crate) fn for_each_light(&self, rect: CellRect, mut visit: impl FnMut(CellPos, Texel)) {
        let level = Level::new();
        for pos in rect.intersection(self.bounds()).chunks() {
            let Some(chunk) = self.grid.chunk(pos) else { continue };
            let inside = DirtyRect::covering(rect, pos);
            for y in set_bits(inside.rows & chunk.lively()) {
                let (row, vitals) = (&chunk.rows()[y], chunk.vitals(y));
                let lights = dispatch!(level, simd => {
                    let is_lit = vitals.with(simd, traits::RADIANT | traits::AGES | BURNING) | vitals.hotter_than(simd, DULL_RED);
                    (is_lit | vitals.load(simd, Plane::Charge).simd_ne(0)).to_bitmask()
                });
                for x in set_bits(lights & inside.columns) {
                    visit(pos.cell(x, y), Texel::new(row.code(x), vitals.get(x)));
                }
            }
        }
        for particle in self.particles().iter().filter(|particle| rect.contains(particle.pos())) {
            visit(particle.pos(), Texel::new(particle.code, particle.vitals));
        }
    }
}
