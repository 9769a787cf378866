use rapier2d::math::Vector;

use super::{Cause, Contact, Event, Launch, Matter};
use crate::bodies::SECONDS_PER_TICK;
use crate::cells::{Area, Cell, CellCode, Parcel, Vitals};
use crate::materials::{MaterialId, Materials, key};
use crate::space::CellPos;

/// Tells a particle from the others of its world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct ParticleId(u32);

/// In 256ths of a cell per tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Velocity {
    /// To the right.
    pub x: i16,
    /// Downward.
    pub y: i16,
}

impl Velocity {
    /// One cell per tick.
    pub const CELL: i32 = 256;
    /// Along either axis, in cells per tick. Anything faster is slowed to it.
    pub const MAX_CELLS: i32 = 16;

    pub(crate) fn new(x: i32, y: i32) -> Self {
        let limit = Self::MAX_CELLS * Self::CELL;
        let [x, y] = [x, y].map(|speed| speed.clamp(-limit, limit) as i16);
        Self { x, y }
    }

    /// From cells per second.
    pub(crate) fn from_per_second(velocity: Vector) -> Self {
        let velocity = velocity * (SECONDS_PER_TICK * Self::CELL as f32);
        Self::new(velocity.x as i32, velocity.y as i32)
    }

    /// In cells per second.
    pub(crate) fn per_second(self) -> Vector {
        Vector::new(self.x.into(), self.y.into()) / (SECONDS_PER_TICK * Self::CELL as f32)
    }
}

/// A cell that is flying, outside the grid. It neither ages nor reacts until it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Particle {
    pub(super) id: ParticleId,
    pub(super) pos: CellPos,
    /// Its place within that cell, in 256ths.
    pub(super) within: [u8; 2],
    pub(super) velocity: Velocity,
    pub(crate) code: CellCode,
    pub(crate) vitals: Vitals,
    /// The ticks for which it has looked for room.
    pub(super) waited: u8,
}

impl Particle {
    /// Which it is.
    pub fn id(&self) -> ParticleId {
        self.id
    }

    /// The cell that it is passing.
    pub fn pos(&self) -> CellPos {
        self.pos
    }

    /// How it is moving.
    pub fn velocity(&self) -> Velocity {
        self.velocity
    }

    /// What it is made of.
    pub fn material(&self) -> MaterialId {
        self.code.material()
    }

    /// The cell that it will be when it lands.
    pub fn cell(&self, materials: &Materials) -> Cell {
        self.parcel(materials).cell()
    }

    fn derive(&mut self, materials: &Materials) -> bool {
        let material = self.material();
        material != MaterialId::EMPTY
            && materials.get(material).is_some()
            && self.vitals.derive(material, materials)
    }

    /// As it is under definitions of its material that may have changed, if there can be such a particle.
    pub(crate) fn suited(mut self, materials: &Materials) -> Option<Self> {
        materials.get(self.material())?;
        self.vitals = self.vitals.suited(self.material(), materials);
        self.derive(materials).then_some(self)
    }

    pub(super) fn parcel(&self, materials: &Materials) -> Parcel {
        Parcel::unpack(materials, self.code, self.vitals)
    }
}

/// In the order in which they take their turns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Particles {
    pub(crate) flying: Vec<Particle>,
    next_id: ParticleId,
}

impl Particles {
    pub(super) fn add(
        &mut self,
        pos: CellPos,
        Parcel { slot, vitals }: Parcel,
        velocity: Velocity,
    ) -> ParticleId {
        let (id, code, within) = (self.next_id, slot.code(), [(Velocity::CELL / 2) as u8; 2]);
        self.next_id = ParticleId(id.0.wrapping_add(1));
        self.flying.push(Particle { id, pos, within, velocity, code, vitals, waited: 0 });
        id
    }

    /// Fills in what follows from each one's material, and says whether a world could hold them.
    pub(crate) fn derive(&mut self, area: &Area, materials: &Materials) -> bool {
        self.flying.iter_mut().all(|it| area.contains(it.pos) && it.derive(materials))
    }
}

impl Matter<'_> {
    /// Takes a cell out of the grid and throws it, unless it is empty.
    pub(crate) fn throw(&mut self, pos: CellPos, velocity: Velocity, launch: Launch) {
        let cell = self.grid.parcel(pos);
        if cell.material() == MaterialId::EMPTY {
            return;
        }
        match cell.slot.key() {
            key::SOLID if self.grid.is_stamped(pos) => self.detach(pos),
            key::SOLID => self.undermine(pos),
            _ => {}
        }
        let id = self.particles.add(pos, cell, velocity);
        self.grid.set(pos, Parcel::new(self.materials, MaterialId::EMPTY, pos, 0));
        self.ledger.book(Cause::Flight, MaterialId::EMPTY, 1);
        self.note(Event::Lift(id, Contact { pos, material: cell.material() }, launch));
    }

    /// The same, astray by up to half a cell a tick over `steadiness`.
    pub(crate) fn scatter(
        &mut self,
        pos: CellPos,
        velocity: Velocity,
        steadiness: i32,
        launch: Launch,
    ) {
        let [_, x, y, ..] =
            self.roll(pos).to_le_bytes().map(|stray| i32::from(stray as i8) / steadiness);
        self.throw(
            pos,
            Velocity::new(i32::from(velocity.x) + x, i32::from(velocity.y) + y),
            launch,
        );
    }

    /// Puts a particle in the grid where it is. What was there is thrown out.
    pub(super) fn land(&mut self, particle: &Particle) {
        let (pos, material) = (particle.pos, particle.material());
        self.throw(pos, Velocity::default(), Launch::Displaced);
        self.put(pos, particle.parcel(self.materials));
        self.ledger.book(Cause::Flight, MaterialId::EMPTY, -1);
        self.note(Event::Land(particle.id, Contact { pos, material }));
    }
}
