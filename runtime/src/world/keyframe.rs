use std::sync::Arc;

use super::World;
use crate::bodies::Bodies;
use crate::cells::{Chunk, DirtyRect, PackedCells, Strip};
use crate::dynamics::SharedSolver;
use crate::materials::Materials;
use crate::matter::{Ledger, Particles};
use crate::space::{CellRect, ChunkPos, Tick};

/// What an average chunk costs to keep or restore, in rows of a tick's work.
const ROWS_PER_CHUNK: usize = 8;

/// A world's state kept in memory, to go back to. Unlike a [`Snapshot`](super::Snapshot), it costs
/// only the chunks that changed, both to take and to restore. Cheap to clone.
#[derive(Clone)]
pub struct Keyframe {
    pub(super) bounds: CellRect,
    pub(super) seed: u64,
    pub(super) tick: Tick,
    pub(super) materials: Materials,
    pub(super) ledger: Arc<Ledger>,
    pub(super) particles: Arc<Particles>,
    pub(super) bodies: Arc<Bodies>,
    pub(super) solver: SharedSolver,
    strips: Arc<[KeptStrip]>,
}

type KeptStrip = Arc<[KeptChunk]>;

struct KeptChunk {
    hash: u64,
    stirred: DirtyRect,
    cells: PackedCells,
}

impl KeptChunk {
    fn new(chunk: &Chunk, nearby: Option<&Self>) -> Self {
        let hash = chunk.hash();
        let shared = nearby.filter(|nearby| nearby.hash == hash).map(|nearby| nearby.cells.clone());
        Self {
            hash,
            stirred: chunk.stirred(),
            cells: shared.unwrap_or_else(|| PackedCells::new(chunk)),
        }
    }
}

fn keep_strip(strip: &Strip, nearby: Option<&KeptStrip>) -> KeptStrip {
    let is_same = |(chunk, kept): (&Chunk, &KeptChunk)| {
        (chunk.hash(), chunk.stirred()) == (kept.hash, kept.stirred)
    };
    match nearby {
        Some(kept) if strip.chunks.iter().zip(&kept[..]).all(is_same) => Arc::clone(kept),
        _ => strip
            .chunks
            .iter()
            .enumerate()
            .map(|(y, chunk)| KeptChunk::new(chunk, nearby.and_then(|kept| kept.get(y))))
            .collect(),
    }
}

impl World {
    /// Captures the state, sharing the chunks that are as they were in a `nearby` keyframe.
    pub fn keyframe(&self, nearby: Option<&Keyframe>) -> Keyframe {
        puffin::profile_scope!("keyframe");
        let keep = |(x, strip): (usize, _)| {
            (x, keep_strip(strip, nearby.and_then(|nearby| nearby.strips.get(x))))
        };
        let strips = self.grid.strips.iter().enumerate().collect();
        let mut strips: Vec<_> =
            self.executor.with_crew(self.tick, self.keyframe_work(), |crew| crew.map(strips, keep));
        strips.sort_by_key(|(x, _)| *x);
        let same_ledger =
            nearby.map(|nearby| &nearby.ledger).filter(|ledger| ***ledger == self.ledger);
        let ledger = same_ledger.cloned().unwrap_or_else(|| Arc::new(self.ledger.clone()));
        Keyframe {
            bounds: self.bounds(),
            seed: self.seed,
            tick: self.tick,
            materials: self.materials.clone(),
            ledger,
            particles: Arc::new(self.particles.clone()),
            bodies: self.bodies.clone().into(),
            solver: self.solver.clone(),
            strips: strips.into_iter().map(|(_, kept)| kept).collect(),
        }
    }

    /// Goes back, or forward, to a keyframe, and gives the chunks in which that changed anything.
    ///
    /// # Panics
    /// It may, if the keyframe is not from this world or one with the same bounds and seed.
    pub fn restore(&mut self, keyframe: &Keyframe) -> Vec<ChunkPos> {
        puffin::profile_scope!("restore keyframe");
        self.bodies.mark(&mut self.grid, false);
        self.materials = keyframe.materials.clone();
        let (bounds, work, materials) = (self.bounds(), self.keyframe_work(), &self.materials);
        let restore = |(strip, kept): (&mut Strip, &KeptStrip)| {
            let mut changed = Vec::new();
            strip.rewrite(|index, pos, chunk| {
                let KeptChunk { hash, stirred, cells } = &kept[index];
                if chunk.hash() != *hash {
                    // A malformed cell is kept: it may be the very bug that is being looked for.
                    (*chunk, _) = cells.unpack(pos, bounds, materials).expect("we packed it");
                    changed.push(pos);
                }
                chunk.set_stirred(*stirred);
            });
            changed
        };
        let strips = self.grid.strips.iter_mut().zip(&keyframe.strips[..]).collect();
        let changed = self.executor.with_crew(self.tick, work, |crew| crew.map(strips, restore));
        (self.tick, self.ledger) = (keyframe.tick, Ledger::clone(&keyframe.ledger));
        self.forget_shortcuts();
        (*self.bodies, self.solver) = (Bodies::clone(&keyframe.bodies), keyframe.solver.clone());
        self.bodies.mark(&mut self.grid, true);
        self.jobs.clear();
        let gone = std::mem::replace(&mut self.particles, Particles::clone(&keyframe.particles));
        let particles = gone.flying.iter().chain(&self.particles.flying);
        let mut changed = changed.concat();
        changed.extend(particles.map(|particle| particle.pos().chunk()));
        changed.sort_unstable();
        changed.dedup();
        changed
    }

    fn keyframe_work(&self) -> usize {
        self.grid.strips.iter().map(|strip| strip.chunks.len() * ROWS_PER_CHUNK).sum()
    }
}

impl Keyframe {
    /// In the order of [`CellRect::chunks`].
    pub(super) fn chunks(&self) -> impl Iterator<Item = (DirtyRect, PackedCells)> {
        self.strips
            .iter()
            .flat_map(|strip| &strip[..])
            .map(|kept| (kept.stirred, kept.cells.clone()))
    }

    /// The memory that it takes if `other` is kept anyway.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let shares_ledger = other.is_some_and(|other| Arc::ptr_eq(&self.ledger, &other.ledger));
        let strips = self.strips.iter().enumerate().map(|(x, ours)| {
            match other.and_then(|other| other.strips.get(x)) {
                Some(theirs) if Arc::ptr_eq(ours, theirs) => 0,
                theirs => {
                    let is_shared = |y: usize| {
                        theirs
                            .and_then(|theirs| theirs.get(y))
                            .is_some_and(|kept| kept.cells.is_shared_with(&ours[y].cells))
                    };
                    size_of_val(&ours[..])
                        + (0..ours.len())
                            .filter(|&y| !is_shared(y))
                            .map(|y| ours[y].cells.bytes())
                            .sum::<usize>()
                }
            }
        });
        let is_shared = |ours| {
            other.and_then(|it| it.solver.as_ref()).is_some_and(|theirs| Arc::ptr_eq(ours, theirs))
        };
        self.solver.as_ref().filter(|it| !is_shared(it)).map_or(0, |it| it.bytes())
            + self.bodies.bytes_beyond(other.map(|other| &*other.bodies))
            + size_of_val(&self.strips[..])
            + strips.sum::<usize>()
            + size_of_val(&self.particles.flying[..])
            + if shares_ledger { 0 } else { self.ledger.bytes() }
    }
}
