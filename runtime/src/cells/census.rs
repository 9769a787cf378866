//! Sorts the lanes of a row by material. A row holds few, so a table is read once for each of them
//! and never once a cell.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::lanes;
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

    /// Each lane's left neighbour, and `beyond` for the first lane.
    #[inline(always)]
    pub(crate) fn lefts(self, beyond: MaterialId) -> Self {
        let [low, high] = beyond.0.to_le_bytes();
        Self { lows: lanes::from_left(self.lows, low), highs: lanes::from_left(self.highs, high) }
    }

    /// Each lane's right neighbour, and `beyond` for the last lane.
    #[inline(always)]
    pub(crate) fn rights(self, beyond: MaterialId) -> Self {
        let [low, high] = beyond.0.to_le_bytes();
        Self { lows: lanes::from_right(self.lows, low), highs: lanes::from_right(self.highs, high) }
    }

    #[inline(always)]
    pub(crate) fn made_of(self, material: MaterialId) -> mask8x64<S> {
        let [low, high] = material.0.to_le_bytes();
        self.lows.simd_eq(low) & self.highs.simd_eq(high)
    }

    /// Each material among some lanes, with those of them that hold it.
    #[inline(always)]
    pub(crate) fn census(self, lanes: u64) -> Census<S> {
        Census { codes: self, left: lanes }
    }
}

pub(crate) struct Census<S: Simd> {
    codes: Codes<S>,
    left: u64,
}

impl<S: Simd> Iterator for Census<S> {
    type Item = (MaterialId, u64);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.left == 0 {
            return None;
        }
        let (Codes { lows, highs }, lane) = (self.codes, self.left.trailing_zeros() as usize);
        let material = MaterialId(u16::from_le_bytes([lows[lane], highs[lane]]));
        let lanes = self.codes.made_of(material).to_bitmask() & self.left;
        self.left &= !lanes;
        Some((material, lanes))
    }
}
