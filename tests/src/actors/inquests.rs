use siltworks::{Deed, Executor, Input, Shape, Species};
use siltworks_replay::{Debugger, Timeline};

use super::{FOOT, arena, doing};
use crate::stage::{Stage, settings};

/// Plays from the stage, with some inputs on tick 30, until the character dies, and gives the causes.
fn inquest(stage: Stage, inputs: &[Input]) -> String {
    let mut timeline = Timeline::new(stage.world);
    (0..30).for_each(|_| timeline.step());
    inputs.iter().for_each(|input| timeline.apply(input.clone()).unwrap());
    let harm = (0..2400).find_map(|_| {
        timeline.step();
        timeline.world().character().unwrap().death()
    });
    let inquest =
        Debugger::new(Executor::default()).inquest(&mut timeline, harm.expect("it dies")).unwrap();
    assert!(inquest.links.is_sorted_by_key(|it| std::cmp::Reverse(it.tick)), "{inquest:?}");
    inquest.to_string()
}

/// The character is in a pit, under a hopper of a liquid whose mouth is at rows 60 to 63.
fn under_a_hopper(mut stage: Stage, liquid: &str) -> Stage {
    for xs in [76..80, 120..124] {
        stage.fill("wall", xs.clone(), 10..FOOT + 1);
    }
    stage.fill(liquid, 80..120, 30..60);
    stage.enter(100);
    stage
}

#[test]
fn lava_fell_when_a_plank_burnt_through() {
    for setting in settings() {
        let mut stage = under_a_hopper(arena(setting), "lava");
        stage.fill("wall", 80..84, 64..66);
        stage.fill("wall", 116..120, 64..66);
        stage.spawn("plank", 80..120, 60..64);
        let causes = inquest(stage, &[]);
        assert!(causes.starts_with("lava, which fell when a plank burnt through"), "{causes}");
    }
}

#[test]
fn acid_fell_when_the_glass_under_it_was_dug_away() {
    for setting in settings() {
        let mut stage = under_a_hopper(arena(setting), "acid");
        stage.fill("glass", 80..120, 60..64);
        let dig = Input::Control(doing(Deed::Dig, [0, -1]));
        let up = Input::Summon { species: Species::Character, foot: stage.pos(100, 82) };
        assert_eq!(inquest(stage, &[up, dig]), "acid, which fell when glass was dug away");
    }
}

#[test]
fn a_blast_is_traced_along_its_fuse_to_the_flame_that_lit_it() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("tnt", 104..124, FOOT - 15..FOOT + 1);
        stage.fill("fuse", 124..200, FOOT - 1..FOOT + 1);
        stage.enter(98);
        let light = Input::paint(Shape::disc(stage.pos(201, FOOT - 1), 2), stage.id("fire"));
        let causes = inquest(stage, &[light]);
        assert!(causes.starts_with("the blast of tnt, "), "{causes}");
        assert!(
            causes.ends_with(
                "set alight by burning fuse, set alight by fire, which was painted there"
            ),
            "{causes}"
        );
    }
}

#[test]
fn a_shock_is_traced_to_its_battery() {
    let mut stage = arena(settings().next().unwrap());
    stage.fill("water", 0..240, FOOT - 4..FOOT + 1);
    stage.fill("battery", 60..64, FOOT - 4..FOOT + 1);
    stage.enter(100);
    assert_eq!(inquest(stage, &[]), "a shock through water, from a battery");
}

#[test]
fn an_ingot_fell_when_its_shelf_was_broken_by_a_blast() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("glass", 70..130, 40..42);
        stage.spawn("ingot", 88..112, 20..40);
        stage.enter(100);
        let blast = Input::Explode {
            center: stage.pos(100, 46),
            blast: siltworks::Blast { radius: 40, power: 20 },
        };
        let causes = inquest(stage, &[blast]);
        assert_eq!(
            causes,
            "a blow from an ingot, which fell when glass was broken, by a blast from a tool or a script"
        );
    }
}

#[test]
fn what_you_spray_is_your_own_doing() {
    let mut stage = arena(settings().next().unwrap());
    stage.enter(100);
    let spray = Input::Control(doing(Deed::Spray(stage.id("lava")), [0, -1]));
    assert_eq!(inquest(stage, &[spray]), "lava, which you sprayed");
}

#[test]
fn acid_that_ate_through_its_floor_is_not_named_again() {
    for setting in settings() {
        let mut stage = under_a_hopper(arena(setting), "acid");
        stage.fill("wood", 80..120, 60..64);
        assert_eq!(inquest(stage, &[]), "acid, which fell when wood was eaten through");
    }
}

#[test]
fn a_blast_of_sodium_is_put_down_to_the_water() {
    let mut stage = arena(settings().next().unwrap());
    stage.fill("water", 0..240, FOOT - 2..FOOT + 1);
    stage.enter(100);
    let drop = Input::paint(stage.rect(20..220, 100..112), stage.id("sodium"));
    let causes = inquest(stage, &[drop]);
    assert!(causes.contains("on contact with water"), "{causes}");
}
