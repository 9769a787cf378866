//! Bodies among powder and liquid.

use siltworks::JointKind;

use super::assert_near;
use crate::stage::{Stage, inert_settings, settings};

/// The cells of a material that are further from the first body's centre than `reach`.
fn strays(stage: &Stage, name: &str, reach: f64) -> usize {
    let ([x, y], id) = (stage.center(0), stage.id(name));
    let flying = stage.world.particles().iter().filter(|it| it.material() == id);
    let flying = flying.map(|it| (it.pos().x - stage.origin.x, it.pos().y - stage.origin.y));
    let all = stage.places(name).into_iter().chain(flying);
    all.filter(|&(a, b)| (f64::from(a) + 0.5 - x).hypot(f64::from(b) + 0.5 - y) > reach).count()
}

#[test]
fn a_cup_carries_its_sand_and_loses_none() {
    for (setting, wall) in settings().zip([1, 2, 3].into_iter().cycle()) {
        let mut stage = Stage::filled(setting, 500, 400, |x, y| match (x - 40, y - 20) {
            (x, y) if (wall..40 - wall).contains(&x) && (13..30 - wall).contains(&y) => "sand",
            (x, 0..13) if (wall..40 - wall).contains(&x) => "empty",
            (0..40, 0..30) => "ingot",
            _ => "empty",
        });
        let sand = stage.count("sand");
        stage.hurl((40, 30), [2.0, 0.0]);
        stage.settle_by(600);
        assert!(stage.center(0)[0] > 200.0 && stage.center(0)[1] > 370.0, "{:?}", stage.center(0));
        assert_eq!((stage.count("sand"), strays(&stage, "sand", 25.0)), (sand, 0));
    }
}

#[test]
fn a_tumbling_ring_leaks_no_water_at_any_angle() {
    for (setting, inner) in settings().zip([17, 18].into_iter().cycle()) {
        let mut stage =
            Stage::filled(setting, 500, 300, |x, y| match (x - 40).abs().max((y - 40).abs()) {
                _ if y > 100 + x / 2 => "stone",
                reach if reach <= inner && y > 35 => "water",
                reach if reach > inner && reach < 20 => "plank",
                _ => "empty",
            });
        let (water, mut turned) = (stage.count("water"), 0.0);
        stage.hurl((21, 40), [4.0, -1.0]);
        for _ in 0..400 {
            stage.run(1);
            turned += stage.body(0).spin().abs() / 60.0;
            assert_eq!((stage.count("water"), strays(&stage, "water", 28.0)), (water, 0));
        }
        assert!(turned > 3.0, "it turned by {turned}");
    }
}

#[test]
fn a_slanting_plank_one_cell_thick_holds_water() {
    for (setting, drop) in settings().zip([3, 10, 17, 24, 29]) {
        let mut stage = Stage::new(setting, 100, 200);
        stage.spawn("plank", 8..95, 50..51);
        stage.join(JointKind::Hinge, (10, 50), (10, 50));
        stage.run_until(100, |stage| stage.center(0)[1] > 50.0 + f64::from(drop));
        let middle = stage.places("plank")[40];
        stage.join(JointKind::Pin, middle, middle);
        stage.settle_by(300);
        let ends = [20, 45].map(|x| *stage.places("plank").iter().find(|it| it.0 == x).unwrap());
        ends.into_iter().for_each(|(x, y)| stage.fill("wall", x..x + 1, 0..y));
        stage.fill("water", 21..45, 10..40);
        stage.settle_by(1500);
        assert_eq!(stage.places("water").iter().filter(|it| it.1 < 150).count(), 24 * 30);
    }
}

