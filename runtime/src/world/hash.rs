use std::fmt;

use twox_hash::XxHash3_64;

use super::World;
use crate::space::{CHUNK_SIDE, CellPos, CellRect};

/// A digest of all that decides a world's future. Written as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    /// Hashes the tick, the seed, the live area, all that is stored, the ledger, how each material behaves, and every
    /// cell, particle, body, joint and actor, the news and the game's state.
    ///
    /// Which chunks sleep is left out, since it never affects a cell, and so is the solver's own
    /// state, which shows in the bodies a step later, and the landscape, which shows in the regions. Only the chunks that were
    /// stirred since the last call are read again.
    pub fn hash(&self) -> StateHash {
        puffin::profile_scope!("hash");
        let mut words = vec![self.tick.0, self.seed, self.materials.digest()];
        for CellRect { min, end } in self.live_area().parts() {
            words.extend([min.x, min.y, end.x, end.y].map(|at| at as u64));
        }
        words.extend(
            self.beyond().into_iter().flat_map(|it| it.store.bundles()).map(|(_, it)| it.id().0),
        );
        for entry in self.ledger.entries() {
            words.extend([entry.cause as u64, entry.material.0.into(), entry.cells as u64]);
        }
        words.extend(self.grid.chunks().map(|(_, chunk)| chunk.hash()));
        let mut bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        let particles = rkyv::to_bytes::<rkyv::rancor::Failure>(&self.particles);
        bytes.extend_from_slice(&particles.expect("particles fit in an archive"));
        bytes.extend_from_slice(&self.bodies.saved().to_bytes());
        let actors = rkyv::to_bytes::<rkyv::rancor::Failure>(&*self.actors);
        let game = rkyv::to_bytes::<rkyv::rancor::Failure>(&self.game);
        for part in [actors, game] {
            bytes.extend_from_slice(&part.expect("what is within the limits fits in an archive"));
        }
        StateHash(XxHash3_64::oneshot(&bytes))
    }
}

/// A byte of hash for each part of a world, to tell where two runs differ without their cells.
///
/// A zone is one chunk, or in a world of more than 256 a square of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Zones {
    bounds: CellRect,
    digests: Vec<u8>,
}

impl Zones {
    const MAX: usize = 256;

    /// The zones in which two worlds differ. One in 256 of them goes unnoticed.
    pub fn differences(&self, other: &Self) -> Vec<CellRect> {
        if self.bounds != other.bounds || World::check_bounds(self.bounds).is_err() {
            return Vec::new();
        }
        let zones =
            Self::areas(self.bounds).into_iter().zip(self.digests.iter().zip(&other.digests));
        zones.filter(|(_, (ours, theirs))| ours != theirs).map(|(area, _)| area).collect()
    }

    fn areas(bounds: CellRect) -> Vec<CellRect> {
        let first = bounds.min.chunk().rect().min;
        let corners = |side: usize| {
            let ys = (first.y..bounds.end.y).step_by(side);
            ys.flat_map(move |y| {
                (first.x..bounds.end.x).step_by(side).map(move |x| CellPos::new(x, y))
            })
        };
        let mut side = CHUNK_SIDE as usize;
        while corners(side).nth(Self::MAX).is_some() {
            side *= 2;
        }
        corners(side)
            .map(|corner| CellRect::at(corner, side as u32, side as u32).intersection(bounds))
            .collect()
    }
}

impl World {
    /// Hashes each zone's cells.
    pub fn zones(&self) -> Zones {
        let digest = |area: CellRect| {
            let chunks = area.chunks().filter_map(|pos| self.grid.chunk(pos));
            chunks
                .fold(0_u8, |digest, chunk| digest.rotate_left(3).wrapping_add(chunk.hash() as u8))
        };
        Zones {
            bounds: self.bounds(),
            digests: Zones::areas(self.bounds()).into_iter().map(digest).collect(),
        }
    }

    /// Whether another world has the same live cells, particles, bodies, actors and game. Only stirred chunks are
    /// read again.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.live_area() == other.live_area()
            && self.particles() == other.particles()
            && self.bodies().eq(other.bodies())
            && (self.actors(), self.bombs(), &self.game)
                == (other.actors(), other.bombs(), &other.game)
            && self
                .grid
                .chunks()
                .zip(other.grid.chunks())
                .all(|((_, ours), (_, theirs))| ours.hash() == theirs.hash())
    }
}
