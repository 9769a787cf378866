//! What happens at the edge of the live area.

use siltworks::{InputError, JointKind, Kind, Material};

use super::*;

#[test]
fn sand_waits_at_the_edge_and_falls_on_when_the_next_region_comes() {
    let mut stage = uniform(BLACK, &[[0, 0]]);
    stage.fill("sand", 200..240, 450..490);
    stage.settle_by(600);
    assert_eq!((stage.count("sand"), stage.at(220, 511)), (1600, "sand"));
    go(&mut stage, &[[0, 0], [0, 1]]);
    stage.settle_by(1500);
    go(&mut stage, &[[0, 1]]);
    assert_eq!((stage.count("sand"), stage.at(220, 1023)), (1600, "sand"));
}

#[test]
fn nothing_is_made_or_moves_between_two_foci() {
    let mut stage = uniform(BLACK, &[[0, 0], [2, 1]]);
    stage.fill("water", 0..1536, 400..600);
    assert!((0..20).all(|_| stage.world.step_checked().is_empty()));
    assert_eq!((stage.count("water"), stage.world.cell(CellPos::new(700, 500))), (512 * 200, None));
    go(&mut stage, &[[1, 0]]);
    assert_eq!(stage.count("water"), 0);
}

#[test]
fn a_blast_at_the_edge_digs_the_same_crater_as_one_in_the_middle() {
    let all = [[0, 0], [1, 0], [0, 1], [1, 1]];
    let crater = |live: &[[i32; 2]]| {
        let mut stage = uniform(WHITE, live);
        stage.explode((500, 505), 60, 90);
        assert_eq!(stage.world.live_area().regions().len(), live.len());
        go(&mut stage, &all);
        (stage.world.map(stage.world.bounds()), stage.world.count_cells())
    };
    let (at_edge, stone) = (crater(&all[..1]), Materials::builtin().id("stone").unwrap());
    assert!(at_edge == crater(&all) && at_edge.0.at(CellPos::new(530, 520)) != stone);
}

#[test]
fn an_explosive_that_goes_off_at_the_edge_breaks_what_is_beyond() {
    let mut stage = uniform(key("sandstone"), &[[0, 0]]);
    stage.fill("tnt", 500..512, 200..220);
    stage.fill("fire", 497..500, 200..220);
    stage.run_until(300, |stage| stage.count("tnt") == 0);
    go(&mut stage, &[[1, 0]]);
    assert!(stage.count("sandstone") < 512 * 512 - 100);
}

#[test]
fn a_body_across_the_edge_waits_with_its_speed_and_comes_back_from_either_side() {
    let mut stage = uniform(BLACK, &[[0, 0], [1, 0]]);
    stage.spawn("plank", 480..540, 20..30);
    stage.run(10);
    let (place, speed) = (stage.center(0), stage.body(0).velocity());
    go(&mut stage, &[[0, 0]]);
    stage.run(30);
    assert!(stage.body(0).is_frozen() && stage.count("plank") == 600);
    go(&mut stage, &[[40, 0]]);
    assert_eq!((stage.world.bodies().len(), stage.count("plank")), (0, 0));
    go(&mut stage, &[[1, 0]]);
    assert_eq!((stage.at(530, place[1] as i32), stage.body(0).velocity()), ("plank", speed));
    go(&mut stage, &[[0, 0], [1, 0]]);
    assert!((stage.center(0)[1] - place[1]).abs() < 0.01 && stage.places("plank").len() == 600);
    stage.run(1);
    assert!(stage.body(0).velocity()[1] > speed[1] && speed[1] > 50.0);
}

#[test]
fn joined_bodies_freeze_and_are_stored_together() {
    let mut stage = uniform(BLACK, &[[0, 0], [1, 0]]);
    stage.spawn("plank", 400..410, 20..30);
    stage.spawn("ingot", 600..610, 20..30);
    stage.join(JointKind::Rope, (405, 25), (605, 25));
    go(&mut stage, &[[0, 0]]);
    stage.run(20);
    assert_eq!((stage.center(0), stage.world.bodies().len()), ([405.0, 25.0], 2));
    go(&mut stage, &[[0, 9]]);
    assert_eq!(stage.world.bodies().len() + stage.world.joints().len(), 0);
    go(&mut stage, &[[0, 0], [1, 0]]);
    stage.run(20);
    assert!(stage.center(0)[1] > 40.0 && stage.world.joints().len() == 1);
}

