//! How powders and gases move, and what stops everything.

use crate::stage::{Stage, inert_settings, percent, settings};

#[test]
fn a_slab_accelerates_in_free_fall_and_stays_whole() {
    for setting in settings() {
        for material in ["sand", "water"] {
            let mut stage = Stage::new(setting, 200, 560);
            stage.fill(material, 10..190, 0..150);
            for _ in 0..12 {
                stage.run(5);
                let places = stage.places(material);
                let top = places[0].1;
                let slab = (top..top + 150).flat_map(|y| (10..190).map(move |x| (x, y)));
                assert!(slab.eq(places), "{material} tore at tick {}", stage.world.tick());
            }
            assert!(stage.places(material)[0].1 >= 150);
        }
    }
}

#[test]
fn matter_released_in_the_middle_favours_neither_side() {
    for material in ["sand", "gravel", "water", "honey", "smoke"] {
        for ticks in [90, 500] {
            let (mut left, mut right) = (0, 0);
            for setting in inert_settings() {
                let mut stage = Stage::new(setting, 300, 200);
                stage.fill(material, 130..170, 50..150);
                stage.run(ticks);
                let heights = stage.heights(material);
                left += heights[..150].iter().sum::<i32>();
                right += heights[150..].iter().sum::<i32>();
            }
            let imbalance = f64::from((left - right).abs()) / f64::from(left.max(right));
            assert!(imbalance < 0.03, "{material} at tick {ticks}: {left} left, {right} right");
        }
    }
}

/// Pours a pile, checks that its sides are straight, and gives their slope.
fn slope_of_pile(setting: crate::stage::Setting, powder: &str) -> f64 {
    let mut stage = Stage::new(setting, 301, 220);
    for _ in 0..2500 {
        stage.fill(powder, 149..152, 0..1);
        stage.run(1);
    }
    stage.settle_by(4000);
    let heights = stage.heights(powder);
    let half_base = heights.iter().filter(|&&height| height > 0).count() as f64 / 2.0;
    let peak = f64::from(*heights.iter().max().unwrap());
    for (x, &height) in (0..).zip(&heights) {
        let straight = (peak * (1.0 - f64::from(x - 150).abs() / half_base)).max(0.0);
        assert!(
            (f64::from(height) - straight).abs() <= 4.0,
            "{powder} is {height} high at {x}, not {straight}"
        );
    }
    peak / half_base
}

#[test]
fn poured_powder_piles_with_straight_sides_and_rough_powder_is_steeper() {
    for setting in settings() {
        let (sand, gravel) = (slope_of_pile(setting, "sand"), slope_of_pile(setting, "gravel"));
        assert!((0.9..1.1).contains(&sand), "sand stands at {sand}");
        assert!((1.6..2.0).contains(&gravel), "gravel stands at {gravel}");
    }
}

#[test]
fn a_sleeping_pile_falls_when_its_support_goes() {
    for setting in settings() {
        // On some of these the shelf is the first or the last row of a chunk.
        for shelf in [190, 191, 192, 193, 194] {
            let mut stage = Stage::new(setting, 150, 420);
            stage.fill("stone", 0..150, shelf..shelf + 1);
            stage.fill("sand", 20..130, 10..shelf);
            stage.settle_by(1500);
            stage.fill("empty", 0..150, shelf..shelf + 1);

            let mut sleepless = stage.world.clone();
            sleepless.set_executor(siltworks::Executor::default().all_awake());
            stage.settle_by(3000);
            while sleepless.tick() < stage.world.tick() {
                sleepless.step();
            }
            assert!(stage.places("sand")[0].1 > shelf);
            assert_eq!(stage.world.differences(&sleepless).next(), None);
        }
    }
}

#[test]
fn nothing_passes_a_wall_one_cell_thick() {
    let above = ["sand", "water", "lava", "rust", "salt", "empty"];
    let beneath = ["oil", "smoke", "empty"];
    for setting in inert_settings() {
        for (left, right) in [(200, 200), (140, 259), (259, 140), (170, 215), (100, 338)] {
            let mut stage = Stage::new(setting, 120, 340);
            stage.stroke("wall", (0, left), (119, right));
            let wall = stage.places("wall");
            let wall_top = |x| wall.iter().find(|place| place.0 == x).unwrap().1;
            let tops: Vec<_> = stage.xs().map(wall_top).collect();
            let mut stage = Stage::filled(setting, 120, 340, |x, y| match percent(x, y) as usize {
                roll if y < 70 => above[roll % above.len()],
                roll if y > tops[x as usize] => beneath[roll % beneath.len()],
                _ => "empty",
            });
            stage.stroke("wall", (0, left), (119, right));
            stage.run(500);
            for name in &above[..5] {
                assert!(
                    stage.places(name).iter().all(|&(x, y)| y < tops[x as usize]),
                    "{name} got down"
                );
            }
            for name in &beneath[..2] {
                assert!(
                    stage.places(name).iter().all(|&(x, y)| y > tops[x as usize]),
                    "{name} got up"
                );
            }
        }
    }
}

#[test]
fn solids_stay_where_they_are_painted() {
    for setting in settings() {
        for solid in ["wall", "stone", "wood", "metal", "ice"] {
            let mut stage = Stage::new(setting, 9, 9);
            stage.fill(solid, 4..5, 4..5);
            stage.fill(if solid == "metal" { "oil" } else { "water" }, 0..9, 0..3);
            stage.settle_by(200);
            assert_eq!(stage.places(solid), [(4, 4)], "{solid}");
        }
    }
}

#[test]
fn powders_do_not_sink_through_each_other() {
    for setting in settings() {
        let layers = "sss
                      nnn";
        let mut stage = Stage::drawn(setting, layers);
        stage.settle_by(10);
        stage.assert_shows(layers);
    }
}

#[test]
fn gases_gather_under_a_ceiling_with_the_lightest_on_top() {
    for setting in inert_settings() {
        let mut stage = Stage::drawn(
            setting,
            r#"......
               ......
               wwwwww
               ^^^"""
               """^^^"#,
        );
        stage.settle_by(600);
        stage.assert_shows(
            r#"""""""
               ^^^^^^
               ......
               ......
               wwwwww"#,
        );
    }
}

#[test]
fn sand_gains_speed_in_a_room_full_of_gas() {
    for setting in inert_settings() {
        let mut stage =
            Stage::filled(setting, 40, 400, |_, y| if y < 10 { "sand" } else { "smoke" });
        stage.run(60);
        assert!(stage.places("sand")[0].1 >= 150);
    }
}
