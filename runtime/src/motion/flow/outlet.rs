//! What one open end of a run does.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::plan::Swap;
use crate::cells::{Grid, set_bits};
use crate::materials::{Materials, key};
use crate::motion::heading::Heading;
use crate::motion::lanes;
use crate::random;
use crate::space::{CellPos, chunk_of, within_chunk};

/// How many cells an end sees outward.
pub(super) const SIGHT: u32 = 16;
/// How many weight-bearing cells an end draws on when it pushes into a lighter liquid, which has to
/// rise again from wherever it is put.
const DRAW_AGAINST_LIQUID: u32 = 64;
/// The most cells that a film with no weight on it creeps in a tick.
const MAX_CREEP: u32 = 3;

/// The last cell of a run, with something that it can push aside next to it.
pub(super) struct Outlet<'a, H> {
    grid: &'a Grid,
    end: CellPos,
    /// -1 or 1.
    outward: i32,
    heading: PhantomData<H>,
}

impl<'a, H: Heading> Outlet<'a, H> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid, end: CellPos, outward: i32) -> Self {
        Self { grid, end, outward, heading: PhantomData }
    }

    #[inline(always)]
    pub(super) fn plan<S: Simd>(
        &self,
        simd: S,
        materials: &Materials,
        roll: u64,
        swaps: &mut Vec<Swap>,
    ) {
        let slot = self.grid.slot(self.end);
        let run = H::view_one(slot.key());
        let push = lanes::push_of(run, slot.cell().motion);
        let opening = self.yielding(self.end.y, push).take_while(|&yields| yields).count() as u32;
        let beneath = self.yielding(self.end.y + H::BENEATH, push);
        let to_drop =
            beneath.take(opening as usize).position(|yields| yields).map(|i| i as u32 + 1);

        // A small opening is a bubble or a pit. Filling it from afar would fling it across the pond.
        let draw = match opening {
            ..SIGHT => opening,
            _ if key::is_open(self.key(self.outside(1), self.end.y)) => u32::MAX,
            _ => DRAW_AGAINST_LIQUID,
        };
        let bearing = self.count_bearing(simd, run, draw);
        if bearing == 0 && to_drop.is_none() {
            return;
        }

        let rate = u32::from(materials.physics(slot.cell().material).flow_rate);
        let reach = ((rate + u32::from(roll as u8)) >> 8).min(to_drop.unwrap_or(opening));
        if reach == 0 {
            swaps.push(self.swap(self.end.x, self.end.x));
        } else if bearing == 0 {
            swaps.push(self.swap(self.end.x, self.outside(reach.min(MAX_CREEP))));
        } else {
            let count = reach.min(bearing);
            let skip = random::below(bearing - count + 1, (roll >> 32) as u32);
            self.let_out(simd, run, skip, count, swaps);
        }
    }

    #[inline(always)]
    fn outside(&self, distance: u32) -> i32 {
        self.end.x + self.outward * distance as i32
    }

    #[inline(always)]
    fn key(&self, x: i32, y: i32) -> u8 {
        H::view_one(self.grid.slot(CellPos::new(x, y)).key())
    }

    /// Whether each cell in sight gives way, nearest first.
    #[inline(always)]
    fn yielding(&self, y: i32, push: u8) -> impl Iterator<Item = bool> {
        (1..SIGHT + 1).map(move |i| lanes::resistance_of(self.key(self.outside(i), y)) < push)
    }

    #[inline(always)]
    fn swap(&self, from: i32, to: i32) -> Swap {
        let keys = [from, to].map(|x| self.grid.slot(CellPos::new(x, self.end.y)).key());
        Swap { from, to, row: within_chunk(self.end.y) as u8, keys }
    }

    /// The cells of the run that carry more of it, up to `limit`.
    #[inline(always)]
    fn count_bearing<S: Simd>(&self, simd: S, run: u8, limit: u32) -> u32 {
        let (mut count, mut next) = (0, Some(self.end.x));
        while let Some(x) = next.filter(|_| count < limit) {
            let stretch = self.stretch(simd, run, x);
            (count, next) = (count + stretch.bearing.count_ones(), stretch.next);
        }
        count.min(limit)
    }

    /// Moves `count` weight-bearing cells out, after skipping the nearest `skip`.
    #[inline(always)]
    fn let_out<S: Simd>(&self, simd: S, run: u8, mut skip: u32, count: u32, swaps: &mut Vec<Swap>) {
        let (mut moved, mut next) = (0, Some(self.end.x));
        while let Some(x) = next.filter(|_| moved < count) {
            let stretch = self.stretch(simd, run, x);
            let here = stretch.bearing.count_ones();
            if skip < here {
                let taken =
                    set_bits(stretch.bearing).skip(skip as usize).take((count - moved) as usize);
                for inward in taken {
                    moved += 1;
                    swaps.push(self.swap(x - self.outward * inward as i32, self.outside(moved)));
                }
            }
            (skip, next) = (skip.saturating_sub(here), stretch.next);
        }
    }

    /// The run from `x` inward, as far as its chunk goes.
    #[inline(always)]
    fn stretch<S: Simd>(&self, simd: S, run: u8, x: i32) -> Stretch {
        let (chunk_x, y, lane) = (chunk_of(x), self.end.y, within_chunk(x));
        let same = H::keys(simd, self.grid.row(chunk_x, y)).simd_eq(run).to_bitmask();
        let over = H::keys(simd, self.grid.row(chunk_x, y - H::BENEATH)).simd_eq(run).to_bitmask();
        let (same, over, passed) = match self.outward {
            ..0 => (same, over, lane),
            _ => (same.reverse_bits(), over.reverse_bits(), 63 - lane),
        };
        let (same, over) = (same >> passed, over >> passed);
        let length = same.trailing_ones() as usize;
        Stretch {
            bearing: over & same & !same.wrapping_add(1),
            next: (passed + length == 64).then(|| x - self.outward * length as i32),
        }
    }
}

/// The part of a run within one chunk.
struct Stretch {
    /// Its cells that carry more of the same liquid. Bit 0 is the one nearest the outlet.
    bearing: u64,
    /// Where the run may go on in the next chunk.
    next: Option<i32>,
}
