//! The changes that were planned, carried out one cell at a time.

use std::collections::BTreeSet;

use super::reactions;
use super::site::Side;
use crate::cells::{Vitals, motion};
use crate::materials::{
    Blast, Fuel, MaterialId, Outcome, Product, Role, Temperature, Threshold, key,
};
use crate::matter::{Contact, How, Launch, Matter, Velocity};
use crate::space::CellPos;

#[derive(Clone, Copy)]
pub(super) struct Act {
    pub(super) pos: CellPos,
    /// What the cell was when this was planned. If an earlier act has changed it, nothing happens.
    pub(super) material: MaterialId,
    pub(super) deed: Deed,
}

#[derive(Clone, Copy)]
pub(super) enum Deed {
    Expire,
    Heated,
    Cooled,
    Pulse(Side),
    React(Role, Side),
    /// With the flame that does it, if the tick is traced and it is not the cell's own heat.
    Ignite(Option<(Side, MaterialId)>),
    /// The rest are for a burning cell.
    Flare(Side),
    ThrowEmber,
    Smother,
    Quench(Side),
    BurnOut,
}

/// The blasts of this tick, each with the square of a third of its radius that it went off in. One
/// to a square is enough, and keeps the cost of a chain to that of the area that it clears.
#[derive(Default)]
pub(super) struct Blasts(BTreeSet<(u16, u8, [i32; 2])>);

impl Blasts {
    fn set_off(&mut self, fuse: Contact, blast: Blast, matter: &mut Matter<'_>) {
        let square =
            [fuse.pos.x, fuse.pos.y].map(|at| at.div_euclid(i32::from(blast.radius) / 3 + 1));
        if self.0.insert((blast.radius, blast.power, square)) {
            matter.explode(fuse.pos, blast, Some(fuse));
        }
    }
}

impl Act {
    pub(super) fn carry_out(&self, matter: &mut Matter<'_>, blasts: &mut Blasts) {
        let (Self { pos, material, deed }, cell) = (*self, matter.grid.parcel(self.pos));
        if cell.material() != material {
            return;
        }
        let chemistry = &matter.materials[material].chemistry;
        let burning = chemistry.fuel.as_ref().filter(|_| cell.vitals.is_burning());
        match (deed, burning) {
            (Deed::Expire, _) => {
                chemistry.lifetime.iter().for_each(|it| self.expire(&it.into, matter))
            }
            (Deed::Heated, _) => {
                chemistry.heated.iter().for_each(|it| self.cross(it, How::Heated, matter))
            }
            (Deed::Cooled, _) => {
                chemistry.cooled.iter().for_each(|it| self.cross(it, How::Cooled, matter))
            }
            (Deed::Pulse(side), _) => matter.spark(side.of(pos)),
            (Deed::React(role, side), _) => self.react(role, side, matter, blasts),
            (Deed::Ignite(flame), _) => {
                let flame = flame.map(|(side, material)| Contact { pos: side.of(pos), material });
                matter.ignite(pos, How::Ignited, flame);
            }
            (_, None) => {}
            (Deed::Flare(side), Some(fuel)) => _ = self.kindle(&fuel.flames, side, matter),
            (Deed::ThrowEmber, Some(fuel)) => self.throw_ember(fuel, matter),
            (Deed::Smother, _) => matter.extinguish(pos, How::Smothered, None),
            (Deed::Quench(side), _) => self.quench(side.of(pos), matter),
            (Deed::BurnOut, Some(fuel)) => self.burn_out(fuel, matter, blasts),
        }
    }

    /// Whether the cell is falling and might turn solid, and so hang in the air. It tries again later.
    fn must_land_first(&self, into: &Product, matter: &Matter<'_>) -> bool {
        let is_solid = |outcome| matches!(outcome, Outcome::Into(it) if matter.materials.physics(it).key == key::SOLID);
        matter.grid.slot(self.pos).motion() >= motion::SHIFTED
            && into.0.iter().any(|&(outcome, _)| is_solid(outcome))
    }

