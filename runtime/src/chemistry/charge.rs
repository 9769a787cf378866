//! An electric pulse moves one cell a tick through conductors, and weakens as it goes.
//!
//! The cell just behind its head takes no charge, which keeps it from turning back. The rest of its
//! tail takes half, so that where a broken front curls up it soon fades. It weakens with time and
//! not with place, and so dies out even in a loop.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::act::Deed;
use super::board::Board;
use super::census::Boards;
use super::plan::Plan;
use super::reactions;
use super::site::{Side, Site};
use crate::cells::vitals::{FULL_STRENGTH, HEAD, PHASE, Plane};
use crate::cells::{lanes, set_bits};
use crate::materials::MaterialId;
use crate::space::Tick;

pub(super) fn rows(site: &Site<'_>) -> u64 {
    site.rows_near(|signs| signs.charged)
}

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, census: &Boards<'_>, plan: &mut Plan) {
    let (materials, zero) = (site.context.materials, u8x64::splat(simd, 0));
    let conductors =
        || census.iter().filter(|(material, _)| materials[*material].chemistry.conducts > 0);
    for &(source, sources) in
        census.iter().filter(|(material, _)| materials[*material].chemistry.pulses > 0)
    {
        conductors().for_each(|(_, wires)| send_pulses(site, source, sources, wires, plan));
    }
    for y in set_bits(rows(site)) {
        let around = site.around(y);
        let charges = around.here.load(simd, Plane::Charge);
        let strongest = lanes::from_left(charges, around.flanks[0].charge)
            .max(lanes::from_right(charges, around.flanks[1].charge))
            .max(around.above.load(simd, Plane::Charge))
            .max(around.below.load(simd, Plane::Charge));
        let offered = strongest.saturating_sub(HEAD);
        let in_tail = charges.simd_lt(HEAD - PHASE).select(offered >> 1, zero);
        let arriving = charges.simd_eq(0).select(offered, in_tail);

        let mut next = charges.simd_ge(2 * PHASE).select(charges - PHASE, zero);
        for &(material, board) in conductors() {
            let strength = arriving
                .saturating_sub(loss(site.context.tick, materials[material].chemistry.conducts));
            let is_reached = mask8x64::from_bitmask(simd, board.row(y)) & strength.simd_ne(0);
            next = is_reached.select(strength | HEAD, next);
        }
        plan.patch(y, Plane::Charge, next.simd_ne(charges).to_bitmask(), next.to_array());
    }
}

fn send_pulses(
    site: &Site<'_>,
    source: MaterialId,
    sources: &Board,
    wires: &Board,
    plan: &mut Plan,
) {
    let period = site.context.materials[source].chemistry.pulses;
    for y in set_bits(reactions::rows(site) & sources.rows()) {
        for (side, wired) in Side::ALL.into_iter().zip(wires.beside(y)) {
            plan.stir(y, sources.row(y) & wired);
            if site.context.tick.0.is_multiple_of(period.into()) {
                plan.act(y, sources.row(y) & wired, source, Deed::Pulse(side));
            }
        }
    }
}

/// What a pulse loses on this tick, so that over `range` ticks it loses all.
#[inline(always)]
fn loss(tick: Tick, range: u16) -> u8 {
    let (range, full) = (u64::from(range), u64::from(FULL_STRENGTH));
    let step = tick.0 % range;
    ((step + 1) * full / range - step * full / range) as u8
}
