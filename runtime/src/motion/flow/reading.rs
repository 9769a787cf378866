//! Reading along a row in either direction, as bit masks.

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use crate::space::{chunk_of, within_chunk};

/// The lanes of a chunk from some x to its edge.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) chunk_x: i32,
    leftward: bool,
    /// The lanes behind the start.
    passed: u32,
}

impl Reading {
    #[inline(always)]
    pub(super) fn new(x: i32, direction: i32) -> Self {
        let (leftward, lane) = (direction < 0, within_chunk(x) as u32);
        Self { chunk_x: chunk_of(x), leftward, passed: if leftward { 63 - lane } else { lane } }
    }

    #[inline(always)]
    pub(super) fn length(self) -> u32 {
        64 - self.passed
    }

    /// Bit 0 is the start.
    #[inline(always)]
    pub(super) fn bits<S: Simd>(self, mask: mask8x64<S>) -> u64 {
        let bits = mask.to_bitmask();
        (if self.leftward { bits.reverse_bits() } else { bits }) >> self.passed
    }
}

/// The set bits before the first clear one.
#[inline(always)]
pub(super) fn leading_run(bits: u64) -> u64 {
    bits & !bits.wrapping_add(1)
}
