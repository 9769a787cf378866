//! Lifetimes and burn times. A cell passes through eight ages, each by chance, so that cells made
//! together do not all end together.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::act::Deed;
use super::plan::Plan;
use super::site::{Line, Site};
use super::slow::Pace;
use crate::cells::set_bits;
use crate::cells::vitals::{BURNING, LAST_AGE, Plane};
use crate::materials::{Lifetime, traits};
use crate::random::{self, Purpose};

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, plan: &mut Plan) {
    let dice = site.context.dice(Purpose::Age);
    for y in set_bits(site.rows_awake_or_due(site.chunk.signs().ageing)) {
        let (Line { row, vitals }, start) = (site.line(y as i32), site.pos.cell(0, y));
        let (codes, burning) = (row.materials(simd), vitals.with(simd, BURNING));
        let (ageing, burning_lanes) =
            (vitals.with(simd, traits::AGES | BURNING), burning.to_bitmask());
        let mut steps = Steps::new(simd, dice.roll(start.x, start.y));
        for (material, lanes) in codes.census(ageing.to_bitmask()) {
            let chemistry = &site.context.materials[material].chemistry;
            if let Some(lifetime) = &chemistry.lifetime {
                match Pace::new(site.is_due, |ticks| ages_in(ticks, lifetime)) {
                    Pace::EveryTick(rate) => {
                        plan.stir(y, lanes);
                        steps.set(codes.made_of(material), rate);
                    }
                    Pace::Due(rate) => {
                        plan.wait();
                        steps.set(codes.made_of(material), rate);
                    }
                    Pace::NotDue => plan.wait(),
                }
            }
            if let Some(fuel) = chemistry.fuel.as_ref().filter(|_| lanes & burning_lanes != 0) {
                steps.set(codes.made_of(material) & burning, ages_in(1, &fuel.burn));
            }
        }
        plan.stir(y, burning_lanes);

        let life = vitals.load(simd, Plane::Life);
        let ends = ((life & LAST_AGE) + steps.ages).simd_gt(LAST_AGE);
        let older = ends.select(life, life + steps.ages);
        plan.patch(y, Plane::Life, older.simd_ne(life).to_bitmask(), older.to_array());
        for (material, lanes) in codes.census(ends.to_bitmask()) {
            plan.act(y, lanes & burning_lanes, material, Deed::BurnOut);
            plan.act(y, lanes & !burning_lanes, material, Deed::Expire);
        }
    }
}

/// The ages that pass in some ticks, in 65,536ths.
#[inline(always)]
fn ages_in(ticks: u32, lifetime: &Lifetime) -> u32 {
    ((u32::from(LAST_AGE + 1) << 16) * ticks).div_ceil(lifetime.ticks)
}

/// By how many ages each lane grows older.
struct Steps<S: Simd> {
    ages: u8x64<S>,
    rolls: u8x64<S>,
    roll: u64,
}

impl<S: Simd> Steps<S> {
    #[inline(always)]
    fn new(simd: S, roll: u64) -> Self {
        Self { ages: u8x64::splat(simd, 0), rolls: random::lane_rolls(simd, roll), roll }
    }

    #[inline(always)]
    fn set(&mut self, lanes: mask8x64<S>, rate: u32) {
        let [fraction, whole, ..] = random::in_256ths(rate, self.roll).to_le_bytes();
        let whole = u8x64::splat(self.ages.simd, whole);
        self.ages = lanes.select(self.rolls.simd_lt(fraction).select(whole + 1, whole), self.ages);
    }
}
