//! A plan as the last three pixels of a sheet's first row.

use super::{Constraint, PlanError, TilePlan};
use crate::materials::Rgb;

/// In the eighth byte, where edge mode has a count of variants.
const CORNER_MARK: u8 = 0xc0;

/// It is its own inverse, but for the order.
fn scrambled(bytes: [u8; 9]) -> [u8; 9] {
    std::array::from_fn(|nth| bytes[nth] ^ (55 * nth) as u8)
}

impl TilePlan {
    pub(super) fn from_header(pixels: &[Rgb; 3]) -> Result<Self, PlanError> {
        match scrambled(std::array::from_fn(|nth| pixels[2 - nth / 3].0[2 - nth % 3])) {
            [colors @ .., x, y, side, CORNER_MARK, _] => {
                Self::new(Constraint::Corner, side, &colors, [x, y])
            }
            [colors @ .., x, y, side] => Self::new(Constraint::Edge, side, &colors, [x, y]),
        }
    }

    pub(super) fn header(&self) -> [Rgb; 3] {
        let plain =
            [self.colors(), &self.variants(), &[self.short_side(), CORNER_MARK, u8::MAX]].concat();
        let bytes = scrambled(std::array::from_fn(|nth| plain[nth]));
        [2, 1, 0].map(|pixel| Rgb([2, 1, 0].map(|channel| bytes[3 * pixel + channel])))
    }
}
