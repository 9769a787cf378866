//! The clock that moves the playhead.

use std::ops::RangeInclusive;

use siltworks::Tick;

/// More than this much time is not caught up on.
const MAX_SECONDS_OWED: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

#[derive(Clone, Debug)]
pub(crate) struct Playback {
    /// `None` when paused.
    pub(crate) direction: Option<Direction>,
    /// 1 is real time.
    pub(crate) speed: f64,
    pub(crate) looped: Option<RangeInclusive<Tick>>,
    ticks_owed: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self { direction: None, speed: 1.0, looped: None, ticks_owed: 0.0 }
    }
}

impl Playback {
    /// The ticks that are due after this much time.
    pub(crate) fn ticks_due(&mut self, seconds: f64) -> u64 {
        self.ticks_owed += seconds.min(MAX_SECONDS_OWED) * self.speed * Tick::PER_SECOND as f64;
        // Rounding keeps a display that runs at the tick rate on one tick a frame.
        let due = self.ticks_owed.round();
        self.ticks_owed -= due;
        due as u64
    }
}
