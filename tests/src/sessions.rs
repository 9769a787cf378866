//! Recorded sessions for the debugger's tests.

use siltworks::{CellPos, CellRect, Executor, Input, Materials, Shape, StateHash, World};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Debugger, Timeline};

pub(crate) fn debugger() -> Debugger {
    Debugger::new(Executor::default())
}

pub(crate) fn blank(width: u32, height: u32, executor: Executor) -> Timeline {
    let mut world = World::builder(CellRect::sized(width, height)).build().unwrap();
    world.set_executor(executor);
    Timeline::new(world)
}

pub(crate) fn disc(material: &str, x: i32, y: i32, radius: u16) -> Input {
    Input::paint(
        Shape::disc(CellPos::new(x, y), radius),
        Materials::builtin().id(material).unwrap(),
    )
}

pub(crate) fn run(timeline: &mut Timeline, ticks: u64) {
    (0..ticks).for_each(|_| timeline.step());
}

/// Plays a case, and gives what `look` sees on each tick, after its inputs.
pub(crate) fn play<T>(
    case: &Case,
    timeline: &mut Timeline,
    mut look: impl FnMut(&World) -> T,
) -> Vec<T> {
    let mut seen = Vec::new();
    for beat in &case.script {
        timeline.apply(beat.input.clone()).unwrap();
        for _ in 0..beat.ticks {
            seen.push(look(timeline.world()));
            timeline.step();
        }
    }
    seen.push(look(timeline.world()));
    timeline.seal();
    seen
}

/// Sand and water poured for a while, and the hash of each tick.
pub(crate) fn pour(timeline: &mut Timeline, ticks: u64) -> Vec<StateHash> {
    let mut hashes = Vec::new();
    for tick in 0..ticks as i32 {
        if tick % 20 == 0 {
            timeline
                .apply(disc(["sand", "water"][tick as usize / 20 % 2], 30 + tick % 70, 8, 5))
                .unwrap();
        }
        hashes.push(timeline.world().hash());
        timeline.step();
    }
    hashes.push(timeline.world().hash());
    timeline.seal();
    hashes
}
