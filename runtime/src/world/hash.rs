use std::fmt;

use twox_hash::XxHash3_64;

use super::World;

/// A digest of all that decides a world's future. Written as 16 hex digits.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize,
)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    /// Hashes the tick, the seed, the bounds, the ledger, how each material moves, and every cell.
    ///
    /// Which chunks sleep is left out, since it never affects a cell. Only the chunks that were
    /// stirred since the last call are read again.
    pub fn hash(&self) -> StateHash {
        puffin::profile_scope!("hash");
        let bounds = self.bounds();
        let mut words = vec![self.tick.0, self.seed];
        words.extend([bounds.min.x, bounds.min.y, bounds.end.x, bounds.end.y].map(|at| at as u64));
        for (id, _) in self.materials.iter() {
            let physics = self.materials.physics(id);
            words.extend([physics.key.into(), physics.slope, physics.flow_rate].map(u64::from));
        }
        for entry in self.ledger.entries() {
            words.extend([entry.cause as u64, entry.material.0.into(), entry.cells as u64]);
        }
        words.extend(self.grid.chunks().map(|(_, chunk)| chunk.hash()));
        let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        StateHash(XxHash3_64::oneshot(&bytes))
    }
}
