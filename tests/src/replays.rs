//! Replay files: whole, cut short and damaged.

use siltworks::{CellPos, CellRect, Executor, Input, MaterialId, Shape, Tick, World};
use siltworks_replay::{FormatError, Recorder, Recording, ReplayWriter};

fn pour(world: World, ticks: u64, mut after_step: impl FnMut(&Recorder)) -> Recorder {
    let sand = world.materials().id("sand").unwrap();
    let mut recorder = Recorder::new(world);
    for tick in 0..ticks {
        if tick % 25 == 0 {
            recorder.apply(Input::paint(Shape::disc(CellPos::new(30, 5), 3), sand)).unwrap();
        }
        recorder.step();
        after_step(&recorder);
    }
    recorder
}

fn blank() -> World {
    World::builder(CellRect::sized(70, 40)).build().unwrap()
}

#[test]
fn a_file_cut_short_opens_up_to_its_last_whole_frame() {
    let bytes = pour(blank(), 200, |_| {}).finish().to_bytes();
    let mut lengths = Vec::new();
    for end in 0..bytes.len() {
        match Recording::from_bytes(&bytes[..end]) {
            Ok(recording) => {
                assert!(recording.is_truncated());
                assert_eq!(recording.verify(&Executor::default(), |_| {}), Ok(None));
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
    let bytes = pour(blank(), 130, |_| {}).finish().to_bytes();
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
    let mut recorder = pour(blank(), 150, |recorder| {
        writer.catch_up(recorder.recording()).unwrap();
        let on_disk = Recording::load(file.path()).unwrap();
        assert!(on_disk.is_truncated() && recorder.world().tick() - on_disk.end().tick < 60);
    });
    writer.finish(recorder.checkpoint()).unwrap();
    assert!(Recording::load(file.path()).unwrap() == recorder.finish());
}

#[test]
fn inputs_after_the_last_step_are_kept() {
    let mut recorder = pour(blank(), 60, |_| {});
    recorder.apply(Input::paint(CellRect::sized(70, 40), MaterialId::EMPTY)).unwrap();
    let hash = recorder.world().hash();
    let recording = Recording::from_bytes(&recorder.finish().to_bytes()).unwrap();
    assert_eq!(recording.checkpoints().last().unwrap().hash, hash);
    assert_eq!(recording.verify(&Executor::default(), |_| {}), Ok(None));
}

#[test]
fn verify_names_the_first_checkpoint_after_a_divergence() {
    let mut world = blank();
    world.plant_fault(|tamper| {
        if tamper.world().tick() == Tick(70) {
            tamper.set_unbooked(CellPos::new(0, 0), MaterialId(1));
        }
    });
    let recording = pour(world, 200, |_| {}).finish();
    let divergence = recording.verify(&Executor::default(), |_| {}).unwrap().unwrap();
    assert_eq!((divergence.last_good_tick, divergence.tick), (Some(Tick(60)), Tick(120)));
}