#[test]
fn a_rigid_patch_across_a_border_becomes_one_body_whichever_side_comes_first() {
    let landscape =
        biome(STONE_BAND, |x, y| if y == 1 && (1..6).contains(&x) { key("plank") } else { BLACK });
    for first in [[0, 0], [1, 0]] {
        let mut stage = Stage {
            world: World::endless(landscape.clone(), 0, focus(&[first])).unwrap(),
            origin: CellPos::default(),
        };
        stage.run(1);
        go(&mut stage, &[[0, 0], [1, 0]]);
        stage.run(1);
        assert!(
            stage.world.bodies().all(|it| it.cell_count() == 500)
                && stage.world.body_at(CellPos::new(512, 15)).is_some()
        );
    }
}

#[test]
fn a_crate_comes_to_rest_as_exactly_far_from_the_origin() {
    let rest = |region: i32| {
        let mut stage = uniform(BLACK, &[[0, 0]]);
        go(&mut stage, &[[region, -region]]);
        stage.origin = CellPos::new(512 * region, -512 * region);
        stage.spawn("plank", 100..112, 400..412);
        stage.settle_by(400);
        stage.center(0)
    };
    let [near, far] = [0, 2_000_003].map(rest);
    assert!((near[0] - far[0]).abs() + (near[1] - far[1]).abs() < 0.05, "{near:?} {far:?}");
}

#[test]
fn stored_matter_follows_materials_that_were_redefined_while_it_was_away() {
    let mut stage = uniform(BLACK, &[[0, 0]]);
    stage.spawn("ingot", 100..110, 20..30);
    stage.fill("water", 300..310, 20..30);
    stage.run(5);
    go(&mut stage, &[[3, 0]]);
    let old = stage.world.materials().clone();
    let recast = |it: &Material| match &*it.name {
        "ingot" => Material::new("ingot", Kind::Powder, it.key),
        "water" => Material::new("water", Kind::Solid, it.key),
        _ => it.clone(),
    };
    stage.apply(&Input::Redefine(
        Materials::new(old.list().iter().map(recast).collect(), Vec::new()).unwrap(),
    ));
    go(&mut stage, &[[0, 0]]);
    stage.settle_by(600);
    assert_eq!((stage.world.check(), stage.world.bodies().len()), (vec![], 0));
    assert!(
        stage.places("ingot").iter().filter(|it| it.1 > 490).count() == 100
            && stage.places("water").iter().filter(|it| it.1 < 60).count() == 100
    );
}

#[test]
fn a_focus_past_the_limits_is_refused_and_one_that_wavers_at_a_border_moves_nothing() {
    let mut stage = uniform(BLACK, &[[0, 0]]);
    for bad in [
        focus(&[]),
        focus(&[[0, 0], [20, 0]]),
        focus(&[[1 << 21, 0]]),
        Focus { regions: [0, 9], ..focus(&[[0, 0]]) },
    ] {
        assert_eq!(stage.world.apply(&Input::Focus(bad)), Err(InputError::Focus));
    }
    let mut area_at = |x| {
        stage.apply(&Input::Focus(Focus::on(CellPos::new(x, 768))));
        (stage.world.bounds().min.x, stage.world.live_area().regions().len())
    };
    assert_eq!(
        [1270, 1290, 1270, 1350, 1270].map(&mut area_at),
        [(0, 12), (0, 12), (0, 12), (512, 12), (512, 12)]
    );
}

#[test]
fn what_is_cut_free_of_the_edge_falls_at_once() {
    let mut stage = uniform(BLACK, &[[0, 0], [1, 0]]);
    stage.spawn("plank", 400..600, 20..30);
    stage.fill("ingot", 0..100, 20..30);
    go(&mut stage, &[[0, 0]]);
    stage.run(20);
    assert_eq!([stage.at(420, 25), stage.at(80, 25)], ["plank", "ingot"]);
    stage.fill("empty", 480..485, 0..50);
    stage.fill("empty", 20..25, 0..50);
    stage.run(40);
    assert_eq!([420, 80, 500, 10].map(|x| stage.at(x, 25)), ["empty", "empty", "plank", "ingot"]);
}
