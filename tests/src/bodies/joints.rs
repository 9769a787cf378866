//! Pins, hinges, ropes and the grip.

use siltworks::{Input, JointKind};

use super::assert_near;
use crate::stage::{Stage, settings};

#[test]
fn a_pin_holds_a_beam_out_and_a_hinge_lets_it_hang() {
    for setting in settings() {
        for (kind, rest) in [(JointKind::Pin, [130.0, 42.5]), (JointKind::Hinge, [102.5, 70.0])] {
            let mut stage = Stage::new(setting, 200, 200);
            stage.spawn("plank", 100..160, 40..45);
            stage.join(kind, (102, 42), (102, 42));
            stage.settle_by(9000);
            assert_near(stage.center(0), rest, 0.6);
        }
    }
}

#[test]
fn a_rope_is_slack_until_its_length_and_then_holds() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 200, 200);
        stage.fill("stone", 100..101, 80..81);
        stage.spawn("ingot", 120..131, 40..51);
        stage.join(JointKind::Rope, (125, 45), (100, 80));
        let lengths = (0..300).map(|_| {
            stage.run(1);
            let [x, y] = stage.center(0);
            (x - 100.5).hypot(y - 80.5)
        });
        let lengths: Vec<_> = lengths.collect();
        assert!(lengths[22] < 27.0 && lengths.iter().all(|&length| length < 44.0));
        assert_near([lengths[299]], [43.0], 0.5);
    }
}

#[test]
fn a_joint_breaks_when_the_cell_at_either_end_goes() {
    for setting in settings() {
        for (x, y) in [(50, 10), (50, 42)] {
            let mut stage = Stage::new(setting, 100, 200);
            stage.fill("stone", 0..100, 0..11);
            stage.spawn("plank", 40..61, 40..60);
            stage.join(JointKind::Rope, (50, 42), (50, 10));
            stage.settle_by(200);
            stage.fill("empty", x + 2..x + 3, y..y + 1);
            stage.settle_by(3000);
            assert_eq!(stage.world.joints().len(), 1);
            stage.fill("empty", x..x + 1, y..y + 1);
            stage.run(100);
            assert!(stage.world.joints().len() == 0 && stage.center(0)[1] > 185.0);
        }
    }
}

#[test]
fn a_chain_of_hinged_planks_is_a_bridge_that_bears_a_load() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 240, 200);
        (0..10).for_each(|nth| stage.spawn("plank", 20 + 20 * nth..40 + 20 * nth, 60..64));
        (0..=10)
            .for_each(|nth| stage.join(JointKind::Hinge, (19 + 20 * nth, 61), (20 + 20 * nth, 61)));
        stage.spawn("ingot", 112..128, 40..50);
        stage.run(400);
        assert_eq!(stage.world.joints().len(), 11);
        assert!(stage.center(10)[1] < 80.0, "{:?}", stage.center(10));
    }
}

#[test]
fn a_joint_follows_its_cell_into_the_smaller_piece_and_into_falling_terrain() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 200, 300);
        stage.fill("timber", 40..61, 0..20);
        stage.spawn("plank", 45..140, 60..70);
        stage.join(JointKind::Rope, (50, 61), (50, 18));
        stage.fill("empty", 56..58, 50..80);
        stage.run(200);
        assert!(stage.center(0)[1] > 280.0 && stage.center(1)[1] < 70.0);
        stage.fill("empty", 0..200, 0..2);
        stage.run(200);
        let bodies = stage.world.joints().map(|(joint, _)| joint.bodies()).collect::<Vec<_>>();
        assert_eq!(bodies, [[1, 2].map(|nth| Some(stage.body(nth).id()))]);
    }
}

#[test]
fn a_grip_drags_a_body_and_throws_it() {
    for (setting, name) in settings().zip(["plank", "ingot"].into_iter().cycle()) {
        let mut stage = Stage::new(setting, 600, 200);
        stage.spawn(name, 20..41, 189..200);
        stage.join(JointKind::Grip, (30, 194), (30, 194));
        stage.apply(&Input::Pull { to: stage.pos(60, 80) });
        stage.settle_by(200);
        assert_near(stage.center(0), [60.5, 81.0], 1.5);
        for x in (60..160).step_by(5) {
            stage.apply(&Input::Pull { to: stage.pos(x, 80) });
            stage.run(1);
        }
        stage.apply(&Input::LetGo);
        stage.settle_by(900);
        assert!(stage.world.joints().len() == 0 && stage.center(0)[0] > 300.0);
    }
}

#[test]
fn fresh_rigid_paint_can_be_joined_before_the_next_step() {
    let mut stage = Stage::new(settings().next().unwrap(), 100, 100);
    stage.fill("plank", 20..60, 20..24);
    stage.join(JointKind::Pin, (30, 22), (30, 22));
    stage.run(60);
    assert_near(stage.center(0), [40.0, 22.0], 0.2);
}

#[test]
fn a_pinned_body_stands_a_throw_and_falls_once_it_is_unjoined() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 100);
        stage.spawn("plank", 20..60, 20..24);
        stage.run(10);
        let rest = stage.center(0);
        stage.join(JointKind::Pin, (30, rest[1] as i32), (30, rest[1] as i32));
        stage.hurl((40, rest[1] as i32), [9.0, 0.0]);
        stage.settle_by(100);
        assert_near(stage.center(0), rest, 0.01);
        stage.apply(&Input::Unjoin { shape: stage.world.bounds().into() });
        stage.settle_by(300);
        assert_near(stage.center(0), [40.0, 98.0], 0.2);
    }
}

#[test]
fn light_links_bear_a_heavy_load() {
    for setting in settings() {
        let mut stage = Stage::new(setting, 100, 300);
        [30, 60].into_iter().for_each(|y| stage.spawn("plank", 45..56, y..y + 11));
        stage.spawn("ingot", 35..66, 90..120);
        [(10, 32), (38, 62), (68, 92)]
            .into_iter()
            .for_each(|(top, end)| stage.join(JointKind::Rope, (50, end), (50, top)));
        stage.run(600);
        assert_near(stage.center(2), [50.5, 105.0], 3.0);
    }
}
