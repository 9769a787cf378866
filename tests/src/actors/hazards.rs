use siltworks::{Deed, Hazard, Incident, Input, JointKind, Painter, Shape, StainKind, View};

use super::{FOOT, IDLE, arena, doing};
use crate::stage::{Setting, Stage, settings};

/// With a character at 100 who was in a liquid, if one is named, that has gone since.
fn stained(setting: Setting, liquid: &str) -> Stage {
    let mut stage = arena(setting);
    stage.enter(100);
    stage.fill(liquid, 0..240, FOOT - 8..FOOT + 1);
    stage.run(10);
    stage.fill("empty", 0..240, 0..FOOT + 1);
    stage
}

fn stain_of(stage: &Stage) -> Option<StainKind> {
    stage.character().stain().map(|it| StainKind::of(&stage.world.materials()[it.material]))
}

fn lick(stage: &mut Stage, ticks: u64) {
    for _ in 0..ticks {
        stage.fill("fire", 97..104, FOOT - 5..FOOT + 1);
        stage.run(1);
    }
}

#[test]
fn a_stain_shows_on_it_and_dries_in_time() {
    for (liquid, kind) in
        [("blood", StainKind::Wet), ("oil", StainKind::Oily), ("honey", StainKind::Smeared)]
    {
        let mut stage = stained(settings().next().unwrap(), liquid);
        let picture = |stage: &Stage| {
            Painter::new(stage.world.materials(), View::Lit)
                .render(&stage.world, stage.character().rect())
        };
        let soaked = picture(&stage);
        assert_eq!(stain_of(&stage), Some(kind));
        stage.run_until(1300, |stage| stain_of(stage).is_none());
        assert!(
            stage.world.tick().0 > 1000
                && picture(&stage) != soaked
                && stage.character().health() == 100
        );
    }
}

#[test]
fn being_wet_resists_fire() {
    for setting in settings() {
        let [dry, wet] = ["empty", "water"].map(|liquid| {
            let mut stage = stained(setting, liquid);
            lick(&mut stage, 90);
            100 - stage.character().health()
        });
        assert!(wet > 0 && dry > 4 * wet, "{dry} {wet}");
    }
}

#[test]
fn being_wet_worsens_a_shock() {
    for setting in settings() {
        let [dry, wet] = ["empty", "water"].map(|liquid| {
            let mut stage = stained(setting, liquid);
            stage.fill("copper", 20..200, FOOT + 1..FOOT + 3);
            stage.apply(&Input::Spark { shape: Shape::disc(stage.pos(22, FOOT + 1), 2) });
            stage.run(200);
            100 - stage.character().health()
        });
        assert!(dry > 3 && wet > 2 * dry, "{dry} {wet}");
    }
}

#[test]
fn oil_catches_fire_and_burns_on_until_water_puts_it_out() {
    for setting in settings() {
        let mut stage = stained(setting, "oil");
        lick(&mut stage, 1);
        stage.run(120);
        assert!(
            stage.character().is_burning()
                && stage.character().health() < 80
                && stage.count("fire") > 0
        );
        stage.fill("water", 0..240, FOOT - 8..FOOT + 1);
        stage.run(2);
        assert!(!stage.character().is_burning() && stain_of(&stage) == Some(StainKind::Wet));
        assert!(
            stage.has_logged(|it| it == Incident::CaughtFire(stage.id("oil")))
                && stage.has_logged(|it| it == Incident::PutOut(stage.id("water")))
        );
    }
}

#[test]
fn oil_is_no_shield_against_flames() {
    let [dry, oily] = ["empty", "oil"].map(|liquid| {
        let mut stage = stained(settings().next().unwrap(), liquid);
        lick(&mut stage, 90);
        stage.character().health()
    });
    assert!(oily <= dry && dry < 80, "{dry} {oily}");
}

#[test]
fn one_who_is_not_oily_does_not_catch_fire() {
    let mut stage = stained(settings().next().unwrap(), "honey");
    lick(&mut stage, 30);
    assert!(!stage.character().is_burning());
}