    /// A cell that stays the same starts over.
    fn expire(&self, into: &Product, matter: &mut Matter<'_>) {
        if !self.must_land_first(into, matter)
            && !matter.turn_by_chance(self.pos, into, How::Expired, None)
        {
            matter.alter(self.pos, |vitals| vitals.burning(vitals.is_burning()));
        }
    }

    fn burn_out(&self, fuel: &Fuel, matter: &mut Matter<'_>, blasts: &mut Blasts) {
        if self.must_land_first(&fuel.burn.into, matter) {
            return;
        }
        let (fuse, roll) = (matter.grid.contact(self.pos), matter.roll(self.pos) as u32);
        if !matter.turn_by_chance(self.pos, &fuel.burn.into, How::BurntOut, None) {
            matter.extinguish(self.pos, How::BurntOut, None);
        }
        if let Some((blast, _)) = fuel.explosion.filter(|(_, chance)| chance.hits(roll)) {
            blasts.set_off(fuse, blast, matter);
        }
    }

    /// The new cell keeps the heat of the old, unless its material has a temperature of its own.
    fn cross(&self, threshold: &Threshold, how: How, matter: &mut Matter<'_>) {
        if self.must_land_first(&threshold.into, matter) {
            return;
        }
        let temperature = matter.grid.parcel(self.pos).vitals.temperature;
        matter.turn_by_chance(self.pos, &threshold.into, how, None);
        matter.alter(self.pos, |new| match new.temperature {
            Temperature::ROOM => Vitals { temperature, ..new },
            _ => new,
        });
    }

    fn react(&self, role: Role, side: Side, matter: &mut Matter<'_>, blasts: &mut Blasts) {
        let reaction = &matter.materials.reactions()[usize::from(role.reaction)];
        let inputs = reactions::inputs(self.pos, role, side).map(|pos| matter.grid.contact(pos));
        if !reaction.inputs.iter().zip(inputs).all(|(reagent, it)| reagent.matches(it.material)) {
            return;
        }
        for (nth, output) in reaction.outputs.iter().enumerate() {
            matter.turn_by_chance(inputs[nth].pos, output, How::Reacted, Some(inputs[1 - nth]));
            matter.warm(inputs[nth].pos, reaction.heat);
        }
        if let Some(blast) = reaction.explosion {
            blasts.set_off(inputs[0], blast, matter);
        }
    }

    /// Fills the cell on one side if it is still empty, and says whether it did.
    fn kindle(&self, product: &Product, side: Side, matter: &mut Matter<'_>) -> bool {
        let (pos, source) = (side.of(self.pos), Some(matter.grid.contact(self.pos)));
        let into = product.pick_listed(self.material, (matter.roll(pos) >> 32) as u32);
        matter.grid.key(pos) == key::EMPTY && matter.turn(pos, into, How::Kindled, source)
    }

    fn throw_ember(&self, fuel: &Fuel, matter: &mut Matter<'_>) {
        let [_, sideways, upward, ..] = matter.roll(self.pos).to_le_bytes();
        if self.kindle(&fuel.embers, Side::Up, matter) {
            let (right, up) =
                (i32::from(sideways as i8) * 3, Velocity::CELL + i32::from(upward) * 2);
            matter.throw(Side::Up.of(self.pos), Velocity::new(right, -up), Launch::Fire);
        }
    }

    fn quench(&self, with: CellPos, matter: &mut Matter<'_>) {
        let (fire, quencher) = (matter.grid.contact(self.pos), matter.grid.contact(with));
        if let Some(into) = &matter.materials[quencher.material].chemistry.quenches {
            matter.extinguish(self.pos, How::Quenched, Some(quencher));
            matter.turn_by_chance(with, into, How::Quenched, Some(fire));
        }
    }
}
