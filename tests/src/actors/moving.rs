use siltworks::{CellPos, CellRect, Controls, Input, Kind, Species};

use super::{FOOT, IDLE, RIGHT, arena};
use crate::stage::settings;

const RISE: Controls = Controls { rise: true, ..IDLE };

#[test]
fn it_walks_over_a_pile_of_the_steepest_powder_and_stops_at_a_wall() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("soil", 90..110, 60..FOOT);
        stage.fill("stone", 200..201, 100..FOOT + 1);
        stage.settle_by(900);
        let top = stage.places("soil")[0].1;
        stage.enter(20);
        stage.steer(RIGHT, 0);
        stage.run_until(1200, |stage| stage.foot().1 < top);
        stage.run(200);
        assert!(top < FOOT - 25 && stage.foot() == (196, FOOT), "{:?}", stage.foot());
    }
}

#[test]
fn a_tap_jumps_higher_than_a_crate_and_holding_levitates_until_that_runs_out() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.enter(50);
        stage.run(2);
        stage.steer(RISE, 1);
        stage.steer(IDLE, 18);
        assert!((14..24).contains(&(FOOT - stage.foot().1)), "{:?}", stage.foot());
        stage.steer(RISE, 150);
        assert_eq!(stage.foot().1, 13);
        stage.run_until(400, |stage| stage.character().lift() == 0.0);
        stage.steer(IDLE, 120);
        assert!(
            stage.foot().1 == FOOT
                && stage.character().lift() == 1.0
                && stage.character().health() == 100
        );
    }
}

#[test]
fn it_splashes_sinks_slowly_and_swims_up_again() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("water", 0..240, 70..FOOT + 1);
        let water = stage.count("water");
        stage.summon(Species::Character, 100, 15);
        stage.run_until(60, |stage| stage.world.particles().len() > 5);
        stage.run(60);
        assert!(
            stage.character().is_swimming() && stage.foot().1 < FOOT - 20,
            "{:?}",
            stage.foot()
        );
        stage.steer(Controls { sink: true, ..IDLE }, 70);
        assert_eq!(stage.foot().1, FOOT);
        stage.steer(RISE, 80);
        assert!(stage.foot().1 < 80 && stage.count("water") == water);
    }
}

#[test]
fn it_stands_on_a_raft_and_goes_where_that_goes() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("water", 0..240, 100..FOOT + 1);
        stage.spawn("plank", 40..100, 90..100);
        stage.run(200);
        stage.summon(Species::Character, 70, 80);
        stage.run(100);
        stage.hurl((70, 100), [2.0, 0.0]);
        stage.run(100);
        let (raft, (x, y)) = (stage.center(0)[0], stage.foot());
        assert!(raft > 78.0 && (f64::from(x) - raft).abs() < 4.0 && y < 100, "{raft} {x} {y}");
        assert!(stage.character().is_standing() && stage.character().health() == 100);
    }
}

#[test]
fn sand_that_is_poured_on_it_lifts_it() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.enter(100);
        for _ in 0..60 {
            stage.fill("sand", 94..106, 40..42);
            stage.run(4);
        }
        stage.run(100);
        assert!(
            stage.foot().1 < FOOT - 15 && stage.character().breath() == 1.0,
            "{:?}",
            stage.foot()
        );
    }
}

#[test]
fn it_walks_through_leaves_and_never_through_a_thin_diagonal_wall() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("leaves", 40..60, 100..FOOT + 1);
        stage.stroke("stone", (100, 0), (239, FOOT));
        stage.enter(20);
        stage.steer(Controls { rise: true, ..RIGHT }, 500);
        assert!(
            stage.foot().0 > 100 && stage.foot().0 < stage.foot().1 + 100,
            "{:?}",
            stage.foot()
        );
    }
}

#[test]
fn one_who_stands_still_lets_the_world_sleep() {
    let mut stage = arena(settings().next().unwrap());
    stage.summon(Species::Character, 100, 60);
    stage.settle_by(120);
    assert_eq!(stage.foot(), (100, FOOT));
}

#[test]
fn a_summons_into_rock_finds_the_nearest_room() {
    let mut stage = arena(settings().next().unwrap());
    stage.summon(Species::Character, 100, 150);
    assert_eq!(stage.foot(), (100, FOOT));
    stage.enter(30);
    assert_eq!((stage.world.actors().len(), stage.foot()), (1, (30, FOOT)));
    stage.apply(&Input::Dismiss);
    assert!(stage.world.character().is_none() && stage.world.fits_map());
}

#[test]
fn rays_and_boxes_take_any_coordinates() {
    let stage = arena(settings().nth(4).unwrap());
    let (start, far) = (stage.pos(5, 5), CellPos::new(stage.origin.x, i32::MAX));
    let hit = stage.world.cast_ray(start, far, |it| it.kind == Kind::Solid);
    assert_eq!(hit.map(|it| it.pos), Some(stage.pos(5, FOOT + 1)));
    assert_eq!(stage.world.cast_ray(far, start, |_| true), None);
    let sweep = stage.world.move_box(CellRect::at(start, 100, 3), [i32::MAX, i32::MIN], u32::MAX);
    assert_eq!(sweep.rect, stage.rect(140..240, 0..3));
}

#[test]
fn the_changed_rects_cover_every_texel_that_changes() {
    let mut stage = arena(settings().nth(2).unwrap());
    stage.fill("oil", 100..140, FOOT - 3..FOOT + 1);
    stage.enter(20);
    stage.summon(Species::Toad, 200, FOOT);
    let bounds = stage.world.bounds();
    for tick in 0..500 {
        let before = stage.world.texels(bounds);
        stage.fill("stone", tick % 240..tick % 240 + 1, 3..4);
        let deed = (tick == 60).then_some(siltworks::Deed::Bomb);
        stage.steer(
            Controls {
                deed,
                rise: tick % 90 < 20,
                aim: [0, 1],
                ..if tick < 70 { RIGHT } else { IDLE }
            },
            1,
        );
        let changed: Vec<_> = stage.world.changed_rects().collect();
        for (pos, (old, new)) in
            bounds.cells().zip(before.into_iter().zip(stage.world.texels(bounds)))
        {
            assert!(
                old == new || changed.iter().any(|it| it.contains(pos)),
                "{pos} on tick {tick}"
            );
        }
    }
    assert!(stage.character().health() < 100);
}

#[test]
fn it_wades_through_sand_that_fills_a_doorway() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("stone", 80..120, 0..FOOT - 24);
        stage.fill("wattle", 80..83, FOOT - 24..FOOT + 1);
        stage.fill("sand", 83..110, FOOT - 20..FOOT + 1);
        let sand = stage.count("sand");
        stage.enter(40);
        stage.steer(RIGHT, 0);
        stage.run_until(400, |stage| stage.foot().0 > 130);
        assert_eq!(stage.count("sand"), sand);
    }
}

#[test]
fn it_slips_past_a_corner_that_it_rises_into() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("stone", 0..101, 100..102);
        stage.enter(100);
        stage.steer(RISE, 90);
        assert!(stage.foot().1 < 90, "{:?}", stage.foot());
    }
}
