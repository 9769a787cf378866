//! Levels as designers work on them.

mod materials;
mod saving;
mod undo;

use std::path::Path;

use siltworks::{Body, Cell, CellRect, Executor, Input, World};
use siltworks_replay::{Document, SceneOptions, Source, Step};

fn blank() -> Document {
    Document::new(
        World::builder(CellRect::sized(96, 64)).build().unwrap().into(),
        Source::default(),
    )
}

fn open(path: &Path) -> Document {
    let (opened, source) = siltworks_replay::open(path, &SceneOptions::default()).unwrap();
    Document::open(opened, source, &Executor::default()).unwrap()
}

fn edit(document: &mut Document, input: Input) {
    document.edit(Step::new("Edit"), input).unwrap();
}

fn run(document: &mut Document, ticks: u64) {
    for _ in 0..ticks {
        document.before_step().unwrap();
        document.timeline.step();
    }
}

/// Saves, and gives what it warned of.
fn save(document: &mut Document, path: &Path) -> Vec<String> {
    let save = document.plan_save(path).unwrap();
    document.save(&save).unwrap();
    save.losses
}

fn count(document: &Document, name: &str) -> u64 {
    let world = document.timeline.world();
    world.count_cells()[world.materials().id(name).unwrap().index()]
}

/// All of a level but its shades, its tick, what has settled, and the order of its materials.
fn essence(world: &World) -> impl PartialEq + use<> {
    let cells = world.bounds().cells().map(|pos| world.cell(pos).unwrap());
    let unnamed = |cell: Cell| Cell {
        shade: 0,
        motion: cell.motion % 32,
        material: Default::default(),
        ..cell
    };
    let cells = cells.map(|cell| (world.materials()[cell.material].key, unnamed(cell)));
    let joints = world.joints().map(|(joint, ends)| (joint.kind, ends));
    let moving = world.bodies().map(Body::velocity).filter(|&it| it != [0.0; 2]);
    let flying = world.particles().iter().map(|it| (it.pos(), it.velocity()));
    (
        cells.collect::<Vec<_>>(),
        joints.collect::<Vec<_>>(),
        moving.collect::<Vec<_>>(),
        flying.collect::<Vec<_>>(),
        (world.seed(), world.tolerance()),
    )
}
