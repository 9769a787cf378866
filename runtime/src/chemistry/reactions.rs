//! Cells with a role in a reaction look for its other input beside them.

use fearless_simd::prelude::*;

use super::act::Deed;
use super::board::Board;
use super::census::Boards;
use super::plan::Plan;
use super::site::{Side, Site};
use super::slow::Pace;
use crate::cells::set_bits;
use crate::materials::{Chance, Direction, MaterialId, Reaction, Role, key};
use crate::random::{Purpose, lucky_lanes};
use crate::space::{CellPos, CellRect};

pub(super) fn rows(site: &Site<'_>) -> u64 {
    site.rows_awake_or_due(site.chunk.signs().seeking)
}

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, census: &Boards<'_>, plan: &mut Plan) {
    let materials = site.context.materials;
    for &(seeker, seekers) in census.iter().filter(|(_, board)| board.rows() & rows(site) != 0) {
        for &role in materials.roles(seeker) {
            let reaction = &materials.reactions()[usize::from(role.reaction)];
            let wanted = &reaction.inputs[usize::from(1 - role.input)];
            for &(partner, partners) in
                census.iter().filter(|(partner, _)| wanted.matches(*partner))
            {
                let is_mutual = reaction.inputs[usize::from(role.input)].matches(partner)
                    && wanted.matches(seeker);
                Search { site, seeker, seekers, role, reaction, is_mutual }
                    .plan(simd, partners, plan);
            }
        }
    }
}

struct Search<'a> {
    site: &'a Site<'a>,
    seeker: MaterialId,
    seekers: &'a Board,
    role: Role,
    reaction: &'a Reaction,
    /// The partner finds the same pair from its side.
    is_mutual: bool,
}

impl Search<'_> {
    #[inline(always)]
    fn plan<S: Simd>(&self, simd: S, partners: &Board, plan: &mut Plan) {
        let Self { site, seeker, seekers, role, reaction, is_mutual } = *self;
        let rows = rows(site) & seekers.rows() & partners.rows_near();
        let pace = Pace::new(site.is_due, |ticks| reaction.chance.summed_over(ticks));
        let (Pace::EveryTick(chance) | Pace::Due(chance)) = pace else {
            if rows != 0 {
                plan.wait();
            }
            return;
        };
        let is_rolled_twice =
            is_mutual && matches!(reaction.direction, Direction::Any | Direction::Beside);
        let chance = if is_rolled_twice && reaction.chance < Chance::ALWAYS {
            chance.div_ceil(2)
        } else {
            chance
        };
        let dice = site.context.dice(Purpose::Reaction).fork(role.reaction.into());
        for y in set_bits(rows) {
            let (start, beside) = (site.pos.cell(0, y), partners.beside(y));
            // The first side wins a contested cell, so no side may always go first.
            let first = dice.roll(start.x, start.y) as usize % Side::ALL.len();
            for side in
                (first..first + Side::ALL.len()).map(|turn| Side::ALL[turn % Side::ALL.len()])
            {
                let touching = seekers.row(y) & beside[side as usize];
                let able =
                    if touching == 0 { 0 } else { self.meeting_conditions(y, touching, side) };
                match pace {
                    _ if able == 0 => continue,
                    Pace::EveryTick(_) => plan.stir(y, able),
                    _ => plan.wait(),
                }
                let roll = dice.roll(start.x + 1 + side as i32, start.y);
                plan.act(
                    y,
                    able & lucky_lanes(simd, (roll, chance)),
                    seeker,
                    Deed::React(role, side),
                );
            }
        }
    }

    fn meeting_conditions(&self, y: usize, lanes: u64, side: Side) -> u64 {
        let Self { site, role, reaction, .. } = *self;
        let ([least, most], [_, down]) = (reaction.temperatures, side.offset());
        if !reaction.direction.allows(if role.input == 0 { down } else { -down }) {
            return 0;
        }
        if !reaction.asks_of_cells() {
            return lanes;
        }
        let has_air = |pos: CellPos| {
            CellRect::at(pos, 1, 1).grown(1).cells().any(|near| site.grid.key(near) == key::EMPTY)
        };
        let meets = |&lane: &usize| {
            let [first, second] = inputs(site.pos.cell(lane, y), role, side);
            (least..=most).contains(&site.grid.parcel(first).vitals.temperature)
                && (!reaction.needs_air || has_air(second))
        };
        set_bits(lanes).filter(meets).fold(0, |lanes, lane| lanes | 1 << lane)
    }
}

/// The places of a reaction's two inputs, in their order.
pub(super) fn inputs(seeker: CellPos, role: Role, side: Side) -> [CellPos; 2] {
    if role.input == 0 { [seeker, side.of(seeker)] } else { [side.of(seeker), seeker] }
}
