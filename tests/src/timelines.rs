//! Seeking, branching, clipping, and the flight recorder.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use siltworks::{CellPos, Executor, Input, MaterialId, Materials, Scene, Tick};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Debugger, Expression, FlightRecorder, Mark, MarkKind, Recording, Timeline};

use crate::properties::config;
use crate::sessions::{blank, debugger, disc, play, pour, run};

fn budget() -> impl Strategy<Value = usize> {
    select(&[0, 60_000, 400_000, Timeline::DEFAULT_BUDGET_BYTES][..])
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_seek_equals_straight_playback(case in Case::strategy(), budget in budget(), seeks: [Index; 12]) {
        let mut timeline = Timeline::new(case.world()).with_budget(budget);
        let straight = play(&case, &mut timeline, |world| (world.hash(), world.awake_chunks().count()));
        for tick in seeks.map(|seek| seek.index(straight.len())).into_iter().flat_map(|tick| [tick, tick / 9 * 8]) {
            timeline.take_changes();
            let before = timeline.world().clone();
            timeline.seek(Tick(tick as u64));
            let changes = timeline.take_changes();
            let world = timeline.world();
            prop_assert_eq!((world.hash(), world.awake_chunks().count()), straight[tick]);
            prop_assert!(before.differences(world).all(|cell| changes.iter().any(|rect| rect.contains(cell))));
            prop_assert!(timeline.history_bytes() <= budget && timeline.stats().divergence.is_none());
        }
    }

    #[test]
    fn going_back_to_just_before_any_edit_undoes_it(case in Case::strategy(), budget in budget()) {
        let mut timeline = Timeline::new(case.world()).with_budget(budget);
        let mut before_edits = Vec::new();
        for beat in &case.script {
            before_edits.push((timeline.moment(), timeline.world().hash()));
            timeline.apply(beat.input.clone()).unwrap();
            run(&mut timeline, beat.ticks / 2 * (beat.ticks % 3));
        }
        for (moment, hash) in before_edits.into_iter().rev() {
            prop_assert!(timeline.seek_while(moment, |_| true));
            prop_assert_eq!(timeline.world().hash(), hash);
        }
    }

    #[test]
    fn editing_in_the_past_loses_no_branch(case in Case::strategy(), budget in budget(), forks: [Index; 4]) {
        let mut timeline = Timeline::new(case.world()).with_budget(budget);
        let mut ends = vec![play(&case, &mut timeline, |world| world.hash()).pop().unwrap()];
        for fork in forks {
            timeline.switch_to(fork.index(ends.len()));
            timeline.seek(Tick(fork.index(timeline.head().tick.0 as usize + 1) as u64));
            // The fork may fall where the case has changed them.
            timeline.apply(Input::Redefine(case.world().materials().clone())).unwrap();
            let last = play(&case, &mut timeline, |world| world.hash()).pop().unwrap();
            ends.resize(timeline.branches().len(), last);
            ends[timeline.current_branch()] = last;
        }
        for (branch, hash) in ends.into_iter().enumerate() {
            timeline.switch_to(branch);
            timeline.seek(Tick(u64::MAX));
            prop_assert_eq!((timeline.world().hash(), timeline.stats().divergence), (hash, None));
            let reread = Recording::from_bytes(&timeline.recording().to_bytes()).unwrap();
            prop_assert_eq!(debugger().verify(&reread), Ok(None));
        }
    }

    #[test]
    fn a_clip_keeps_its_tick_numbers_and_its_states(case in Case::strategy(), ends: [Index; 2]) {
        let mut timeline = Timeline::new(case.world());
        let straight = play(&case, &mut timeline, |world| world.hash());
        let mut ends = ends.map(|end| end.index(straight.len()) as u64);
        ends.sort_unstable();
        let clip = Recording::from_bytes(&timeline.clip(Tick(ends[0]), Tick(ends[1])).unwrap().to_bytes()).unwrap();
        prop_assert_eq!((clip.ticks(), debugger().verify(&clip)), (ends[1] - ends[0], Ok(None)));
        for tick in ends {
            prop_assert_eq!(debugger().open_at(&clip, Tick(tick)).unwrap().world().hash(), straight[tick as usize]);
        }
    }
}

#[test]
fn a_full_history_keeps_the_trail_that_a_seek_leaves() {
    let mut timeline = blank(128, 64, Executor::default());
    pour(&mut timeline, 3000);
    let budget = timeline.history_bytes() / 2;
    let mut timeline = timeline.with_budget(budget);
    timeline.seek(Tick(1559));
    assert!(timeline.keyframe_ticks().any(|tick| (Tick(1553)..=Tick(1559)).contains(&tick)));
}

#[test]
fn keyframes_share_the_chunks_that_did_not_change() {
    let mut timeline = Timeline::new(Scene::Settled.build(Materials::builtin(), 0).unwrap());
    run(&mut timeline, 120);
    let two = timeline.history_bytes();
    run(&mut timeline, 1200);
    assert_eq!(timeline.keyframe_ticks().count(), 23);
    assert!(timeline.history_bytes() < two * 3 / 2);
}

