//! Conduction, and what melts, boils and freezes.

use siltworks::{Input, Kind, Materials, Shape, Temperature};

use crate::stage::{Setting, Stage, settings};

/// A pan that stands on lava, with something in it.
fn on_the_hob(setting: Setting, pan: &str, content: &str) -> Stage {
    let mut stage = Stage::new(setting, 60, 160);
    stage.fill("lava", 0..60, 140..160);
    stage.fill(pan, 0..60, 128..140);
    stage.fill(content, 0..60, 113..128);
    stage
}

#[test]
fn heat_passes_through_a_metal_pan_and_melts_ice_and_boils_water() {
    for setting in settings() {
        let mut stage = on_the_hob(setting, "metal", "ice");
        stage.run_until(2000, |stage| stage.count("ice") < 450 && stage.count("water") > 100);
        let mut stage = on_the_hob(setting, "metal", "water");
        stage.run_until(1000, |stage| stage.count("steam") > 200);
        assert_eq!(stage.count("lava"), 1200);

        let mut insulated = on_the_hob(setting, "wall", "ice");
        insulated.settle_by(100);
        assert_eq!(insulated.count("ice"), 900);
    }
}

#[test]
fn every_material_starts_at_a_temperature_at_which_it_lasts() {
    let (materials, setting) = (Materials::builtin(), settings().nth(2).unwrap());
    let lasting = materials
        .list()
        .iter()
        .filter(|it| it.chemistry.lifetime.is_none() && it.kind != Kind::Empty);
    for name in lasting.map(|material| &material.name).filter(|&name| name != "wall") {
        let mut stage = Stage::filled(setting, 30, 30, |_, _| "wall");
        stage.fill(name, 5..25, 5..25);
        stage.run(200);
        assert_eq!(stage.count(name), 400, "{name}");
    }
}

#[test]
fn ice_and_lava_last_in_rock_and_then_sleep() {
    for setting in settings() {
        for (name, around) in
            [("ice", "stone"), ("ice", "water"), ("ice", "metal"), ("lava", "stone")]
        {
            let mut stage = Stage::filled(setting, 100, 100, |_, _| around);
            stage.fill(name, 30..70, 30..70);
            stage.settle_by(3000);
            assert_eq!(stage.count(name), 1600, "{name} in {around}");
        }
    }
}

#[test]
fn metal_carries_heat_further_than_stone_and_both_cool_to_the_room_and_sleep() {
    for setting in settings() {
        let [metal, stone] = ["metal", "stone"].map(|bar| {
            let mut stage =
                Stage::filled(setting, 100, 10, |x, _| if x < 4 { "lava" } else { bar });
            stage.run(1500);
            let reach =
                stage.xs().filter(|&x| stage.cell(x, 5).temperature.celsius() > 60.0).count();
            stage.fill("empty", 0..4, 0..10);
            stage.settle_by(6000);
            assert!(stage.xs().all(|x| stage.cell(x, 5).temperature == Temperature::ROOM));
            reach - 4
        });
        assert!(metal > 2 * stone && stone > 2, "{metal}, {stone}");
    }
}

#[test]
fn heat_spreads_alike_in_every_direction_and_makes_none() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 41, 41, |_, _| "copper");
        stage.apply(&Input::Heat { shape: Shape::disc(stage.pos(20, 20), 5), degrees: 1000 });
        let mut before = f32::MAX;
        for _ in 0..60 {
            stage.run(1);
            let celsius = |x, y| stage.cell(x, y).temperature.celsius();
            let total = stage
                .ys()
                .flat_map(|y| stage.xs().map(move |x| (x, y)))
                .map(|(x, y)| celsius(x, y))
                .sum();
            assert!(total <= before);
            before = total;
        }
        let ring = [(12, 20), (28, 20), (20, 12), (20, 28)]
            .map(|(x, y)| stage.cell(x, y).temperature.celsius());
        assert!(
            ring.iter().all(|&celsius| celsius > 100.0 && (celsius - ring[0]).abs() < 5.0),
            "{ring:?}"
        );
    }
}

#[test]
fn a_cell_carries_its_heat_as_it_falls_slides_and_flows() {
    for setting in settings() {
        for name in ["sand", "mercury"] {
            let mut stage = Stage::new(setting, 200, 200);
            stage.fill(name, 95..105, 0..30);
            stage.apply(&Input::Heat { shape: stage.world.bounds().into(), degrees: 500 });
            stage.run(150);
            let places = stage.places(name);
            assert!(
                places
                    .iter()
                    .all(|&(x, y)| y > 150 && stage.cell(x, y).temperature.celsius() > 100.0)
            );
        }
    }
}

#[test]
fn a_melt_that_is_kept_hot_sleeps() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 60, 40);
        stage.fill("sand", 0..60, 20..40);
        stage.fill("lava", 20..41, 30..36);
        stage.run(15_000);
        assert!(stage.count("glass") + stage.count("molten_glass") > 20);
        assert!((0..700).all(|_| {
            stage.run(1);
            stage.world.awake_chunks().count() == 0
        }));
    }
}

#[test]
fn a_room_full_of_steam_condenses_and_cold_spreads_through_ice() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 40, 40, |_, _| "steam");
        stage.run_until(3000, |stage| stage.count("water") == 1600);
        stage.fill("cooler", 0..40, 38..40);
        stage.run_until(6000, |stage| stage.count("ice") >= 3 * 40);
    }
}

#[test]
fn a_falling_melt_sets_only_once_it_has_landed() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 40, 300);
        stage.fill("lava", 10..30, 0..4);
        stage.run(5);
        while stage.count("lava") > 0 {
            stage.apply(&Input::Heat { shape: stage.world.bounds().into(), degrees: -2000 });
            stage.run(1);
        }
        assert!(stage.count("basalt") == 80 && stage.places("basalt")[0].1 >= 296);
    }
}

#[test]
fn each_threshold_is_crossed_in_its_own_direction() {
    let cases = [
        ("water", 90, "steam"),
        ("water", -30, "ice"),
        ("steam", -30, "water"),
        ("stone", 1500, "lava"),
        ("lava", -700, "basalt"),
        ("sand", 1100, "molten_glass"),
    ];
    for (from, degrees, into) in cases {
        let mut stage = Stage::filled(settings().next().unwrap(), 10, 10, |_, _| from);
        stage.apply(&Input::Heat { shape: stage.world.bounds().into(), degrees: degrees / 2 });
        stage.run(1);
        assert_eq!(stage.count(from), 100, "{from}");
        stage.apply(&Input::Heat { shape: stage.world.bounds().into(), degrees });
        stage.run(1);
        assert_eq!(stage.count(into), 100, "{from}");
    }
}
