use siltworks::{Event, Executor, RULES_VERSION, SnapshotError, Tick, World};

use super::{Build, Moment, Recording, TimedInput};

const INPUTS_FIT: &str = "a recording holds only inputs that fit";

/// Why a recording cannot be run again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum PlayError {
    #[error("a state stored in it is corrupt: {0}; get another copy")]
    Snapshot(#[from] SnapshotError),
    #[error(
        "it was made under rules version {}, and this build has version {RULES_VERSION}; use {}",
        .0.rules_version,
        .0.description.escape_debug()
    )]
    OtherRules(Build),
    #[error(
        "this build differs from the recorded run by tick {0}; start before that, or use the build that made it"
    )]
    Diverged(Tick),
    #[error("it has no tick {tick}; choose one from {first} to {last}")]
    NoSuchTick { tick: Tick, first: Tick, last: Tick },
}

/// A world on its way through a list of inputs.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) world: World,
    pub(crate) inputs_applied: usize,
}

impl Player {
    /// At the recording's beginning, under today's rules.
    pub(crate) fn new(recording: &Recording, executor: &Executor) -> Result<Self, PlayError> {
        let mut world = recording.start.restore()?;
        world.set_executor(executor.clone());
        Ok(Self::before_any_input(world))
    }

    pub(crate) fn before_any_input(world: World) -> Self {
        Self { world, inputs_applied: 0 }
    }

    pub(crate) fn moment(&self) -> Moment {
        Moment { tick: self.world.tick(), inputs: self.inputs_applied }
    }

    /// The next input, if it comes before the next step.
    pub(crate) fn due<'a>(&self, inputs: &'a [TimedInput]) -> Option<&'a TimedInput> {
        inputs.get(self.inputs_applied).filter(|timed| timed.tick <= self.world.tick())
    }

    /// Applies the input that is due, and says whether there was one.
    pub(crate) fn apply_one(&mut self, inputs: &[TimedInput]) -> bool {
        let Some(timed) = self.due(inputs) else { return false };
        self.world.apply(&timed.input).expect(INPUTS_FIT);
        self.inputs_applied += 1;
        true
    }

    /// Applies the input that is due, or else steps, and gives all that it did.
    pub(crate) fn advance_traced(&mut self, inputs: &[TimedInput]) -> Vec<Event> {
        let Some(timed) = self.due(inputs) else { return self.world.step_traced() };
        self.inputs_applied += 1;
        self.world.apply_traced(&timed.input).expect(INPUTS_FIT)
    }

    pub(crate) fn apply_due(&mut self, inputs: &[TimedInput]) {
        while self.apply_one(inputs) {}
    }

    pub(crate) fn play_to(&mut self, inputs: &[TimedInput], moment: Moment) {
        while self.moment() < moment {
            if !self.apply_one(inputs) {
                self.world.step();
            }
        }
    }
}
