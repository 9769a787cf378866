//! The changes that were planned, carried out one cell at a time.

use super::reactions;
use super::site::Side;
use crate::cells::vitals::FLAMING;
use crate::cells::{Vitals, motion};
use crate::materials::{Fuel, MaterialId, Product, Role, Temperature, Threshold, key};
use crate::matter::{How, Launch, Matter, Velocity};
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
    Ignite,
    /// The rest are for a burning cell.
    Flare(Side),
    ThrowEmber,
    Smother,
    Quench(Side),
    BurnOut,
}

impl Act {
    pub(super) fn carry_out(&self, matter: &mut Matter<'_>) {
        let (Self { pos, material, deed }, cell) = (*self, matter.grid.parcel(self.pos));
        if cell.material() != material {
            return;
        }
        let chemistry = &matter.materials[material].chemistry;
        let burning = chemistry.fuel.as_ref().filter(|_| cell.vitals.is_burning());
        match (deed, burning) {
            (Deed::Expire, _) => {
                chemistry.lifetime.iter().for_each(|it| self.end(&it.into, How::Expired, matter))
            }
            (Deed::Heated, _) => {
                chemistry.heated.iter().for_each(|it| self.cross(it, How::Heated, matter))
            }
            (Deed::Cooled, _) => {
                chemistry.cooled.iter().for_each(|it| self.cross(it, How::Cooled, matter))
            }
            (Deed::Pulse(side), _) => matter.spark(side.of(pos)),
            (Deed::React(role, side), _) => self.react(role, side, matter),
            (Deed::Ignite, _) => {
                let mut beside = Side::ALL.map(|side| side.of(pos)).into_iter();
                let flame = beside.find(|&near| matter.grid.parcel(near).vitals.is_alight(FLAMING));
                matter.ignite(pos, How::Ignited, flame.map(|flame| matter.contact(flame)));
            }
            (_, None) => {}
            (Deed::Flare(side), Some(fuel)) => _ = self.kindle(&fuel.flames, side, matter),
            (Deed::ThrowEmber, Some(fuel)) => self.throw_ember(fuel, matter),
            (Deed::Smother, _) => matter.extinguish(pos, How::Smothered, None),
            (Deed::Quench(side), _) => self.quench(side.of(pos), matter),
            (Deed::BurnOut, Some(fuel)) => {
                let (fuse, roll) = (matter.contact(pos), (matter.roll(pos) >> 8) as u32);
                self.end(&fuel.burn.into, How::BurntOut, matter);
                if let Some((blast, _)) =
                    fuel.explosion.filter(|(_, chance)| chance.hits(roll << 8))
                {
                    matter.explode(pos, blast, Some(fuse));
                }
            }
        }
    }

    /// What the cell is to become, unless that is a solid and the cell is falling: it would hang in
    /// the air. It tries again later.
    fn successor(&self, into: &Product, matter: &Matter<'_>) -> Option<MaterialId> {
        let into = into.pick(self.material, (matter.roll(self.pos) >> 32) as u32);
        let is_airborne = matter.grid.slot(self.pos).motion() >= motion::SHIFTED;
        (!is_airborne || matter.materials.physics(into).key != key::SOLID).then_some(into)
    }

    /// A cell that stays the same starts over.
    fn end(&self, into: &Product, how: How, matter: &mut Matter<'_>) {
        if self.successor(into, matter).is_some_and(|into| !matter.turn(self.pos, into, how, None))
        {
            matter.alter(self.pos, |vitals| vitals.burning(false));
        }
    }

    /// The new cell keeps the heat of the old, unless its material has a temperature of its own.
    fn cross(&self, threshold: &Threshold, how: How, matter: &mut Matter<'_>) {
        let temperature = matter.grid.parcel(self.pos).vitals.temperature;
        let Some(into) = self.successor(&threshold.into, matter) else { return };
        matter.turn(self.pos, into, how, None);
        matter.alter(self.pos, |new| match new.temperature {
            Temperature::ROOM => Vitals { temperature, ..new },
            _ => new,
        });
    }

    fn react(&self, role: Role, side: Side, matter: &mut Matter<'_>) {
        let reaction = &matter.materials.reactions()[usize::from(role.reaction)];
        let inputs = reactions::inputs(self.pos, role, side).map(|pos| matter.contact(pos));
        if !reaction.inputs.iter().zip(inputs).all(|(reagent, it)| reagent.matches(it.material)) {
            return;
        }
        for (nth, output) in reaction.outputs.iter().enumerate() {
            matter.turn_by_chance(inputs[nth].pos, output, How::Reacted, Some(inputs[1 - nth]));
            matter.warm(inputs[nth].pos, reaction.heat);
        }
        if let Some(blast) = reaction.explosion {
            matter.explode(inputs[0].pos, blast, Some(inputs[0]));
        }
    }

    /// Fills the cell on one side if it is still empty, and says whether it did.
    fn kindle(&self, product: &Product, side: Side, matter: &mut Matter<'_>) -> bool {
        let (pos, source) = (side.of(self.pos), Some(matter.contact(self.pos)));
        let into = product.pick_listed(self.material, (matter.roll(pos) >> 32) as u32);
        matter.grid.slot(pos).key() == key::EMPTY && matter.turn(pos, into, How::Kindled, source)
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
        let (fire, quencher) = (matter.contact(self.pos), matter.contact(with));
        if let Some(into) = &matter.materials[quencher.material].chemistry.quenches {
            matter.extinguish(self.pos, How::Quenched, Some(quencher));
            matter.turn_by_chance(with, into, How::Quenched, Some(fire));
        }
    }
}
