//! How high a body's surface stands, counting the lighter matter that floats on it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::cells::{Grid, lanes, motion, set_bits};
use crate::materials::{Materials, key};
use crate::space::{CellPos, chunk_of};

/// Heads are in this fraction of a cell.
pub(super) const CELL: i64 = 256;

/// The most floating powder that a surface lifts.
pub(super) const MAX_RAFT: u32 = 15;

/// Top cells of a body, in one row of a chunk, that bear the same weight.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// The cell of bit 0.
    pub(super) start: CellPos,
    pub(super) lanes: u64,
    /// The height to which the body's liquid alone would stand there. It grows upward.
    pub(super) head: i64,
    /// How many cells float there.
    pub(super) depth: i32,
    /// Whether there is an empty cell over those.
    pub(super) is_open: bool,
}

/// Columns on their way up through what floats on some top cells.
struct Climb {
    lanes: u64,
    cells: i32,
    /// How many of them are powder. It lies on top of all the liquid, and has no weight.
    grains: u32,
    /// The sum of their densities.
    weight: i64,
    /// Of the last of them.
    key: u8,
}

pub(super) struct Gauge<'a> {
    pub(super) grid: &'a Grid,
    pub(super) materials: &'a Materials,
    /// Of the body.
    pub(super) key: u8,
}

impl Gauge<'_> {
    #[inline(always)]
    pub(super) fn measure<S: Simd>(
        &self,
        simd: S,
        start: CellPos,
        lanes: u64,
        into: &mut Vec<Surface>,
    ) {
        let density = |key| i64::from(self.materials.density_of_liquid(key));
        let first = Climb { lanes, cells: 0, grains: 0, weight: 0, key: self.key - 1 };
        let (mut next, mut later) = (Some(first), Vec::new());
        while let Some(Climb { lanes, cells, grains, weight, key }) =
            next.take().or_else(|| later.pop())
        {
            let row = self.grid.row(chunk_of(start.x), start.y - cells - 1);
            let keys = u8x64::load_array_ref(simd, row.keys());
            let is_settled = u8x64::load_array_ref(simd, row.motions()).simd_eq(motion::SETTLED);
            let (lighter, liquid) = (keys.simd_le(key), lanes::not_powder(keys));
            let may_float = match grains {
                0 => lighter,
                MAX_RAFT => keys.simd_eq(key::EMPTY),
                _ => !liquid,
            };
            let mut floating = lanes & (lanes::loose(keys) & is_settled & may_float).to_bitmask();
            if floating != lanes {
                let head = weight * CELL / density(self.key) - i64::from(start.y) * CELL;
                let open = lanes & keys.simd_eq(key::EMPTY).to_bitmask();
                for (lanes, is_open) in [(open, true), (lanes & !floating & !open, false)] {
                    into.extend((lanes != 0).then_some(Surface {
                        start,
                        lanes,
                        head,
                        depth: cells,
                        is_open,
                    }));
                }
            }
            while let Some(lane) = set_bits(floating).next() {
                let key = row.keys()[lane];
                let lanes = floating & keys.simd_eq(key).to_bitmask();
                let (grains, weight) = if key::is_liquid(key) {
                    (0, weight + density(key))
                } else {
                    (grains + 1, weight)
                };
                let climb = Climb { lanes, cells: cells + 1, grains, weight, key };
                later.extend(next.replace(climb));
                floating &= !lanes;
            }
        }
    }
}
