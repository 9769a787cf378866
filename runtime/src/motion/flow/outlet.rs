//! What one open end of a run does.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::plan::{Planner, Swap};
use crate::cells::{Grid, lanes, set_bits};
use crate::materials::key;
use crate::motion::heading::Heading;
use crate::random;
use crate::space::{CellPos, chunk_of, within_chunk};

/// How many cells an end sees outward.
pub(super) const SIGHT: u32 = 16;
/// How many weight-bearing cells an end draws on when it pushes into a lighter liquid, which has to
/// rise again from wherever it is put.
const DRAW_AGAINST_LIQUID: u32 = 64;
/// The most cells that a film with no weight on it creeps in a tick.
const MAX_CREEP: u32 = 3;
/// Weight is measured in powers of two, up to this many cells.
const MAX_DEPTH: i32 = 512;
const AMPLE: u32 = 48;
/// Scaled to 32 bits. Its multiples spread more evenly than random numbers do.
const GOLDEN_RATIO: u32 = 0x9e37_79b9;

/// The last grounded cell of a run, with room or its own falling liquid next to it.
pub(super) struct Outlet<'a, S, H> {
    simd: S,
    grid: &'a Grid,
    end: CellPos,
    /// -1 or 1.
    outward: i32,
    /// The run's key, as the heading sees it.
    run: u8,
    heading: PhantomData<H>,
}

/// The cells beyond an end. Bit 0 is the nearest.
#[derive(Default)]
struct Ahead {
    /// Those that it can push aside.
    room: u64,
    /// Its own liquid on the way down, which it can push through.
    spill: u64,
    /// Those with nothing firm beneath them.
    drop: u64,
}

/// The cells of a run that carry the most weight.
pub(super) struct Source {
    /// By chunk, from the end inward: the x of bit 0, and the cells from there on.
    stretches: Vec<(i32, u64)>,
    count: u32,
    /// They carry at least this many cells.
    depth: i32,
}

impl Source {
    pub(super) fn new() -> Self {
        Self { stretches: Vec::new(), count: 0, depth: 1 }
    }

    fn restart(&mut self, depth: i32) {
        self.stretches.clear();
        (self.count, self.depth) = (0, depth);
    }
}

impl<'a, S: Simd, H: Heading> Outlet<'a, S, H> {
    #[inline(always)]
    pub(super) fn new(simd: S, grid: &'a Grid, end: CellPos, outward: i32, run: u8) -> Self {
        Self { simd, grid, end, outward, run, heading: PhantomData }
    }

    #[inline(always)]
    pub(super) fn plan(&self, planner: &mut Planner<'_>) {
        let cell = self.grid.slot(self.end).cell();
        let Ahead { room, spill, drop } = self.look_ahead(lanes::push_of(self.run, cell.motion));
        let way = leading_run(room | spill) & !(u64::MAX << SIGHT);
        let (room, drop) = (room & way, (drop | spill) & way);
        if room == 0 {
            return;
        }

        let draw = self.draw(self.outside(room.trailing_zeros()));
        let source = &mut planner.source;
        self.find_source(draw, planner.first_turn, source);
        let bearing = source.count.min(draw);
        if bearing == 0 && drop & room == 0 {
            return;
        }

        let roll = planner.dice.roll(self.end.x, self.end.y).rotate_left(if self.outward < 0 {
            32
        } else {
            0
        });
        let rate = (u32::from(planner.materials.physics(cell.material).flow_rate)
            + u32::from(roll as u8))
            >> 8;
        let supported = (room & leading_run(!drop)).count_ones();
        let planned = planner.swaps.len();
        if bearing == 0 {
            // It waits every other tick, or it could chase for ever a hole that the row beneath moves.
            let creep = if roll >> 8 & 1 == 0 {
                rate.min(MAX_CREEP).min(supported + 1) as usize
            } else {
                0
            };
            let to = set_bits(room).take(creep).last().map(|ahead| self.outside(ahead as u32));
            planner.swaps.extend(to.map(|to| self.swap(self.end.x, to)));
        } else {
            // If every row of a thin spike leaned out at once, it would wander instead of falling.
            let quarters = bearing.min(2 + (source.depth as u32).isqrt() / 2);
            let overhang = (quarters + (roll >> 8) as u32 % 4) / 4;
            let count = rate.min(supported + overhang).min(bearing).min(room.count_ones());
            // Rows take turns across the source, so that its surface sinks evenly.
            let turn =
                (self.end.y as u32).wrapping_mul(GOLDEN_RATIO).wrapping_add(planner.first_turn);
            let skip = random::below(bearing, turn.wrapping_add((self.outward as u32) << 30));
            let skip = skip.saturating_sub(count / 2).min(bearing - count);
            self.let_out(source, skip, count, room, &mut planner.swaps);
        }
        if planner.swaps.len() == planned {
            planner.swaps.push(self.swap(self.end.x, self.end.x));
        }
    }

