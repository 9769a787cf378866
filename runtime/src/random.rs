//! Stateless randomness: a hash of seed, tick, place and purpose.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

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

/// A random byte for each of 64 lanes: a stretch of fixed noise, scrambled, both chosen by `roll`.
#[inline(always)]
pub(crate) fn lane_rolls<S: Simd>(simd: S, roll: u64) -> u8x64<S> {
    const STARTS: usize = 1024;
    static NOISE: [u8; STARTS + 64] = {
        let (mut noise, mut index) = ([0; STARTS + 64], 0);
        while index < noise.len() {
            noise[index] = mix(index as u64) as u8;
            index += 1;
        }
        noise
    };
    u8x64::from_slice(simd, &NOISE[roll as usize % STARTS..][..64]) + (roll >> 56) as u8
}

/// One round of SplitMix64.
#[inline(always)]
const fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