#[test]
fn a_body_dropped_on_a_sand_pile_rests_on_it() {
    for (setting, name) in settings().zip(["plank", "ingot"].into_iter().cycle()) {
        let is_pile = |x: i32, y| y >= 240.min(180 + (x - 150).abs() / 2);
        let mut stage =
            Stage::filled(setting, 300, 260, |x, y| if is_pile(x, y) { "sand" } else { "empty" });
        let sand = stage.count("sand");
        stage.spawn(name, 140..160, 40..52);
        stage.settle_by(600);
        // It digs into the peak, but by less than its own height.
        assert_near(stage.center(0), [150.0, 180.0], 6.0);
        assert_eq!(stage.places("sand").len() as u64, sand);
    }
}

#[test]
fn a_buried_body_stays_put() {
    for (setting, floor) in settings().zip([1, 1, 1, 20, 20]) {
        let mut stage = Stage::new(setting, 120, 300);
        stage.fill("wall", 0..120, 280..281);
        stage.fill("sand", 0..120, 281 - floor..280);
        stage.spawn("plank", 50..70, 273 - floor..281 - floor);
        stage.settle_by(200);
        let rest = stage.center(0);
        for pour in 0..400 {
            stage.fill("sand", 30 + pour % 50..40 + pour % 50, 0..6);
            stage.run(3);
            assert_near(stage.center(0), rest, 1.0);
        }
        stage.settle_by(3000);
        assert!(stage.heights("sand")[60] > 100);
        assert_near(stage.center(0), rest, 1.0);
    }
}

#[test]
fn a_sliding_body_sweeps_grains_aside() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 300, 40, |x, y| {
            if y == 39 && x > 40 && x % 9 == 0 { "sand" } else { "empty" }
        });
        stage.spawn("ingot", 5..35, 30..40);
        stage.hurl((10, 35), [4.0, 0.0]);
        stage.settle_by(400);
        assert!(stage.center(0)[0] > 90.0, "{:?}", stage.center(0));
        assert_eq!((stage.places("sand").len(), stage.count("ingot")), (29, 300));
    }
}

#[test]
fn a_plank_floats_and_an_ingot_sinks_and_the_level_rises() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 160, 240);
        stage.fill("water", 0..160, 160..240);
        stage.spawn("plank", 20..60, 60..70);
        stage.spawn("ingot", 100..120, 50..70);
        stage.run_until(80, |stage| stage.world.particles().len() > 40);
        stage.settle_by(1500);
        assert_eq!(stage.places("water").len(), 160 * 80);
        // 400 cells for the ingot, and 240 for the plank.
        let level = stage.places("water")[80].1;
        assert_near([level.into(), stage.center(0)[1]], [156.0, 157.0], 1.5);
        assert!(stage.center(1)[1] > 228.0);
    }
}

#[test]
fn what_sinks_in_water_floats_on_mercury() {
    for setting in inert_settings() {
        let mut stage = Stage::new(setting, 120, 120);
        stage.fill("mercury", 0..120, 80..120);
        stage.fill("water", 0..120, 40..80);
        stage.spawn("ingot", 40..70, 20..30);
        stage.run(900);
        assert_near([stage.center(0)[1]], [79.0], 2.5);
    }
}

#[test]
fn a_sleeping_plank_rises_and_sinks_with_the_water() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 150);
        stage.spawn("plank", 35..65, 142..150);
        stage.settle_by(100);
        for _ in 0..100 {
            stage.fill("water", 0..10, 60..65);
            stage.run(9);
        }
        stage.settle_by(2500);
        assert!(stage.center(0)[1] < 112.0, "{:?}", stage.center(0));
        stage.fill("drain", 0..1, 100..150);
        stage.run_until(6000, |stage| stage.center(0)[1] > 145.0);
    }
}

#[test]
fn an_iron_boat_floats_until_it_is_filled() {
    for setting in inert_settings() {
        let mut stage = Stage::filled(setting, 200, 200, |x, y| match (x, y) {
            (61..139, 60..99) => "empty",
            (60..140, 60..100) => "ingot",
            (_, 102..) => "water",
            _ => "empty",
        });
        stage.settle_by(2000);
        let [x, y] = stage.center(0);
        assert!(y < 112.0 && stage.at(x as i32, y as i32 + 8) == "empty", "{x},{y}");
        for _ in 0..100 {
            stage.fill("sand", x as i32 - 30..x as i32 + 30, 0..1);
            stage.run(5);
        }
        assert!(stage.center(0)[1] > 150.0);
    }
}

