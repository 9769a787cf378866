//! What one open end of a run does.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::reading::{Reading, leading_run};
use super::source::{Run, Source};
use crate::cells::{Slot, lanes, set_bits};
use crate::materials::{Materials, key};
use crate::motion::Context;
use crate::motion::heading::Heading;
use crate::random::{self, Dice, Purpose};
use crate::space::{CellPos, within_chunk};

/// How many cells an end sees outward.
pub(super) const SIGHT: u32 = 16;
/// The most cells that a film with no weight on it creeps in a tick.
const MAX_CREEP: u32 = 3;
/// Scaled to 32 bits. Its multiples spread more evenly than random numbers do.
const GOLDEN_RATIO: u32 = 0x9e37_79b9;

/// Two cells of a row that are to trade places. If they are one cell, it only stays awake.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub(super) from: i32,
    pub(super) to: i32,
    /// Within the band.
    pub(super) row: u8,
    /// What the two cells held when this was planned.
    pub(super) keys: [u8; 2],
}

/// What the outlets of a band share.
pub(super) struct Planner<'a> {
    materials: &'a Materials,
    dice: Dice,
    /// The same in every band.
    tick_roll: u32,
    source: Source,
    pub(super) swaps: Vec<Swap>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        let dice = context.dice(Purpose::Flow);
        let tick_roll = dice.roll(i32::MIN, i32::MIN) as u32;
        Self {
            materials: context.materials,
            dice,
            tick_roll,
            source: Source::default(),
            swaps: Vec::new(),
        }
    }
}

/// The cells beyond an end that it can get to. Bit 0 is the nearest.
struct Ahead {
    /// Those that it can push aside.
    room: u64,
    /// How many of those, from the first, have something firm beneath them.
    supported: u32,
}

/// The last grounded cell of a run, with room or falling liquid next to it.
pub(super) struct Outlet<'a, S, H> {
    simd: S,
    run: Run<'a>,
    heading: PhantomData<H>,
}

impl<'a, S: Simd, H: Heading> Outlet<'a, S, H> {
    #[inline(always)]
    pub(super) fn new(simd: S, run: Run<'a>) -> Self {
        Self { simd, run, heading: PhantomData }
    }

    #[inline(always)]
    pub(super) fn plan(&self, cell: Slot, planner: &mut Planner<'_>) {
        let Run { end, outward, key, is_stirred_up, .. } = self.run;
        let physics = planner.materials.physics(cell.material());
        let roll = planner.dice.roll(end.x, end.y) >> if outward < 0 { 32 } else { 0 };
        let [rate_roll, lean_roll, ..] = roll.to_le_bytes().map(u32::from);
        let rate = (u32::from(physics.flow_rate) + rate_roll) >> 8;
        // All that is left to find out is whether to stay awake, and such a cell does anyway.
        if rate == 0 && physics.is_short_lived {
            return;
        }
        let Ahead { room, supported } = self.look_ahead(lanes::push_of(key, cell.motion()));
        if room == 0 {
            return;
        }
        let Planner { source, swaps, tick_roll, .. } = planner;
        source.find::<S, H>(self.simd, self.run, self.draw(room), *tick_roll);
        if source.count == 0 && supported == room.count_ones() {
            // Only runs of one liquid are followed to wake their ends.
            return swaps.extend(is_stirred_up.then(|| self.swap(end.x, end.x)));
        }

        let planned = swaps.len();
        if source.count == 0 {
            // A film creeps toward a drop. It waits half the time, or it could chase for ever a
            // hole that the row beneath keeps moving.
            let creep = (lean_roll % 2) * rate.min(MAX_CREEP).min(supported + 1);
            let to = set_bits(room).take(creep as usize).last();
            swaps.extend(to.map(|ahead| self.swap(end.x, self.outside(ahead as u32))));
        } else {
            // Deep rows lean out further over nothing. Few rows of a thin spike do, or it would
            // wander instead of falling.
            let quarters = source.count.min(2 + source.depth.isqrt() / 2);
            let overhang = (quarters + lean_roll % 4) / 4;
            let count = rate.min(supported + overhang).min(source.count);
            // Rows take turns across the source, so that its surface sinks evenly.
            let turn = (end.y as u32).wrapping_mul(GOLDEN_RATIO).wrapping_add(*tick_roll);
            let middle = random::below(source.count, turn.wrapping_add((outward as u32) << 30));
            let mut targets = set_bits(room).take(count as usize);
            source.give(
                outward,
                middle.saturating_sub(count / 2).min(source.count - count),
                |from| {
                    targets
                        .next()
                        .map(|ahead| swaps.push(self.swap(from, self.outside(ahead as u32))))
                        .is_some()
                },
            );
        }
        if swaps.len() == planned {
            swaps.push(self.swap(end.x, end.x));
        }
    }

    #[inline(always)]
    fn look_ahead(&self, push: u8) -> Ahead {
        let (simd, Run { grid, end, outward, key, .. }) = (self.simd, self.run);
        // An end pushes through its own liquid on the way down, so that a waterfall can widen.
        let (mut room, mut spill, mut drop, mut seen) = (0, 0, 0, 0);
        while seen < SIGHT {
            let reading = Reading::new(self.outside(seen), outward);
            let (row, beneath) =
                (grid.row(reading.chunk_x, end.y), grid.row(reading.chunk_x, end.y + H::BENEATH));
            let (keys, motions) = (H::keys(simd, row), u8x64::load_array_ref(simd, row.motions()));
            room |= reading.bits(lanes::resistance(keys).simd_lt(push)) << seen;
            spill |= reading.bits(keys.simd_eq(key) & !lanes::grounded(motions)) << seen;
            drop |= reading.bits(lanes::resistance(H::keys(simd, beneath)).simd_lt(push)) << seen;
            seen += reading.length();
        }
        let room = room & leading_run(room | spill) & !(u64::MAX << SIGHT);
        Ahead { room, supported: (room & leading_run(!(drop | spill))).count_ones() }
    }

    /// How many cells of the run, nearest first, may trade places with what is in the room.
    #[inline(always)]
    fn draw(&self, room: u64) -> u32 {
        let x = self.outside(room.trailing_zeros());
        let key_over =
            |height: i32| H::view_one(self.key_at(x, self.run.end.y - H::BENEATH * height));
        let is_bubble = key_over(0) != key::EMPTY
            && [1, 2, 4, 8].into_iter().any(|height| key_over(height) == self.run.key);
        // A bubble only wobbles. Filling it from afar would fling it across the pond.
        if is_bubble { 1 } else { u32::MAX }
    }

    /// The x of a bit of [`Ahead`].
    #[inline(always)]
    fn outside(&self, ahead: u32) -> i32 {
        self.run.end.x + self.run.outward * (ahead as i32 + 1)
    }

    #[inline(always)]
    fn key_at(&self, x: i32, y: i32) -> u8 {
        self.run.grid.key(CellPos::new(x, y))
    }

    #[inline(always)]
    fn swap(&self, from: i32, to: i32) -> Swap {
        let CellPos { y, .. } = self.run.end;
        Swap {
            from,
            to,
            row: within_chunk(y) as u8,
            keys: [self.key_at(from, y), self.key_at(to, y)],
        }
    }
}
