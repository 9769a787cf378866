use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::{CellCode, DirtyRect, Row};
use crate::materials::Materials;
use crate::space::{CellRect, ChunkPos};

const SHADE_BITS: usize = CellCode::SHADES.ilog2() as usize;

/// What is saved of a chunk, plane after plane, since each compresses best among its own kind.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Planes {
    motions: [[u8; 64]; 64],
    material_lows: [[u8; 64]; 64],
    material_highs: [[u8; 64]; 64],
    /// A mask for each bit. Shades are noise: as bytes they would be larger, and slow to compress.
    shades: [[[u8; 8]; SHADE_BITS]; 64],
}

/// The bit of a code's high byte that holds this bit of the shade.
const fn shade_bit(bit: usize) -> u8 {
    1 << (8 - SHADE_BITS + bit)
}

impl Planes {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, rows: &[Row; 64]) {
        for (y, row) in rows.iter().enumerate() {
            let [motions, lows, highs] = row.saved();
            let highs = u8x64::load_array_ref(simd, highs);
            (self.motions[y], self.material_lows[y]) = (*motions, *lows);
            (highs & (shade_bit(0) - 1)).store_array(&mut self.material_highs[y]);
            for bit in 0..SHADE_BITS {
                self.shades[y][bit] =
                    (highs & shade_bit(bit)).simd_ne(0).to_bitmask().to_le_bytes();
            }
        }
    }

    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, rows: &mut [Row; 64]) {
        for (y, row) in rows.iter_mut().enumerate() {
            let mut highs = u8x64::load_array_ref(simd, &self.material_highs[y]);
            for bit in 0..SHADE_BITS {
                let is_set = mask8x64::from_bitmask(simd, u64::from_le_bytes(self.shades[y][bit]));
                highs = is_set.select(highs | shade_bit(bit), highs);
            }
            *row.saved_mut() = [self.motions[y], self.material_lows[y], highs.to_array()];
        }
    }
}

/// A chunk's [`Planes`] as an LZ4 block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct PackedCells(#[rkyv(with = rkyv::with::Unshare)] Arc<Vec<u8>>);

impl PackedCells {
    pub(crate) fn new(rows: &[Row; 64]) -> Self {
        let mut planes: Planes = bytemuck::Zeroable::zeroed();
        dispatch!(Level::new(), simd => planes.fill(simd, rows));
        let mut block = [0; lz4_flex::block::get_maximum_output_size(size_of::<Planes>())];
        let length = lz4_flex::block::compress_into(bytemuck::bytes_of(&planes), &mut block);
        Self(Arc::new(block[..length.expect("there is room for the worst case")].to_vec()))
    }

    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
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
        dispatch!(Level::new(), simd => planes.spread(simd, &mut rows));
        let (inside, mut is_well_formed) = (DirtyRect::covering(bounds, pos), true);
        for (y, row) in rows.iter_mut().enumerate() {
            is_well_formed &= row.derive_keys(materials, inside.columns_in_row(y)).is_ok();
        }
        Some((rows, is_well_formed))
    }
}
