use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::materials::{MaterialId, Materials};

/// The material of each of 64 lanes.
#[derive(Clone, Copy)]
pub(crate) struct Codes<S: Simd> {
    lows: u8x64<S>,
    highs: u8x64<S>,
}

impl<S: Simd> Codes<S> {
    /// From the two planes of the cell codes.
    #[inline(always)]
    pub(super) fn new(lows: u8x64<S>, highs: u8x64<S>) -> Self {
        Self { lows, highs: highs & (Materials::MAX as u16 - 1).to_le_bytes()[1] }
    }

    #[inline(always)]
    pub(crate) fn made_of(self, material: MaterialId) -> mask8x64<S> {
        let [low, high] = material.0.to_le_bytes();
        self.lows.simd_eq(low) & self.highs.simd_eq(high)
    }
}
