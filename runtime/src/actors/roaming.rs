//! What creatures decide to do.

use super::{Controls, Turn};

/// A creature keeps to a whim for so many ticks.
const WHIM_TICKS: u64 = 48;
/// It turns back from a drop of more cells than this.
const DARING: i32 = 12;

impl Turn<'_, '_> {
    pub(super) fn roam(&mut self) {
        let actor = &mut *self.actor;
        if actor.is_character() || actor.health == 0 {
            return;
        }
        if self.tick.0.wrapping_add(actor.id.0.into()).is_multiple_of(WHIM_TICKS) {
            let [_, rests, turns, hops, ..] =
                self.matter.dice.fork(actor.id.0.into()).roll(0, 0).to_le_bytes();
            let way = if turns < 40 { actor.facing.reversed() } else { actor.facing };
            let rise = actor.species.build().hops && hops < 160;
            actor.controls =
                Controls { walk: (rests >= 80).then_some(way), rise, ..Controls::default() };
        } else {
            actor.controls.rise = actor.is_swimming && actor.breath() < 0.95;
        }
        if actor.pain().is_some() {
            actor.controls.walk = Some(actor.facing);
        }
        if let Some(way) = actor.controls.walk.filter(|_| actor.is_standing()) {
            let ahead = actor.rect().shifted(way.sign() * actor.rect().width() as i32, 0);
            if self.matter.obstacles().sweep(ahead, [0, DARING], 0).floor_or_ceiling.is_none() {
                (actor.controls.walk, actor.facing) = (None, way.reversed());
            }
        }
    }
}
