//! How high a body's surface stands, counting the lighter liquids that float on it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::flood::settled_liquid;
use crate::cells::{Grid, set_bits};
use crate::materials::{Materials, key};
use crate::space::{CellPos, chunk_of};

/// Heads are in this fraction of a cell.
pub(super) const CELL: i64 = 256;

/// Top cells of a body, in one row of a chunk, that bear the same weight.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// The cell of bit 0.
    pub(super) start: CellPos,
    pub(super) lanes: u64,
    /// The height to which the body's liquid alone would stand there. It grows upward.
    pub(super) head: i64,
    /// How many cells float there, if there is an empty one over them.
    pub(super) open_after: Option<i32>,
}

/// Columns on their way up through what floats on some top cells.
struct Climb {
    lanes: u64,
    cells: i32,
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
        let (mut next, mut later) =
            (Some(Climb { lanes, cells: 0, weight: 0, key: self.key - 1 }), Vec::new());
        while let Some(Climb { lanes, cells, weight, key }) = next.take().or_else(|| later.pop()) {
            let row = self.grid.row(chunk_of(start.x), start.y - cells - 1);
            let keys = u8x64::load_array_ref(simd, row.keys());
            let mut floating = lanes & settled_liquid(simd, row) & keys.simd_le(key).to_bitmask();
            if floating != lanes {
                let head = weight * CELL / density(self.key) - i64::from(start.y) * CELL;
                let open = lanes & keys.simd_eq(key::EMPTY).to_bitmask();
                for (lanes, open_after) in [(open, Some(cells)), (lanes & !floating & !open, None)]
                {
                    into.extend((lanes != 0).then_some(Surface { start, lanes, head, open_after }));
                }
            }
            while let Some(lane) = set_bits(floating).next() {
                let key = row.keys()[lane];
                let lanes = floating & keys.simd_eq(key).to_bitmask();
                let climb = Climb { lanes, cells: cells + 1, weight: weight + density(key), key };
                later.extend(next.replace(climb));
                floating &= !lanes;
            }
        }
    }
}
