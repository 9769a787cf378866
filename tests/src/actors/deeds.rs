use siltworks::{Controls, Deed, Incident, Walk};

use super::{FOOT, IDLE, RIGHT, arena, doing};
use crate::stage::settings;

#[test]
fn it_tunnels_through_sandstone_faster_than_through_basalt_and_never_through_metal() {
    for setting in settings() {
        let [soft, hard, proof] = ["sandstone", "basalt", "metal"].map(|rock| {
            let mut stage = arena(setting);
            stage.fill(rock, 40..240, 0..FOOT + 1);
            stage.enter(20);
            stage.steer(Controls { walk: Some(Walk::Right), ..doing(Deed::Dig, [1, 0]) }, 240);
            assert_eq!(stage.world.check(), []);
            stage.foot().0
        });
        assert!(
            soft > 150 && (80..soft - 30).contains(&hard) && proof == 36,
            "{soft} {hard} {proof}"
        );
    }
}

#[test]
fn it_digs_its_way_straight_down() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("stone", 0..240, 30..FOOT + 1);
        stage.summon(siltworks::Species::Character, 100, 29);
        stage.steer(doing(Deed::Dig, [0, 1]), 400);
        assert_eq!(stage.foot(), (100, FOOT));
    }
}

#[test]
fn a_kick_sends_a_crate_flying_and_an_ingot_hardly_anywhere() {
    for setting in settings() {
        let [light, heavy] = ["plank", "ingot"].map(|material| {
            let mut stage = arena(setting);
            stage.spawn(material, 28..40, FOOT - 11..FOOT + 1);
            stage.enter(20);
            stage.run(30);
            stage.steer(doing(Deed::Kick, [0; 2]), 1);
            stage.steer(IDLE, 120);
            assert!(stage.has_logged(|it| it == Incident::Kicked(stage.id(material))));
            stage.center(0)[0] - 34.0
        });
        assert!(light > 60.0 && heavy < 6.0, "{light} {heavy}");
    }
}

#[test]
fn it_pushes_a_crate_along() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.spawn("plank", 30..44, FOOT - 9..FOOT + 1);
        stage.enter(20);
        stage.steer(RIGHT, 180);
        assert!(
            stage.center(0)[0] > 70.0 && stage.character().health() == 100,
            "{:?}",
            stage.center(0)
        );
    }
}

#[test]
fn a_bomb_goes_off_where_it_has_landed() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.fill("stone", 130..240, 60..FOOT + 1);
        let stone = stage.count("stone");
        stage.enter(20);
        stage.steer(doing(Deed::Bomb, [3, -1]), 1);
        stage.steer(IDLE, 118);
        assert!(stage.world.bombs().len() == 1 && stage.count("stone") == stone);
        stage.run(1);
        assert!(
            matches!(stage.world.news(), [news] if matches!(news.incident, Incident::Blast(_)))
        );
        assert!(
            stage.world.bombs().is_empty()
                && stage.count("stone") < stone
                && stage.character().health() == 100
        );
    }
}

#[test]
fn what_it_sprays_lands_ahead_and_is_booked() {
    for setting in settings() {
        let mut stage = arena(setting);
        stage.enter(20);
        stage.steer(doing(Deed::Spray(stage.id("sand")), [2, -1]), 60);
        stage.steer(IDLE, 120);
        let grains = stage.places("sand");
        assert!(grains.len() > 120 && grains.iter().all(|&(x, _)| x > 50), "{}", grains.len());
        assert_eq!(stage.world.check(), []);
    }
}
