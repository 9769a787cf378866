//! Lifetimes and burn times. A cell passes through eight ages, each by chance, so that cells made
//! together do not all end together.

use fearless_simd::prelude::*;

use super::act::Deed;
use super::board::Board;
use super::census::Boards;
use super::plan::Plan;
use super::site::Site;
use super::slow::Pace;
use crate::cells::set_bits;
use crate::cells::vitals::{BURNING, LAST_AGE, Plane};
use crate::materials::{Lifetime, MaterialId, Temperature};
use crate::random::{self, Dice, Purpose};

pub(super) fn rows(site: &Site<'_>) -> u64 {
    site.rows_awake_or_due(site.chunk.signs().ageing)
}

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, census: &Boards<'_>, plan: &mut Plan) {
    let dice = site.context.dice(Purpose::Age);
    for &(material, board) in census {
        let (chemistry, rows) =
            (&site.context.materials[material].chemistry, rows(site) & board.rows());
        let ageing = Ageing { site, dice, material, board };
        if let Some(fuel) = &chemistry.fuel {
            ageing.plan(simd, rows, Deed::BurnOut, Pace::EveryTick(ages_in(1, &fuel.burn)), plan);
        }
        if let Some(lifetime) = chemistry.lifetime.as_ref().filter(|_| rows != 0) {
            ageing.plan(
                simd,
                rows,
                Deed::Expire,
                Pace::new(site.is_due, |ticks| ages_in(ticks, lifetime)),
                plan,
            );
        }
    }
}

/// The ages that pass in some ticks, in 65,536ths.
fn ages_in(ticks: u32, lifetime: &Lifetime) -> u32 {
    ((u32::from(LAST_AGE + 1) << 16) * ticks).div_ceil(lifetime.ticks)
}

struct Ageing<'a> {
    site: &'a Site<'a>,
    dice: Dice,
    material: MaterialId,
    board: &'a Board,
}

impl Ageing<'_> {
    /// Ages the burning cells, or the others, toward the deed that is their `end`.
    #[inline(always)]
    fn plan<S: Simd>(&self, simd: S, rows: u64, end: Deed, pace: Pace, plan: &mut Plan) {
        let is_quick = matches!(pace, Pace::EveryTick(_));
        if !is_quick {
            plan.wait();
        }
        let (Pace::EveryTick(rate) | Pace::Due(rate)) = pace else { return };
        let state = if matches!(end, Deed::BurnOut) { BURNING } else { 0 };
        let own = self.site.context.materials.physics(self.material).temperature;
        for y in set_bits(rows) {
            let (vitals, start) = (self.site.chunk.vitals(y), self.site.pos.cell(0, y));
            let life = vitals.load(simd, Plane::Life);
            let lanes = self.board.row(y) & (life & BURNING).simd_eq(state).to_bitmask();
            // A melt that is kept hot would else set and melt again for ever.
            let is_kept = !is_quick && own != Temperature::ROOM;
            let lanes =
                if is_kept { lanes & !vitals.hotter_than(simd, own).to_bitmask() } else { lanes };
            match end {
                Deed::Expire if is_quick => plan.shake(y, lanes),
                Deed::Expire => {}
                _ => plan.stir(y, lanes),
            }

            let roll = self.dice.roll(start.x, start.y);
            let [fraction, whole, ..] = random::in_256ths(rate, roll).to_le_bytes();
            let lucky = random::lane_rolls(simd, roll).simd_lt(fraction).to_bitmask();
            for (ages, lanes) in [(whole + 1, lanes & lucky), (whole, lanes & !lucky)] {
                if ages > 0 {
                    let ends = lanes & ((life & LAST_AGE) + ages).simd_gt(LAST_AGE).to_bitmask();
                    plan.age(y, lanes & !ends, ages);
                    plan.act(y, ends, self.material, end);
                }
            }
        }
    }
}
