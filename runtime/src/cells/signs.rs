use fearless_simd::prelude::*;

use super::VitalRow;
use super::vitals::{BURNING, FLAMING, Plane};
use crate::materials::traits;

/// Which rows of a chunk hold what the chemistry looks for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signs {
    pub(crate) seeking: u64,
    pub(crate) ageing: u64,
    pub(crate) flames: u64,
    pub(crate) warm: u64,
    pub(crate) charged: u64,
}

impl Signs {
    /// Reads one row afresh.
    #[inline(always)]
    pub(super) fn update<S: Simd>(&mut self, simd: S, y: usize, row: &VitalRow) {
        for (rows, lanes) in [
            (&mut self.seeking, row.with(simd, traits::SEEKS)),
            (&mut self.ageing, row.with(simd, traits::AGES | BURNING)),
            (&mut self.flames, row.alight(simd, FLAMING)),
            (&mut self.warm, row.warm(simd)),
            (&mut self.charged, row.load(simd, Plane::Charge).simd_ne(0)),
        ] {
            *rows = *rows & !(1 << y) | u64::from(lanes.any_true()) << y;
        }
    }

    /// The rows with any sign.
    #[inline(always)]
    pub(crate) fn any(self) -> u64 {
        self.seeking | self.ageing | self.flames | self.warm | self.charged
    }
}
