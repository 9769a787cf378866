use siltworks::{Executor, RULES_VERSION, SnapshotError, StateHash, Tick, World};

use super::{Build, Moment, Recording};

/// Why a recording cannot be run again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    /// Its start state is malformed.
    #[error("its start state is corrupt: {0}; get another copy")]
    Start(#[from] SnapshotError),
    /// This build would compute something else from it.
    #[error(
        "it was made under rules version {}, and this build has version {RULES_VERSION}; use {}",
        .0.rules_version,
        .0.description.escape_debug()
    )]
    OtherRules(Build),
}

/// The first checkpoint at which a re-run did not match its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The checkpoint's tick.
    pub tick: Tick,
    /// The tick of the checkpoint before, if there is one.
    pub last_good_tick: Option<Tick>,
    /// The hash in the recording.
    pub recorded: StateHash,
    /// The hash of the re-run.
    pub computed: StateHash,
}

/// Runs a recording again.
#[derive(Debug)]
pub struct Player<'a> {
    recording: &'a Recording,
    world: World,
    inputs_applied: usize,
}

impl<'a> Player<'a> {
    /// Starts at the recording's start, under today's rules.
    pub fn new(recording: &'a Recording, executor: &Executor) -> Result<Self, PlayError> {
        let mut world = recording.start.restore()?;
        world.set_executor(executor.clone());
        Ok(Self { recording, world, inputs_applied: 0 })
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Stops playing, and keeps the world.
    pub fn into_world(self) -> World {
        self.world
    }

    /// Plays forward to one of the recording's moments.
    pub fn play_to(&mut self, moment: Moment) {
        for timed in
            self.recording.inputs.get(self.inputs_applied..moment.inputs).unwrap_or_default()
        {
            self.step_to(timed.tick);
            self.world.apply(&timed.input).expect("a recording holds only inputs that fit");
            self.inputs_applied += 1;
        }
        self.step_to(moment.tick);
    }

    fn step_to(&mut self, tick: Tick) {
        while self.world.tick() < tick {
            self.world.step();
        }
    }
}

impl Recording {
    /// Whether this build computes what the one that made it did.
    pub fn check_rules(&self) -> Result<(), PlayError> {
        match self.build.rules_version {
            RULES_VERSION => Ok(()),
            _ => Err(PlayError::OtherRules(self.build.clone())),
        }
    }

    /// Runs it again and compares every checkpoint. `on_progress` hears of each good one.
    pub fn verify(
        &self,
        executor: &Executor,
        mut on_progress: impl FnMut(Tick),
    ) -> Result<Option<Divergence>, PlayError> {
        self.check_rules()?;
        let mut player = Player::new(self, executor)?;
        let mut last_good_tick = None;
        for checkpoint in &self.checkpoints {
            player.play_to(checkpoint.moment);
            let (tick, recorded, computed) =
                (checkpoint.moment.tick, checkpoint.hash, player.world.hash());
            if computed != recorded {
                return Ok(Some(Divergence { tick, last_good_tick, recorded, computed }));
            }
            last_good_tick = Some(tick);
            on_progress(tick);
        }
        Ok(None)
    }
}
