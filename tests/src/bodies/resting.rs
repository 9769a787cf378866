//! Bodies on the ground and on each other.

use siltworks::{
    Body, BuildError, CellRect, Input, InputError, JointKind, Materials, Shape, Velocity, World,
};

use super::assert_near;
use crate::stage::{Stage, settings};

#[test]
fn each_patch_of_a_rigid_material_is_a_body_from_the_start() {
    let stage = Stage::filled(settings().next().unwrap(), 100, 20, |x, y| match (x, y) {
        (0..70, 0..4) | (70..72, 4..6) | (90, 9) => "plank",
        (0..5, 4..9) => "ingot",
        _ => "empty",
    });
    let bodies: Vec<_> = stage.world.bodies().map(|it| (it.cell_count(), it.mass())).collect();
    assert_eq!(bodies, [(280, 280.0 * 600.0), (25, 25.0 * 7800.0), (4, 2400.0), (1, 600.0)]);
    assert_eq!((stage.count("plank"), stage.world.check()), (285, vec![]));
}

#[test]
fn a_body_falls_as_fast_as_sand() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 60, 700);
        stage.spawn("ingot", 10..20, 0..10);
        stage.fill("sand", 40..41, 5..6);
        let [early, late] = [70, 20].map(|ticks| {
            stage.run(ticks);
            stage.center(0)[1] - f64::from(stage.places("sand")[0].1)
        });
        // Sand starts at a cell a tick.
        assert_near([early], [-20.0], 20.0);
        assert_near([late], [early], 0.1);
    }
}

#[test]
fn a_box_slides_across_chunk_borders_without_a_snag() {
    for setting in settings() {
        for (width, height, speed) in [(12, 12, 9.0), (30, 3, -9.0), (9, 7, 5.0)] {
            let mut stage = Stage::new(setting, 1400, 60);
            stage.fill("stone", 0..1400, 50..60);
            stage.spawn("plank", 700..700 + width, 50 - height..50);
            stage.run(10);
            stage.hurl((700, 49), [speed, 0.0]);
            stage.run(1);
            while stage.body(0).speed() > 0.0 {
                let before = stage.body(0).speed();
                stage.run(1);
                let body = stage.body(0);
                assert!(before - body.speed() < 12.0 && body.angle().abs() < 0.02, "{body:?}");
            }
            assert!((stage.center(0)[0] - 700.0).abs() > f64::from(5.0 * speed * speed));
        }
    }
}

#[test]
fn a_stack_of_twenty_crates_stands_and_sleeps_with_its_chunks() {
    for (setting, every_other) in settings().zip(["plank", "ingot"].into_iter().cycle()) {
        let mut stage = Stage::new(setting, 100, 300);
        stage.fill("stone", 0..100, 290..300);
        for nth in 0..20 {
            stage.spawn(
                ["plank", every_other][nth as usize % 2],
                44..56,
                277 - 13 * nth..289 - 13 * nth,
            );
        }
        stage.settle_by(400);
        assert!(stage.world.bodies().all(|body| !body.is_awake()));
        assert_near(stage.center(19), [50.0, 56.0], if every_other == "plank" { 2.0 } else { 7.0 });
    }
}

#[test]
fn a_sleeping_body_falls_when_its_ground_goes() {
    for (setting, ground) in settings().zip(["stone", "sand"].into_iter().cycle()) {
        let mut stage = Stage::new(setting, 100, 200);
        stage.fill("wall", 0..100, 110..111);
        stage.fill(ground, 0..100, 100..110);
        stage.spawn("ingot", 40..52, 80..92);
        stage.settle_by(300);
        stage.fill("empty", 0..100, if ground == "sand" { 110..111 } else { 100..111 });
        stage.settle_by(900);
        assert!(stage.center(0)[1] > 180.0, "{:?}", stage.center(0));
    }
}

#[test]
fn nothing_is_thrown_through_a_thin_wall() {
    for setting in settings() {
        for (end, size) in [((120, 199), 12), ((120, 199), 2), ((199, 79), 6), ((60, 199), 3)] {
            let mut stage = Stage::new(setting, 200, 200);
            stage.stroke("wall", (120, 0), end);
            stage.stroke("wall", end, (end.0, 199));
            stage.spawn("ingot", 10..10 + size, 30..30 + size);
            stage.hurl((10, 30), [16.0, 0.0]);
            for _ in 0..120 {
                stage.run(1);
                let [x, y] = stage.center(0);
                assert!(x < 120.5 + f64::from(end.0 - 120) * (y / f64::from(end.1)).min(1.0));
            }
        }
    }
}

