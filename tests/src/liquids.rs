//! How liquids level out, layer and come to rest.

use std::ops::Range;

use crate::stage::{Setting, Stage, inert_settings, percent, settings};

fn assert_dam_levels(
    setting: Setting,
    (width, height): (i32, i32),
    columns: Range<i32>,
    depth: i32,
) {
    let mut stage = Stage::new(setting, width, height);
    let water = format!("{columns:?} by {depth}");
    stage.fill("water", columns, height - depth..height);
    stage.run(600);
    let gap = stage.level_gap("water");
    assert!(gap <= 8, "{water} in {width}x{height} is {gap} off level at tick 600");
    stage.settle_by(1500);
    assert!(stage.level_gap("water") <= 1, "{water} in {width}x{height} slept off level");
}

#[test]
fn the_great_dam_levels_and_sleeps() {
    for setting in settings() {
        assert_dam_levels(setting, (1024, 1024), 0..512, 1024);
    }
}

#[test]
fn smaller_dams_of_any_shape_level_and_sleep() {
    for setting in settings() {
        assert_dam_levels(setting, (1024, 60), 0..512, 60);
        assert_dam_levels(setting, (1024, 200), 924..1024, 200);
        assert_dam_levels(setting, (1024, 1024), 0..20, 1024);
        assert_dam_levels(setting, (1024, 300), 412..612, 300);
        assert_dam_levels(setting, (100, 1024), 0..50, 1024);
        assert_dam_levels(setting, (9, 700), 6..9, 700);
        assert_dam_levels(setting, (301, 173), 0..290, 170);
    }
}

#[test]
fn a_puddle_spreads_one_cell_thick_and_sleeps() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 400, 40);
        stage.fill("water", 195..205, 5..20);
        stage.settle_by(300);
        assert!(stage.places("water").iter().all(|&(_, y)| y == 39));
    }
}

#[test]
fn a_pond_with_a_part_filled_top_row_is_already_at_rest() {
    let pond = "..........
                .ww..w.www
                wwwwwwwwww";
    for setting in settings() {
        let mut stage = Stage::drawn(setting, pond);
        stage.settle_by(3);
        stage.assert_shows(pond);
    }
}

#[test]
fn a_drop_runs_down_a_gentle_slope() {
    for setting in settings() {
        let mut stage = Stage::drawn(
            setting,
            "w...................
             #######.............
             ###################.",
        );
        stage.settle_by(60);
        assert_eq!(stage.places("water"), [(19, 2)]);
    }
}

#[test]
fn weight_on_a_sleeping_film_moves_its_far_end() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 600, 4);
        stage.fill("water", 0..500, 3..4);
        stage.settle_by(5);
        stage.fill("water", 10..20, 2..3);
        stage.settle_by(20);
        assert!(stage.places("water").into_iter().eq((0..510).map(|x| (x, 3))));
    }
}

#[test]
fn a_stirred_mixture_settles_as_sand_water_oil() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 150, 150, |x, y| {
            ["sand", "water", "oil", "empty"][percent(x, y) as usize % 4]
        });
        stage.settle_by(2500);
        for x in stage.xs() {
            let mut column: Vec<_> = stage.ys().map(|y| stage.at(x, y)).collect();
            column.dedup();
            assert_eq!(column, ["empty", "oil", "water", "sand"]);
        }
        assert!(stage.level_gap("oil") <= 1 && stage.level_gap("water") <= 1);
    }
}

#[test]
fn liquids_side_by_side_end_up_in_level_layers() {
    for setting in settings() {
        let mut stage =
            Stage::filled(setting, 256, 100, |x, _| if x < 128 { "water" } else { "oil" });
        stage.settle_by(2500);
        assert!(stage.places("water").iter().all(|&(_, y)| y >= 50));
    }
}

#[test]
fn water_poured_on_oil_raises_no_heap() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 160, 140);
        stage.fill("oil", 0..160, 110..140);
        stage.fill("spring", 77..83, 60..66);
        stage.run(300);
        let mut rows = stage.places("oil").into_iter().map(|(_, y)| y);
        let (highest, surface) = (rows.next().unwrap(), rows.nth(400).unwrap());
        assert!(surface - highest < 14, "from {surface} up to {highest}");
    }
}

#[test]
fn a_light_cell_rises_one_cell_a_tick_at_most() {
    for setting in inert_settings() {
        for (light, heavy) in
            [("oil", "water"), ("water", "sand"), ("steam", "water"), ("salt", "water")]
        {
            let mut stage = Stage::filled(setting, 70, 150, |_, _| heavy);
            stage.fill(light, 33..34, 149..150);
            let mut last = (33, 149);
            while last.1 > 0 {
                assert!(stage.world.tick().0 < 600, "{light} is stuck in {heavy} at {last:?}");
                stage.run(1);
                let now = stage.places(light)[0];
                // A grain may also slide into the place that the light cell has just risen to.
                let most = if heavy == "sand" { 2 } else { 1 };
                assert!(
                    last.1 - now.1 <= most && (last.0 - now.0).abs() <= 1,
                    "{light}: {last:?} to {now:?}"
                );
                last = now;
            }
        }
    }
}

#[test]
fn salt_floats_and_sand_sinks() {
    for setting in inert_settings() {
        let mut stage = Stage::drawn(setting, "s#w w#w w#n");
        stage.settle_by(100);
        stage.assert_shows("w#n w#w s#w");
    }
}

#[test]
fn a_thick_liquid_spreads_slower_than_water() {
    for setting in settings() {
        let [water, lava, honey] = ["water", "lava", "honey"].map(|liquid| {
            let mut stage = Stage::new(setting, 600, 50);
            stage.fill(liquid, 0..40, 0..50);
            stage.run(40);
            stage.heights(liquid).iter().rposition(|&height| height > 0).unwrap() - 39
        });
        assert!(water > 4 * lava && lava > 2 * honey && honey > 0, "{water}, {lava}, {honey}");
    }
}

#[test]
fn a_fast_thin_stroke_at_any_angle_holds_water() {
    for setting in settings() {
        for spread in (3..100).step_by(8) {
            let mut stage = Stage::new(setting, 201, 120);
            stage.stroke("stone", (100 - spread, 2 + spread / 2), (100, 80));
            stage.stroke("stone", (100, 80), (100 + spread, 2 + spread / 2));
            stage.fill("water", 100..101, 0..20);
            stage.settle_by(500);
            assert!(stage.places("water").iter().all(|&(_, y)| y < 80), "a V {spread} wide leaks");
        }
    }
}

#[test]
fn a_pocket_of_gas_does_not_jump_through_a_falling_column() {
    for setting in inert_settings() {
        for (heavy, thickness) in [("water", 3), ("water", 40), ("sand", 10)] {
            let mut stage =
                Stage::filled(
                    setting,
                    3,
                    300,
                    |_, y| if y < 300 - thickness { heavy } else { "smoke" },
                );
            let mut top = 300 - thickness;
            while top > 0 {
                assert!(stage.world.tick().0 < 600, "smoke is stuck in {heavy} at {top}");
                stage.run(1);
                let now = stage.places("smoke")[0].1;
                assert!(top - now <= 9, "smoke went from {top} to {now} through {heavy}");
                top = now;
            }
        }
    }
}
