//! Gas is a liquid that falls upward. The rules are written for falling, and a heading mirrors them.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Rule;
use crate::cells::{Chunk, Row, lanes, motion};
use crate::materials::key;
use crate::random::Purpose;

pub(super) trait Heading {
    /// Added to y to get to the cell beneath.
    const BENEATH: i32;
    const TOP_SPEED: u8;
    /// The chance, in 256ths, that a cell stays put although its way is free.
    const HESITATION: u8;
    const PURPOSE: Purpose;
    const RULE: Rule;
    const SPLASHES: bool;

    /// The keys of a row, as the rules are to see them.
    #[inline(always)]
    fn keys<S: Simd>(simd: S, row: &Row) -> u8x64<S> {
        Self::view(u8x64::load_array_ref(simd, row.keys()))
    }

    fn view<S: Simd>(keys: u8x64<S>) -> u8x64<S>;

    /// [`Self::view`] for one cell.
    fn view_one(key: u8) -> u8;

    /// The motion that each cell of a row passes on to what lands on it, if it has another heading.
    fn footing<S: Simd>(simd: S, row: &Row) -> u8x64<S>;

    /// The rows that may hold matter with this heading.
    fn rows_with_movers(chunk: &Chunk) -> u64;
}

/// For powders and liquids.
pub(super) struct Down;

impl Heading for Down {
    const BENEATH: i32 = 1;
    const TOP_SPEED: u8 = motion::TOP_SPEED;
    const HESITATION: u8 = 0;
    const PURPOSE: Purpose = Purpose::Fall;
    const RULE: Rule = Rule::Fall;
    const SPLASHES: bool = true;

    #[inline(always)]
    fn view<S: Simd>(keys: u8x64<S>) -> u8x64<S> {
        keys
    }

    #[inline(always)]
    fn view_one(key: u8) -> u8 {
        key
    }

    #[inline(always)]
    fn footing<S: Simd>(simd: S, _: &Row) -> u8x64<S> {
        u8x64::splat(simd, motion::SETTLED)
    }

    #[inline(always)]
    fn rows_with_movers(_: &Chunk) -> u64 {
        u64::MAX
    }
}

/// For gases, which appear as thin liquids, the lightest as the heaviest. Other matter is solid.
pub(super) struct Up;

/// Four times the distance of a gas's key from this is a thin liquid's key.
const MIRROR: u8 = key::FIRST_LOOSE + key::FIRST_LOOSE / 4;

impl Heading for Up {
    const BENEATH: i32 = -1;
    const TOP_SPEED: u8 = motion::SHIFTED + 1;
    const HESITATION: u8 = 64;
    const PURPOSE: Purpose = Purpose::Rise;
    const RULE: Rule = Rule::Rise;
    const SPLASHES: bool = false;

    #[inline(always)]
    fn view<S: Simd>(keys: u8x64<S>) -> u8x64<S> {
        let as_liquid = (u8x64::splat(keys.simd, MIRROR) - keys) << 2;
        let seen = lanes::open(keys).select(as_liquid, u8x64::splat(keys.simd, key::SOLID));
        keys.simd_eq(key::EMPTY).select(keys, seen)
    }

    #[inline(always)]
    fn view_one(key: u8) -> u8 {
        match key {
            key::EMPTY => key::EMPTY,
            1..key::FIRST_LOOSE => (MIRROR - key) << 2,
            _ => key::SOLID,
        }
    }

    /// Loose matter is about to fall through the gas, and is no ceiling to level out under.
    #[inline(always)]
    fn footing<S: Simd>(simd: S, row: &Row) -> u8x64<S> {
        let [falling, firm] =
            [Self::TOP_SPEED, motion::SETTLED].map(|motion| u8x64::splat(simd, motion));
        lanes::loose(Down::keys(simd, row)).select(falling, firm)
    }

    #[inline(always)]
    fn rows_with_movers(chunk: &Chunk) -> u64 {
        chunk.survey().gas
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_and_a_single_cell_are_mirrored_alike() {
        for key in 0..=u8::MAX {
            let in_row = fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
                Up::view(u8x64::splat(simd, key))[0]
            });
            assert_eq!(in_row, Up::view_one(key));
        }
    }
}
