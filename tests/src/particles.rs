//! Cells that leave the grid, and come back.

use siltworks::{CellRect, Input, Velocity};

use crate::stage::{Stage, settings};

fn throw_all(stage: &mut Stage, x: i16, y: i16) {
    let velocity = Velocity { x: x * 256, y: y * 256 };
    stage.apply(&Input::Throw { shape: stage.world.bounds().into(), velocity });
}

#[test]
fn something_fast_splashes_a_pool_and_every_drop_lands() {
    for setting in settings() {
        for (dropped, height, splashes) in
            [("sand", 250, true), ("water", 250, true), ("sand", 8, false)]
        {
            let mut stage = Stage::new(setting, 200, 320);
            stage.fill("water", 0..200, 290..320);
            stage.fill(dropped, 90..110, 270 - height..290 - height);
            let (water, mut most, mut highest) = (stage.count("water"), 0, 320);
            for _ in 0..200 {
                stage.run(1);
                let particles = stage.world.particles();
                most = most.max(particles.len());
                highest = particles
                    .iter()
                    .map(|it| it.pos().y - stage.pos(0, 0).y)
                    .fold(highest, i32::min);
                assert_eq!(stage.count("water"), water);
            }
            assert_eq!(most > 20 && highest < 265, splashes, "{most} drops, up to {highest}");
            stage.settle_by(1500);
            assert_eq!(
                (stage.world.particles().len(), stage.places("water").len() as u64),
                (0, water)
            );
        }
    }
}

#[test]
fn a_particle_keeps_its_speed_between_cells() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 300, 300);
        stage.fill("sand", 10..11, 299..300);
        throw_all(&mut stage, 2, -6);
        let speed = f64::from(stage.world.particles()[0].velocity().x) / 256.0;
        let ticks = stage.run_until(200, |stage| stage.world.particles().is_empty());
        let (x, y) = stage.places("sand")[0];
        assert!(
            y == 299 && ticks > 80 && (f64::from(x - 10) - speed * ticks as f64).abs() < 4.0,
            "{x} at {ticks}"
        );
    }
}

#[test]
fn nothing_thrown_passes_a_wall_one_cell_thick() {
    for setting in settings() {
        for (left, right) in [(100, 100), (40, 159), (159, 40), (30, 199)] {
            for (x, y) in [(0, 16), (16, 16), (-16, 16), (-11, 7)] {
                let mut stage = Stage::new(setting, 120, 200);
                stage.stroke("wall", (0, left), (119, right));
                let wall = stage.places("wall");
                stage.fill("sand", 0..120, 0..10);
                stage.fill("water", 0..120, 10..20);
                throw_all(&mut stage, x, y);
                stage.run_until(400, |stage| stage.world.particles().is_empty());
                for (x, y) in [stage.places("sand"), stage.places("water")].concat() {
                    assert!(wall.iter().all(|place| place.0 != x || place.1 > y));
                }
            }
        }
    }
}

#[test]
fn a_particle_with_no_room_waits_asleep_until_there_is_some() {
    for setting in settings() {
        for filling in ["stone", "water", "methane"] {
            let mut stage = Stage::new(setting, 40, 40);
            stage.fill("sand", 10..20, 10..20);
            throw_all(&mut stage, 0, -1);
            stage.fill(filling, 0..40, 0..40);
            stage.settle_by(1000);
            assert_eq!(
                (stage.world.particles().len(), stage.count("sand"), stage.count(filling)),
                (100, 100, 1600)
            );
            assert_eq!(stage.world.snapshot().restore().unwrap().hash(), stage.world.hash());

            let everything = CellRect::at(stage.pos(0, 0), 40, 40);
            stage.apply(&Input::paint(everything, stage.id("empty")));
            stage.run_until(2000, |stage| stage.world.particles().is_empty());
            assert_eq!(
                (stage.count("sand") + stage.count(filling), stage.world.check()),
                (100, vec![])
            );
        }
    }
}

#[test]
fn a_particle_that_lands_in_gas_pushes_it_out_and_loses_none() {
    for setting in settings() {
        for gas in ["steam", "methane"] {
            let mut stage =
                Stage::filled(setting, 80, 60, |x, y| if x < 20 && y > 44 { "sand" } else { gas });
            throw_all(&mut stage, 3, -3);
            stage.run(120);
            assert_eq!((stage.world.particles().len(), stage.count("sand")), (0, 300));
            assert!(stage.count("water") < 50, "{}", stage.count("water"));
        }
    }
}
