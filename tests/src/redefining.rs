//! Materials that change while a world has cells of them.

use siltworks::{CellPos, Executor, Input, Materials, Tick, World};
use siltworks_replay::{Recording, Timeline};

use crate::sessions::{blank, debugger, disc, run};

const SYRUP: &str = "[[material]]\nname = 'syrup'\ninherits = 'water'\nkey = '#b5651d'\n";

fn redefine(timeline: &mut Timeline, text: &str) {
    let materials = timeline.world().materials().updated_from(&Materials::from_toml(text).unwrap());
    timeline.apply(Input::Redefine(materials.unwrap())).unwrap();
}

fn name_at(world: &World, x: i32, y: i32) -> &str {
    &world.materials()[world.cell(CellPos::new(x, y)).unwrap().material].name
}

#[test]
fn sleeping_terrain_and_bodies_that_become_powder_fall() {
    let mut timeline = blank(64, 64, Executor::default());
    timeline.apply(disc("stone", 15, 10, 4)).unwrap();
    timeline.apply(disc("plank", 45, 10, 6)).unwrap();
    run(&mut timeline, 400);
    let counts = timeline.world().count_cells();
    redefine(
        &mut timeline,
        "material = [{ name = 'stone', kind = 'powder' }, { name = 'plank', kind = 'powder' }]",
    );
    assert!((0..200).all(|_| timeline.step_checked().is_empty()));
    let world = timeline.world();
    assert_eq!(
        (world.bodies().len(), name_at(world, 15, 10), name_at(world, 15, 63)),
        (0, "empty", "stone")
    );
    assert_eq!(world.count_cells()[1..], counts[1..]);
}

#[test]
fn ids_stay_through_reordering_renaming_and_removal() {
    let old = Materials::from_toml(SYRUP).unwrap();
    let honey = "[[material]]\nname = 'nectar'\ninherits = 'water'\nkey = '#010203'\nheated.into = 'treacle'\n";
    let new =
        Materials::from_toml(&format!("{honey}{}", SYRUP.replace("syrup", "treacle"))).unwrap();
    let updated = old.updated_from(&new).unwrap();
    assert_eq!(updated.id("treacle"), old.id("syrup"));
    assert!(
        updated
            .describe(&updated[updated.id("nectar").unwrap()])
            .contains(&"above 100 °C: treacle".into())
    );
    assert_eq!(updated.updated_from(&new).unwrap(), updated);
    assert_eq!(updated.updated_from(&Materials::builtin()).unwrap().list(), updated.list());
}

#[test]
fn the_debugger_knows_a_material_that_a_replay_adds() {
    let mut timeline = blank(64, 64, Executor::default());
    run(&mut timeline, 70);
    redefine(&mut timeline, SYRUP);
    let syrup = timeline.world().materials().id("syrup").unwrap();
    timeline.apply(disc("sand", 50, 10, 2)).unwrap();
    timeline.apply(Input::paint(siltworks::CellRect::sized(2, 2), syrup)).unwrap();
    run(&mut timeline, 70);
    let replay =
        Recording::from_bytes(&timeline.clone().clip(Tick(0), Tick(140)).unwrap().to_bytes())
            .unwrap();
    let when = "count(syrup in 0,63..63,63) > 0".parse().unwrap();
    assert!(debugger().bisect(&replay, &when).unwrap().unwrap().tick > Tick(70));
    assert_eq!(debugger().shrink(&replay, &when).unwrap().recording.inputs().len(), 2);
    timeline.seek(Tick(69));
    assert_eq!(*timeline.world().materials(), Materials::builtin());
}
