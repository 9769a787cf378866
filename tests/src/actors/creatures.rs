use siltworks::{CellPos, Focus, Hazard, Input, Materials, Scene, Species, World};

use super::{FOOT, arena};
use crate::stage::settings;

#[test]
fn each_creature_walks_about_and_keeps_to_its_ledge() {
    for (setting, species) in settings().zip(&Species::ALL[1..]) {
        let mut stage = arena(setting);
        stage.fill("stone", 60..240, 80..90);
        stage.summon(*species, 150, 79);
        let mut xs = Vec::new();
        for _ in 0..1500 {
            stage.run(1);
            xs.push(stage.world.actors()[0].foot().x);
        }
        assert!(xs.iter().max().unwrap() - xs.iter().min().unwrap() > 30, "{species}");
        let hops = matches!(species, Species::Toad | Species::Imp);
        assert!(hops || stage.world.actors()[0].foot().y < stage.pos(0, 80).y, "{species}");
    }
}

#[test]
fn lava_and_falling_bodies_kill_them_and_their_corpses_go() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.summon(Species::Miner, 100, FOOT);
        stage.fill("lava", 0..240, FOOT - 3..FOOT + 1);
        assert_eq!(
            stage.await_death(200),
            (Hazard::Melt, "A miner was killed by lava.".to_owned())
        );
        stage.run_until(500, |stage| stage.world.actors().is_empty());

        let mut stage = arena(setting);
        stage.summon(Species::Rat, 100, FOOT);
        stage.spawn("plank", 10..230, 20..28);
        assert_eq!(
            stage.await_death(100),
            (Hazard::Blow, "A rat was killed by a blow from a plank.".to_owned())
        );
    }
}

#[test]
fn spawn_points_give_their_creatures_once_there_is_a_character_and_only_once() {
    let (home, away) = (CellPos::new(1024, 768), CellPos::new(9000, 768));
    let mut world =
        World::endless(Scene::depths(&Materials::builtin()).unwrap(), 3, Focus::on(home)).unwrap();
    let landscape = world.landscape().unwrap().clone();
    let points =
        landscape.markers(3, world.bounds()).iter().filter(|it| it.spawn.is_some()).count();
    assert!(points > 5 && world.actors().is_empty());

    world.apply(&Input::Summon { species: Species::Character, foot: home }).unwrap();
    let first = world.actors().to_vec();
    assert_eq!(first.len(), points + 1);
    assert!(first.iter().any(|it| it.species() == Species::Rat));

    world.apply(&Input::Focus(Focus::on(away))).unwrap();
    assert!(
        !world.actors().is_empty()
            && world.actors().iter().all(|it| world.bounds().contains(it.foot()))
    );
    (0..20).for_each(|_| world.step());
    let mut world = world.snapshot().restore().unwrap();
    world.apply(&Input::Focus(Focus::on(home))).unwrap();
    assert_eq!(world.actors(), first);
}
