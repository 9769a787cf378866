//! Planted bugs, hunted from start to finish.

use siltworks::{CellPos, ChunkPos, Executor, MaterialId, Materials, Tamper, Tick};
use siltworks_replay::fuzz::{Limit, Shard};
use siltworks_replay::{Cause, Debugger, Expression, Recording};

use crate::sessions::{blank, debugger, disc, run};
use crate::stage::percent;

const CORNER: CellPos = CellPos::new(63, 64);

/// Fast gravel is lost at one corner of one chunk.
fn lose_fast_gravel(tamper: &mut Tamper<'_>) {
    let (world, cell) = (tamper.world(), tamper.world().cell(CORNER).unwrap());
    if cell.cells_per_tick() >= 3 && world.materials()[cell.material].name == "gravel" {
        tamper.set_unbooked(CORNER, MaterialId::EMPTY);
    }
}

#[test]
fn a_rare_lost_cell_in_a_long_session_is_found_shrunk_and_explained() {
    let buggy = Executor::default().with_fault(lose_fast_gravel);
    let mut timeline = blank(128, 128, buggy.clone());
    for nth in 0..500 {
        let (x, y) = (percent(nth, 1) as i32 + 14, percent(nth, 2) as i32 / 4 + 6);
        let material = ["sand", "water", "oil", "salt", "gravel"]
            [percent(nth, 3) as usize % if nth < 350 { 4 } else { 5 }];
        timeline
            .apply(if nth % 4 == 3 { disc("empty", x, 120, 25) } else { disc(material, x, y, 5) })
            .unwrap();
        run(&mut timeline, 20);
    }
    let replay = Recording::from_bytes(&timeline.seal().to_bytes()).unwrap();
    assert_eq!((replay.ticks(), replay.inputs().len()), (10_000, 500));

    // The checker names the tick and the chunk. A sound build parts from the buggy one just there.
    let engineer = Debugger::new(buggy);
    let finding = engineer.bisect(&replay, &Expression::broken()).unwrap().unwrap();
    let mut sound = debugger().open_at(&replay, Tick(finding.tick.0 - 1)).unwrap();
    timeline.seek(sound.world().tick());
    assert!(finding.tick > Tick(7000) && sound.world().has_same_cells(timeline.world()));
    [&mut sound, &mut timeline].into_iter().for_each(|timeline| timeline.step());
    assert!(sound.world().differences(timeline.world()).eq([CORNER]));
    assert_eq!(finding.violations[0].cell().map(CellPos::chunk), Some(ChunkPos { x: 0, y: 1 }));

    // The shrunk replay starts from the original scene, which was empty.
    let shrunk = engineer.shrink(&replay, &Expression::broken()).unwrap().recording;
    assert!(shrunk.inputs().len() <= 5 && shrunk.ticks() < 100);
    assert_eq!(shrunk.start().restore().unwrap().count_cells()[0], 128 * 128);
    assert!(engineer.bisect(&shrunk, &Expression::broken()).unwrap().is_some());
    assert_eq!(debugger().bisect(&shrunk, &Expression::broken()), Ok(None));

    // The hole was gravel. Its neighbour was painted in the same dab, and fell straight down since.
    let gravel = Materials::builtin().id("gravel").unwrap();
    assert_eq!(
        engineer.why(&mut timeline, CORNER).unwrap().steps[0].causes,
        [Cause::Unexplained { was: gravel }]
    );
    timeline.seek(finding.tick);
    let mut beside = [62, 64].map(|x| CellPos::new(x, CORNER.y)).into_iter();
    let neighbour =
        beside.find(|&pos| timeline.world().cell(pos).unwrap().material == gravel).unwrap();
    let story = engineer.why(&mut timeline, neighbour).unwrap();
    let Cause::Changed { input: Some(index), .. } = story.steps[0].causes[0] else {
        panic!("{story:?}")
    };
    assert_eq!(
        (story.steps[0].tick, story.last_change()),
        (replay.inputs()[index].tick, Some(finding.tick))
    );
    for (step, age) in story.steps.iter().zip(0..) {
        timeline.seek(step.tick);
        let cell = timeline.world().cell(step.pos).unwrap();
        // A falling cell's motion counts the ticks since it was made.
        assert_eq!((cell.material, cell.motion, step.pos.x), (gravel, 32 + age, neighbour.x));
    }
}

fn first_failure(fault: fn(&mut Tamper<'_>)) -> Recording {
    let fuzzer = Debugger::new(Executor::with_threads(2).unwrap().with_fault(fault));
    fuzzer.fuzz(0, Shard::WHOLE, Limit::Cases(4)).unwrap().failures.remove(0).shrunk.recording
}

#[test]
fn the_fuzzer_finds_and_shrinks_planted_bugs() {
    let forgetful = first_failure(|tamper| {
        if tamper.world().tick().0 % 50 == 0 {
            tamper.forget_wake_ups();
        }
    });
    assert!(forgetful.inputs().len() <= 1 && forgetful.ticks() <= 2);
    assert!(forgetful.marks().iter().any(|mark| mark.text.contains("when no chunk sleeps")));

    let racy = first_failure(|tamper| {
        let bounds = tamper.world().bounds();
        if tamper.world().executor().threads() > 1 {
            tamper.swap(bounds.min, CellPos::new(bounds.end.x - 1, bounds.end.y - 1));
        }
    });
    assert!(racy.marks().iter().any(|mark| mark.text.contains("on one thread")));
}

#[test]
fn shards_share_out_every_case_once() {
    let shards = ["1/3", "2/3", "3/3"].map(|shard| shard.parse::<Shard>().unwrap());
    let mut cases: Vec<_> = shards.iter().flat_map(|shard| shard.cases().take(4)).collect();
    cases.sort_unstable();
    assert!(cases.into_iter().eq(0..12));
    assert!("4/3".parse::<Shard>().is_err() && "0/0".parse::<Shard>().is_err());
}
