//! Pulses in wires and liquids.

use siltworks::{Input, Shape};

use crate::stage::{Stage, settings};

fn spark(stage: &mut Stage, x: i32, y: i32) {
    stage.apply(&Input::Spark { shape: Shape::disc(stage.pos(x, y), 0) });
}

#[test]
fn a_spark_travels_through_metal_and_water_and_lights_the_methane_it_touches() {
    for setting in settings() {
        for (wire, lights) in [("metal", true), ("water", true), ("stone", false)] {
            let mut stage = Stage::filled(setting, 100, 20, |_, _| "wall");
            stage.fill(wire, 1..80, 10..11);
            stage.fill("methane", 70..90, 2..10);
            stage.fill("spark", 0..1, 10..11);
            stage.run(60);
            assert_eq!(stage.count("methane"), 160, "it cannot have got there yet");
            stage.run(60);
            assert_eq!(stage.count("methane") == 0, lights, "{wire}");
        }
    }
}

#[test]
fn a_pulse_gets_as_far_as_its_conductor_says() {
    for setting in settings() {
        for (wire, range) in [("water", 120), ("brine", 400), ("metal", 1000)] {
            let mut stage = Stage::filled(setting, 1100, 1, |_, _| wire);
            spark(&mut stage, 0, 0);
            let mut furthest = 0;
            stage.run_until(1100, |stage| {
                let front = stage.xs().rfind(|&x| stage.cell(x, 0).charge > 0);
                furthest = furthest.max(front.unwrap_or(0));
                front.is_none()
            });
            assert!((range * 95 / 100..=range).contains(&furthest), "{furthest} in {wire}");
        }
    }
}

#[test]
fn a_pulse_that_circles_a_loop_one_way_still_dies_out() {
    for setting in settings() {
        let mut stage =
            Stage::filled(
                setting,
                70,
                70,
                |x, y| if x % 69 * (y % 69) == 0 { "metal" } else { "empty" },
            );
        stage.fill("empty", 0..1, 0..1);
        spark(&mut stage, 1, 0);
        stage.run(10);
        stage.fill("metal", 0..1, 0..1);
        stage.run(600);
        assert!(stage.world.awake_chunks().count() > 0);
        stage.settle_by(1010);
    }
}

#[test]
fn a_broken_front_does_not_leave_a_spiral_turning() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 80, 80, |_, _| "copper");
        spark(&mut stage, 40, 40);
        stage.run(15);
        stage.fill("empty", 0..40, 0..80);
        stage.fill("copper", 0..40, 0..80);
        stage.settle_by(200);
    }
}

#[test]
fn a_battery_pulses_into_its_wire_and_sleeps_without_one() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 1);
        stage.fill("battery", 0..1, 0..1);
        stage.settle_by(3);
        stage.fill("copper", 1..100, 0..1);
        stage.run(200);
        let charged = stage.xs().filter(|&x| stage.cell(x, 0).charge > 0).count();
        assert!((14..=21).contains(&charged), "{charged}");
    }
}
