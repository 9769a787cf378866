//! A whole play session.

use siltworks::{
    Actor, Controls, Deed, Executor, Input, Materials, Scene, SimdLevel, Species, Walk, World,
};
use siltworks_replay::{Debugger, Document, Recording, Source, Timeline};

use super::{IDLE, RIGHT, arena};
use crate::stage::settings;

/// To the well, and then down: it digs whenever it is held up.
fn steering(world: &World, character: &Actor) -> Controls {
    let to_go = world.village().unwrap().well().x - character.foot().x;
    if character.foot().y < -170 && to_go.abs() > 3 {
        let way = to_go.signum() as i16;
        let is_blocked =
            world.move_box(character.rect(), [2 * to_go.signum(), 0], 4).wall.is_some();
        Controls {
            walk: Walk::toward(to_go),
            deed: is_blocked.then_some(Deed::Dig),
            aim: [way, 0],
            ..IDLE
        }
    } else {
        Controls {
            sink: true,
            deed: character.is_standing().then_some(Deed::Dig),
            aim: [0, 1],
            ..IDLE
        }
    }
}

/// Takes a character from the statue one tick further.
pub(crate) fn pilot(timeline: &mut Timeline) {
    let world = timeline.world();
    let character = world.character().unwrap();
    let steer = Some(steering(world, character))
        .filter(|&it| it != character.controls())
        .map(Input::Control);
    let follow = world.focus().unwrap().following(character.foot()).map(Input::Focus);
    steer.into_iter().chain(follow).for_each(|input| timeline.apply(input).unwrap());
    timeline.step();
}

#[test]
fn a_play_through_from_the_statue_down_through_two_biomes_verifies_on_any_threads() {
    let mut timeline = Timeline::new(Scene::Ruins.build(Materials::builtin(), 1).unwrap());
    let start = timeline.world().village().unwrap().start();
    timeline.apply(Input::Summon { species: Species::Character, foot: start }).unwrap();
    let beside = timeline.world().examine(timeline.world().character().unwrap().rect().grown(14));
    assert!(beside.is_some_and(|it| !it.is_building));
    let mut biomes = Vec::new();
    while biomes.last().is_none_or(|it| it != "lava") {
        let world = timeline.world();
        let character = world.character().unwrap();
        assert!(character.death().is_none() && world.tick().0 < 12_000, "{character:?}");
        biomes.push(
            world
                .landscape()
                .unwrap()
                .biome_of(character.foot().region())
                .map_or("surface", |it| &it.name)
                .to_owned(),
        );
        pilot(&mut timeline);
    }
    biomes.dedup();
    assert_eq!(biomes, ["surface", "mines", "flooded", "lava"]);

    let replay = Recording::from_bytes(&timeline.seal().to_bytes()).unwrap();
    let threads = |count| Executor::with_threads(count).unwrap().always_parallel();
    for executor in
        [Executor::default().simd(SimdLevel::baseline()), threads(2), threads(5).shuffled(1)]
    {
        assert_eq!(Debugger::new(executor).verify(&replay), Ok(None));
    }
}

#[test]
fn stop_ends_a_play_test_for_good_however_it_was_rewound() {
    let stage = arena(settings().next().unwrap());
    let (level, foot) = (stage.world.hash(), stage.pos(20, 100));
    let mut document = Document::new(stage.world.into(), Source::default());
    let run = |document: &mut Document| {
        document.before_step().unwrap();
        (0..40).for_each(|_| document.timeline.step());
    };
    document.play(Input::Summon { species: Species::Character, foot }).unwrap();
    for back in [10, 35] {
        document.play(Input::Control(RIGHT)).unwrap();
        run(&mut document);
        document.before_seek();
        document.timeline.seek(document.timeline.world().tick() - back);
    }
    document.play(Input::Control(IDLE)).unwrap();
    document.stop().unwrap();
    assert!(
        document.timeline.world().hash() == level
            && !document.is_dirty()
            && !document.has_edited_run()
    );
    run(&mut document);
    assert!(document.timeline.world().character().is_none());

    document.play(Input::Summon { species: Species::Character, foot }).unwrap();
    document.play(Input::Summon { species: Species::Rat, foot }).unwrap();
    document.keep().unwrap();
    assert!(
        document.is_at_level()
            && matches!(document.timeline.world().actors(), [it] if it.species() == Species::Rat)
    );
}

#[test]
fn another_seed_keeps_the_materials_and_the_script() {
    let mut level = Scene::Depths.build(Materials::builtin(), 0).unwrap();
    let summons =
        Input::Summon { species: Species::Character, foot: level.world.bounds().middle() };
    level.script.push(siltworks::TimedInput { tick: siltworks::Tick(0), input: summons });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("m.toml"),
        "[[material]]\nname = 'goo'\ninherits = 'oil'\nkey = '#010203'",
    )
    .unwrap();
    let mut document = Document::new(level, Source::default());
    document.load_materials(&folder.path().join("m.toml")).unwrap();
    let other = document.reseeded(9).unwrap();
    let world = other.timeline.world();
    assert!(
        world.seed() == 9
            && world.character().is_some()
            && world.materials().named("goo").is_some()
    );
    assert!(other.source().materials().unwrap().path().is_some() && !other.is_dirty());
}
