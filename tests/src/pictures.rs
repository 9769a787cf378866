//! What the renderer shows.

use siltworks::{CellRect, Glow, Input, Materials, Painter, Scene, Shape, Velocity, View};

use crate::stage::{Stage, settings};

fn pixel(stage: &Stage, view: View, x: i32, y: i32) -> [u8; 3] {
    Painter::new(stage.world.materials(), view)
        .render(&stage.world, CellRect::at(stage.pos(x, y), 1, 1))[0]
}

#[test]
fn a_part_of_a_picture_is_that_part_of_the_whole() {
    let mut world = Scene::Demo.build(Materials::builtin(), 0).unwrap().world;
    (0..200).for_each(|_| world.step());
    let (painter, bounds) = (Painter::new(world.materials(), View::Lit), world.bounds());
    let whole = painter.render(&world, bounds);
    for (x, y) in [(701, 190), (333, 377), (0, 0)] {
        let part = CellRect::at(bounds.min.offset(x, y), 61, 43);
        assert!(
            part.cells().map(|pos| whole[bounds.index_of(pos)]).eq(painter.render(&world, part))
        );
    }
}

#[test]
fn lava_lights_what_is_near_it_and_nothing_beyond_the_reach() {
    for setting in settings().take(4) {
        let mut stage = Stage::filled(setting, 200, 40, |_, _| "stone");
        let look = |stage: &Stage| [50, 40 + Glow::REACH].map(|x| pixel(stage, View::Lit, x, 20));
        let dark = look(&stage);
        stage.fill("lava", 0..40, 0..40);
        let lit = look(&stage);
        assert!(lit[0][0] > dark[0][0] + 10 && lit[1] == dark[1], "{dark:?} to {lit:?}");
    }
}

#[test]
fn the_backdrop_shows_through_water_and_not_through_a_wall() {
    let tints = |name| {
        let text = format!("[[material]]\nname = '{name}'\ngrain = 0");
        let stage = Stage::of(
            Materials::from_toml(&text).unwrap(),
            settings().next().unwrap(),
            99,
            99,
            |_, _| name,
        );
        let mut colors = Painter::new(stage.world.materials(), View::Lit)
            .render(&stage.world, stage.world.bounds());
        colors.sort_unstable();
        colors.dedup();
        colors.len()
    };
    assert!(tints("water") > 1 && tints("wall") == 1);
}

#[test]
fn heat_charge_and_particles_show() {
    let mut stage = Stage::new(settings().nth(3).unwrap(), 200, 9);
    stage.fill("metal", 0..1, 0..9);
    let dab = Shape::disc(stage.pos(0, 4), 0);
    let [cold, cold_scale] = [View::Lit, View::Heat].map(|view| pixel(&stage, view, 0, 4));
    stage.apply(&Input::Heat { shape: dab, degrees: 100 });
    assert!(
        pixel(&stage, View::Lit, 0, 4) == cold
            && pixel(&stage, View::Heat, 0, 4)[0] > cold_scale[0] + 60
    );
    stage.apply(&Input::Heat { shape: dab, degrees: 800 });
    assert!(pixel(&stage, View::Lit, 0, 4)[0] > 220);
    stage.apply(&Input::Spark { shape: dab });
    assert_eq!(pixel(&stage, View::Lit, 0, 4), [255; 3]);

    stage.fill("sand", 150..151, 4..5);
    let at_rest = pixel(&stage, View::Lit, 150, 4);
    stage
        .apply(&Input::Throw { shape: stage.world.bounds().into(), velocity: Velocity::default() });
    assert_eq!((stage.at(150, 4), pixel(&stage, View::Lit, 150, 4)), ("empty", at_rest));
}
