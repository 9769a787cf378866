//! A fast body digs into powder. To the solver that is as hard as rock, so the way is cleared first.

use crate::bodies::{Body, BodyId, SECONDS_PER_TICK, Stamp};
use crate::geometry::Mask;
use crate::matter::Matter;
use crate::space::{CellPos, Tick};

/// In cells per second. A slower body rests on powder.
const PLOUGHING: f32 = 90.0;
/// The share of its speed that a body loses for each cell that it digs into a bank, besides what the
/// powder takes by its mass. Stray grains take only that.
const COHESION: f32 = 0.35;
/// A body that powder has stopped digs no more for so many ticks. A heavy one behind a light one would
/// else push it on to any depth.
const RESPITE: u64 = 20;

pub(super) fn run(matter: &mut Matter<'_>, tick: Tick) {
    puffin::profile_scope!("plough");
    let digs = |body: &Body| body.speed() > PLOUGHING && tick >= body.digs_from;
    let fast = matter.bodies.awake().iter().filter(|&&id| digs(&matter.bodies[id]));
    for id in fast.copied().collect::<Vec<_>>() {
        plough(matter, id);
        if !digs(&matter.bodies[id]) {
            matter.bodies.edit(id).digs_from = tick + RESPITE;
            matter.bodies.rouse(id);
        }
    }
}

/// Digs all that a body will reach on this tick, and on from there until it is slow or through.
fn plough(matter: &mut Matter<'_>, id: BodyId) {
    let velocity = matter.bodies[id].motion.linear() * SECONDS_PER_TICK;
    let reach = velocity.abs().max_element();
    let stride = |cells: f32| (velocity * (cells / reach)).round().to_array().map(|it| it as i32);
    let meets_powder = |(start, lanes): (_, u64)| {
        lanes & matter.grid.sorts(matter.simd, start, lanes).resting != 0
    };
    if !front(&matter.bodies[id].stamp, [0, 0], stride(reach + 1.0)).any(meets_powder) {
        return;
    }
    let mut cells = 1.0;
    while matter.bodies[id].speed() > PLOUGHING {
        let (mut grains, mut width) = (Vec::new(), 0);
        for (start, lanes) in front(&matter.bodies[id].stamp, stride(cells - 1.0), stride(cells)) {
            let row = matter.grid.sorts(matter.simd, start, lanes);
            if lanes & row.solid != 0 {
                return;
            }
            grains.extend(Mask::cells_of(start, lanes & row.resting));
            width += lanes.count_ones();
        }
        let is_bank = 4 * grains.len() > width as usize;
        if cells > reach + 1.0 && !is_bank {
            return;
        }
        let density = |&pos| matter.materials[matter.grid.slot(pos).material()].density;
        let share = grains.iter().map(density).sum::<f32>() / matter.bodies[id].mass();
        let slowing = 1.0 + share + if is_bank { COHESION } else { 0.0 };
        grains.into_iter().for_each(|pos| matter.dig_out(id, pos));
        let motion = &mut matter.bodies.edit(id).motion;
        motion.velocity = (motion.linear() / slowing).into();
        cells += 1.0;
    }
}

/// The cells that a body's hull would enter between two offsets from where it is.
fn front(
    stamp: &Stamp,
    [left, up]: [i32; 2],
    [right, down]: [i32; 2],
) -> impl Iterator<Item = (CellPos, u64)> {
    stamp.footprint.words().filter_map(move |(start, lanes)| {
        let start = start.offset(right, down);
        let lanes = lanes & !stamp.hull(start.offset(-left, -up)) & !stamp.hull(start);
        (lanes != 0).then_some((start, lanes))
    })
}
