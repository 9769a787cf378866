//! Taking a tick or an input: plainly, under the tracer, or only part of the way.

use super::World;
use crate::cells::DirtyRect;
use crate::chemistry;
use crate::inputs::{Input, InputError};
use crate::matter::{Event, Matter};
use crate::motion::{self, Log};
use crate::random::{Dice, Purpose};
use crate::schedule::{Context, Job, Pass};

impl World {
    /// Carries out an input at once, without advancing time.
    pub fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        self.run_input(input, false).map(drop)
    }

    /// Carries out an input in the very same way, and gives all that it did.
    pub fn apply_traced(&mut self, input: &Input) -> Result<Vec<Event>, InputError> {
        self.run_input(input, true)
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        self.run_tick(false);
    }

    /// Takes the very same step, and gives all that it did.
    pub fn step_traced(&mut self) -> Vec<Event> {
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

    fn run_input(&mut self, input: &Input, traced: bool) -> Result<Vec<Event>, InputError> {
        puffin::profile_scope!("apply input");
        input.check(&self.materials)?;
        let Self { grid, particles, ledger, materials, .. } = self;
        let (dice, events) =
            (Dice::new(self.seed, self.tick, Purpose::Input), traced.then(Vec::new));
        let mut matter = Matter { grid, particles, ledger, materials, dice, events };
        input.apply(&mut matter);
        Ok(matter.events.unwrap_or_default())
    }

    fn run_tick(&mut self, traced: bool) -> Vec<Event> {
        puffin::profile_scope!("tick");
        let events = self.run_passes(&Pass::ALL, traced);
        self.tick = self.tick + 1;
        #[cfg(feature = "planted-faults")]
        self.run_planted_fault();
        events
    }

    fn run_passes(&mut self, passes: &[Pass], traced: bool) -> Vec<Event> {
        let (seed, tick) = (self.seed, self.tick);
        let Self { grid, particles, ledger, materials, vessels, waiting, executor, jobs, .. } =
            self;
        if executor.all_awake {
            grid.set_all_stirred(DirtyRect::ALL);
        }
        jobs.clear();
        let awake_rows = grid.stirred().map(|(_, rect)| rect.rows.count_ones() as usize).sum();
        vessels.watch(grid);
        grid.begin_tick();
        executor.with_crew(tick, awake_rows, |crew| {
            let context = Context { materials, seed, tick, crew, traced };
            let (dice, events) = (context.dice(Purpose::Change), traced.then(Vec::new));
            let mut matter = Matter { grid, particles, ledger, materials, dice, events };
            let mut impacts = Vec::new();
            for &pass in passes {
                let logs = match pass {
                    Pass::Flow => motion::flow(matter.grid, context),
                    Pass::Fall => motion::fall(matter.grid, context),
                    Pass::Checkerboard(phase) => motion::checkerboard(phase, matter.grid, context),
                    Pass::Chemistry => {
                        vec![Log {
                            areas: chemistry::run(&mut matter, waiting, context),
                            ..Log::default()
                        }]
                    }
                    Pass::Flight => {
                        matter.splash(std::mem::take(&mut impacts));
                        matter.fly_particles();
                        Vec::new()
                    }
                    Pass::Vessels => vessels.run(matter.grid, context),
                };
                for mut log in logs {
                    let areas = log.areas.into_iter().filter(|area| !area.is_empty());
                    jobs.extend(areas.map(|area| Job { pass, area }));
                    impacts.append(&mut log.impacts);
                    if let Some(events) = &mut matter.events {
                        events.extend(log.swaps.into_iter().flatten().map(Event::Swaps));
                    }
                }
            }
            matter.events.unwrap_or_default()
        })
    }
}
