//! Taking a tick: plainly, under the tracer, or only part of the way.

use super::World;
use crate::cells::DirtyRect;
use crate::motion::{self, Swaps};
use crate::schedule::{Job, Pass};

impl World {
    /// Advances by one tick.
    pub fn step(&mut self) {
        self.run_tick(false);
    }

    /// Takes the very same step, and gives every swap that it made, in an order that repeats it.
    pub fn step_traced(&mut self) -> Vec<Swaps> {
        self.run_tick(true)
    }

    /// A copy as it will be in the middle of the next step, right after `last`. It is for looking
    /// at: stepping it would start that tick again.
    #[must_use]
    pub fn after_pass(&self, last: Pass) -> Self {
        let mut copy = self.clone();
        copy.run_passes(&Pass::ALL[..=last.index()], false);
        copy
    }

    fn run_tick(&mut self, traced: bool) -> Vec<Swaps> {
        puffin::profile_scope!("tick");
        let swaps = self.run_passes(&Pass::ALL, traced);
        self.tick = self.tick + 1;
        #[cfg(feature = "planted-faults")]
        self.run_planted_fault();
        swaps
    }

    fn run_passes(&mut self, passes: &[Pass], traced: bool) -> Vec<Swaps> {
        if self.executor.all_awake {
            self.grid.set_all_stirred(DirtyRect::ALL);
        }
        self.jobs.clear();
        let mut swaps = Vec::new();
        let awake_rows = self.grid.stirred().map(|(_, rect)| rect.rows.count_ones() as usize).sum();
        self.grid.begin_tick();
        self.executor.with_crew(self.tick, awake_rows, |crew| {
            let (materials, seed, tick) = (&self.materials, self.seed, self.tick);
            let context = motion::Context { materials, seed, tick, crew, traced };
            for &pass in passes {
                for log in motion::run(pass, &mut self.grid, context) {
                    let areas = log.areas.into_iter().filter(|area| !area.is_empty());
                    self.jobs.extend(areas.map(|area| Job { pass, area }));
                    swaps.extend(log.swaps.unwrap_or_default());
                }
            }
        });
        swaps
    }
}
