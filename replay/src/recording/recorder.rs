use siltworks::{Input, InputError, Violation, World};

use super::{CHECKPOINT_TICKS, Checkpoint, Moment, Recording, TimedInput};

/// A world that cannot change without the change being recorded.
#[derive(Debug)]
pub struct Recorder {
    world: World,
    recording: Recording,
}

impl Recorder {
    /// Records from the world's present state on.
    pub fn new(world: World) -> Self {
        Self { recording: Recording::of(&world), world }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The recording up to the last checkpoint.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// [`World::apply`], recorded unless it fails.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        self.world.apply(&input)?;
        self.recording.inputs.push(TimedInput { tick: self.world.tick(), input });
        Ok(())
    }

    /// [`World::step`], recorded.
    pub fn step(&mut self) {
        self.world.step();
        self.checkpoint_if_due();
    }

    /// [`World::step_checked`], recorded.
    pub fn step_checked(&mut self) -> Vec<Violation> {
        let violations = self.world.step_checked();
        self.checkpoint_if_due();
        violations
    }

    /// Brings the recording up to this very moment.
    pub fn checkpoint(&mut self) -> &Recording {
        let moment = Moment { tick: self.world.tick(), inputs: self.recording.inputs.len() };
        if self.recording.checkpoints.last().is_none_or(|last| last.moment != moment) {
            self.recording.checkpoints.push(Checkpoint { moment, hash: self.world.hash() });
        }
        &self.recording
    }

    /// Ends the recording at this very moment.
    pub fn finish(mut self) -> Recording {
        self.checkpoint();
        self.recording
    }

    fn checkpoint_if_due(&mut self) {
        if self.world.tick().0.is_multiple_of(CHECKPOINT_TICKS) {
            self.checkpoint();
        }
    }
}
