//! A fast body digs into powder. To the solver that is as hard as rock, so the way is cleared first.

use crate::bodies::{BodyId, SECONDS_PER_TICK};
use crate::geometry::Mask;
use crate::matter::Matter;
use crate::space::CellPos;

/// In cells per second. A slower body rests on powder.
const PLOUGHING: f32 = 90.0;
/// The share of its speed that a body loses for each cell that all its front digs, besides what the
/// powder takes by its mass.
const COHESION: f32 = 0.35;

pub(super) fn run(matter: &mut Matter<'_>) {
    puffin::profile_scope!("plough");
    let fast = matter.bodies.awake().iter().filter(|&&id| matter.bodies[id].speed() > PLOUGHING);
    for id in fast.copied().collect::<Vec<_>>() {
        plough(matter, id);
    }
}

fn plough(matter: &mut Matter<'_>, id: BodyId) {
    let body = &matter.bodies[id];
    let heading = body.motion.linear() / body.motion.linear().abs().max_element();
    let stride = |cells: f32| (heading * cells).round().to_array().map(|it| it as i32);
    let reach = |matter: &Matter<'_>| {
        matter.bodies[id].motion.linear().abs().max_element() * SECONDS_PER_TICK + 1.0
    };
    let meets_powder = |(start, lanes): (_, u64)| {
        lanes & matter.grid.sorts(matter.simd, start, lanes).resting != 0
    };
    if !front(matter, id, [0, 0], stride(reach(matter))).any(meets_powder) {
        return;
    }
    let mut cells = 1.0;
    while cells <= reach(matter) && matter.bodies[id].speed() > PLOUGHING {
        let (mut grains, mut width) = (Vec::new(), 0);
        for (start, lanes) in front(matter, id, stride(cells - 1.0), stride(cells)) {
            let row = matter.grid.sorts(matter.simd, start, lanes);
            if lanes & row.solid != 0 {
                return;
            }
            grains.extend(Mask::cells_of(start, lanes & row.resting));
            width += lanes.count_ones();
        }
        let density = |&pos| matter.materials[matter.grid.slot(pos).material()].density;
        let share = grains.iter().map(density).sum::<f32>() / matter.bodies[id].mass();
        let slowing = 1.0 + share + COHESION * (grains.len() as f32 / width.max(1) as f32).sqrt();
        grains.into_iter().for_each(|pos| matter.throw_aside(id, pos));
        let motion = &mut matter.bodies.edit(id).motion;
        motion.velocity = (motion.linear() / slowing).into();
        cells += 1.0;
    }
}

/// The cells that a body's hull would enter between two offsets from where it is.
fn front<'a>(
    matter: &'a Matter<'_>,
    id: BodyId,
    [left, up]: [i32; 2],
    [right, down]: [i32; 2],
) -> impl Iterator<Item = (CellPos, u64)> + 'a {
    let stamp = &matter.bodies[id].stamp;
    stamp.footprint.words().filter_map(move |(start, lanes)| {
        let start = start.offset(right, down);
        let lanes = lanes & !stamp.hull(start.offset(-left, -up)) & !stamp.hull(start);
        (lanes != 0).then_some((start, lanes))
    })
}
