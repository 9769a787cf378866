//! The record of a tick's swaps. The kernels keep it only when asked to, and never read it.

use std::fmt;

use crate::cells::{motion, set_bits};
use crate::space::{CellPos, CellRect};

/// Why a cell moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// Along its row, to the open end of a run.
    Flow,
    /// Straight down, or into something lighter.
    Fall,
    /// Straight up.
    Rise,
    /// Down and across.
    Slide,
    /// One cell sideways. Either of the two cells may be the gas.
    Wander,
    /// From the highest surface of a body of liquid to the lowest.
    Pressure,
    /// Out of a body's way, or along in its hollow.
    Body,
    /// Out of the way of the character, to behind it.
    Wading,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flow => "flow",
            Self::Fall => "fall",
            Self::Rise => "rise",
            Self::Slide => "slide",
            Self::Wander => "wander",
            Self::Pressure => "pressure",
            Self::Body => "body",
            Self::Wading => "wading",
        })
    }
}

/// Cells of one row that each traded places with the cell at the same offset from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swaps {
    /// What moved them.
    pub rule: Rule,
    /// The cell of bit 0.
    first: CellPos,
    movers: u64,
    offset: [i32; 2],
}

impl Swaps {
    pub(crate) fn one(rule: Rule, from: CellPos, to: CellPos) -> Self {
        Self { rule, first: from, movers: 1, offset: [to.x - from.x, to.y - from.y] }
    }

    /// Each mover's place before and after.
    pub fn pairs(self) -> impl Iterator<Item = (CellPos, CellPos)> {
        set_bits(self.movers).map(move |lane| {
            let from = CellPos::new(self.first.x + lane as i32, self.first.y);
            (from, self.shifted(from, 1))
        })
    }

    /// The mover's place before and after, if it or the cell it displaced is at `pos`.
    #[inline]
    pub fn pair_at(self, pos: CellPos) -> Option<(CellPos, CellPos)> {
        let is_mover = |pos: CellPos| {
            pos.y == self.first.y
                && self.movers.unbounded_shr(pos.x.wrapping_sub(self.first.x) as u32) & 1 == 1
        };
        let from = [pos, self.shifted(pos, -1)].into_iter().find(|&pos| is_mover(pos))?;
        Some((from, self.shifted(from, 1)))
    }

    #[inline]
    fn shifted(self, pos: CellPos, times: i32) -> CellPos {
        CellPos::new(
            pos.x.wrapping_add(self.offset[0] * times),
            pos.y.wrapping_add(self.offset[1] * times),
        )
    }
}

/// What a job, or several, did.
#[derive(Default)]
pub(crate) struct Log {
    pub(crate) areas: Vec<CellRect>,
    /// In the order they were made, if the tick is traced.
    pub(crate) swaps: Option<Vec<Swaps>>,
    pub(crate) impacts: Vec<Impact>,
}

/// A falling cell that was stopped short, at one side of those that were stopped with it.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub(crate) pos: CellPos,
    /// -1 or 1.
    pub(crate) outward: i32,
    /// In cells per tick.
    pub(crate) speed: u8,
    /// How many cells of its row were stopped.
    pub(crate) width: u8,
}

impl Impact {
    /// How far beneath it a liquid is still shaken.
    pub(crate) const REACH: usize = 16;
}

impl Log {
    pub(super) fn new(traced: bool) -> Self {
        Self { swaps: traced.then(Vec::new), ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, rule: Rule, first: CellPos, movers: u64, offset: [i32; 2]) {
        if let Some(swaps) = &mut self.swaps {
            swaps.push(Swaps { rule, first, movers, offset });
        }
    }

    /// Records a row whose cells each went some distance down, or with `down` at -1 up.
    #[inline(never)]
    pub(super) fn record_falls(
        &mut self,
        rule: Rule,
        first: CellPos,
        distances: [u8; 64],
        down: i32,
    ) {
        let mut movers = [0; motion::MAX_STRIDE as usize + 1];
        (0..)
            .zip(distances)
            .for_each(|(lane, distance)| movers[usize::from(distance)] |= 1 << lane);
        for (distance, movers) in (0..).zip(movers).skip(1).filter(|&(_, movers)| movers != 0) {
            self.record(rule, first, movers, [0, down * distance]);
        }
    }
}