#[test]
fn keyframes_thin_out_with_age() {
    let mut timeline = blank(128, 64, Executor::default()).with_budget(300_000);
    for tick in 0..30_000 {
        timeline.apply(disc(["sand", "empty"][tick % 2], tick as i32 * 37 % 128, 50, 9)).unwrap();
        timeline.step();
    }
    let old = timeline.keyframe_ticks().filter(|&tick| tick < Tick(10_000)).count();
    let recent = timeline.keyframe_ticks().filter(|&tick| tick > Tick(20_000)).count();
    assert!(old > 2 && recent > old * 3 / 2, "{old} old, {recent} recent");
}

#[test]
fn bookmarks_are_kept_in_the_file() {
    let mut timeline = blank(128, 64, Executor::default());
    pour(&mut timeline, 100);
    let [late, early] =
        [90, 20].map(|tick| Mark::new(Tick(tick), MarkKind::Bookmark, format!("ünïcode\n{tick}")));
    [&late, &early].into_iter().for_each(|mark| timeline.mark(mark.clone()));
    assert_eq!(
        Recording::from_bytes(&timeline.seal().to_bytes()).unwrap().marks(),
        [early, late.clone()]
    );
    assert_eq!(timeline.clip(Tick(50), Tick(100)).unwrap().marks(), [late]);
}

#[test]
fn a_broken_invariant_saves_one_replay_by_itself() {
    let buggy = Executor::default().with_fault(|tamper| {
        if tamper.world().tick() == Tick(70) {
            tamper.set_unbooked(CellPos::new(0, 0), MaterialId(1));
        }
    });
    let folder = tempfile::tempdir().unwrap();
    let (mut timeline, mut flight) =
        (blank(128, 64, buggy), FlightRecorder::new(folder.path().into()));
    let saved: Vec<_> = (0..80)
        .filter_map(|_| {
            timeline.step_checked();
            flight.save_if_broken(&mut timeline).unwrap()
        })
        .collect();
    let replay = Recording::load(&saved[0]).unwrap();
    assert_eq!(
        (saved.len(), replay.end().tick, replay.marks()[0].kind),
        (1, Tick(70), MarkKind::Violation)
    );
}

#[test]
fn a_panic_saves_a_replay_that_leads_up_to_it() {
    let buggy =
        Executor::default().with_fault(|tamper| assert!(tamper.world().tick() != Tick(95), "boom"));
    let folder = tempfile::tempdir().unwrap();
    let mut timeline = blank(128, 64, buggy.clone());
    let panic = catch_unwind(AssertUnwindSafe(|| pour(&mut timeline, 200))).unwrap_err();
    let crash = FlightRecorder::new(folder.path().into()).save_crash(&mut timeline, &*panic);

    let replay = Recording::load(&crash.saved.unwrap()).unwrap();
    assert_eq!(
        (replay.end().tick, replay.marks()),
        (Tick(94), &[Mark::new(Tick(94), MarkKind::Panic, "boom")][..])
    );
    assert_eq!(debugger().verify(&replay), Ok(None));
    assert_eq!(
        Debugger::new(buggy.clone()).bisect(&replay, &"tick > 99".parse().unwrap()),
        Ok(None)
    );
    let shrunk = Debugger::new(buggy).shrink(&replay, &Expression::broken()).unwrap();
    assert_eq!(
        (shrunk.finding.panic.as_deref(), shrunk.recording.inputs().len()),
        (Some("boom"), 0)
    );
}

#[test]
fn the_log_of_a_session_in_which_nothing_was_done_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    for (paints, files_left) in [(false, 0), (true, 1)] {
        let (mut timeline, mut flight) =
            (blank(128, 64, Executor::default()), FlightRecorder::new(folder.path().join("r")));
        flight.log(&timeline).unwrap();
        if paints {
            drop(pour(&mut timeline, 70))
        } else {
            run(&mut timeline, 70)
        }
        flight.close(&mut timeline).unwrap();
        assert_eq!(
            folder.path().join("r/unsaved").read_dir().map_or(0, Iterator::count),
            files_left
        );
    }
}

#[test]
fn a_bookmark_on_an_opened_replay_is_logged() {
    let (folder, mut recorded) =
        (tempfile::tempdir().unwrap(), blank(128, 64, Executor::default()));
    pour(&mut recorded, 70);
    let mut timeline = Timeline::open(recorded.seal().clone(), &Executor::default()).unwrap();
    let mut flight = FlightRecorder::new(folder.path().into());
    flight.log(&timeline).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    timeline.mark(Mark::new(Tick(5), MarkKind::Bookmark, "here"));
    flight.log(&timeline).unwrap();
    let log = folder.path().join("unsaved").read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(Recording::load(&log.path()).unwrap().marks(), timeline.recording().marks());
}

#[test]
fn a_malformed_cell_survives_a_keyframe() {
    let buggy = Executor::default().with_fault(|tamper| {
        if tamper.world().tick() == Tick(10) {
            tamper.set_motion(CellPos::new(0, 0), 40);
        }
    });
    let mut timeline = blank(8, 8, buggy);
    run(&mut timeline, 200);
    [5, 70].into_iter().for_each(|tick| timeline.seek(Tick(tick)));
    assert_eq!(timeline.check()[0].cell(), Some(CellPos::new(0, 0)));
}
