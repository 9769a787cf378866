//! Liquid that is joined only from below.

use crate::stage::{Setting, Stage, percent, settings};

/// Two empty arms 20 wide and 200 high, joined along the floor.
fn u_tube(setting: Setting, width: i32, channel: i32) -> Stage {
    let mut stage = Stage::new(setting, width, 200 + channel);
    stage.fill("wall", 20..width - 20, 0..200);
    stage
}

/// The y of the highest cell of a liquid in the left arm and in the right.
fn levels(stage: &Stage, liquid: &str) -> [i32; 2] {
    let places = stage.places(liquid);
    [true, false].map(|left| places.iter().find(|&&(x, _)| (x < 20) == left).unwrap().1)
}

#[test]
fn a_u_tube_levels_and_then_costs_nothing() {
    for setting in settings() {
        for (width, channel) in [(41, 20), (60, 3), (700, 1)] {
            for arm in [0..20, width - 20..width] {
                let mut stage = u_tube(setting, width, channel);
                stage.fill("water", arm, 0..200);
                stage.settle_by(1500);
                let [left, right] = levels(&stage, "water");
                assert!((left - right).abs() <= 2 && left < 150, "{left} and {right}");
                stage.run(2);
                assert_eq!(stage.world.jobs(), []);
            }
        }
    }
}

#[test]
fn opening_a_valve_far_beneath_two_sleeping_surfaces_levels_them() {
    for setting in settings() {
        let mut stage = u_tube(setting, 300, 4);
        stage.fill("water", 0..300, 200..204);
        stage.fill("water", 0..20, 20..200);
        stage.fill("wall", 150..151, 200..204);
        stage.settle_by(100);
        assert_eq!(levels(&stage, "water"), [20, 200]);
        stage.fill("water", 150..151, 202..203);
        stage.settle_by(1500);
        assert_eq!(levels(&stage, "water"), [110, 110]);
    }
}

#[test]
fn oil_on_one_arm_weighs_as_its_density_says_and_stays_there() {
    for setting in settings() {
        let mut stage = u_tube(setting, 60, 10);
        stage.fill("water", 0..60, 200..210);
        stage.fill("water", 0..20, 40..200);
        stage.fill("oil", 40..60, 160..200);
        stage.settle_by(1500);
        let [left, right] = levels(&stage, "water");
        assert!((right - left - 34).abs() <= 2, "{left} and {right}");
        assert!(stage.places("oil").iter().all(|&(x, y)| x >= 40 && y < right + 2));
    }
}

#[test]
fn a_raft_of_powder_is_lifted_once_its_lid_is_off() {
    for setting in settings() {
        let mut stage = u_tube(setting, 60, 10);
        stage.fill("water", 0..60, 200..210);
        stage.fill("water", 0..20, 100..200);
        stage.fill("sawdust", 40..60, 188..200);
        stage.fill("wall", 40..60, 187..188);
        stage.settle_by(100);
        stage.fill("empty", 40..60, 187..188);
        stage.settle_by(1500);
        assert_eq!(levels(&stage, "water"), [150, 150]);
    }
}

#[test]
fn water_is_pressed_through_a_winding_pipe_one_cell_wide() {
    for setting in settings() {
        let mut stage = Stage::drawn(
            setting,
            "www########.
             www########.
             www########.
             www##.....#.
             www##.###.#.
             ##w##.###.#.
             ##....###...",
        );
        stage.fill("spring", 0..3, 0..1);
        stage.run_until(400, |stage| stage.at(11, 3) == "water");
    }
}

#[test]
fn a_thick_liquid_climbs_slower() {
    for setting in settings() {
        let [water, honey] = ["water", "honey"].map(|liquid| {
            let mut stage = u_tube(setting, 60, 10);
            stage.fill(liquid, 0..60, 200..210);
            stage.fill(liquid, 0..20, 0..200);
            stage.run(200);
            200 - levels(&stage, liquid)[1]
        });
        assert!(water > 3 * honey && honey > 0, "{water}, {honey}");
    }
}

#[test]
fn water_among_rocks_comes_level() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 300, 120, |x, y| match percent(x, y) {
            ..3 if y > 90 => "stone",
            _ if x < 150 => "water",
            _ => "empty",
        });
        stage.settle_by(1500);
        assert!(stage.level_gap("water") <= 1);
    }
}

#[test]
fn layered_liquids_among_walls_come_to_rest() {
    for (nth, setting) in (0..120).zip(settings().collect::<Vec<_>>().into_iter().cycle()) {
        let mut stage = Stage::new(setting, 48, 48);
        for (part, name) in
            (0..).zip(["water", "oil", "mercury", "oil", "water", "wall", "wall", "wall"])
        {
            let [x, y, width, height] =
                [0, 1, 2, 3].map(|k| percent(nth, part * 4 + k) as i32 % 40);
            stage.fill(name, x..x + if name == "wall" { 2 } else { width }, y..y + height);
        }
        stage.settle_by(10_000);
    }
}
