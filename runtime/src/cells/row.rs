//! A chunk's row as byte planes, and the two ways to move cells: by the row, and one at a time.
//!
//! | Plane | Holds                                                           |
//! |-------|-----------------------------------------------------------------|
//! | 0     | the [motion key](crate::materials::key), derived and not saved  |
//! | 1     | the [motion byte](super::motion)                                |
//! | 2, 3  | the low and the high byte of the [`CellCode`]                   |
//!
//! An empty cell is zero in every plane. The moves carry whatever planes there are.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::{Cell, CellCode, motion, set_bits};
use crate::materials::{MaterialId, Materials, key};

const KEY: usize = 0;
const MOTION: usize = 1;
const CODE_LOW: usize = 2;
const CODE_HIGH: usize = 3;
const PLANES: usize = 4;

/// 64 cells side by side. Each plane is one cache line and one `u8x64`.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row([[u8; 64]; PLANES]);

impl Row {
    /// What the rules see beyond the world's edge.
    pub(crate) const EDGE: Self = {
        let mut planes = [[0; 64]; PLANES];
        planes[KEY] = [key::SOLID; 64];
        Self(planes)
    };

    /// The planes that a snapshot holds: all but the keys.
    pub(super) fn saved(&self) -> &[[u8; 64]; PLANES - 1] {
        let [_, saved @ ..] = &self.0;
        saved
    }

    pub(super) fn saved_mut(&mut self) -> &mut [[u8; 64]; PLANES - 1] {
        let [_, saved @ ..] = &mut self.0;
        saved
    }

    #[inline(always)]
    pub(crate) fn keys(&self) -> &[u8; 64] {
        &self.0[KEY]
    }

    #[inline(always)]
    pub(crate) fn motions(&self) -> &[u8; 64] {
        &self.0[MOTION]
    }

    #[inline(always)]
    pub(crate) fn code(&self, column: usize) -> CellCode {
        CellCode(u16::from_le_bytes([self.0[CODE_LOW][column], self.0[CODE_HIGH][column]]))
    }

    #[inline(always)]
    pub(crate) fn codes(&self) -> [CellCode; 64] {
        std::array::from_fn(|column| self.code(column))
    }

    #[inline(always)]
    pub(crate) fn get(&self, column: usize) -> Slot {
        Slot(std::array::from_fn(|plane| self.0[plane][column]))
    }

    /// Puts a cell in a column, and returns the one that was there.
    #[inline(always)]
    pub(crate) fn replace(&mut self, column: usize, slot: Slot) -> Slot {
        let old = self.get(column);
        for plane in 0..PLANES {
            self.0[plane][column] = slot.0[plane];
        }
        old
    }

    /// Fills in the key plane from the saved ones, and makes edge of the columns not `inside`.
    /// Fails with the column of a cell that no world could hold.
    pub(crate) fn derive_keys(&mut self, materials: &Materials, inside: u64) -> Result<(), usize> {
        let codes = self.codes();
        let ids = codes.map(CellCode::material);
        let key_of = |id| materials.get(id).map_or(key::EMPTY, |_| materials.physics(id).key);
        self.0[KEY] = if all_equal(&ids) { [key_of(ids[0]); 64] } else { ids.map(key_of) };

        // An unknown material was given the empty key, and so fails for having a code.
        let malformed: [bool; 64] = std::array::from_fn(|column| {
            let key = self.0[KEY][column];
            let top_speed = if key::is_mobile(key) { motion::TOP_SPEED } else { motion::SETTLED };
            (self.0[MOTION][column] > top_speed) | (key == key::EMPTY) & (codes[column].0 != 0)
        });
        for column in set_bits(!inside) {
            self.replace(column, Slot::EDGE);
        }
        if malformed == [false; 64] {
            Ok(())
        } else {
            Err(malformed.iter().take_while(|&&bad| !bad).count())
        }
    }

