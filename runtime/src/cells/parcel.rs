use super::vitals::LAST_AGE;
use super::{Cell, CellCode, Slot, Vitals, motion};
use crate::materials::{MaterialId, Materials, Temperature, key};
use crate::space::CellPos;

/// The whole of one cell, out of its planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parcel {
    pub(crate) slot: Slot,
    pub(crate) vitals: Vitals,
}

impl Parcel {
    pub(crate) const EDGE: Self = Self {
        slot: Slot::EDGE,
        vitals: Vitals { temperature: Temperature::ROOM, life: 0, charge: 0 },
    };

    /// A new cell at its material's own temperature, shaded for its place and any random byte.
    #[inline(always)]
    pub(crate) fn new(materials: &Materials, material: MaterialId, pos: CellPos, roll: u8) -> Self {
        let physics = materials.physics(material);
        let shade = if physics.key == key::EMPTY { 0 } else { physics.texture.shade(pos, roll) };
        Self::shaded(materials, material, shade)
    }

    /// The same in its darkest shade.
    pub(super) fn plain(materials: &Materials, material: MaterialId) -> Self {
        Self::shaded(materials, material, 0)
    }

    #[inline(always)]
    fn shaded(materials: &Materials, material: MaterialId, shade: u8) -> Self {
        let physics = materials.physics(material);
        Self {
            slot: Slot::new(physics.key, CellCode::new(material, shade)),
            vitals: Vitals { temperature: physics.temperature, life: physics.traits, charge: 0 },
        }
    }

    /// A cell from what is saved of it.
    pub(crate) fn unpack(materials: &Materials, code: CellCode, vitals: Vitals) -> Self {
        Self { slot: Slot::new(materials.physics(code.material()).key, code), vitals }
    }

    /// With all that its material, which must be known, still allows of it.
    pub(crate) fn suited(self, materials: &Materials) -> Self {
        let Self { slot, vitals } = Self::unpack(
            materials,
            self.slot.code(),
            self.vitals.suited(self.material(), materials),
        );
        let motion = if key::is_mobile(slot.key()) { self.slot.motion() } else { motion::SETTLED };
        Self { slot: slot.with_motion(motion), vitals }
    }

    #[inline(always)]
    pub(crate) fn material(self) -> MaterialId {
        self.slot.material()
    }

    /// Marked so that it moves no further until the next fall.
    #[inline(always)]
    pub(crate) fn shifted(mut self) -> Self {
        if self.slot.key() != key::EMPTY {
            self.slot = self.slot.with_motion(motion::SHIFTED);
        }
        self
    }

    pub(crate) fn cell(self) -> Cell {
        let Self { slot, vitals } = self;
        Cell {
            material: slot.material(),
            shade: slot.code().shade(),
            motion: slot.motion(),
            temperature: vitals.temperature,
            age: vitals.life & LAST_AGE,
            is_burning: vitals.is_burning(),
            charge: vitals.charge,
        }
    }
}
