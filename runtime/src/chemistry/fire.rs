//! Fuel catches from a flame or from its own heat, burns while it has air, and is put out.

use fearless_simd::prelude::*;

use super::act::Deed;
use super::plan::Plan;
use super::site::{Around, Side, Site, without_edge};
use crate::cells::set_bits;
use crate::cells::vitals::{BURNING, FLAMING};
use crate::materials::{Chance, Materials, traits};
use crate::random::{Purpose, lucky_lanes};

/// A flame or a charge is so many times as catching as a burning neighbour.
const OPEN_FLAME: u32 = 5;
/// Per tick, for a burning cell without air.
const SMOTHERING: Chance = Chance::one_in(4);

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, plan: &mut Plan) {
    let (materials, dice) = (site.context.materials, site.context.dice(Purpose::Fire));
    for y in set_bits(site.rows_near(|signs| signs.flames) | site.awake & site.chunk.signs().warm) {
        let (around, start) = (site.around(y), site.pos.cell(0, y));
        let (vitals, touched) = (around.here.vitals, around.touching(simd, FLAMING));
        let candidates = (touched | vitals.warm(simd).to_bitmask()) & !around.here.empty(simd);
        for (material, lanes) in around.here.row.materials(simd).census(candidates) {
            let Some(fuel) = &materials[material].chemistry.fuel else { continue };
            let burning = lanes & vitals.with(simd, BURNING).to_bitmask();
            let hot = lanes & vitals.hotter_than(simd, fuel.ignites_above).to_bitmask();
            let touched = if fuel.catches == Chance::NEVER { 0 } else { lanes & touched };
            if burning | hot | touched == 0 {
                continue;
            }
            let lucky = |nth, chance: Chance| {
                (dice.fork(nth).roll(start.x, start.y), chance.summed_over(1))
            };
            let Surroundings { empty, air, wet } =
                Surroundings::of(simd, &around, burning | hot | touched, materials);
            let breathes = if fuel.needs_air { air } else { u64::MAX };
            let is_wet = wet.into_iter().fold(0, |any, side| any | side);

            let may_catch = (hot | touched) & !burning & breathes & !is_wet;
            plan.stir(y, may_catch);
            let (roll, chance) = lucky(0, fuel.catches);
            let licked = around.touching(simd, traits::IGNITES) & lucky_lanes(simd, (roll, chance * OPEN_FLAME));
            let catches = hot | licked | lucky_lanes(simd, (roll, chance));
            plan.act(y, may_catch & catches, material, Deed::Ignite);
            if burning == 0 {
                continue;
            }
            let stifled = burning & !breathes & lucky_lanes(simd, lucky(1, SMOTHERING));
            plan.act(y, stifled, material, Deed::Smother);
            let throws = burning
                & empty[Side::Up as usize]
                & lucky_lanes(simd, lucky(2, fuel.embers.total()));
            plan.act(y, throws, material, Deed::ThrowEmber);
            for side in Side::ALL {
                plan.act(y, burning & wet[side as usize], material, Deed::Quench(side));
                let flares = lucky_lanes(simd, lucky(3 + side as u64, fuel.flames.total()));
                plan.act(y, burning & empty[side as usize] & flares, material, Deed::Flare(side));
            }
        }
    }
}

/// Lanes, by what touches them.
struct Surroundings {
    /// By [`Side`].
    empty: [u64; 4],
    air: u64,
    /// By [`Side`]. What lies beneath a fire does not put it out, so oil burns on water.
    wet: [u64; 4],
}

impl Surroundings {
    #[inline(always)]
    fn of<S: Simd>(simd: S, around: &Around<'_>, lanes: u64, materials: &Materials) -> Self {
        let (empty, mut air, mut wet) = (around.empty(simd), 0, [0; 4]);
        for side in Side::ALL {
            for (material, lanes) in around.materials(simd, side).census(lanes) {
                let physics = materials.physics(material);
                if physics.is_air {
                    air |= without_edge(material, lanes, empty[side as usize]);
                }
                if physics.quenches && side != Side::Down {
                    wet[side as usize] |= lanes;
                }
            }
        }
        Self { empty, air, wet }
    }
}
