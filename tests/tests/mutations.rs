//! Damaged replay files, read under a cap on memory. The cap is why this is a program of its own.
#![cfg(test)]

#[path = "../src/container.rs"]
mod container;

use std::alloc::System;

use container::Parts;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use siltworks::{CellPos, CellRect, Executor, Input, JointKind, Materials, Scene, Shape, Velocity};
use siltworks_replay::{Debugger, Mark, MarkKind, Recording, Timeline};

/// Going past it aborts.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 64 << 20);

/// A replay with a frame of every kind.
fn sample() -> Vec<u8> {
    let world = Scene::Dam.build_sized(CellRect::sized(70, 12), Materials::builtin(), 0).unwrap();
    let sand = world.materials().id("sand").unwrap();
    let mut timeline = Timeline::new(world);
    let (shape, material) =
        (Shape::disc(CellPos::new(50, 4), 3), timeline.world().materials().id("plank").unwrap());
    timeline.apply(Input::Spawn { shape, material, velocity: Velocity::default() }).unwrap();
    timeline
        .apply(Input::Join {
            kind: JointKind::Rope,
            from: CellPos::new(50, 4),
            to: CellPos::new(47, 0),
        })
        .unwrap();
    for x in 0..7 {
        timeline.apply(Input::paint(Shape::disc(CellPos::new(x * 10, 3), 2), sand)).unwrap();
        (0..10).for_each(|_| timeline.step());
    }
    timeline.mark(Mark::new(
        timeline.world().tick(),
        MarkKind::Bookmark,
        "a note, too long to be inline",
    ));
    timeline.seal_with_state().to_bytes()
}

/// Does all that the commands do with a file, and says whether it opened.
fn exercise(file: &[u8]) -> bool {
    let Ok(replay) = Recording::from_bytes(file) else { return false };
    let debugger = Debugger::new(Executor::default());
    // Any answer and any error will do. A panic, a hang or a large allocation will not.
    drop(
        debugger
            .diff_with_build(&replay)
            .map(|found| found.map(|difference| difference.cells().count())),
    );
    drop(debugger.open_at(&replay, replay.end().tick).and_then(|mut timeline| {
        timeline.check();
        debugger.why(&mut timeline, replay.start().bounds().min)?;
        Ok(timeline.clip(replay.start().tick() + 1, replay.end().tick)?.to_bytes())
    }));
    true
}

fn edits() -> impl Strategy<Value = Vec<(Index, Index, u8)>> {
    let byte = prop_oneof![any::<u8>(), Just(0), Just(1), Just(0x7f), Just(0x80), Just(0xff)];
    prop::collection::vec((any::<Index>(), any::<Index>(), byte), 1..4)
}

fn run(cases: u32, mutate: impl Fn(&[(Index, Index, u8)]) -> Vec<u8>) -> u32 {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Default::default()
    };
    let opened = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&edits(), |edits| {
        opened.set(opened.get() + u32::from(exercise(&mutate(&edits))));
        Ok(())
    });
    result.unwrap();
    opened.get()
}

#[test]
fn damaged_files_are_refused() {
    let sample = sample();
    let opened = run(4000, |edits| {
        let mut file = sample.clone();
        edits.iter().for_each(|(_, place, byte)| *place.get_mut(&mut file) ^= byte | 1);
        file
    });
    assert_eq!(opened, 0);
}

#[test]
fn damaged_files_with_good_checksums_do_no_harm() {
    let sample = Parts::of(&sample());
    let opened = run(8000, |edits| {
        let mut parts = sample.clone();
        for &(frame, place, byte) in edits {
            let (frame, count) = (frame.index(parts.frames.len()), parts.frames.len());
            match byte {
                2..6 => parts.frames.swap(frame, place.index(count)),
                6..10 => parts.frames.insert(place.index(count), parts.frames[frame].clone()),
                10..14 => drop(parts.frames.remove(frame)),
                _ if parts.frames[frame].1.is_empty() => {}
                _ => *place.get_mut(&mut parts.frames[frame].1) = byte,
            }
        }
        parts.to_file()
    });
    assert!(
        (1000..7000).contains(&opened),
        "{opened} opened, so one side of the checks went untried"
    );
}
