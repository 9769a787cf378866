//! Taking a tick or an input: plainly, under the tracer, or only part of the way.

use super::World;
use crate::bodies::Body;
use crate::cells::DirtyRect;
use crate::chemistry::{self, Waiting};
use crate::dynamics::{self, Solver};
use crate::inputs::{Input, InputError};
use crate::matter::{Event, Matter};
use crate::motion::{self, Impact, Log, Vessels};
use crate::random::{Dice, Purpose};
use crate::schedule::{Context, Job, Pass};
use crate::space::CellRect;

/// What an awake body costs, in rows of a tick's work.
const ROWS_PER_BODY: usize = 16;

impl World {
    /// Carries out an input at once, without advancing time.
    pub fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        self.run_input(input, false).map(drop)
    }

    /// Carries out an input in the very same way, and gives all that it did.
    pub fn apply_traced(&mut self, input: &Input) -> Result<Vec<Event>, InputError> {
        self.run_input(input, true)
    }

    /// A rectangle around all the cells and particles that an input can change, before it is applied.
    pub fn reach_of(&self, input: &Input) -> CellRect {
        // At a slant a body's cell shows in two places, and both change with either.
        const SLANT: i32 = 2;
        let Input::Redefine(new) = input else {
            return input.shape().bounds().grown(SLANT).intersection(self.bounds());
        };
        let mut ids = self.materials.iter().zip(new.iter()).map(|((id, _), _)| id);
        let is_changed =
            |id| self.materials.makeup(id) != new.makeup(id) && self.ledger.balance(id) > 0;
        // A body that is weighed anew is also stamped anew.
        let bodies = self.bodies().map(Body::bounds).fold(CellRect::default(), CellRect::union);
        if ids.any(is_changed) { self.bounds() } else { bodies.intersection(self.bounds()) }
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

    /// Its matter, to be changed between ticks.
    pub(super) fn matter(&mut self, traced: bool) -> Matter<'_> {
        let Self { grid, particles, bodies, ledger, materials, .. } = self;
        let (dice, simd) = (Dice::new(self.seed, self.tick, Purpose::Input), self.executor.level());
        Matter {
            grid,
            particles,
            bodies,
            ledger,
            materials,
            dice,
            simd,
            events: traced.then(Vec::new),
        }
    }

    fn run_input(&mut self, input: &Input, traced: bool) -> Result<Vec<Event>, InputError> {
        puffin::profile_scope!("apply input");
        input.check(&self.materials)?;
        let mut matter = self.matter(traced);
        input.apply(&mut matter);
        let events = matter.events.unwrap_or_default();
        if let Input::Redefine(materials) = input {
            self.materials = materials.clone();
            self.forget_shortcuts();
        }
        Ok(events)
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
        let Self {
            grid,
            particles,
            bodies,
            solver,
            ledger,
            materials,
            vessels,
            waiting,
            executor,
            jobs,
            ..
        } = self;
        if executor.all_awake {
            grid.set_all_stirred(DirtyRect::ALL);
        }
        jobs.clear();
        let awake_rows: usize =
            grid.stirred().map(|(_, rect)| rect.rows.count_ones() as usize).sum();
        vessels.watch(grid);
        grid.begin_tick();
        executor.with_crew(tick, awake_rows + bodies.awake().len() * ROWS_PER_BODY, |crew| {
            let context = Context { materials, seed, tick, crew, traced };
            let (dice, events) = (context.dice(Purpose::Change), traced.then(Vec::new));
            let mut matter = Matter {
                grid,
                particles,
                bodies,
                ledger,
                materials,
                dice,
                simd: crew.simd,
                events,
            };
            let mut solver = dynamics::prepare(&mut matter, solver, context);
            let awake_bodies = matter.bodies.awake().len();
            let mut tick = Passes { matter, vessels, waiting, jobs, impacts: Vec::new(), context };
            let (beside_solver, after) = passes.split_at(Pass::Stamps.index().min(passes.len()));
            match solver.as_deref_mut() {
                Some(solver) => {
                    crew.join(|| solver.step(awake_bodies), || tick.run(beside_solver, None))
                }
                None => tick.run(beside_solver, None),
            }
            tick.run(after, solver.as_deref());
            tick.matter.events.unwrap_or_default()
        })
    }
}

/// What the passes of one tick work on.
struct Passes<'a> {
    matter: Matter<'a>,
    vessels: &'a mut Vessels,
    waiting: &'a mut Waiting,
    jobs: &'a mut Vec<Job>,
    impacts: Vec<Impact>,
    context: Context<'a>,
}

impl Passes<'_> {
    /// `solver` is given once it has stepped.
    fn run(&mut self, passes: &[Pass], solver: Option<&Solver>) {
        for &pass in passes {
            for mut log in self.run_one(pass, solver) {
                let areas = log.areas.into_iter().filter(|area| !area.is_empty());
                self.jobs.extend(areas.map(|area| Job { pass, area }));
                self.impacts.append(&mut log.impacts);
                if let Some(events) = &mut self.matter.events {
                    events.extend(log.swaps.into_iter().flatten().map(Event::Swaps));
                }
            }
        }
    }

    fn run_one(&mut self, pass: Pass, solver: Option<&Solver>) -> Vec<Log> {
        let (matter, context) = (&mut self.matter, self.context);
        match pass {
            // Every tick has begun with it.
            Pass::Forces => {}
            Pass::Flow => return motion::flow(matter.grid, context),
            Pass::Fall => return motion::fall(matter.grid, context),
            Pass::Checkerboard(phase) => return motion::checkerboard(phase, matter.grid, context),
            Pass::Chemistry => {
                let areas = chemistry::run(matter, self.waiting, context);
                return vec![Log { areas, ..Log::default() }];
            }
            Pass::Stamps => dynamics::stamp(matter, solver, context),
            Pass::Flight => {
                matter.splash(std::mem::take(&mut self.impacts));
                matter.fly_particles();
            }
            Pass::Vessels => return self.vessels.run(matter.grid, context),
        }
        Vec::new()
    }
}
