//! Stateless randomness: a hash of seed, tick, place and purpose.

use crate::space::Tick;

/// What a roll decides. Rolls for different purposes are independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Scene = 1,
    Shade,
    Fall,
    Rise,
    Slide,
    Flow,
    JobOrder,
}

/// The rolls of one purpose on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64, tick: Tick, purpose: Purpose) -> Self {
        Self(mix(mix(mix(seed) ^ tick.0) ^ purpose as u64))
    }

    /// 64 random bits for a place.
    #[inline(always)]
    pub(crate) fn roll(self, x: i32, y: i32) -> u64 {
        mix(self.0 ^ (u64::from(x as u32) << 32 | u64::from(y as u32)))
    }
}

/// Scales 32 random bits to `0..limit`.
#[inline(always)]
pub(crate) fn below(limit: u32, bits: u32) -> u32 {
    ((u64::from(bits) * u64::from(limit)) >> 32) as u32
}

/// A lane mask with one bit in four set, from one with one in two.
#[inline(always)]
pub(crate) fn one_in_four(bits: u64) -> u64 {
    bits & bits.rotate_left(23)
}

/// One round of SplitMix64.
#[inline(always)]
fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
