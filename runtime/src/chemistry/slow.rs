//! Slow changes. Each chunk rolls for them once in 32 ticks, at 32 times the chance, whether it is
//! awake or not. So they keep nothing awake, and sleep makes no difference to them.

use crate::cells::Grid;
use crate::cells::vitals::LAST_AGE;
use crate::materials::Lifetime;
use crate::space::{ChunkPos, Tick};

const PERIOD: u32 = 32;
/// One in 64, in 65,536ths per tick.
const FASTEST: u32 = ((LAST_AGE as u32 + 1) << 16) / Lifetime::SLOW_TICKS;

/// The ticks since a chunk's last turn.
fn phase(pos: ChunkPos, tick: Tick) -> u32 {
    (tick.0 as u32).wrapping_add_signed(pos.x.wrapping_mul(5).wrapping_add(pos.y)) % PERIOD
}

/// How a chance, in 65,536ths per tick, is rolled for in one chunk on one tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    EveryTick(u32),
    /// It is slow, and this is its turn.
    Due(u32),
    NotDue,
}

impl Pace {
    /// `chance_in` gives the chance summed over so many ticks.
    #[inline(always)]
    pub(super) fn new(is_due: bool, chance_in: impl Fn(u32) -> u32) -> Self {
        match chance_in(1) {
            chance if chance > FASTEST => Self::EveryTick(chance),
            _ if is_due => Self::Due(chance_in(PERIOD)),
            _ => Self::NotDue,
        }
    }
}

pub(super) fn is_due(pos: ChunkPos, tick: Tick) -> bool {
    phase(pos, tick) == 0
}

/// The chunks in which a slow change may be possible. It is not state: all of them would do.
#[derive(Clone)]
pub(crate) struct Waiting(Vec<bool>);

impl Waiting {
    pub(crate) fn everywhere(grid: &Grid) -> Self {
        Self(vec![true; grid.chunks().count()])
    }

    pub(super) fn set(&mut self, grid: &Grid, pos: ChunkPos, waits: bool) {
        self.0[grid.ordinal(pos)] = waits;
    }

    pub(super) fn due(&self, grid: &Grid, tick: Tick) -> impl Iterator<Item = ChunkPos> {
        let due = grid.strips.iter().flat_map(move |strip| {
            let first = (PERIOD - phase(strip.pos(0), tick)) % PERIOD;
            (first as usize..strip.chunks.len())
                .step_by(PERIOD as usize)
                .map(|index| strip.pos(index))
        });
        due.filter(|&pos| self.0[grid.ordinal(pos)])
    }
}
