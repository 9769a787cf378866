//! Moves the bodies, on rapier, and couples them to the grid both ways.
//!
//! A tick's first pass tells the solver all that has happened to the bodies and their ground. The
//! solver then steps while the cells do, and a later pass stamps the bodies where they came to be.

mod forces;
mod ground;
mod joints;
mod plough;
mod saved;
mod scales;
mod shapes;
mod solver;
mod stamps;
mod terrain;

pub(crate) use saved::SavedSolver;
pub use solver::BodyContact;
pub(crate) use solver::Solver;
pub(crate) use stamps::run as stamp;

use std::sync::Arc;

use crate::bodies::{Body, BodyId, Load};
use crate::matter::Matter;
use crate::schedule::Context;
use crate::space::{CellRect, Tick};

/// Cut terrain is searched for support on one tick in so many.
const COLLAPSE_PERIOD: u64 = 4;
/// A body slower than this, in cells per second, is weighed on one tick in so many.
const CREEPING: f32 = 20.0;
const WEIGHING_PERIOD: u64 = 6;
/// A sleeping body wakes when its load has changed by this share of its mass.
const WAKING_LOAD: f32 = 0.02;

/// The solver, shared with keyframes until it changes. The first step without bodies drops it.
pub(crate) type SharedSolver = Option<Arc<Solver>>;

/// Runs the first pass, and gives the solver if it has a step to take.
pub(crate) fn prepare<'a>(
    matter: &mut Matter<'_>,
    solver: &'a mut SharedSolver,
    context: Context<'_>,
) -> Option<&'a mut Solver> {
    puffin::profile_scope!("forces");
    reshape(matter, context.tick);
    if matter.bodies.iter().len() == 0 {
        matter.bodies.forget_changes();
        *solver = None;
        return None;
    }
    let solver = solver.get_or_insert_with(|| {
        matter.bodies.rouse_all();
        Arc::default()
    });
    plough::run(matter, context.tick);
    let disturbed: Vec<_> = matter.grid.disturbed().collect();
    let loads = weigh(matter, &disturbed, context);
    let tiles = solver.terrain.survey(matter, &disturbed, context);
    if matter.bodies.awake().is_empty() && tiles.is_empty() && matter.bodies.are_solved() {
        return None;
    }
    let solver = Arc::make_mut(solver);
    let has_news = solver.follow(matter.bodies, context) | solver.lay_terrain(tiles, matter.bodies);
    loads.iter().for_each(|&(id, load)| matter.bodies.edit(id).load = load);
    for id in matter.bodies.awake() {
        solver.drive(&matter.bodies[*id], loads.binary_search_by_key(id, |&(id, _)| id).is_ok());
    }
    (has_news || !matter.bodies.awake().is_empty()).then_some(solver)
}

/// Makes, splits and ends bodies and joints, for what has happened to their cells.
fn reshape(matter: &mut Matter<'_>, tick: Tick) {
    // A patch that is past the limits stays terrain.
    _ = matter.adopt_newcomers();
    match matter.bodies.pending.undermined.first() {
        Some(_) if tick.0.is_multiple_of(COLLAPSE_PERIOD) => matter.collapse(),
        Some(&waiting) => matter.grid.stir(waiting),
        None => {}
    }
    for id in matter.bodies.pending.unsolved.clone() {
        if matter.bodies.get(id).is_some() {
            matter.bodies.edit(id).take_kick();
        }
    }
    for id in matter.bodies.pending.damaged.clone() {
        if is_due_for_mending(&matter.bodies[id], tick) {
            matter.mend(id);
        }
    }
    refresh_hollows(matter);
    if matter.grid.disturbed().next().is_some() || !matter.bodies.are_solved() {
        matter.bodies.break_joints(matter.grid);
    }
    // A piece or a joint may have come or gone.
    if matter.is_endless()
        && !matter.bodies.are_solved()
        && matter.bodies.iter().any(Body::is_frozen)
    {
        matter.bodies.freeze_outside(matter.grid.area());
    }
}

/// A burning body loses cells on every tick, and the larger it is the less each one matters.
fn is_due_for_mending(body: &Body, tick: Tick) -> bool {
    is_turn_of(body, (4 + body.cell_count() as u64 / 2048).min(30), tick)
}

/// It also keeps the world awake until each damaged body has been mended.
fn refresh_hollows(matter: &mut Matter<'_>) {
    for id in matter.bodies.pending.damaged.clone() {
        matter.bodies.refresh_hollow(id);
        matter.grid.stir_rect(matter.bodies[id].bounds());
    }
}

/// The load on each body that is due to be weighed, or is woken by it, in the order of their ids.
fn weigh(
    matter: &mut Matter<'_>,
    disturbed: &[CellRect],
    context: Context<'_>,
) -> Vec<(BodyId, Load)> {
    puffin::profile_scope!("weigh");
    let (grid, bodies) = (&*matter.grid, &*matter.bodies);
    let mut ids = bodies.near(disturbed.iter().map(|&rect| scales::felt_within(rect)));
    ids.extend(bodies.awake());
    ids.sort();
    ids.dedup();
    let loads = context.crew.filter_map(&ids, |&id| {
        let body = &bodies[id];
        let is_due =
            body.fastest_speed() > CREEPING || is_turn_of(body, WEIGHING_PERIOD, context.tick);
        if body.is_frozen() || body.is_awake() && !is_due && !bodies.pending.unsolved.contains(&id)
        {
            return None;
        }
        let load = scales::weigh(body, grid, context);
        let has_changed = (load.net() - body.load.net()).abs() > WAKING_LOAD * body.mass();
        (body.is_awake() || has_changed).then_some((id, load))
    });
    for &(id, _) in &loads {
        if !matter.bodies[id].is_awake() {
            matter.bodies.rouse(id);
        }
    }
    loads
}

fn is_turn_of(body: &Body, period: u64, tick: Tick) -> bool {
    tick.0.wrapping_add(body.id.0.into()).is_multiple_of(period)
}
