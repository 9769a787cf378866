use super::{Cause, Contact, Event, Launch, Matter};
use crate::cells::{Cell, CellCode, Parcel, Vitals};
use crate::materials::{MaterialId, Materials, traits};
use crate::space::{CellPos, CellRect};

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
    /// Fills in what follows from each one's material, and says whether a world could hold them.
    pub(crate) fn derive(&mut self, bounds: CellRect, materials: &Materials) -> bool {
        self.flying.iter_mut().all(|Particle { pos, code, vitals, .. }| {
            let material = code.material();
            material != MaterialId::EMPTY && materials.get(material).is_some() && {
                vitals.life = vitals.life & !traits::ALL | materials.physics(material).traits;
                bounds.contains(*pos) && vitals.suit(material, materials)
            }
        })
    }
}

impl Matter<'_> {
    /// Takes a cell out of the grid and throws it, unless it is empty.
    pub(crate) fn throw(&mut self, pos: CellPos, velocity: Velocity, launch: Launch) {
        let Parcel { slot, vitals } = self.grid.parcel(pos);
        if slot.material() == MaterialId::EMPTY {
            return;
        }
        let (id, code) = (self.particles.next_id, slot.code());
        self.particles.next_id = ParticleId(id.0.wrapping_add(1));
        let within = [(Velocity::CELL / 2) as u8; 2];
        self.particles.flying.push(Particle { id, pos, within, velocity, code, vitals, waited: 0 });
        self.grid.set(pos, Parcel::new(self.materials, MaterialId::EMPTY, pos, 0));
        self.ledger.book(Cause::Flight, MaterialId::EMPTY, 1);
        self.note(Event::Lift(id, Contact { pos, material: code.material() }, launch));
    }

    /// Puts a particle in the grid where it is. That cell must be empty or gas, which is thrown out.
    pub(super) fn land(&mut self, particle: &Particle) {
        let (pos, material) = (particle.pos, particle.material());
        self.throw(pos, Velocity::default(), Launch::Displaced);
        self.grid.set(pos, particle.parcel(self.materials));
        self.ledger.book(Cause::Flight, MaterialId::EMPTY, -1);
        self.note(Event::Land(particle.id, Contact { pos, material }));
    }
}
