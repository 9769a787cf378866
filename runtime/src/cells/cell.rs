use super::motion;
use crate::materials::{MaterialId, Materials, Temperature};

const MATERIAL_BITS: u32 = Materials::MAX.ilog2();

/// A cell's material in the low 13 bits and its shade above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
#[repr(transparent)]
pub struct CellCode(pub u16);

impl CellCode {
    /// The number of shades of each material.
    pub const SHADES: u8 = 1 << (u16::BITS - MATERIAL_BITS);

    /// The code for a material in one of its shades.
    pub const fn new(material: MaterialId, shade: u8) -> Self {
        Self(material.0 | ((shade % Self::SHADES) as u16) << MATERIAL_BITS)
    }

    /// What the cell is made of.
    pub const fn material(self) -> MaterialId {
        MaterialId(self.0 % Materials::MAX as u16)
    }

    /// Chosen when the cell is made, and carried wherever it goes.
    pub const fn shade(self) -> u8 {
        (self.0 >> MATERIAL_BITS) as u8
    }
}

/// One cell's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// What it is made of.
    pub material: MaterialId,
    /// Its brightness, below [`CellCode::SHADES`].
    pub shade: u8,
    /// 0 when settled, up to 31 while something sinks beneath it, and above that when airborne.
    pub motion: u8,
    /// An empty cell is always at the room's.
    pub temperature: Temperature,
    /// How much of its lifetime has passed, or of it has burnt, in eighths.
    pub age: u8,
    /// Whether it is on fire.
    pub is_burning: bool,
    /// 0 unless an electric pulse is passing. It is highest at the head of a fresh one.
    pub charge: u8,
}

impl Cell {
    /// How fast it falls or rises.
    pub const fn cells_per_tick(self) -> u8 {
        motion::stride(self.motion)
    }
}
