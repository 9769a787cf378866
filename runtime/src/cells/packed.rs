use std::sync::Arc;

use super::{Chunk, DirtyRect, Row, Slot};
use crate::materials::Materials;
use crate::space::{CellRect, ChunkPos};

/// The saved planes, one after another, since each compresses best among its own kind.
type Planes = [[[u8; 64]; 64]; Row::SAVED_PLANES.end - Row::SAVED_PLANES.start];

/// A chunk as a snapshot holds it.
#[derive(Clone, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct PackedChunk {
    stirred: DirtyRect,
    /// [`Planes`] as an LZ4 block.
    cells: Arc<[u8]>,
}

impl PackedChunk {
    pub(crate) fn new(chunk: &Chunk) -> Self {
        let mut planes: Planes = bytemuck::Zeroable::zeroed();
        for (packed, plane) in planes.iter_mut().zip(Row::SAVED_PLANES) {
            for (packed, row) in packed.iter_mut().zip(chunk.rows()) {
                *packed = *row.plane(plane);
            }
        }
        let cells = lz4_flex::block::compress(bytemuck::bytes_of(&planes)).into();
        Self { stirred: chunk.stirred(), cells }
    }

    /// The chunk, unless any of its cells is malformed.
    pub(crate) fn unpack(
        &self,
        pos: ChunkPos,
        bounds: CellRect,
        materials: &Materials,
    ) -> Option<Chunk> {
        let mut planes: Planes = bytemuck::Zeroable::zeroed();
        let length =
            lz4_flex::block::decompress_into(&self.cells, bytemuck::bytes_of_mut(&mut planes));
        if length.ok()? != size_of::<Planes>() {
            return None;
        }
        let mut rows: Box<[Row; 64]> = bytemuck::zeroed_box();
        for (y, row) in rows.iter_mut().enumerate() {
            for (packed, plane) in planes.iter().zip(Row::SAVED_PLANES) {
                *row.plane_mut(plane) = packed[y];
            }
            for x in 0..64 {
                let inside = bounds.contains(pos.cell(x, y));
                row.replace(x, if inside { row.get(x).rederived(materials)? } else { Slot::EDGE });
            }
        }
        Some(Chunk::from_rows(rows, self.stirred))
    }
}
