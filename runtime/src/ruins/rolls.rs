use std::ops::RangeInclusive;

use crate::random::{self, Dice, Purpose};
use crate::space::Tick;

/// What a series of rolls decides. Each has its own, so that new words do not move a house.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    History,
    Layout,
    Buildings,
    Contents,
    Words,
}

/// One roll after another.
pub(super) struct Rolls {
    dice: Dice,
    count: i32,
}

impl Rolls {
    pub(super) fn new(seed: u64, subject: Subject) -> Self {
        Self { dice: Dice::new(seed, Tick(0), Purpose::Ruins).fork(subject as u64), count: 0 }
    }

    /// It is the range's start if that is empty.
    pub(super) fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.count += 1;
        let choices = (range.end() - range.start() + 1).max(1) as u32;
        range.start() + random::below(choices, self.dice.roll(self.count, 0) as u32) as i32
    }

    pub(super) fn percent(&mut self, chance: i32) -> bool {
        self.within(0..=99) < chance
    }

    /// -1 or 1.
    pub(super) fn sign(&mut self) -> i32 {
        2 * self.within(0..=1) - 1
    }

    /// A place in a list that is so long.
    pub(super) fn index(&mut self, length: usize) -> usize {
        self.within(0..=length as i32 - 1) as usize
    }
}
