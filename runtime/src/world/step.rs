//! Taking a tick or an input: plainly, under the tracer, or only part of the way.

use super::World;
use crate::actors::{Actors, Hazard};
use crate::bodies::Body;
use crate::cells::DirtyRect;
use crate::chemistry::{self, Waiting};
use crate::dynamics::{self, Solver};
use crate::inputs::{Input, InputError};
use crate::matter::{Detonation, Event, Matter};
use crate::motion::{self, Impact, Log, Vessels};
use crate::random::{Dice, Purpose};
use crate::schedule::{Context, Job, Pass};
use crate::space::CellRect;
use crate::streaming::Stream;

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
    /// Regions that come and go are left out.
    pub fn reach_of(&self, input: &Input) -> CellRect {
        // At a slant a body's cell shows in two places, and both change with either.
        const SLANT: i32 = 2;
        let new = match input {
            Input::Redefine(new) => new,
            Input::Summon { .. } | Input::Dismiss => return self.bounds(),
            _ => {
                // A blast also shows on the actors around it.
                let hurt = self.actors.figures().filter(|_| matches!(input, Input::Explode { .. }));
                let reach = input.shape().bounds().grown(SLANT);
                let near = hurt.filter(|it| it.meets(reach.grown(reach.width() as i32 / 4)));
                return near.fold(reach, CellRect::union).intersection(self.bounds());
            }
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

    /// Makes bodies of a bounded world's rigid patches, or gives the bounds of one that is past the limits.
    pub(super) fn adopt_newcomers(&mut self) -> Result<(), CellRect> {
        self.lend(None, &mut Vec::new()).0.adopt_newcomers()
    }

    /// Its matter, to be changed between ticks, and its stream.
    pub(super) fn lend<'a>(
        &'a mut self,
        events: Option<Vec<Event>>,
        blasts: &'a mut Vec<Detonation>,
    ) -> (Matter<'a>, Option<&'a mut Stream>) {
        let Self { grid, particles, bodies, ledger, materials, stream, gone_off, .. } = self;
        let (dice, simd) = (Dice::new(self.seed, self.tick, Purpose::Input), self.executor.level());
        let overreaching = stream.is_some().then_some(blasts);
        (
            Matter {
                grid,
                particles,
                bodies,
                ledger,
                materials,
                dice,
                simd,
                overreaching,
                gone_off,
                events,
            },
            stream.as_deref_mut(),
        )
    }

    fn run_input(&mut self, input: &Input, traced: bool) -> Result<Vec<Event>, InputError> {
        puffin::profile_scope!("apply input");
        input.check(&self.materials)?;
        let mut blasts = Vec::new();
        let (mut matter, _) = self.lend(traced.then(Vec::new), &mut blasts);
        input.apply(&mut matter);
        let mut events = matter.events;
        match input {
            Input::Redefine(materials) => {
                self.materials = materials.clone();
                self.forget_shortcuts();
            }
            Input::Focus(focus) => {
                self.refocus(focus, &mut events);
                self.people_live_area();
            }
            Input::Summon { species, foot } => {
                self.summon(*species, *foot);
                self.people_live_area();
            }
            Input::Control(controls) => self.actors.control(*controls),
            Input::Dismiss => self.with_actors(Actors::dismiss),
            Input::Game(input) => self.game.apply(input),
            _ => self.finish_blasts(&blasts, &mut events),
        }
        self.feel_blasts(self.tick, Hazard::Blast);
        Ok(events.unwrap_or_default())
    }

    fn run_tick(&mut self, traced: bool) -> Vec<Event> {
        puffin::profile_scope!("tick");
        let events = self.run_passes(&Pass::ALL, traced);
        self.tick = self.tick + 1;
        self.actors.bulletin.publish();
        #[cfg(feature = "planted-faults")]
        self.run_planted_fault();
        events
    }

    fn run_passes(&mut self, passes: &[Pass], traced: bool) -> Vec<Event> {
        let (seed, tick, mut blasts) = (self.seed, self.tick, Vec::new());
        let overreaching = self.stream.is_some().then_some(&mut blasts);
        let Self {
            grid,
            particles,
            bodies,
            solver,
            actors,
            gone_off,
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
        let mut events =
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
                    overreaching,
                    gone_off,
                    events,
                };
                let mut solver = dynamics::prepare(&mut matter, solver, context);
                let awake_bodies = matter.bodies.awake().len();
                let mut tick =
                    Passes { matter, actors, vessels, waiting, jobs, impacts: Vec::new(), context };
                let (beside_solver, after) =
                    passes.split_at(Pass::Stamps.index().min(passes.len()));
                match solver.as_deref_mut() {
                    Some(solver) => {
                        crew.join(|| solver.step(awake_bodies), || tick.run(beside_solver, None))
                    }
                    None => tick.run(beside_solver, None),
                }
                tick.run(after, solver.as_deref());
                tick.matter.events
            });
        self.finish_blasts(&blasts, &mut events);
        self.feel_blasts(tick + 1, Hazard::Bomb);
        events.unwrap_or_default()
    }
}

/// What the passes of one tick work on.
struct Passes<'a> {
    matter: Matter<'a>,
    actors: &'a mut Actors,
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
            Pass::Actors => self.actors.act(matter, context.tick + 1),
        }
        Vec::new()
    }
}
