//! What the cells of one row do in the fall, given what lies beneath them.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64, u64x8};

use crate::cells::{lanes, motion};
use crate::materials::key;
use crate::motion::heading::Heading;
use crate::random;

/// The chance per tick, in 256ths, that a cell trades places with a lighter one beneath it.
const SINK_CHANCE: u8 = 192;
/// The same if either of them is a thick liquid.
const SINK_CHANCE_THICK: u8 = 32;
/// Liquid at rest keeps up with a floor that sinks by as many cells as this.
const MAX_FOLLOW: u8 = 12;
/// Nothing further beneath a cell than this can affect it.
pub(super) const LOOKAHEAD: usize = MAX_FOLLOW as usize + 1;

/// What lies beneath a row, lane by lane. It is carried up the strip, so no path is walked twice.
#[derive(Clone, Copy)]
pub(super) struct Beneath<S: Simd> {
    /// The number of open cells before the floor.
    pub(super) gap: u8x64<S>,
    /// The motion of the first cell that is not open.
    floor_motion: u8x64<S>,
    /// The key of the very next cell, where there is no gap.
    pub(super) keys: u8x64<S>,
}

impl<S: Simd> Beneath<S> {
    #[inline(always)]
    pub(super) fn ground(simd: S) -> Self {
        Self {
            gap: u8x64::splat(simd, 0),
            floor_motion: u8x64::splat(simd, motion::SETTLED),
            keys: u8x64::splat(simd, key::SOLID),
        }
    }

    /// The view from one row up, if nothing in this row moves.
    #[inline(always)]
    pub(super) fn over(self, keys: u8x64<S>, motions: u8x64<S>, footing: u8x64<S>) -> Self {
        let (open, zero) = (lanes::open(keys), u8x64::splat(keys.simd, 0));
        Self {
            gap: open.select(self.gap.saturating_add(1), zero),
            floor_motion: open
                .select(self.floor_motion, lanes::loose(keys).select(motions, footing)),
            keys,
        }
    }
}

/// What the cells of a row will do.
pub(super) struct Moves<S: Simd> {
    /// Cells to move down by.
    pub(super) distance: u8x64<S>,
    pub(super) motions: u8x64<S>,
    /// These act, or might have.
    pub(super) stirs: mask8x64<S>,
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub(super) fn decide<H: Heading>(
        keys: u8x64<S>,
        motions: u8x64<S>,
        beneath: Beneath<S>,
        roll: u64,
    ) -> Self {
        let simd = keys.simd;
        let Beneath { gap, floor_motion, .. } = beneath;
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        let loose = lanes::loose(keys);
        let has_room = gap.simd_ne(0);
        let floor_holds = lanes::grounded(floor_motion);

        let speed = (motions.max(motion::SHIFTED) + 1).min(H::TOP_SPEED);
        let stride = (speed >> motion::STRIDE_SHIFT) - motion::STRIDE_BIAS;
        // A body of liquid closes the holes that flow makes in it at once, and so does not froth.
        let follows_floor = lanes::not_powder(keys)
            & lanes::grounded(motions.max(floor_motion))
            & gap.simd_le(MAX_FOLLOW);
        let goes = match H::HESITATION {
            0 => loose,
            chance => loose & random::lane_rolls(simd, roll).simd_ge(chance),
        };
        let reach = follows_floor.select(u8x64::splat(simd, motion::MAX_STRIDE), stride);
        let fall = goes.select(reach.min(gap), zero);
        let lands = fall.simd_eq(gap) | follows_floor;

        let outweighs = beneath.keys.simd_lt(keys) & lanes::not_powder(keys & beneath.keys);
        let could_sink = loose & !has_room & floor_holds & outweighs;
        let sinks = match could_sink.any_true() {
            true => {
                could_sink
                    & random::lane_rolls(simd, roll).simd_lt(Self::sink_chance(keys, beneath.keys))
            }
            false => could_sink,
        };

        let landed = floor_holds.select(floor_motion.saturating_sub(1), speed.min(floor_motion));
        let moving = lands.select(landed, speed);
        let new_motions =
            could_sink.select(u8x64::splat(simd, motion::SINKING), loose.select(moving, motions));
        Self {
            distance: sinks.select(one, fall),
            motions: new_motions,
            stirs: (loose & has_room) | could_sink | new_motions.simd_ne(motions),
        }
    }

    #[inline(always)]
    fn sink_chance(keys: u8x64<S>, beneath: u8x64<S>) -> u8x64<S> {
        let [thick, thin] =
            [SINK_CHANCE_THICK, SINK_CHANCE].map(|chance| u8x64::splat(keys.simd, chance));
        (lanes::thick(keys) | lanes::thick(beneath)).select(thick, thin)
    }
}

/// A bit for each distance from 1 to 8 that some lane has.
#[inline(always)]
pub(super) fn distinct<S: Simd>(distances: u8x64<S>) -> u64 {
    const _: () = assert!(motion::MAX_STRIDE == 8);
    let bits = u8x16::load_array_ref(
        distances.simd,
        &[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
    );
    let words: u64x8<S> = u8x64::block_splat(bits).swizzle_dyn_within_blocks(distances).bitcast();
    let word = words.to_array().into_iter().fold(0, |all, word| all | word);
    let word = [32, 16, 8].into_iter().fold(word, |word, half| word | word >> half);
    (word & 0xff) << 1
}