#[test]
fn a_ball_rolls_down_a_slope_that_a_box_stays_on() {
    for setting in settings() {
        let mut stage =
            Stage::filled(setting, 400, 200, |x, y| if y > 60 + x / 4 { "stone" } else { "empty" });
        stage.spawn("plank", 20..40, 56..64);
        let (shape, material) = (Shape::disc(stage.pos(70, 66), 8), stage.id("plank"));
        stage.apply(&Input::Spawn { shape, material, velocity: Velocity::default() });
        stage.settle_by(1500);
        assert!(stage.center(0)[0] < 40.0 && stage.center(1)[0] > 380.0);
    }
}

#[test]
fn a_ring_hangs_on_a_peg_by_its_hole() {
    for setting in settings() {
        let mut stage =
            Stage::filled(setting, 100, 200, |x, y| match (x - 50).pow(2) + (y - 40).pow(2) {
                0..5 => "wall",
                400..600 => "ingot",
                _ => "empty",
            });
        stage.run(300);
        let [x, y] = stage.center(0);
        assert_near([(x - 50.5).hypot(y - 40.5)], [17.5], 1.0);
    }
}

#[test]
fn a_turning_body_keeps_its_count_and_shows_no_gap() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 160, 160);
        stage.spawn("plank", 80..140, 70..90);
        stage.join(JointKind::Hinge, (82, 80), (82, 80));
        for _ in 0..100 {
            stage.run(1);
            let (shown, body) = (stage.places("plank"), stage.body(0));
            assert_eq!((stage.count("plank"), body.cell_count()), (1200, 1200));
            assert!(shown.len().abs_diff(1200) < 40);
            let is_one_run =
                |row: &[(i32, i32)]| row[row.len() - 1].0 - row[0].0 + 1 == row.len() as i32;
            assert!(shown.chunk_by(|a, b| a.1 == b.1).all(is_one_run));
        }
    }
}

#[test]
fn only_the_ground_near_a_body_has_colliders() {
    let mut stage = Stage::new(settings().next().unwrap(), 2000, 100);
    stage.fill("stone", 0..2000, 90..100);
    stage.spawn("plank", 1000..1010, 80..90);
    stage.run(2);
    let ends: Vec<_> = stage.world.terrain_edges().flatten().collect();
    assert!(
        !ends.is_empty() && ends.iter().all(|end| (end.x - 1005.0).abs() < 64.0 && end.y == 90.0)
    );
    assert_eq!(stage.world.contacts().count(), 2);
}

#[test]
fn bodies_past_the_limits_are_refused() {
    let materials = Materials::builtin();
    let [plank, sand] = ["plank", "sand"].map(|name| materials.id(name).unwrap());
    let build = |width| World::builder(CellRect::sized(width, 1)).build_with(|_| plank);
    let too_long = CellRect::sized(Body::MAX_SIDE + 1, 1);
    assert_eq!(build(too_long.width()).unwrap_err(), BuildError::Bodies(too_long));

    let mut world = build(Body::MAX_SIDE).unwrap();
    let spawn = |rect: CellRect, material| Input::Spawn {
        shape: rect.into(),
        material,
        velocity: Velocity::default(),
    };
    assert_eq!(world.apply(&spawn(too_long, plank)), Err(InputError::TooLarge));
    assert_eq!(world.apply(&spawn(CellRect::sized(1, 1), sand)), Err(InputError::NotSolid));
}

#[test]
fn a_box_slides_down_any_slope_that_is_steep_enough() {
    for setting in settings() {
        for rise in [72, 84, 119, 143] {
            let mut stage = Stage::filled(setting, 300, 500, |x, y| {
                if y > 50 + x * rise / 100 { "stone" } else { "empty" }
            });
            stage.spawn("ingot", 10..40, 45..53);
            stage.run(700);
            assert!(stage.center(0)[0] > 260.0, "at {:?} of {rise}", stage.center(0));
        }
    }
}

#[test]
fn a_thin_slanting_stroke_is_spawned_as_one_body() {
    let mut stage = Stage::new(settings().next().unwrap(), 100, 100);
    let shape = Shape::Stroke { from: stage.pos(10, 40), to: stage.pos(60, 10), radius: 0 };
    stage.apply(&Input::Spawn {
        shape,
        material: stage.id("plank"),
        velocity: Velocity::default(),
    });
    assert_eq!(stage.world.bodies().len(), 1);
}
