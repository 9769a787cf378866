//! Drops a character into the demo, has it throw a bomb and run, and tells what came of that.

use siltworks::{CellPos, Controls, Deed, Input, Materials, Painter, Scene, Species, View, Walk};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = Scene::Demo.build(Materials::builtin(), 7)?.world;
    let painter = Painter::new(world.materials(), View::Lit);

    let top = CellPos::new(450, 250);
    let ground = world.cast_ray(top, top.offset(0, 300), |material| material.kind.is_solid());
    let foot = ground.ok_or("there is no ground")?.pos.offset(0, -1);
    world.apply(&Input::Summon { species: Species::Character, foot })?;
    world.apply(&Input::Control(Controls {
        deed: Some(Deed::Bomb),
        aim: [1, -1],
        ..Controls::default()
    }))?;
    world.step();
    world.apply(&Input::Control(Controls { walk: Some(Walk::Left), ..Controls::default() }))?;

    let mut pixels = 0;
    for _ in 0..300 {
        for news in world.news() {
            println!("tick {:3}: {}", news.tick, news.describe(world.materials()));
        }
        world.step();
        // A game would copy these into its texture.
        pixels +=
            world.changed_rects().map(|rect| painter.render(&world, rect).len()).sum::<usize>();
    }
    println!("{pixels} pixels were drawn, and the hash is {}", world.hash());
    Ok(())
}