#[test]
fn each_hazard_kills_and_the_log_names_it() {
    type Trap = fn(&mut Stage);
    let traps: [(Trap, Hazard, &str); 11] = [
        (|it| it.fill("torch", 90..110, FOOT + 1..FOOT + 2), Hazard::Fire, "fire"),
        (|it| it.fill("heater", 90..110, FOOT + 1..FOOT + 2), Hazard::Fire, "the heat of heater"),
        (
            |it| it.fill("concrete", 0..240, 80..FOOT + 1),
            Hazard::Drowning,
            "lack of air under concrete",
        ),
        (|it| it.fill("lava", 0..240, FOOT - 6..FOOT + 1), Hazard::Melt, "lava"),
        (|it| it.fill("acid", 0..240, FOOT - 6..FOOT + 1), Hazard::Corrosion, "acid"),
        (|it| it.fill("water", 0..240, 80..FOOT + 1), Hazard::Drowning, "drowning in water"),
        (|it| it.fill("sand", 0..240, 80..FOOT + 1), Hazard::Drowning, "lack of air under sand"),
        (|it| it.spawn("ingot", 88..112, 10..30), Hazard::Blow, "a blow from an ingot"),
        (|it| it.steer(doing(Deed::Bomb, [0, 1]), 1), Hazard::Bomb, "a bomb"),
        (|it| it.explode((104, FOOT - 5), 30, 100), Hazard::Blast, "a blast"),
        (
            |it| {
                it.fill("water", 0..240, FOOT - 4..FOOT + 1);
                it.fill("battery", 60..64, FOOT - 4..FOOT + 1);
            },
            Hazard::Shock,
            "a shock through water",
        ),
    ];
    for setting in settings() {
        for (trap, hazard, words) in traps {
            let mut stage = arena(setting);
            stage.enter(100);
            trap(&mut stage);
            stage.steer(IDLE, 0);
            assert_eq!(stage.await_death(1200), (hazard, format!("You were killed by {words}.")));
        }
    }
}

#[test]
fn the_dead_do_as_they_are_told_no_more() {
    let mut stage = arena(settings().next().unwrap());
    stage.enter(100);
    stage.explode((100, FOOT - 5), 20, 100);
    stage.run(120);
    let place = stage.foot();
    stage.steer(super::RIGHT, 60);
    assert_eq!((stage.character().health(), stage.foot()), (0, place));
}

#[test]
fn a_wall_gives_shelter_from_a_blast() {
    let mut stage = arena(settings().next().unwrap());
    stage.fill("wall", 106..108, 0..FOOT + 1);
    stage.enter(100);
    stage.explode((112, FOOT - 5), 40, 100);
    assert_eq!(stage.character().health(), 100);
}

#[test]
fn a_falling_crate_hurts_and_one_that_is_set_down_on_it_does_not() {
    for setting in settings() {
        let [fallen, set_down] = [40, FOOT - 27].map(|top| {
            let mut stage = arena(setting);
            stage.enter(100);
            stage.spawn("plank", 94..106, top..top + 12);
            stage.run(200);
            stage.character().health()
        });
        assert!((50..95).contains(&fallen) && set_down == 100, "{fallen} {set_down}");
    }
}

#[test]
fn a_heavy_body_that_jitters_in_it_never_hurts() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.enter(100);
        stage.spawn("ingot", 80..120, FOOT - 30..FOOT - 8);
        stage.join(JointKind::Rope, (100, FOOT - 28), (100, 60));
        for tick in 0..600 {
            let [x, y] = stage.center(0).map(|it| it as i32);
            let way = if tick % 2 == 0 { 5.0 } else { -5.0 };
            stage.hurl((x, y), [way, if tick % 4 < 2 { 2.0 } else { -2.0 }]);
            stage.run(1);
        }
        assert!(
            stage.world.max_body_speed() > 200.0
                && stage.body(0).bounds().meets(stage.character().rect())
        );
        assert_eq!(stage.character().health(), 100);
    }
}