    /// The columns in which two rows differ.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let columns = if self == other { 0..0 } else { 0..64 };
        columns.filter(|&column| self.get(column) != other.get(column))
    }

    /// The columns that hold a material.
    #[inline(always)]
    pub(crate) fn made_of<S: Simd>(&self, simd: S, material: MaterialId) -> u64 {
        let [low, high] = material.0.to_le_bytes();
        let [_, high_bits] = (Materials::MAX as u16 - 1).to_le_bytes();
        let lows = u8x64::load_array_ref(simd, &self.0[CODE_LOW]);
        let highs = u8x64::load_array_ref(simd, &self.0[CODE_HIGH]) & high_bits;
        (lows.simd_eq(low) & highs.simd_eq(high)).to_bitmask()
    }

    /// Picks up the whole row, with new motion bytes.
    #[inline(always)]
    pub(crate) fn pick_up<S: Simd>(&self, simd: S, motions: u8x64<S>) -> Hand<S> {
        let mut hand = Hand([motions; PLANES]);
        for plane in 0..PLANES {
            if plane != MOTION {
                hand.0[plane] = u8x64::load_array_ref(simd, &self.0[plane]);
            }
        }
        hand
    }

    /// Swaps the cells in the chosen lanes with those in the hand.
    #[inline(always)]
    pub(crate) fn exchange<S: Simd>(&mut self, simd: S, hand: &mut Hand<S>, lanes: mask8x64<S>) {
        for plane in 0..PLANES {
            let (held, here) = (hand.0[plane], u8x64::load_array_ref(simd, &self.0[plane]));
            lanes.select(held, here).store_array(&mut self.0[plane]);
            hand.0[plane] = lanes.select(here, held);
        }
    }

    #[inline(always)]
    pub(crate) fn put_down<S: Simd>(&mut self, hand: Hand<S>) {
        for plane in 0..PLANES {
            hand.0[plane].store_array(&mut self.0[plane]);
        }
    }

    /// Swaps each of the `columns` with the one to its right, and marks them as shifted.
    #[inline(always)]
    pub(crate) fn swap_pairs<S: Simd>(&mut self, simd: S, columns: u64) {
        let lefts = mask8x64::from_bitmask(simd, columns);
        let rights = lefts.rotate_elements_right::<1>();
        let is_matter = u8x64::load_array_ref(simd, self.keys()).simd_ne(key::EMPTY);
        let motions = u8x64::load_array_ref(simd, self.motions());
        let shifted = u8x64::splat(simd, motion::SHIFTED);
        let mut hand = self.pick_up(simd, ((lefts | rights) & is_matter).select(shifted, motions));
        for plane in &mut hand.0 {
            let (from_right, from_left) = (plane.slide::<1>(*plane), plane.slide::<63>(*plane));
            *plane = lefts.select(from_right, rights.select(from_left, *plane));
        }
        self.put_down(hand);
    }

    #[inline(always)]
    pub(crate) fn set_motions<S: Simd>(&mut self, motions: u8x64<S>) {
        motions.store_array(&mut self.0[MOTION]);
    }
}

/// Written without an early exit, so that it compiles to vector code.
#[inline(always)]
pub(crate) fn all_equal(materials: &[MaterialId; 64]) -> bool {
    materials.iter().fold(0, |differing, material| differing | material.0 ^ materials[0].0) == 0
}

/// A row of cells in vector registers, on its way.
#[derive(Clone, Copy)]
pub(crate) struct Hand<S: Simd>([u8x64<S>; PLANES]);

impl<S: Simd> Hand<S> {
    #[inline(always)]
    pub(crate) fn keys(&self) -> u8x64<S> {
        self.0[KEY]
    }
}

/// One cell's byte from each plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot([u8; PLANES]);

impl Slot {
    /// Fills the part of a chunk that lies outside the world. It blocks, but is not matter.
    pub(crate) const EDGE: Self = Self([key::SOLID, 0, 0, 0]);

    /// A new cell, which has yet to find out whether it has support. `shade` may be any byte.
    #[inline(always)]
    pub(crate) fn new(materials: &Materials, material: MaterialId, shade: u8) -> Self {
        let key = materials.physics(material).key;
        let shade = if key == key::EMPTY { 0 } else { shade };
        let [low, high] = CellCode::new(material, shade).0.to_le_bytes();
        Self([key, if key::is_mobile(key) { motion::SHIFTED } else { motion::SETTLED }, low, high])
    }

    #[inline(always)]
    pub(crate) fn key(self) -> u8 {
        self.0[KEY]
    }

    /// Marked so that it moves no further until the next fall.
    #[inline(always)]
    pub(crate) fn shifted(self) -> Self {
        if self.key() == key::EMPTY { self } else { self.with_motion(motion::SHIFTED) }
    }

    #[inline(always)]
    pub(crate) fn with_motion(mut self, motion: u8) -> Self {
        self.0[MOTION] = motion;
        self
    }

    #[inline(always)]
    pub(crate) fn cell(self) -> Cell {
        let code = CellCode(u16::from_le_bytes([self.0[CODE_LOW], self.0[CODE_HIGH]]));
        Cell { material: code.material(), shade: code.shade(), motion: self.0[MOTION] }
    }
}
