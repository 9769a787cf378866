//! Where each material is in a site, as bit masks. The rules then read a material's data once for
//! the chunk, and find the cells that it concerns 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::board::Board;
use super::site::{Side, Site};
use crate::cells::set_bits;
use crate::materials::{MaterialId, key};

/// Each row is tried for this many of the materials seen so far, since rows are much alike.
const GUESSES: usize = 12;

/// Each material with its cells, in the order of their ids.
pub(super) type Boards<'a> = [(MaterialId, &'a Board)];

#[derive(Default)]
pub(super) struct Census {
    /// `empty` comes first. The world's edge is in none.
    entries: Vec<(MaterialId, Board)>,
}

impl Census {
    /// Reads some rows, and for the `surrounded` ones all the cells that touch them too.
    #[inline(always)]
    pub(super) fn take<S: Simd>(&mut self, simd: S, site: &Site<'_>, rows: u64, surrounded: u64) {
        self.entries.clear();
        self.entries.push((MaterialId::EMPTY, Board::BLANK));
        let (inner, outer) = (u128::from(rows), u128::from(surrounded));
        let mut lines = (inner | outer) << 1 | outer | outer << 2;
        while lines != 0 {
            let y = lines.trailing_zeros() as i32 - 1;
            lines &= lines - 1;
            self.read_row(simd, site, y);
        }
        for (side, column) in [(Side::Left, 63), (Side::Right, 0)] {
            let Some(chunk) = site.neighbour(side) else { continue };
            for y in set_bits(surrounded) {
                let cell = chunk.rows()[y].get(column);
                if cell.material() != MaterialId::EMPTY || cell.key() == key::EMPTY {
                    self.board_of(cell.material()).add_flank(side, y);
                }
            }
        }
    }

    #[inline(always)]
    fn read_row<S: Simd>(&mut self, simd: S, site: &Site<'_>, y: i32) {
        let row = site.line(y).row;
        let (codes, keys) = (row.materials(simd), u8x64::load_array_ref(simd, row.keys()));
        let mut unknown = !codes.made_of(MaterialId::EMPTY).to_bitmask();
        self.entries[0].1.set_row(y, keys.simd_eq(key::EMPTY).to_bitmask());
        for (material, board) in self.entries.iter_mut().take(GUESSES).skip(1) {
            let lanes = codes.made_of(*material).to_bitmask();
            board.set_row(y, lanes);
            unknown &= !lanes;
        }
        while unknown != 0 {
            let material = row.code(unknown.trailing_zeros() as usize).material();
            let (board, lanes) = (self.board_of(material), codes.made_of(material).to_bitmask());
            board.set_row(y, lanes);
            unknown &= !lanes;
        }
    }

    #[inline(always)]
    fn board_of(&mut self, material: MaterialId) -> &mut Board {
        let known = self.entries.iter().position(|(known, _)| *known == material);
        let index = known.unwrap_or_else(|| {
            self.entries.push((material, Board::BLANK));
            self.entries.len() - 1
        });
        &mut self.entries[index].1
    }

    /// Puts the materials in an order that does not depend on which rows were read.
    pub(super) fn in_order(&self) -> Vec<(MaterialId, &Board)> {
        let mut entries: Vec<_> =
            self.entries.iter().map(|(material, board)| (*material, board)).collect();
        entries.sort_unstable_by_key(|(material, _)| *material);
        entries
    }
}
