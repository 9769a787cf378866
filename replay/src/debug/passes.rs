//! One tick, pass by pass.

use std::sync::Arc;

use siltworks::{CellPos, CellRect, ChunkPos, Pass, World};

/// What one pass of a tick does.
#[derive(Debug)]
pub struct PassReport {
    /// Which.
    pub pass: Pass,
    /// The cells that each of its jobs was in charge of.
    pub jobs: Vec<CellRect>,
    /// The cells that it changed, be it only their speed.
    pub changed: Arc<[CellPos]>,
    /// The chunks that those are in.
    pub chunks: Vec<ChunkPos>,
    /// The world right after it, for looking at.
    pub world: World,
}

impl PassReport {
    /// One pass of the step that `world` would take next.
    pub fn new(world: &World, pass: Pass) -> Self {
        let before =
            pass.index().checked_sub(1).map(|earlier| world.after_pass(Pass::ALL[earlier]));
        let after = world.after_pass(pass);
        let changed: Arc<[_]> = after.differences(before.as_ref().unwrap_or(world)).collect();
        let mut chunks: Vec<_> = changed.iter().map(|cell| cell.chunk()).collect();
        chunks.dedup();
        Self {
            pass,
            jobs: after.jobs().iter().filter(|job| job.pass == pass).map(|job| job.area).collect(),
            changed,
            chunks,
            world: after,
        }
    }
}

/// The passes of the step that `world` would take next.
pub fn passes(world: &World) -> impl Iterator<Item = PassReport> {
    Pass::ALL.into_iter().map(|pass| PassReport::new(world, pass))
}