    /// How many cells of the run, nearest first, may trade places with the one at `target`.
    #[inline(always)]
    fn draw(&self, target: i32) -> u32 {
        let key_over = |height: i32| {
            H::view_one(
                self.grid.slot(CellPos::new(target, self.end.y - H::BENEATH * height)).key(),
            )
        };
        match key_over(0) {
            key::EMPTY => u32::MAX,
            // A bubble only wobbles. Filling it from afar would fling it across the pond.
            _ if [1, 2, 4, 8].into_iter().any(|height| key_over(height) == self.run) => 1,
            1..key::FIRST_LOOSE => u32::MAX,
            _ => DRAW_AGAINST_LIQUID,
        }
    }

    /// The x of a bit of [`Ahead`].
    #[inline(always)]
    fn outside(&self, ahead: u32) -> i32 {
        self.end.x + self.outward * (ahead as i32 + 1)
    }

    #[inline(always)]
    fn key(&self, x: i32) -> u8 {
        self.grid.row(chunk_of(x), self.end.y).keys()[within_chunk(x)]
    }

    #[inline(always)]
    fn swap(&self, from: i32, to: i32) -> Swap {
        Swap { from, to, row: within_chunk(self.end.y) as u8, keys: [self.key(from), self.key(to)] }
    }

    #[inline(always)]
    fn look_ahead(&self, push: u8) -> Ahead {
        let (simd, y) = (self.simd, self.end.y);
        let (mut ahead, mut seen) = (Ahead::default(), 0);
        while seen < SIGHT {
            let reading = Reading::new(self.outside(seen), self.outward);
            let (row, beneath) =
                (self.grid.row(reading.chunk_x, y), self.grid.row(reading.chunk_x, y + H::BENEATH));
            let (keys, motions) = (H::keys(simd, row), u8x64::load_array_ref(simd, row.motions()));
            ahead.room |= reading.bits(lanes::resistance(keys).simd_lt(push)) << seen;
            ahead.spill |= reading.bits(keys.simd_eq(self.run) & !lanes::grounded(motions)) << seen;
            ahead.drop |=
                reading.bits(lanes::resistance(H::keys(simd, beneath)).simd_lt(push)) << seen;
            seen += reading.length();
        }
        ahead
    }

    /// Follows the run inward until it ends or `draw` cells are found.
    #[inline(always)]
    fn find_source(&self, draw: u32, stagger: u32, source: &mut Source) {
        source.restart(1);
        let mut x = self.end.x;
        loop {
            let reading = Reading::new(x, -self.outward);
            let run = leading_run(self.same_liquid(reading, 0));
            let mut bearing = run & self.same_liquid(reading, source.depth);
            // Liquid taken from under a low surface would only cut the rows above in two.
            while draw > 1 && source.depth < MAX_DEPTH {
                let depth = source.depth * 2 + (stagger >> source.depth.ilog2() & 1) as i32;
                // All rows drawing on one thin spire would hollow it out.
                let enough = (depth as u32 / 2).min(AMPLE);
                let deeper = if bearing.count_ones() < enough {
                    0
                } else {
                    bearing & self.same_liquid(reading, depth)
                };
                if deeper.count_ones() < enough {
                    break;
                }
                bearing = deeper;
                source.restart(depth);
            }
            source.stretches.push((x, bearing));
            source.count += bearing.count_ones();
            if source.count >= draw || run.count_ones() < reading.length() {
                return;
            }
            x -= self.outward * reading.length() as i32;
        }
    }

    /// The cells that hold the run's liquid, `height` rows over it.
    #[inline(always)]
    fn same_liquid(&self, reading: Reading, height: i32) -> u64 {
        let row = self.grid.row(reading.chunk_x, self.end.y - H::BENEATH * height);
        reading.bits(H::keys(self.simd, row).simd_eq(self.run))
    }

    /// Moves `count` cells of the source into `room`, after skipping its nearest `skip`.
    #[inline(always)]
    fn let_out(
        &self,
        source: &Source,
        mut skip: u32,
        count: u32,
        room: u64,
        swaps: &mut Vec<Swap>,
    ) {
        let mut targets = set_bits(room).take(count as usize);
        for &(x, bearing) in &source.stretches {
            if skip < bearing.count_ones() {
                for inward in set_bits(bearing).skip(skip as usize) {
                    let Some(ahead) = targets.next() else { return };
                    swaps.push(
                        self.swap(x - self.outward * inward as i32, self.outside(ahead as u32)),
                    );
                }
            }
            skip = skip.saturating_sub(bearing.count_ones());
        }
    }
}

/// Reads a chunk's lanes from some x to its edge, in either direction.
#[derive(Clone, Copy)]
struct Reading {
    chunk_x: i32,
    leftward: bool,
    /// The lanes behind the start.
    passed: u32,
}

impl Reading {
    #[inline(always)]
    fn new(x: i32, direction: i32) -> Self {
        let (leftward, lane) = (direction < 0, within_chunk(x) as u32);
        Self { chunk_x: chunk_of(x), leftward, passed: if leftward { 63 - lane } else { lane } }
    }

    #[inline(always)]
    fn length(self) -> u32 {
        64 - self.passed
    }

    /// Bit 0 is the start.
    #[inline(always)]
    fn bits<S: Simd>(self, mask: mask8x64<S>) -> u64 {
        (if self.leftward { mask.reverse() } else { mask }).to_bitmask() >> self.passed
    }
}

/// The set bits before the first clear one.
#[inline(always)]
fn leading_run(bits: u64) -> u64 {
    bits & !bits.wrapping_add(1)
}