#[test]
fn the_weight_of_sand_tips_a_seesaw() {
    for (setting, side) in settings().zip([-1, 1].into_iter().cycle()) {
        let mut stage = Stage::new(setting, 200, 100);
        stage.spawn("plank", 50..151, 80..85);
        stage.join(JointKind::Hinge, (100, 82), (100, 82));
        stage.settle_by(100);
        stage.fill("sand", 97 + 35 * side..104 + 35 * side, 70..78);
        stage.run_until(200, |stage| stage.body(0).angle() * side as f32 > 0.25);
    }
}

#[test]
fn a_crowd_of_planks_rises_to_the_surface_and_traps_no_water_on_top() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 200);
        stage.fill("water", 0..100, 100..200);
        (0..8).for_each(|nth| stage.spawn("plank", 2 + 12 * nth..14 + 12 * nth, 180..190));
        stage.spawn("plank", 0..2, 180..190);
        stage.spawn("plank", 98..100, 180..190);
        stage.run(900);
        assert!((0..8).all(|nth| stage.center(nth)[1] < 108.0), "{:?}", stage.center(0));
    }
}

#[test]
fn a_heavy_body_does_not_drive_a_light_one_through_sand() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 500);
        stage.fill("sand", 0..100, 300..500);
        stage.spawn("plank", 44..56, 40..52);
        stage.spawn("ingot", 45..55, 0..40);
        stage.run(300);
        assert!(stage.center(0)[1] < 320.0, "{:?}", stage.center(0));
    }
}

#[test]
fn a_landing_body_presses_nothing_through_the_floor_or_through_itself() {
    for (setting, (name, depth)) in settings().zip([("water", 2), ("sand", 12)].into_iter().cycle())
    {
        let mut stage = Stage::new(setting, 300, 300);
        stage.fill("wall", 0..300, 250..251);
        stage.fill(name, 0..300, 250 - depth..250);
        stage.spawn("ingot", 100..200, 10..30);
        stage.settle_by(1500);
        let places = stage.places(name);
        assert_eq!(places.len(), 300 * depth as usize);
        assert!(places.iter().all(|&(x, y)| y < 250 && (y > 235 || !(125..175).contains(&x))));
    }
}

#[test]
fn a_splash_beside_a_wall_raises_no_spire() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 200, 260);
        stage.fill("water", 0..200, 180..260);
        stage.spawn("plank", 2..62, 60..80);
        for _ in 0..120 {
            stage.run(1);
            assert!(stage.places("water")[0].1 > 130, "at tick {}", stage.world.tick());
        }
    }
}

#[test]
fn a_piston_rests_on_the_water_that_it_seals_in() {
    for (setting, name) in settings().zip(["ingot", "plank"].into_iter().cycle()) {
        let mut stage = Stage::filled(setting, 30, 120, |_, y| match y {
            30..45 => name,
            45.. => "water",
            _ => "empty",
        });
        stage.settle_by(600);
        assert_near(stage.center(0), [15.0, 37.5], 3.0);
    }
}

#[test]
fn even_thin_planks_come_to_rest_on_water() {
    for (setting, thickness) in settings().zip([1, 2, 3, 4, 2]) {
        let mut stage = Stage::new(setting, 160, 100);
        stage.fill("water", 0..160, 60..100);
        for (x, length) in [(5, 37), (60, 18), (100, 2), (120, 30)] {
            stage.spawn("plank", x..x + length, 30..30 + thickness);
        }
        stage.settle_by(3000);
        assert!((0..4).all(|nth| (stage.center(nth)[1] - 60.0).abs() < 3.0));
    }
}
