use std::sync::Arc;

use super::World;
use crate::cells::SharedChunk;
use crate::ledger::Ledger;
use crate::space::{ChunkPos, Tick};

/// A world's state kept in memory, to go back to. Unlike a [`Snapshot`](super::Snapshot), it costs
/// only the chunks that changed, both to take and to restore. Cheap to clone.
#[derive(Clone)]
pub struct Keyframe {
    tick: Tick,
    ledger: Arc<Ledger>,
    chunks: Arc<[SharedChunk]>,
}

impl World {
    /// Captures the state, sharing the chunks that are as they were in a `nearby` keyframe.
    pub fn keyframe(&self, nearby: Option<&Keyframe>) -> Keyframe {
        puffin::profile_scope!("keyframe");
        let chunks = self.grid.chunks().enumerate();
        let chunks = chunks.map(|(index, (_, chunk))| {
            SharedChunk::new(chunk, nearby.and_then(|k| k.chunks.get(index)))
        });
        let same_ledger =
            nearby.map(|nearby| &nearby.ledger).filter(|ledger| ***ledger == self.ledger);
        let ledger = same_ledger.cloned().unwrap_or_else(|| Arc::new(self.ledger.clone()));
        Keyframe { tick: self.tick, ledger, chunks: chunks.collect() }
    }

    /// Goes back, or forward, to a keyframe, and gives the chunks whose cells that changed.
    ///
    /// # Panics
    /// It may, if the keyframe is not from this world or one with the same bounds and materials.
    pub fn restore(&mut self, keyframe: &Keyframe) -> Vec<ChunkPos> {
        puffin::profile_scope!("restore keyframe");
        let (bounds, mut kept, mut changed) = (self.bounds(), keyframe.chunks.iter(), Vec::new());
        self.grid.rewrite(|pos, chunk| {
            let kept = kept.next().expect("a keyframe of this world has all its chunks");
            changed.extend(kept.restore(chunk, pos, bounds, &self.materials).then_some(pos));
        });
        (self.tick, self.ledger) = (keyframe.tick, Ledger::clone(&keyframe.ledger));
        self.jobs.clear();
        changed
    }
}

impl Keyframe {
    /// Makes it, and all that share its chunks, several times smaller. Meant for a spare thread.
    pub fn compress(&self) {
        self.chunks.iter().for_each(SharedChunk::pack);
    }

    /// The memory that it takes if `other` is kept anyway.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let shares_ledger = other.is_some_and(|other| Arc::ptr_eq(&self.ledger, &other.ledger));
        let chunks = self.chunks.iter().enumerate();
        let chunks = chunks
            .map(|(index, chunk)| chunk.bytes_beyond(other.and_then(|k| k.chunks.get(index))));
        chunks.sum::<usize>() + if shares_ledger { 0 } else { self.ledger.bytes() }
    }
}
