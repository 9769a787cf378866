use std::time::Duration;

use siltworks::{MaterialId, StateHash, Tick, World};

use crate::recording::{CHECKPOINT_TICKS, Checkpoint, Moment};

/// What one step was like.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// After it.
    pub awake_chunks: u32,
    /// The time that it took when it was first taken.
    pub microseconds: u32,
}

/// The first checkpoint at which a re-run did not match its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The checkpoint's.
    pub moment: Moment,
    /// The tick of the checkpoint before, if there is one.
    pub last_good_tick: Option<Tick>,
    /// The hash in the recording.
    pub recorded: StateHash,
    /// The hash of the re-run.
    pub computed: StateHash,
}

/// What has been learnt about a branch by playing it, from its start up to some tick.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// One for each step.
    pub samples: Vec<Sample>,
    /// The ledger's balance of each material that there is some of, once a second.
    pub counts: Vec<(Tick, Vec<(MaterialId, i64)>)>,
    /// Where this build stops computing what was recorded.
    pub divergence: Option<Divergence>,
    checkpoints_compared: usize,
}

impl Stats {
    /// Takes note of the `nth` step, counted from 1, unless it has been taken before.
    pub(super) fn note_step(&mut self, nth: u64, world: &World, took: Duration) {
        if nth != self.samples.len() as u64 + 1 {
            return;
        }
        let awake_chunks = world.awake_chunks().count() as u32;
        self.samples.push(Sample { awake_chunks, microseconds: took.as_micros() as u32 });
        if nth == 1 || world.tick().0.is_multiple_of(CHECKPOINT_TICKS) {
            let balances =
                world.materials().iter().skip(1).map(|(id, _)| (id, world.ledger().balance(id)));
            self.counts.push((world.tick(), balances.filter(|&(_, cells)| cells != 0).collect()));
        }
    }

    /// Compares the world with the next checkpoint, if it has got there.
    pub(super) fn compare(&mut self, checkpoints: &[Checkpoint], moment: Moment, world: &World) {
        let (compared, rest) = checkpoints.split_at(self.checkpoints_compared);
        let Some(checkpoint) = rest.first().filter(|next| next.moment == moment) else { return };
        self.checkpoints_compared += 1;
        if self.divergence.is_none() && world.hash() != checkpoint.hash {
            let last_good_tick = compared.last().map(|last| last.moment.tick);
            self.divergence = Some(Divergence {
                moment,
                last_good_tick,
                recorded: checkpoint.hash,
                computed: world.hash(),
            });
        }
    }

    /// Keeps what is also true of a branch with these checkpoints, which shares the past up to `until`.
    pub(super) fn truncate(&mut self, start: Tick, until: Moment, checkpoints: &[Checkpoint]) {
        self.samples.truncate((until.tick - start) as usize);
        self.counts.retain(|(tick, _)| *tick <= until.tick);
        self.divergence = self.divergence.filter(|divergence| divergence.moment <= until);
        self.checkpoints_compared =
            checkpoints.partition_point(|checkpoint| checkpoint.moment <= until);
    }
}
