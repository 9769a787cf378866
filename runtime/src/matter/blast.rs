//! Explosions. Rays find what a blast reaches; then all of that is broken, thrown or set alight.

use super::path::path;
use super::{Contact, How, Launch, Matter, Velocity};
use crate::geometry::Point;
use crate::materials::{Blast, Kind};
use crate::random;
use crate::space::{CellPos, CellRect};

/// Added to a cell that stops a blast, for each unit of power that it meets.
const DEGREES_PER_POWER: i16 = 7;
/// Given to a body by each of its cells that a blast meets, in mass times cells per second.
const IMPULSE_PER_POWER: f32 = 50_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Unseen,
    /// With the power that is left there.
    Passes(u8),
    Stops(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct Detonation {
    pub(crate) center: CellPos,
    pub(crate) blast: Blast,
    pub(crate) by: Option<Contact>,
}

impl Detonation {
    pub(crate) fn area(self) -> CellRect {
        CellRect::at(self.center, 1, 1).grown(self.blast.radius.into())
    }
}

impl Matter<'_> {
    /// Does nothing if the centre is not live. `by` is the cell that went off, if one did.
    pub(crate) fn explode(&mut self, center: CellPos, blast: Blast, by: Option<Contact>) {
        puffin::profile_scope!("explosion");
        let detonation = Detonation { center, blast, by };
        if !self.grid.contains(center) {
            return;
        }
        if let Some(waiting) =
            self.overreaching.as_mut().filter(|_| !self.grid.area().covers(detonation.area()))
        {
            return waiting.push(detonation);
        }
        self.gone_off.push(detonation);
        let area = detonation.area().intersection(self.grid.bounds());
        for (pos, reach) in area.cells().zip(self.cast_rays(center, blast, area)) {
            if let Reach::Passes(power) | Reach::Stops(power) = reach {
                self.strike_body(pos, center, power);
            }
            match reach {
                Reach::Unseen => {}
                Reach::Passes(power) => self.shatter(pos, center, power, by),
                Reach::Stops(power) => {
                    self.warm(pos, DEGREES_PER_POWER * i16::from(power));
                    self.ignite(pos, How::Blasted, by);
                }
            }
        }
    }

    fn cast_rays(&self, center: CellPos, blast: Blast, area: CellRect) -> Vec<Reach> {
        let radius = i32::from(blast.radius);
        let extent = radius * radius + radius + 1;
        let mut reach = vec![Reach::Unseen; area.area() as usize];
        let mut passes = |[right, down]: [i32; 2]| {
            let (pos, left) = (center.offset(right, down), extent - right * right - down * down);
            if left <= 0 || !area.contains(pos) {
                return false;
            }
            let reach = &mut reach[area.index_of(pos)];
            if *reach == Reach::Unseen {
                // Up to an eighth is lost by chance, which roughens the crater.
                let sixteenths = 16 - (self.roll(pos) >> 8) as u8 % 3;
                let power =
                    (i32::from(blast.power) * i32::from(sixteenths) * left / 16 / extent) as u8;
                let durability =
                    self.materials[self.grid.slot(pos).material()].chemistry.durability;
                let yields = durability == 0 || power > durability;
                *reach = if yields { Reach::Passes(power) } else { Reach::Stops(power) };
            }
            matches!(reach, Reach::Passes(_))
        };
        if passes([0, 0]) {
            for along in -radius..=radius {
                for target in [[along, -radius], [along, radius], [-radius, along], [radius, along]]
                {
                    path(target).all(&mut passes);
                }
            }
        }
        reach
    }

    fn strike_body(&mut self, pos: CellPos, center: CellPos, power: u8) {
        if self.grid.is_stamped(pos) {
            let (id, _) = self.behind(pos);
            let away = Point::corner_of(pos).offset_from(center).normalize_or_zero();
            self.bodies.edit(id).strike(pos, away * (IMPULSE_PER_POWER * f32::from(power)));
            self.bodies.rouse(id);
        }
    }

    fn shatter(&mut self, pos: CellPos, center: CellPos, power: u8, by: Option<Contact>) {
        let (materials, roll) = (self.materials, self.dice.fork(power.into()).roll(pos.x, pos.y));
        let material = &materials[self.grid.slot(pos).material()];
        let fuel = material.chemistry.fuel.as_ref();
        if fuel.is_some_and(|fuel| fuel.explosion.is_some()) || material.kind == Kind::Gas {
            // An explosive goes off where it lies, and so the blast is handed on.
            return self.ignite(pos, How::Blasted, by);
        }
        if material.kind.is_solid() {
            self.turn_by_chance(pos, &material.chemistry.debris, How::Blasted, by);
        }
        let [ignition, flame, ..] = roll.to_le_bytes();
        if ignition < power {
            self.ignite(pos, How::Blasted, by);
        }
        self.throw(pos, scattering(pos, center, power, roll), Launch::Blast);
        if let Some(fire) = materials.flame().filter(|_| flame / 2 < power) {
            self.turn(pos, fire, How::Blasted, by);
        }
    }
}

/// Away from the centre, but never downward: the ground throws that part back.
fn scattering(pos: CellPos, center: CellPos, power: u8, roll: u64) -> Velocity {
    let (right, down) = (pos.x - center.x, pos.y - center.y);
    let distance = (right * right + down * down).isqrt().max(1);
    let top_speed = Velocity::CELL * (32 + i32::from(power)) / 14;
    let speed = top_speed / 4 + random::below(top_speed as u32, (roll >> 32) as u32) as i32 * 3 / 4;
    let stray = i32::from((roll >> 16) as i8);
    Velocity::new(speed * right / distance + stray, -speed * down.abs() / distance - Velocity::CELL)
}
