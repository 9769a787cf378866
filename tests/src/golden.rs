//! Pins what the rules compute. See "Changing the rules" in docs/architecture.md.

use std::path::{Path, PathBuf};

use siltworks::{CellPos, CellRect, Executor, Input, Materials, Scene, Shape, SimdLevel};
use siltworks_replay::{Recorder, Recording};

pub(crate) fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures")
}

/// A small demo, into which every material is painted in turn.
fn record() -> Recording {
    let bounds = CellRect::at(CellPos::new(-100, -50), 224, 144);
    let mut recorder =
        Recorder::new(Scene::Demo.build_sized(bounds, Materials::builtin(), 1).unwrap());
    for (x, (material, _)) in (-95..).step_by(7).zip(Materials::builtin().iter()) {
        let shape =
            Shape::Stroke { from: CellPos::new(x, -30), to: CellPos::new(x + 9, -20), radius: 4 };
        recorder.apply(Input::paint(shape, material)).unwrap();
        (0..20).for_each(|_| recorder.step());
    }
    recorder.finish()
}

#[test]
fn the_golden_replay_verifies_at_every_simd_level() {
    let path = fixtures().join("golden/motion.replay");
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        record().save(&path).unwrap();
    }
    let golden = Recording::load(&path).unwrap();
    assert!(golden.ticks() > 500 && !golden.is_truncated());
    for level in SimdLevel::available() {
        assert_eq!(golden.verify(&Executor::default().simd(level), |_| {}), Ok(None), "on {level}");
    }
}
