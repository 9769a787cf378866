use std::sync::{Arc, Mutex, MutexGuard};

use super::{Chunk, DirtyRect, PackedCells, Row};
use crate::materials::Materials;
use crate::space::{CellRect, ChunkPos};

/// A chunk as a keyframe holds it. Keyframes in which its cells are the same share them.
#[derive(Clone)]
pub(crate) struct SharedChunk {
    hash: u64,
    stirred: DirtyRect,
    cells: Arc<Mutex<Cells>>,
}

/// Copied at first, since that is quick, and packed later by whichever thread has time.
enum Cells {
    Copied(Box<[Row; 64]>),
    Packed(PackedCells),
}

impl SharedChunk {
    pub(crate) fn new(chunk: &Chunk, earlier: Option<&Self>) -> Self {
        let hash = chunk.hash();
        let cells = match earlier.filter(|earlier| earlier.hash == hash) {
            Some(earlier) => Arc::clone(&earlier.cells),
            None => Arc::new(Mutex::new(Cells::Copied(chunk.copy_rows()))),
        };
        Self { hash, stirred: chunk.stirred(), cells }
    }

    pub(crate) fn pack(&self) {
        let mut cells = self.cells();
        if let Cells::Copied(rows) = &*cells {
            *cells = Cells::Packed(PackedCells::new(rows));
        }
    }

    /// The memory that it takes beside another.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let cells = match other {
            Some(other) if Arc::ptr_eq(&self.cells, &other.cells) => 0,
            _ => match &*self.cells() {
                Cells::Copied(rows) => size_of_val(&**rows),
                Cells::Packed(packed) => packed.bytes(),
            },
        };
        size_of::<Self>() + cells
    }

    /// Puts a chunk back as it was, and says whether any of its cells had to change.
    pub(crate) fn restore(
        &self,
        chunk: &mut Chunk,
        pos: ChunkPos,
        bounds: CellRect,
        materials: &Materials,
    ) -> bool {
        let differs = chunk.hash() != self.hash;
        if differs {
            let rows = match &*self.cells() {
                Cells::Copied(rows) => rows.clone(),
                // A malformed cell is kept: it may be the very bug that is being looked for.
                Cells::Packed(packed) => {
                    packed.unpack(pos, bounds, materials).expect("we packed it").0
                }
            };
            *chunk = Chunk::from_rows(rows, self.stirred);
        }
        chunk.set_stirred(self.stirred);
        differs
    }

    fn cells(&self) -> MutexGuard<'_, Cells> {
        self.cells.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
