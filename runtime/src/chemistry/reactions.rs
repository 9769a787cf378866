//! Cells with a role in a reaction look for its other input beside them.

use fearless_simd::prelude::*;

use super::act::Deed;
use super::plan::Plan;
use super::site::{Side, Site, without_edge};
use super::slow::Pace;
use crate::cells::set_bits;
use crate::materials::{MaterialId, Reaction, Role, Temperature, key, traits};
use crate::random::{Dice, Purpose, lucky_lanes};
use crate::space::{CellPos, CellRect};

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, plan: &mut Plan) {
    let dice = site.context.dice(Purpose::Reaction);
    for y in set_bits(site.rows_awake_or_due(site.chunk.signs().seeking)) {
        let (around, start) = (site.around(y), site.pos.cell(0, y));
        let (empty, seekers) = (around.empty(simd), around.here.vitals.with(simd, traits::SEEKS));
        // The first side wins a contested cell, so no side may always go first.
        let first = dice.roll(start.x, start.y) as usize % Side::ALL.len();
        for (seeker, lanes) in around.here.row.materials(simd).census(seekers.to_bitmask()) {
            for turn in first..first + Side::ALL.len() {
                let side = Side::ALL[turn % Side::ALL.len()];
                for (partner, lanes) in around.materials(simd, side).census(lanes) {
                    let lanes = without_edge(partner, lanes, empty[side as usize]);
                    Pairs { site, y, lanes, side, seeker, partner }.plan(simd, dice, plan);
                }
            }
        }
    }
}

/// The lanes of a row in which one material has another on one side.
struct Pairs<'a> {
    site: &'a Site<'a>,
    y: usize,
    lanes: u64,
    side: Side,
    seeker: MaterialId,
    partner: MaterialId,
}

impl Pairs<'_> {
    #[inline(always)]
    fn plan<S: Simd>(&self, simd: S, dice: Dice, plan: &mut Plan) {
        let Self { site, y, lanes, side, seeker, partner } = *self;
        let (materials, start) = (site.context.materials, site.pos.cell(0, y));
        for &role in materials.roles(seeker) {
            let reaction = &materials.reactions()[usize::from(role.reaction)];
            let down = if role.input == 0 { side.offset()[1] } else { -side.offset()[1] };
            if !reaction.inputs[usize::from(1 - role.input)].matches(partner)
                || !reaction.direction.allows(down)
            {
                continue;
            }
            let pace = Pace::new(site.is_due, |ticks| reaction.chance.summed_over(ticks));
            let (Pace::EveryTick(chance) | Pace::Due(chance)) = pace else {
                plan.wait();
                continue;
            };
            let able = self.meeting_conditions(reaction, role);
            match pace {
                Pace::EveryTick(_) => plan.stir(y, able),
                _ if able != 0 => plan.wait(),
                _ => {}
            }
            let roll =
                dice.fork(u64::from(role.reaction) << 2 | side as u64).roll(start.x, start.y);
            plan.act(y, able & lucky_lanes(simd, (roll, chance)), seeker, Deed::React(role, side));
        }
        if let period @ 1.. = materials[seeker].chemistry.pulses
            && materials[partner].chemistry.conducts > 0
        {
            plan.stir(y, lanes);
            if site.context.tick.0.is_multiple_of(period.into()) {
                plan.act(y, lanes, seeker, Deed::Pulse(side));
            }
        }
    }

    fn meeting_conditions(&self, reaction: &Reaction, role: Role) -> u64 {
        let ([least, most], grid) = (reaction.temperatures, self.site.grid);
        if [least, most] == [Temperature::MIN, Temperature::MAX] && !reaction.needs_air {
            return self.lanes;
        }
        let has_air = |pos: CellPos| {
            CellRect::at(pos, 1, 1).grown(1).cells().any(|near| grid.slot(near).key() == key::EMPTY)
        };
        let meets = |&lane: &usize| {
            let [first, second] = inputs(self.site.pos.cell(lane, self.y), role, self.side);
            (least..=most).contains(&grid.parcel(first).vitals.temperature)
                && (!reaction.needs_air || has_air(second))
        };
        set_bits(self.lanes).filter(meets).fold(0, |lanes, lane| lanes | 1 << lane)
    }
}

/// The places of a reaction's two inputs, in their order.
pub(super) fn inputs(seeker: CellPos, role: Role, side: Side) -> [CellPos; 2] {
    if role.input == 0 { [seeker, side.of(seeker)] } else { [side.of(seeker), seeker] }
}
