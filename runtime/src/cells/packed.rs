use std::sync::Arc;

use super::{DirtyRect, Row};
use crate::materials::Materials;
use crate::space::{CellRect, ChunkPos};

/// The saved planes, one after another, since each compresses best among its own kind.
type Planes = [[[u8; 64]; 64]; Row::SAVED_PLANES.end - Row::SAVED_PLANES.start];

/// A chunk's [`Planes`] as an LZ4 block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct PackedCells(#[rkyv(with = rkyv::with::Unshare)] Arc<Vec<u8>>);

impl PackedCells {
    pub(crate) fn new(rows: &[Row; 64]) -> Self {
        let mut planes: Planes = bytemuck::Zeroable::zeroed();
        for (packed, plane) in planes.iter_mut().zip(Row::SAVED_PLANES) {
            for (packed, row) in packed.iter_mut().zip(rows) {
                *packed = *row.plane(plane);
            }
        }
        let mut block = [0; lz4_flex::block::get_maximum_output_size(size_of::<Planes>())];
        let length = lz4_flex::block::compress_into(bytemuck::bytes_of(&planes), &mut block);
        Self(Arc::new(block[..length.expect("there is room for the worst case")].to_vec()))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.len()
    }

    /// The rows, and whether every cell in them is well-formed.
    pub(crate) fn unpack(
        &self,
        pos: ChunkPos,
        bounds: CellRect,
        materials: &Materials,
    ) -> Option<(Box<[Row; 64]>, bool)> {
        let mut planes: Planes = bytemuck::Zeroable::zeroed();
        let length = lz4_flex::block::decompress_into(&self.0, bytemuck::bytes_of_mut(&mut planes));
        if length.ok()? != size_of::<Planes>() {
            return None;
        }
        let mut rows: Box<[Row; 64]> = bytemuck::zeroed_box();
        let (inside, mut is_well_formed) = (DirtyRect::covering(bounds, pos), true);
        for (y, row) in rows.iter_mut().enumerate() {
            for (packed, plane) in planes.iter().zip(Row::SAVED_PLANES) {
                *row.plane_mut(plane) = packed[y];
            }
            is_well_formed &= row.derive_keys(materials, inside.columns_in_row(y)).is_ok();
        }
        Some((rows, is_well_formed))
    }
}
