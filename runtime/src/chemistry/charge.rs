//! An electric pulse moves one cell a tick through conductors, and weakens as it goes.
//!
//! Its tail keeps it from turning back. Every head is weaker than the one it came from within a
//! bounded time, so a pulse dies out even in a loop.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::plan::Plan;
use super::site::Site;
use crate::cells::vitals::{FULL_STRENGTH, HEAD, PHASE, Plane};
use crate::cells::{lanes, set_bits};
use crate::space::Tick;

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, plan: &mut Plan) {
    let zero = u8x64::splat(simd, 0);
    for y in set_bits(site.rows_near(|signs| signs.charged)) {
        let around = site.around(y);
        let charges = around.here.vitals.load(simd, Plane::Charge);
        let strongest = lanes::from_left(charges, around.flanks[0].vitals.charge)
            .max(lanes::from_right(charges, around.flanks[1].vitals.charge))
            .max(around.above.vitals.load(simd, Plane::Charge))
            .max(around.below.vitals.load(simd, Plane::Charge));
        let arriving = charges.simd_eq(0).select(strongest.saturating_sub(HEAD), zero);

        let mut next = charges.simd_ge(2 * PHASE).select(charges - PHASE, zero);
        let codes = around.here.row.materials(simd);
        for (material, _) in codes.census(arriving.simd_ne(0).to_bitmask()) {
            if let range @ 1.. = site.context.materials[material].chemistry.conducts {
                let strength = arriving.saturating_sub(loss(site.context.tick, range));
                next =
                    (codes.made_of(material) & strength.simd_ne(0)).select(strength | HEAD, next);
            }
        }
        plan.patch(y, Plane::Charge, next.simd_ne(charges).to_bitmask(), next.to_array());
    }
}

/// What a pulse loses on this tick, so that over `range` ticks it loses all.
#[inline(always)]
fn loss(tick: Tick, range: u16) -> u8 {
    let (range, full) = (u64::from(range), u64::from(FULL_STRENGTH));
    let step = tick.0 % range;
    ((step + 1) * full / range - step * full / range) as u8
}
