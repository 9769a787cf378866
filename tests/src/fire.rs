//! How fuel catches, burns and is put out.

use siltworks::{Cause, Input, Shape};

use crate::stage::{Setting, Stage, settings};

/// A strip of fuel along the floor, lit at its left end.
fn lit_strip(setting: Setting, fuel: &str) -> Stage {
    let mut stage = Stage::new(setting, 200, 120);
    stage.fill(fuel, 0..200, 114..120);
    stage.run(5);
    stage.fill("fire", 0..8, 108..114);
    stage
}

#[test]
fn fire_spreads_at_each_fuels_speed_with_embers_and_smoke_and_then_the_world_sleeps() {
    for setting in settings() {
        let [wood, oil, gunpowder] = ["wood", "oil", "gunpowder"].map(|fuel| {
            let mut stage = lit_strip(setting, fuel);
            let (mut embers, mut smoke) = (0, 0);
            let half_gone = stage.run_until(6000, |stage| {
                (embers, smoke) = (embers + stage.count("ember"), smoke + stage.count("smoke"));
                stage.count(fuel) < 600
            });
            assert!(smoke > 0 && (embers > 0 || fuel == "oil"), "{fuel}: {embers}, {smoke}");
            stage.settle_by(12_000);
            assert!(stage.count(fuel) < 120, "{} cells of {fuel} are left", stage.count(fuel));
            assert_eq!(["fire", "ember", "smoke"].map(|name| stage.count(name)), [0; 3]);
            assert_eq!(stage.world.check(), []);
            half_gone
        });
        assert!(wood > 2 * oil && 2 * oil > 3 * gunpowder, "{wood}, {oil}, {gunpowder}");
    }
}

#[test]
fn fire_without_fuel_goes_out() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 60, 60);
        stage.fill("fire", 20..40, 40..60);
        stage.settle_by(900);
        assert_eq!(stage.count("empty"), 3600);
    }
}

#[test]
fn sealed_wood_does_not_burn_however_hot_but_gunpowder_needs_no_air() {
    for setting in settings() {
        let [wood, gunpowder] = ["wood", "gunpowder"].map(|fuel| {
            let mut stage = Stage::filled(setting, 40, 40, |_, _| "wall");
            stage.fill(fuel, 10..30, 10..30);
            stage.apply(&Input::Heat { shape: Shape::disc(stage.pos(20, 20), 30), degrees: 700 });
            stage.run(300);
            stage.count(fuel)
        });
        assert_eq!((wood, gunpowder), (400, 0));
    }
}

#[test]
fn water_and_sand_put_a_fire_out() {
    for setting in settings() {
        for quencher in ["water", "sand"] {
            let mut stage = Stage::new(setting, 100, 120);
            stage.fill("wood", 0..100, 80..120);
            stage.fill("fire", 0..100, 72..80);
            stage.run(100);
            assert!(stage.burning() > 50);
            stage.fill(quencher, 0..100, 10..50);
            stage.run(200);
            let left = stage.count("wood");
            stage.run(500);
            assert!(
                stage.burning() == 0 && left > 3000 && stage.count("wood") == left,
                "{quencher}"
            );
        }
    }
}

#[test]
fn oil_burns_on_water() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 100);
        stage.fill("water", 0..100, 70..100);
        stage.fill("oil", 0..100, 60..70);
        stage.fill("fire", 45..55, 54..60);
        stage.run(900);
        assert!(stage.count("oil") < 150, "{} are left", stage.count("oil"));
    }
}

#[test]
fn fire_runs_along_a_film_of_oil() {
    for setting in settings() {
        let mut stage =
            Stage::filled(setting, 100, 30, |_, y| if y == 29 { "oil" } else { "empty" });
        stage.fill("fire", 0..6, 23..29);
        stage.run_until(600, |stage| stage.count("oil") == 0);
    }
}

#[test]
fn fire_does_not_pass_a_diagonal_wall() {
    for setting in settings() {
        let mut stage =
            Stage::filled(setting, 80, 80, |x, y| if x == y { "wall" } else { "methane" });
        stage.fill("fire", 2..6, 70..74);
        stage.run(400);
        assert_eq!(stage.count("methane"), 80 * 79 / 2);
        assert!(stage.places("methane").iter().all(|&(x, y)| x > y));
    }
}

#[test]
fn the_ledger_books_what_burnt_under_fire() {
    let mut stage = lit_strip(settings().next().unwrap(), "wood");
    stage.run(400);
    let (wood, ledger) = (stage.id("wood"), stage.world.ledger());
    let entries: Vec<_> =
        ledger.entries().filter(|it| it.material == wood).map(|it| (it.cause, it.cells)).collect();
    assert_eq!(entries, [(Cause::Brush, 1200), (Cause::Fire, stage.count("wood") as i64 - 1200)]);
}
