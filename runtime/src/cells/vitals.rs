//! The four planes that only some chunks have. An inert cell at room temperature is zero in all of
//! them, so a chunk of such cells does without, and the chemistry never looks at it.
//!
//! | Plane | Holds                                                                            |
//! |-------|----------------------------------------------------------------------------------|
//! | 0, 1  | the low and the high byte of the [`Temperature`]                                 |
//! | 2     | life: its material's four [`traits`], derived and not saved; burning; age, 0 to 7 |
//! | 3     | charge: a pulse's phase, from 7 at its head down to 1; its strength, 1 to 31     |

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::planes::{PLANES, Planes};
use crate::materials::{Temperature, traits};

pub(crate) const BURNING: u8 = 1 << 3;
/// The bits of life by which a cell sets fire to the fuel that it touches, as a charge does.
pub(crate) const FLAMING: u8 = traits::IGNITES | BURNING;
/// The mask of the age, and its last value. A burning cell's age is how far it has burnt.
pub(crate) const LAST_AGE: u8 = BURNING - 1;
pub(crate) const PHASE: u8 = 1 << 5;
pub(crate) const HEAD: u8 = 7 * PHASE;
pub(crate) const FULL_STRENGTH: u8 = PHASE - 1;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Plane {
    HeatLow,
    HeatHigh,
    Life,
    Charge,
}

#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct VitalRow(pub(crate) Planes);

impl VitalRow {
    pub(crate) const INERT: Self = Self(Planes::ZERO);

    #[inline(always)]
    pub(crate) fn plane_mut(&mut self, plane: Plane) -> &mut [u8; 64] {
        &mut self.0.0[plane as usize]
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, plane: Plane) -> u8x64<S> {
        self.0.load(simd, plane as usize)
    }

    #[inline(always)]
    pub(crate) fn get(&self, column: usize) -> Vitals {
        let [low, high, life, charge] = self.0.get(column);
        Vitals { temperature: Temperature(i16::from_le_bytes([low, high])), life, charge }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, column: usize, vitals: Vitals) {
        self.0.set(column, vitals.bytes());
    }

    /// The lanes with any of these bits in their life.
    #[inline(always)]
    pub(crate) fn with<S: Simd>(&self, simd: S, bits: u8) -> mask8x64<S> {
        (self.load(simd, Plane::Life) & bits).simd_ne(0)
    }

    /// The lanes that are not at room temperature, or may leave it by themselves.
    #[inline(always)]
    pub(crate) fn warm<S: Simd>(&self, simd: S) -> mask8x64<S> {
        let heat = self.load(simd, Plane::HeatLow) | self.load(simd, Plane::HeatHigh);
        (heat | (self.load(simd, Plane::Life) & (traits::RADIANT | BURNING))).simd_ne(0)
    }

    /// [`Vitals::is_alight`] for each lane.
    #[inline(always)]
    pub(crate) fn alight<S: Simd>(&self, simd: S, life: u8) -> mask8x64<S> {
        self.with(simd, life) | self.load(simd, Plane::Charge).simd_ne(0)
    }

    #[inline(always)]
    pub(crate) fn hotter_than<S: Simd>(&self, simd: S, limit: Temperature) -> mask8x64<S> {
        const SIGN: u8 = 0x80;
        let [low, high] = limit.0.to_le_bytes();
        let highs = self.load(simd, Plane::HeatHigh);
        (highs ^ SIGN).simd_gt(high ^ SIGN)
            | (highs.simd_eq(high) & self.load(simd, Plane::HeatLow).simd_gt(low))
    }

    /// The planes as a snapshot holds them.
    pub(super) fn saved(&self) -> [[u8; 64]; PLANES] {
        let mut saved = *self;
        saved.plane_mut(Plane::Life).iter_mut().for_each(|life| *life &= !traits::ALL);
        saved.0.0
    }
}

/// One cell's part of a [`VitalRow`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Vitals {
    pub(crate) temperature: Temperature,
    pub(crate) life: u8,
    pub(crate) charge: u8,
}

impl Vitals {
    #[inline(always)]
    pub(super) fn bytes(self) -> [u8; PLANES] {
        let [low, high] = self.temperature.0.to_le_bytes();
        [low, high, self.life, self.charge]
    }

    #[inline(always)]
    pub(crate) fn is_burning(self) -> bool {
        self.life & BURNING != 0
    }

    /// Whether it is charged, or has any of these bits in its life.
    #[inline(always)]
    pub(crate) fn is_alight(self, life: u8) -> bool {
        self.life & life != 0 || self.charge != 0
    }

    /// Set alight or put out, with its age starting over.
    pub(crate) fn burning(self, is_burning: bool) -> Self {
        Self { life: self.life & traits::ALL | if is_burning { BURNING } else { 0 }, ..self }
    }
}
