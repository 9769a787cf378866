//! What the built-in materials do to each other, and what a typed reaction does.

use siltworks::{Executor, Input, Materials, Shape};

use crate::stage::{Stage, percent, settings};

#[test]
fn fire_and_water_give_steam_which_rises_and_condenses() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 80, 150);
        stage.fill("water", 0..80, 100..110);
        stage.fill("fire", 0..80, 110..150);
        stage.run_until(100, |stage| stage.count("steam") > 50);
        stage.run_until(500, |stage| stage.places("steam").first().is_some_and(|&(_, y)| y < 10));
        stage.run_until(4000, |stage| stage.count("steam") == 0);
        assert_eq!(stage.count("water"), 800);
    }
}

#[test]
fn lava_and_water_give_stone_and_steam() {
    for setting in settings() {
        for [top, bottom] in [["lava", "water"], ["water", "lava"]] {
            let mut stage = Stage::new(setting, 80, 150);
            stage.fill(top, 0..80, 100..115);
            stage.fill(bottom, 0..80, 130..150);
            stage.run_until(200, |stage| stage.count("steam") > 40 && stage.count("stone") > 20);
        }
    }
}

#[test]
fn salt_dissolves_in_water() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 80, 80);
        stage.fill("water", 0..80, 40..80);
        stage.fill("salt", 30..50, 20..35);
        stage.settle_by(2500);
        assert_eq!(["salt", "brine", "water"].map(|name| stage.count(name)), [0, 300, 2900]);
    }
}

#[test]
fn acid_eats_most_things_and_is_used_up() {
    for setting in settings() {
        for name in ["stone", "wood", "metal", "sand", "ice", "grass", "glass", "wall"] {
            let mut stage = Stage::new(setting, 40, 120);
            stage.fill(name, 0..40, 60..120);
            stage.fill("acid", 0..40, 50..60);
            stage.run(1500);
            let (eaten, acid) = (2400 - stage.count(name), stage.count("acid"));
            match name {
                "glass" | "wall" => assert_eq!((eaten, acid), (0, 400)),
                _ => assert!(eaten > 400 && acid == 0, "{eaten} of {name} eaten, {acid} left"),
            }
        }
    }
}

#[test]
fn the_bulk_materials_are_inert_together() {
    for setting in settings() {
        for names in
            [&["sand", "water", "oil", "stone", "wall", "empty"][..], &["sand", "salt", "empty"]]
        {
            let mut stage = Stage::filled(setting, 100, 100, |x, y| {
                names[percent(x, y) as usize % names.len()]
            });
            let counts = |stage: &Stage| stage.world.count_cells().split_off(1);
            let before = counts(&stage);
            stage.run(300);
            assert_eq!(counts(&stage), before);
            assert!(
                names.contains(&"salt")
                    || stage.world.jobs().iter().all(|job| job.pass != siltworks::Pass::Chemistry)
            );
        }
    }
}

/// Runs until the world has been asleep for most of the time, beside a twin that never sleeps.
fn assert_changes_asleep(mut stage: Stage, ticks: u64, grows: &str, least: u64) {
    let (mut sleepless, mut asleep) = (stage.world.clone(), 0);
    sleepless.set_executor(Executor::default().all_awake());
    for _ in 0..ticks {
        stage.run(1);
        sleepless.step();
        asleep += u64::from(stage.world.awake_chunks().count() == 0);
    }
    assert!(stage.count(grows) >= least, "{} of {grows}", stage.count(grows));
    assert!(asleep > ticks * 2 / 3, "asleep on {asleep} of {ticks} ticks");
    assert_eq!(stage.world.hash(), sleepless.hash());
}

#[test]
fn wet_metal_rusts_while_the_world_sleeps_and_dry_metal_does_not() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 30);
        stage.fill("metal", 0..100, 20..30);
        stage.run(1000);
        assert_eq!(stage.count("rust"), 0);
        stage.fill("water", 0..100, 10..20);
        assert_changes_asleep(stage, 2000, "rust", 15);
    }
}

#[test]
fn grass_grows_over_the_top_of_soil_while_the_world_sleeps() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 30);
        stage.fill("soil", 0..100, 20..30);
        stage.fill("grass", 50..51, 20..21);
        let mut grown = Stage { world: stage.world.clone(), ..stage };
        assert_changes_asleep(stage, 2000, "grass", 30);
        grown.run(2000);
        assert!(grown.places("grass").iter().all(|&(_, y)| y == 20));
    }
}

#[test]
fn a_spring_and_a_drain_keep_a_scene_running() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 100);
        stage.fill("spring", 0..3, 0..3);
        stage.fill("drain", 60..100, 99..100);
        stage.run(600);
        let early = stage.count("water");
        stage.run(1200);
        assert!(
            early > 100 && stage.count("water") < 2 * early,
            "{early}, {}",
            stage.count("water")
        );
        assert!(stage.world.awake_chunks().count() > 0 && stage.world.check().is_empty());
    }
}

