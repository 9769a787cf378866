use std::sync::Arc;

use super::{BuildError, Keyframe, World};
use crate::bodies::SavedBodies;
use crate::cells::{DirtyRect, Grid, PackedCells};
use crate::dynamics::SavedSolver;
use crate::materials::Materials;
use crate::matter::{Ledger, LedgerEntry, Particles};
use crate::space::{CellRect, ChunkPos, Tick};

/// A world's whole state, compressed, and ready to be written with rkyv.
#[derive(Clone, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Snapshot {
    bounds: CellRect,
    seed: u64,
    tick: Tick,
    materials: Materials,
    ledger: Vec<LedgerEntry>,
    particles: Particles,
    bodies: SavedBodies,
    solver: Option<SavedSolver>,
    /// In the order of [`CellRect::chunks`].
    chunks: Vec<(DirtyRect, PackedCells)>,
}

/// A snapshot that no world could have made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant is")]
pub enum SnapshotError {
    #[error(transparent)]
    Bounds(#[from] BuildError),
    #[error("its ledger names a material that it does not have")]
    Ledger,
    #[error("its chunks do not fill its bounds")]
    ChunkCount,
    #[error("its chunk {0} is malformed")]
    Chunk(ChunkPos),
    #[error("one of its particles is malformed")]
    Particle,
    #[error("one of its bodies or joints is malformed")]
    Body,
}

impl World {
    /// Captures the state. A world restored from it goes on exactly as this one does.
    pub fn snapshot(&self) -> Snapshot {
        self.keyframe(None).snapshot()
    }
}

impl Keyframe {
    /// The same state, to be stored. It shares the cells, and so takes next to no time.
    pub fn snapshot(&self) -> Snapshot {
        puffin::profile_scope!("snapshot");
        let bodies = self.bodies.saved();
        Snapshot {
            bounds: self.bounds,
            seed: self.seed,
            tick: self.tick,
            materials: self.materials.clone(),
            ledger: self.ledger.entries().collect(),
            particles: Particles::clone(&self.particles),
            solver: self.solver.as_ref().map(|solver| SavedSolver::new(solver, &bodies)),
            bodies,
            chunks: self.chunks().collect(),
        }
    }
}

impl Snapshot {
    /// When it was taken.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The world's bounds.
    pub fn bounds(&self) -> CellRect {
        self.bounds
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Roughly what it takes in a file.
    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(|chunk| size_of_val(chunk) + chunk.1.bytes()).sum::<usize>()
            + size_of_val(&self.particles.flying[..])
            + self.bodies.bytes()
            + self.solver.as_ref().map_or(0, |solver| solver.bytes.len())
    }

    /// The same without the solver's state: smaller, but bodies do not go on from it bit for bit.
    #[must_use]
    pub fn without_solver(self) -> Self {
        Self { solver: None, ..self }
    }

    /// The world's materials.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Rebuilds the world, with the default executor. Nothing in the snapshot is taken on trust.
    ///
    /// If the solver's state is missing, damaged or from another version of rapier, the bodies go on
    /// from their own records: from the same places at the same speeds, but not bit for bit.
    pub fn restore(&self) -> Result<World, SnapshotError> {
        puffin::profile_scope!("restore");
        World::check_bounds(self.bounds)?;
        if self.bounds.chunks().count() != self.chunks.len() {
            return Err(SnapshotError::ChunkCount);
        }
        let materials = self.materials.clone();
        let mut ledger = Ledger::new(materials.list().len());
        for entry in &self.ledger {
            materials.get(entry.material).ok_or(SnapshotError::Ledger)?;
            ledger.book(entry.cause, entry.material, entry.cells);
        }
        let unpack = |(pos, (stirred, cells)): (ChunkPos, &(DirtyRect, PackedCells))| {
            let unpacked = cells
                .unpack(pos, self.bounds, &materials)
                .filter(|(_, is_well_formed)| *is_well_formed);
            let (mut chunk, _) = unpacked.ok_or(SnapshotError::Chunk(pos))?;
            chunk.set_stirred(*stirred);
            Ok::<_, SnapshotError>(chunk)
        };
        let chunks =
            self.bounds.chunks().zip(&self.chunks).map(unpack).collect::<Result<_, _>>()?;
        let mut particles = self.particles.clone();
        if !particles.derive(self.bounds, &materials) {
            return Err(SnapshotError::Particle);
        }
        let mut grid = Grid::new(self.bounds, chunks);
        let bodies = self.bodies.restore(&mut grid, &materials).ok_or(SnapshotError::Body)?.into();
        let solver =
            self.solver.as_ref().and_then(|solver| solver.restore(&self.bodies)).map(Arc::new);
        Ok(World {
            particles,
            bodies,
            solver,
            ..World::from_state(grid, materials, ledger, self.seed, self.tick)
        })
    }
}
