//! The world: the parts wired together, behind one door for changes.

mod builder;
mod check;
#[cfg(feature = "planted-faults")]
mod fault;
mod hash;
mod read;
mod snapshot;

pub use builder::{BuildError, WorldBuilder};
pub use check::Violation;
#[cfg(feature = "planted-faults")]
pub use fault::Tamper;
pub use hash::StateHash;
pub use snapshot::{Snapshot, SnapshotError};

use crate::cells::{DirtyRect, Grid};
use crate::inputs::{Input, InputError};
use crate::ledger::Ledger;
use crate::materials::Materials;
use crate::motion;
use crate::random::{Dice, Purpose};
use crate::schedule::{Executor, Job, Pass};
use crate::space::Tick;

/// A bounded world of cells.
///
/// Only [`apply`](Self::apply) and [`step`](Self::step) change it, and each gives the same result
/// on every machine.
#[derive(Clone)]
pub struct World {
    grid: Grid,
    materials: Materials,
    ledger: Ledger,
    seed: u64,
    tick: Tick,
    // The fields below are not state: no snapshot holds them and no cell depends on them.
    executor: Executor,
    jobs: Vec<Job>,
    #[cfg(feature = "planted-faults")]
    fault: Option<fault::Fault>,
}

impl World {
    fn from_state(grid: Grid, materials: Materials, ledger: Ledger, seed: u64, tick: Tick) -> Self {
        Self {
            grid,
            materials,
            ledger,
            seed,
            tick,
            executor: Executor::default(),
            jobs: Vec::new(),
            #[cfg(feature = "planted-faults")]
            fault: None,
        }
    }

    /// Chooses the threads and instructions that later steps run on.
    pub fn set_executor(&mut self, executor: Executor) {
        self.executor = executor;
    }

    /// Carries out an input at once, without advancing time.
    pub fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        puffin::profile_scope!("apply input");
        input.check(&self.materials)?;
        let shades = Dice::new(self.seed, self.tick, Purpose::Shade);
        input.apply(&mut self.grid, &mut self.ledger, &self.materials, shades);
        Ok(())
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        puffin::profile_scope!("tick");
        if self.executor.all_awake {
            self.grid.set_all_stirred(DirtyRect::ALL);
        }
        self.jobs.clear();
        let awake_rows = self.grid.stirred().map(|(_, rect)| rect.rows.count_ones() as usize).sum();
        self.grid.begin_tick();
        self.executor.with_crew(self.tick, awake_rows, |crew| {
            let (materials, seed, tick) = (&self.materials, self.seed, self.tick);
            let context = motion::Context { materials, seed, tick, crew };
            for pass in Pass::ALL {
                motion::run(pass, &mut self.grid, context, &mut self.jobs);
            }
        });
        self.tick = self.tick + 1;
        #[cfg(feature = "planted-faults")]
        self.run_planted_fault();
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("World");
        fields.field("bounds", &self.bounds()).field("tick", &self.tick).finish_non_exhaustive()
    }
}
