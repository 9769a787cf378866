//! What `why` says of cells that burn, boil, react and fly.

use proptest::prelude::*;
use proptest::sample::Index;
use siltworks::{Blast, Body, CellPos, CellRect, Executor, Input, MaterialId, Materials, Tick};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Cause, Timeline};

use crate::properties::config;
use crate::sessions::{blank, debugger, disc, play, run};

/// The chapters of the first cell of a material, once there is one.
fn story_of(timeline: &mut Timeline, name: &str) -> Vec<String> {
    let (materials, bounds) = (Materials::builtin(), timeline.world().bounds());
    let wanted = materials.id(name).unwrap();
    let pos = loop {
        assert!(timeline.world().tick() < Tick(2000), "there is no {name}");
        timeline.step();
        if let Some(pos) =
            bounds.cells().find(|&pos| timeline.world().cell(pos).unwrap().material == wanted)
        {
            break pos;
        }
    };
    let story = debugger().why(timeline, pos).unwrap();
    story.chapters(&materials).into_iter().map(|chapter| chapter.text).collect()
}

#[test]
fn ash_was_wood_that_caught_fire_and_burnt_out() {
    let mut timeline = blank(40, 40, Executor::default());
    timeline.apply(disc("wood", 20, 20, 14)).unwrap();
    timeline.apply(disc("fire", 20, 37, 2)).unwrap();
    let told = story_of(&mut timeline, "ash").join("; ");
    let from_wood = told.starts_with("painted over empty by input 1; caught fire from")
        && told.ends_with("wood burnt out, leaving ash");
    assert!(from_wood, "{told}");
}

#[test]
fn fuel_that_lights_by_its_own_heat_blames_no_neighbour() {
    let mut timeline = blank(9, 1, Executor::default());
    timeline.apply(disc("wood", 4, 0, 1)).unwrap();
    timeline.apply(Input::Heat { shape: timeline.world().bounds().into(), degrees: 500 }).unwrap();
    timeline.step();
    let story = debugger().why(&mut timeline, CellPos::new(5, 0)).unwrap();
    assert!(
        story.steps[1]
            .describe(&Materials::builtin())
            .starts_with("caught fire from its own heat, at 5")
    );
}

#[test]
fn steam_was_water_that_boiled_at_its_temperature() {
    let mut timeline = blank(1, 4, Executor::default());
    timeline.apply(disc("heater", 0, 3, 0)).unwrap();
    timeline.apply(disc("water", 0, 2, 0)).unwrap();
    let told = story_of(&mut timeline, "steam");
    assert!(told.len() == 2 && told[1].starts_with("water turned to steam at 1"), "{told:?}");
}

#[test]
fn gravel_was_stone_that_a_blast_broke_and_threw() {
    let mut timeline = blank(60, 200, Executor::default());
    timeline.apply(disc("stone", 30, 195, 3)).unwrap();
    run(&mut timeline, 70);
    timeline
        .apply(Input::Explode {
            center: CellPos::new(30, 196),
            blast: Blast { radius: 20, power: 90 },
        })
        .unwrap();
    let told = story_of(&mut timeline, "gravel");
    assert_eq!(
        told[1],
        "stone broken by the blast of input 2, leaving gravel, then thrown by a blast"
    );
    assert!(told[2] == "flew" && told.last().unwrap().ends_with("landed"), "{told:?}");
}

#[test]
fn water_from_a_spring_begins_there() {
    let mut timeline = blank(1, 2, Executor::default());
    timeline.apply(disc("spring", 0, 0, 0)).unwrap();
    assert_eq!(story_of(&mut timeline, "water"), ["made by spring"]);
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn every_cell_has_a_story_that_agrees_with_what_was_seen(case in Case::strategy(), pick: Index) {
        let mut timeline = Timeline::new(case.world());
        let seen = play(&case, &mut timeline, Clone::clone);
        let end = seen.last().unwrap();
        // One that has changed lately, if any has.
        let changed: Vec<_> = end.differences(&seen[seen.len().saturating_sub(20)]).collect();
        let pos = if changed.is_empty() { end.bounds().min } else { *pick.get(&changed) };

        let story = debugger().why(&mut timeline, pos).unwrap();
        prop_assert!(story.steps.is_sorted_by(|a, b| a.tick < b.tick));
        prop_assert_eq!(story.steps.last().map(|step| (step.pos, step.material)), Some((pos, story.material)));
        for (nth, step) in story.steps.iter().enumerate() {
            prop_assert!(!step.causes.iter().any(|cause| matches!(cause, Cause::Unexplained { .. })), "{step:?}");
            let until = story.steps.get(nth + 1).map_or(seen.len(), |next| next.tick.0 as usize);
            for world in &seen[step.tick.0 as usize..until] {
                let flying = world.particles().iter().filter(|it| it.pos() == step.pos).map(|it| it.material());
                // A body's cell is shown up to a cell from where its middle lies.
                let near = CellRect::at(step.pos, 1, 1).grown(1);
                let carried = world.bodies().flat_map(Body::cells).filter(|(pos, _)| near.contains(*pos)).map(|(_, material)| material);
                let there: Vec<MaterialId> = flying.chain(carried).chain(world.cell(step.pos).map(|cell| cell.material)).collect();
                prop_assert!(there.contains(&step.material), "{step:?} on tick {}", world.tick());
            }
        }
    }
}
