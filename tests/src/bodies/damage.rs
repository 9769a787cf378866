//! Bodies are matter: they burn, melt, corrode, conduct, break and come loose.

use siltworks::{Input, JointKind, Shape};

use super::assert_near;
use crate::stage::{Stage, settings};

#[test]
fn a_cut_plank_becomes_two_bodies_that_keep_its_motion() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 400, 400);
        stage.spawn("plank", 20..100, 20..28);
        stage.hurl((30, 24), [2.0, 0.0]);
        stage.run(10);
        let (mut whole, [x, _]) = (Stage { world: stage.world.clone(), ..stage }, stage.center(0));
        stage.fill("empty", x as i32..x as i32 + 1, 0..400);
        stage.run(8);
        whole.run(8);
        assert_eq!((stage.world.bodies().len(), stage.count("plank")), (2, 632));
        for piece in stage.world.bodies() {
            assert_near(
                piece.velocity().map(f64::from),
                whole.body(0).velocity().map(f64::from),
                0.5,
            );
        }
    }
}

#[test]
fn a_thin_cut_parts_a_body_at_any_angle() {
    for (setting, ticks) in settings().zip([9, 13, 16, 18, 21]) {
        let mut stage = Stage::new(setting, 200, 200);
        stage.spawn("plank", 100..160, 40..52);
        stage.join(JointKind::Hinge, (101, 46), (101, 46));
        stage.run(ticks);
        let ([x, _], spin) = (stage.center(0), stage.body(0).spin());
        stage.fill("empty", x as i32..x as i32 + 1, 0..200);
        stage.run_until(ticks + 5, |stage| stage.world.bodies().len() == 2);
        assert!(stage.world.bodies().all(|piece| piece.spin() > spin * 0.8));
        assert_eq!((stage.world.joints().len(), stage.world.check()), (1, vec![]));
    }
}

#[test]
fn crumbs_become_particles() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 200);
        stage.spawn("ingot", 20..60, 20..23);
        stage.fill("empty", 22..23, 0..40);
        stage.run(5);
        assert_eq!((stage.world.bodies().len(), stage.world.particles().len()), (1, 6));
        assert_eq!((stage.count("ingot"), stage.count("rust")), (111, 6));
    }
}

#[test]
fn a_plank_that_holds_up_lava_burns_and_breaks_and_the_lava_falls() {
    for setting in settings() {
        let mut stage = Stage::filled(setting, 100, 160, |x, y| match (x, y) {
            (10..90, 60..68) => "plank",
            (0..10 | 90.., _) | (10..20 | 80..90, 68..) => "wall",
            (_, 45..60) => "lava",
            _ => "empty",
        });
        stage.run(20);
        assert!(stage.places("lava").iter().all(|it| it.1 < 68));
        stage.run_until(100, |stage| stage.burning() > 0);
        stage.run_until(2000, |stage| stage.world.bodies().len() > 1);
        stage.run_until(3000, |stage| {
            stage.places("lava").iter().filter(|it| it.1 > 120).count() > 800
        });
    }
}

#[test]
fn a_burning_body_burns_on_as_it_moves_until_nothing_is_left() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 200, 300);
        stage.spawn("plank", 20..34, 20..34);
        stage.apply(&Input::Heat { shape: stage.rect(20..34, 20..34).into(), degrees: 400 });
        stage.hurl((25, 25), [1.5, 0.0]);
        stage.run(30);
        assert!(stage.burning() > 30 && stage.center(0)[0] > 60.0);
        stage.settle_by(5000);
        assert!(stage.count("plank") < 50, "{} are left", stage.count("plank"));
    }
}

#[test]
fn a_body_of_ice_melts_into_as_much_water_at_any_angle() {
    for (setting, ticks) in settings().zip([0, 9, 13, 16, 20]) {
        let mut stage = Stage::new(setting, 120, 120);
        stage.spawn("ice", 60..90, 20..40);
        stage.join(JointKind::Hinge, (61, 30), (61, 30));
        stage.run(ticks);
        stage.apply(&Input::Heat { shape: stage.world.bounds().into(), degrees: 70 });
        stage.run(6);
        assert_eq!(
            (stage.world.bodies().len(), stage.count("water") + stage.count("snow")),
            (0, 600)
        );
        assert!(stage.count("snow") < 20);
    }
}

#[test]
fn acid_eats_a_plank() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 80, 80);
        stage.fill("acid", 0..80, 40..80);
        stage.spawn("plank", 30..50, 20..26);
        stage.run_until(3000, |stage| stage.world.bodies().len() == 0);
        assert_eq!(stage.world.check(), []);
    }
}

#[test]
fn an_ingot_closes_a_circuit() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 80, 40);
        stage.fill("copper", 0..30, 38..40);
        stage.fill("copper", 45..80, 38..40);
        stage.fill("battery", 0..1, 37..38);
        stage.run(200);
        stage.spawn("ingot", 20..55, 10..14);
        let tick = stage.run_until(400, |stage| stage.cell(70, 39).charge > 0);
        assert!(tick > 220);
    }
}

#[test]
fn a_blast_throws_a_light_body_further_than_a_heavy_one_and_chips_it() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 600, 200);
        stage.spawn("plank", 268..284, 184..200);
        stage.spawn("ingot", 317..333, 184..200);
        stage.settle_by(100);
        stage.explode((300, 197), 36, 50);
        stage.run(2);
        let [plank, ingot] = [0, 1].map(|nth| stage.body(nth).velocity()[0]);
        assert!(plank < -100.0 && (5.0..100.0).contains(&ingot), "{plank}, {ingot}");
        assert!(stage.count("plank") < 256 && stage.count("ingot") == 256);
    }
}

#[test]
fn terrain_falls_when_cut_loose_only_if_its_material_says_so() {
    for setting in settings() {
        for (name, bodies) in
            [("masonry", 1), ("timber", 1), ("stone", 0), ("wood", 0), ("brick", 0)]
        {
            let mut stage = Stage::new(setting, 200, 200);
            stage.fill("wall", 0..200, 0..10);
            stage.fill(name, 40..160, 40..60);
            [50, 140].into_iter().for_each(|x| stage.fill(name, x..x + 4, 10..40));
            stage.fill("empty", 45..60, 20..22);
            stage.settle_by(50);
            assert_eq!(stage.world.bodies().len(), 0);
            stage.apply(&Input::Dig { shape: Shape::disc(stage.pos(142, 20), 4), power: 99 });
            let cells = stage.count(name);
            stage.settle_by(400);
            assert_eq!((stage.world.bodies().len(), stage.count(name)), (bodies, cells), "{name}");
            assert_eq!(stage.at(100, 190) == name, bodies == 1, "{name}");
        }
    }
}

#[test]
fn a_selection_becomes_a_body_of_all_its_materials_but_the_indestructible() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 100);
        stage.fill("wood", 20..60, 20..24);
        stage.fill("metal", 60..70, 16..28);
        stage.fill("wall", 10..12, 10..12);
        stage.apply(&Input::Loosen { shape: stage.world.bounds().into() });
        assert_eq!(
            (stage.world.bodies().len(), stage.body(0).mass()),
            (1, 160.0 * 650.0 + 120.0 * 7800.0)
        );
        assert_near(stage.center(0), [62.5, 22.0], 0.1);
    }
}

#[test]
fn a_shape_painted_in_a_rigid_material_is_one_body_after_the_next_step() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 100);
        stage.fill("plank", 20..60, 20..24);
        stage.fill("plank", 38..42, 24..50);
        stage.run(1);
        assert_eq!((stage.world.bodies().len(), stage.body(0).cell_count()), (1, 264));
    }
}
