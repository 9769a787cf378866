//! Blasts and digging.

use siltworks::{Blast, CellPos, Event, How, Input, InputError, Materials, Shape};

use crate::stage::{Stage, settings};

#[test]
fn a_crater_is_smaller_in_harder_ground() {
    for setting in settings() {
        let removed = ["wood", "stone", "metal", "obsidian"].map(|ground| {
            let mut stage = Stage::filled(setting, 101, 101, |_, _| ground);
            stage.explode((50, 50), 40, 85);
            101 * 101 - stage.count(ground)
        });
        assert!(
            removed.is_sorted_by(|a, b| a > b) && removed[0] < 5200 && removed[3] == 0,
            "{removed:?}"
        );
    }
}

#[test]
fn a_thin_hard_wall_shields_what_is_behind_it_at_any_angle() {
    for setting in settings() {
        for foot in [20, 45, 60, 99] {
            let mut stage = Stage::new(setting, 140, 100);
            stage.stroke("metal", (60, 0), (foot, 99));
            let wall = stage.places("metal");
            let is_behind = |x, y| wall.iter().all(|place| place.1 != y || place.0 < x);
            let mut stage =
                Stage::filled(
                    setting,
                    140,
                    100,
                    |x, y| if is_behind(x, y) { "glass" } else { "sand" },
                );
            stage.stroke("metal", (60, 0), (foot, 99));
            let (glass, sand) = (stage.count("glass"), stage.count("sand"));
            stage.explode((30, 30), 90, 65);
            assert!(stage.world.particles().len() > 1000);
            stage.settle_by(4000);
            assert_eq!([glass, sand], ["glass", "sand"].map(|name| stage.count(name)));
            assert!(stage.places("sand").iter().all(|&(x, y)| !is_behind(x, y)));
        }
    }
}

#[test]
fn a_blast_throws_debris_heats_the_crater_and_lights_fuel() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 300, 200);
        stage.fill("stone", 0..300, 150..200);
        stage.fill("wood", 170..190, 120..150);
        stage.explode((150, 150), 30, 80);
        assert!(stage.burning() > 5 && stage.count("fire") > 100);
        let floor = (150..200).find(|&y| stage.at(150, y) == "stone").unwrap();
        assert!(stage.cell(150, floor).temperature.celsius() > 200.0);
        stage.run_until(300, |stage| stage.places("gravel").iter().any(|&(x, _)| x < 100));
    }
}

#[test]
fn a_blast_is_handed_on_through_gunpowder_and_methane() {
    for setting in settings() {
        for (explosive, floor) in [("gunpowder", "wood"), ("methane", "glass")] {
            let mut stage = Stage::filled(setting, 400, 60, |_, y| {
                if (20..40).contains(&y) { explosive } else { floor }
            });
            stage.explode((0, 30), 8, 30);
            stage.run_until(400, |stage| stage.count(explosive) < 100);
            let far_end = stage.places(floor).iter().filter(|&&(x, _)| x >= 300).count();
            assert!(far_end < 3800, "{explosive} left {far_end}");
        }
    }
}

#[test]
fn digging_removes_only_what_is_softer_than_its_power() {
    let names = ["sand", "wood", "stone", "metal"];
    let mut stage = Stage::filled(settings().next().unwrap(), 4, 10, |x, _| names[x as usize]);
    stage.apply(&Input::Dig { shape: Shape::from(stage.world.bounds()), power: 40 });
    assert_eq!(names.map(|name| stage.count(name)), [0, 0, 10, 10]);
    assert_eq!(stage.world.check(), []);
}

#[test]
fn a_blast_past_the_limits_is_refused_and_one_far_outside_does_nothing() {
    let mut stage = Stage::filled(settings().next().unwrap(), 10, 10, |_, _| "sand");
    let (before, center) = (stage.world.hash(), CellPos::new(i32::MAX, i32::MIN));
    for (radius, power, result) in [
        (257, 1, Err(InputError::TooStrong)),
        (1, 101, Err(InputError::TooStrong)),
        (256, 100, Ok(())),
    ] {
        assert_eq!(
            stage.world.apply(&Input::Explode { center, blast: Blast { radius, power } }),
            result
        );
    }
    assert_eq!(stage.world.hash(), before);
}

#[test]
fn a_falling_charge_goes_off_once() {
    let text = "[[material]]\nname = 'nitro'\nfuel = { into = 'basalt', flames = 'empty', explosion = { radius = 3, power = 1, chance = 1 } }";
    let mut stage = Stage::of(
        Materials::from_toml(text).unwrap(),
        settings().next().unwrap(),
        9,
        200,
        |_, _| "empty",
    );
    stage.fill("nitro", 4..5, 0..1);
    stage.apply(&Input::Heat { shape: stage.world.bounds().into(), degrees: 200 });
    let mut blasted = 0;
    while stage.count("nitro") > 0 {
        let is_blast =
            |event: &&Event| matches!(event, Event::Change(change) if change.how == How::Blasted);
        blasted += stage.world.step_traced().iter().filter(is_blast).count();
        assert!(blasted == 0 || stage.count("nitro") == 0);
    }
    assert_eq!(stage.places("basalt"), [(4, 199)]);
}
