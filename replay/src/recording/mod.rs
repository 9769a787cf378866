//! A session as a start state and the inputs since, with hashes to check a re-run against.

mod format;
mod player;
mod recorder;
mod writer;

use siltworks::{Input, RULES_VERSION, Snapshot, StateHash, Tick, World};

pub use player::{Divergence, PlayError, Player};
pub use recorder::Recorder;
pub use writer::ReplayWriter;

/// The most ticks between two checkpoints, and so the most that a crash can lose.
const CHECKPOINT_TICKS: u64 = 60;

/// A place on a recording's timeline. Inputs take no time, so a tick alone does not name one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The steps taken.
    pub tick: Tick,
    /// How many of the recording's inputs have been applied.
    pub inputs: usize,
}

/// An input that came after the step to `tick`, and before the next.
#[derive(Clone, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct TimedInput {
    /// The world's tick when it was applied.
    pub tick: Tick,
    /// What was applied.
    pub input: Input,
}

/// The hash that the world had when it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// When.
    pub moment: Moment,
    /// Of the whole state.
    pub hash: StateHash,
}

/// What made a recording.
#[derive(Clone, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Build {
    /// Its [`RULES_VERSION`].
    pub rules_version: u32,
    /// Its version and platform, for people.
    pub description: String,
}

impl Build {
    /// The build that is running.
    pub fn current() -> Self {
        use std::env::consts::{ARCH, OS};
        let description = format!("siltworks {} on {ARCH} {OS}", env!("CARGO_PKG_VERSION"));
        Self { rules_version: RULES_VERSION, description }
    }
}

/// All that is needed to run a session again. One of no ticks is a saved world.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    build: Build,
    start: Snapshot,
    inputs: Vec<TimedInput>,
    /// In order. The first is at the start, and the last is where the recording ends.
    checkpoints: Vec<Checkpoint>,
    truncated: bool,
}

impl Recording {
    /// A recording of no ticks: the world as it is now.
    pub fn of(world: &World) -> Self {
        let start =
            Checkpoint { moment: Moment { tick: world.tick(), inputs: 0 }, hash: world.hash() };
        Self {
            build: Build::current(),
            start: world.snapshot(),
            inputs: Vec::new(),
            checkpoints: vec![start],
            truncated: false,
        }
    }

    /// What made it.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// The state that it starts from, materials and all.
    pub fn start(&self) -> &Snapshot {
        &self.start
    }

    /// In the order they were applied.
    pub fn inputs(&self) -> &[TimedInput] {
        &self.inputs
    }

    /// At its start, at its end, and at least every 60 ticks between.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// Where it ends.
    pub fn end(&self) -> Moment {
        self.checkpoints
            .last()
            .map_or(Moment { tick: self.start.tick(), inputs: 0 }, |last| last.moment)
    }

    /// The number of steps in it.
    pub fn ticks(&self) -> u64 {
        self.end().tick - self.start.tick()
    }

    /// Whether it was read from a file that was cut short.
    pub fn is_truncated(&self) -> bool {
        self.truncated
    }
}
