//! Replay files: whole, cut short and damaged.

use siltworks::{CellPos, CellRect, Executor, Input, MaterialId, Shape, Tick, World};
use siltworks_replay::{Debugger, FormatError, Recording, ReplayWriter, Timeline};

fn pour(world: World, ticks: u64, mut after_step: impl FnMut(&Timeline)) -> Timeline {
    let sand = world.materials().id("sand").unwrap();
    let mut timeline = Timeline::new(world);
    for tick in 0..ticks {
        if tick % 25 == 0 {
            timeline.apply(Input::paint(Shape::disc(CellPos::new(30, 5), 3), sand)).unwrap();
        }
        timeline.step();
        after_step(&timeline);
    }
    timeline
}

fn blank() -> World {
    World::builder(CellRect::sized(70, 40)).build().unwrap()
}

#[test]
fn a_file_cut_short_opens_up_to_its_last_whole_frame() {
    let bytes = pour(blank(), 200, |_| {}).seal().clone().to_bytes();
    let mut lengths = Vec::new();
    for end in 0..bytes.len() {
        match Recording::from_bytes(&bytes[..end]) {
            Ok(recording) => {
                assert!(recording.is_truncated());
                assert_eq!(Debugger::new(Executor::default()).verify(&recording), Ok(None));
                lengths.push(recording.ticks());
            }
            Err(error) => assert!(error == FormatError::NoStart && lengths.is_empty(), "{error}"),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 60, 120, 180, 200]);
}

#[test]
fn damage_to_any_byte_is_refused() {
    let bytes = pour(blank(), 130, |_| {}).seal().clone().to_bytes();
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        assert!(Recording::from_bytes(&damaged).is_err(), "byte {place}");
    }
}

#[test]
fn a_file_being_written_is_never_a_second_behind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut writer = ReplayWriter::create(file.path(), &Recording::of(&blank())).unwrap();
    let mut timeline = pour(blank(), 150, |timeline| {
        writer.catch_up(timeline.recording()).unwrap();
        let on_disk = Recording::load(file.path()).unwrap();
        assert!(on_disk.is_truncated() && timeline.world().tick() - on_disk.end().tick < 60);
    });
    writer.finish(timeline.seal()).unwrap();
    assert!(Recording::load(file.path()).unwrap() == *timeline.seal());
}

#[test]
fn inputs_after_the_last_step_are_kept() {
    let mut timeline = pour(blank(), 60, |_| {});
    timeline.apply(Input::paint(CellRect::sized(70, 40), MaterialId::EMPTY)).unwrap();
    let hash = timeline.world().hash();
    let recording = Recording::from_bytes(&timeline.seal().clone().to_bytes()).unwrap();
    assert_eq!(recording.checkpoints().last().unwrap().hash, hash);
    assert_eq!(Debugger::new(Executor::default()).verify(&recording), Ok(None));
}

#[test]
fn verify_names_the_first_checkpoint_after_a_divergence() {
    let mut world = blank();
    world.set_executor(Executor::default().with_fault(|tamper| {
        if tamper.world().tick() == Tick(70) {
            tamper.set_unbooked(CellPos::new(0, 0), MaterialId(1));
        }
    }));
    let recording = pour(world, 200, |_| {}).seal().clone();
    let divergence = Debugger::new(Executor::default()).verify(&recording).unwrap().unwrap();
    assert_eq!((divergence.last_good_tick, divergence.moment.tick), (Some(Tick(60)), Tick(120)));
}