#[test]
fn no_material_and_no_blast_harms_a_wall() {
    let (materials, setting) = (Materials::builtin(), settings().nth(1).unwrap());
    for material in materials.list().iter().filter(|material| material.name != "wall") {
        let mut stage = Stage::new(setting, 30, 30);
        stage.fill(&material.name, 0..30, 0..30);
        stage.fill("wall", 5..25, 12..18);
        stage.fill("fire", 0..30, 0..4);
        stage.run(100);
        let everything = Shape::from(stage.world.bounds());
        stage.apply(&Input::Heat { shape: everything, degrees: i16::MAX });
        stage.explode((15, 15), 256, 100);
        stage.explode((15, 11), 256, 100);
        stage.run(100);
        stage.apply(&Input::Dig { shape: everything, power: 100 });
        assert_eq!(stage.count("wall"), 120, "{}", material.name);
    }
}

const LYE: &str = r##"
[[material]]
name = "lye"
kind = "solid"
key = "#f0f0c0"

[[reaction]]
inputs = ["lye", "stone"]
outputs = ["same", "glass"]
"##;

/// The glass that one cell of lye makes in a block of stone, in two ticks.
fn glass_made(more: &str, degrees: i16) -> Vec<(i32, i32)> {
    let materials = Materials::from_toml(&format!("{LYE}{more}")).unwrap();
    let mut stage = Stage::of(materials, settings().nth(1).unwrap(), 3, 3, |x, y| {
        if (x, y) == (1, 1) { "lye" } else { "stone" }
    });
    stage.apply(&Input::Heat { shape: Shape::disc(stage.pos(1, 1), 0), degrees });
    stage.run(2);
    stage.places("glass")
}

#[test]
fn a_few_lines_give_a_new_material_a_reaction_with_its_conditions() {
    assert_eq!(glass_made("", 0), [(1, 0), (0, 1), (2, 1), (1, 2)]);
    assert_eq!(glass_made("direction = 'above'", 0), [(1, 0)]);
    assert_eq!(glass_made("direction = 'beside'", 0), [(0, 1), (2, 1)]);
    assert_eq!([0, 300].map(|degrees| glass_made("hotter_than = 200", degrees).len()), [0, 4]);
    assert_eq!([0, 300].map(|degrees| glass_made("colder_than = 200", degrees).len()), [4, 0]);
    assert_eq!(glass_made("needs_air = true", 0), []);
    assert_eq!(glass_made("explosion = { radius = 9, power = 99 }", 0), []);
}

#[test]
fn a_reaction_happens_as_often_as_its_chance_says_be_it_quick_or_slow() {
    for (chance, ticks) in [(0.5_f64, 1), (0.03, 16), (0.001, 512), (0.00005, 3200)] {
        let text = format!("{LYE}direction = 'below'\nchance = {chance}");
        let materials = Materials::from_toml(&text).unwrap();
        let mut stage = Stage::of(materials, settings().nth(3).unwrap(), 200, 200, |_, y| {
            ["lye", "stone"][y as usize % 2]
        });
        stage.run(ticks);
        let (seen, expected) =
            (stage.count("glass") as f64 / 20_000.0, 1.0 - (1.0 - chance).powi(ticks as i32));
        assert!((seen / expected - 1.0).abs() < 0.08, "{seen} for {expected} at {chance}");
    }
}

#[test]
fn a_lifetime_is_the_mean_age_at_which_cells_end() {
    for ticks in [5, 40, 700] {
        let text = format!(
            "[[material]]\nname = 'stone'\nlifetime = {{ ticks = {ticks}, into = 'glass' }}"
        );
        let mut stage = Stage::of(
            Materials::from_toml(&text).unwrap(),
            settings().next().unwrap(),
            256,
            256,
            |_, _| "stone",
        );
        let mut lived = 0;
        stage.run_until(8 * ticks, |stage| {
            lived += stage.count("stone");
            stage.count("stone") == 0
        });
        let mean = lived as f64 / 65_536.0;
        assert!((mean - ticks as f64).abs() < 0.6 + 0.04 * ticks as f64, "{mean} for {ticks}");
    }
}

#[test]
fn a_material_reacts_with_itself_at_the_chance_for_a_pair() {
    let text =
        "[[reaction]]\ninputs = ['stone', 'stone']\noutputs = ['glass', 'glass']\nchance = 0.1";
    let pairs = |x: i32, y: i32| if x % 3 < 2 && y % 2 == 0 { "stone" } else { "wall" };
    let mut stage =
        Stage::of(Materials::from_toml(text).unwrap(), settings().next().unwrap(), 300, 200, pairs);
    stage.run(1);
    assert!((1800..2200).contains(&stage.count("glass")), "{}", stage.count("glass"));
}
