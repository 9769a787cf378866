//! The one way to make, destroy, change or throw a cell, so that each is booked and traced.

mod blast;
mod conform;
mod damage;
mod embody;
mod event;
mod flight;
mod ledger;
mod overrun;
mod particle;
mod path;
mod restamp;
mod splash;
mod transit;
mod wake;

pub(crate) use blast::Detonation;
pub use event::{BodyEvent, Change, Contact, Event, Exit, How, Launch, Transit};
pub use ledger::{Cause, Ledger, LedgerEntry};
pub(crate) use particle::Particles;
pub use particle::{Particle, ParticleId, Velocity};
pub(crate) use path::path;
pub(crate) use transit::{Arrival, LooseEnds, Region};

use fearless_simd::Level;

use crate::bodies::Bodies;
use crate::cells::{Grid, Parcel, Vitals, vitals};
use crate::materials::{MaterialId, Materials, Product, key};
use crate::random::Dice;
use crate::space::CellPos;

/// All of a world's matter, lent out to be changed. Places must be within its bounds.
pub(crate) struct Matter<'a> {
    pub(crate) grid: &'a mut Grid,
    pub(crate) particles: &'a mut Particles,
    pub(crate) bodies: &'a mut Bodies,
    pub(crate) ledger: &'a mut Ledger,
    pub(crate) materials: &'a Materials,
    pub(crate) dice: Dice,
    pub(crate) simd: Level,
    /// In an endless world, the blasts that reach past the live area, and wait for the rest of theirs.
    pub(crate) overreaching: Option<&'a mut Vec<Detonation>>,
    /// The blasts that actors have yet to feel.
    pub(crate) gone_off: &'a mut Vec<Detonation>,
    /// What has happened, if that is wanted.
    pub(crate) events: Option<Vec<Event>>,
}

impl Matter<'_> {
    pub(crate) fn is_endless(&self) -> bool {
        self.overreaching.is_some()
    }

    /// 64 random bits for a place. Their lowest byte is kept for the shade of a new cell there.
    #[inline]
    pub(crate) fn roll(&self, pos: CellPos) -> u64 {
        self.dice.roll(pos.x, pos.y)
    }

    /// Replaces a cell by a new one of another material, and says whether it was another.
    #[inline]
    pub(crate) fn turn(
        &mut self,
        pos: CellPos,
        into: MaterialId,
        how: How,
        by: Option<Contact>,
    ) -> bool {
        let old = self.grid.parcel(pos);
        if old.material() == into {
            return false;
        }
        let new = Parcel::new(self.materials, into, pos, self.roll(pos) as u8);
        let change = Change::of(old, pos, into, how, by);
        if old.slot.key() == key::SOLID {
            if !self.grid.is_stamped(pos) {
                self.undermine(pos);
            } else if self.turn_stamp(change, new) {
                return true;
            }
        }
        self.put(pos, new);
        self.book_change(change);
        self.note(Event::Change(change));
        true
    }

    #[inline]
    fn put(&mut self, pos: CellPos, cell: Parcel) {
        self.grid.set(pos, cell);
        if cell.slot.key() == key::SOLID && self.materials.physics(cell.material()).is_rigid {
            self.bodies.pending.newcomers.push(pos);
        }
    }

    #[inline]
    fn book_change(&mut self, Change { was, became, how, .. }: Change) {
        self.ledger.book(how.cause(), was, -1);
        self.ledger.book(how.cause(), became, 1);
    }

    /// Which of a product's outcomes falls to a cell.
    pub(crate) fn pick(&self, pos: CellPos, product: &Product) -> MaterialId {
        product.pick(self.grid.slot(pos).material(), (self.roll(pos) >> 32) as u32)
    }

    /// As [`Self::turn`], into one of a product's outcomes.
    pub(crate) fn turn_by_chance(
        &mut self,
        pos: CellPos,
        into: &Product,
        how: How,
        by: Option<Contact>,
    ) -> bool {
        self.turn(pos, self.pick(pos, into), how, by)
    }

    /// Turns a cell into `debris` if it is less durable than a power, and says whether it did.
    pub(crate) fn dig(&mut self, pos: CellPos, power: u8, debris: MaterialId) -> bool {
        power > self.materials[self.grid.slot(pos).material()].chemistry.durability
            && self.turn(pos, debris, How::Dug, None)
    }

    /// Changes the vitals of a cell that is not empty.
    pub(crate) fn alter(&mut self, pos: CellPos, change: impl FnOnce(Vitals) -> Vitals) {
        let old = self.grid.parcel(pos);
        let vitals = change(old.vitals);
        if vitals != old.vitals && old.material() != MaterialId::EMPTY {
            self.grid.set(pos, Parcel { vitals, ..old });
        }
    }

    /// Heats or cools a cell, unless it conducts no heat.
    pub(crate) fn warm(&mut self, pos: CellPos, degrees: i16) {
        if self.materials.physics(self.grid.slot(pos).material()).conductivity > 0 {
            self.alter(pos, |old| Vitals { temperature: old.temperature.warmed(degrees), ..old });
        }
    }

    /// Starts a pulse in a cell, if it conducts and has none.
    pub(crate) fn spark(&mut self, pos: CellPos) {
        let cell = self.grid.parcel(pos);
        if self.materials[cell.material()].chemistry.conducts > 0 && cell.vitals.charge == 0 {
            self.alter(pos, |old| Vitals { charge: vitals::HEAD | vitals::FULL_STRENGTH, ..old });
        }
    }

    /// Sets a cell on fire, if it is fuel and not burning yet.
    pub(crate) fn ignite(&mut self, pos: CellPos, how: How, by: Option<Contact>) {
        let old = self.grid.parcel(pos);
        if self.materials[old.material()].chemistry.fuel.is_some() && !old.vitals.is_burning() {
            self.alter(pos, |vitals| vitals.burning(true));
            self.note_alteration(Change::of(old, pos, old.material(), how, by));
        }
    }

    /// Puts a burning cell out, and cools it so that it stays out.
    pub(crate) fn extinguish(&mut self, pos: CellPos, how: How, by: Option<Contact>) {
        let old = self.grid.parcel(pos);
        let temperature = self.materials.physics(old.material()).temperature;
        self.alter(pos, |vitals| Vitals { temperature, ..vitals.burning(false) });
        self.note_alteration(Change::of(old, pos, old.material(), how, by));
    }

    #[inline]
    fn note_alteration(&mut self, change: Change) {
        if self.events.is_some() && self.grid.is_stamped(change.pos) {
            let (id, home) = self.behind(change.pos);
            return self.note(Event::Body(id, BodyEvent::Changed(home, change)));
        }
        self.note(Event::Change(change));
    }

    #[inline]
    fn note(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }
}
