//! The motion key: one byte that tells the kernels all they need about a cell's material.
//!
//! | Key        | Matter                                                                    |
//! |------------|---------------------------------------------------------------------------|
//! | 0          | empty                                                                     |
//! | 1 to 15    | gases, lightest first                                                     |
//! | 16 to 253  | loose matter, lightest first. Low bits: 00 thin liquid, 10 thick, x1 powder |
//! | 255        | solid                                                                     |
//!
//! So one comparison says which of two cells sinks. Powders never sink through each other, so all
//! those between the same two liquids share a key. Keys are derived, and never saved.

use super::{Kind, Material};

pub(crate) const EMPTY: u8 = 0;
/// Keys below this are open: falling matter passes through them.
pub(crate) const FIRST_LOOSE: u8 = 16;
pub(crate) const SOLID: u8 = 255;
pub(crate) const POWDER_BIT: u8 = 1;
pub(crate) const THICK_BIT: u8 = 2;

/// Each liquid grade takes at most four keys.
pub(super) const MAX_LIQUID_GRADES: usize = 58;
pub(super) const MAX_GAS_GRADES: usize = FIRST_LOOSE as usize - 1;

#[inline(always)]
pub(crate) fn is_open(key: u8) -> bool {
    key < FIRST_LOOSE
}

#[inline(always)]
pub(crate) fn is_mobile(key: u8) -> bool {
    key != EMPTY && key != SOLID
}

/// Powder or liquid.
#[inline(always)]
pub(crate) fn is_loose(key: u8) -> bool {
    !is_open(key) && key != SOLID
}

#[inline(always)]
pub(crate) fn is_liquid(key: u8) -> bool {
    !is_open(key) && key & POWDER_BIT == 0
}

#[inline(always)]
pub(crate) fn is_powder(key: u8) -> bool {
    is_loose(key) && !is_liquid(key)
}

/// What tells two fluids of one kind apart. The bits of a positive float sort as its value does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    density_bits: u32,
    thick: bool,
}

impl Grade {
    fn of(material: &Material) -> Self {
        // A powder counts as thick so that it sinks in every liquid of its own density.
        let thick =
            material.kind != Kind::Gas && material.is_thick() || material.kind == Kind::Powder;
        Self { density_bits: material.density.to_bits(), thick }
    }
}

/// The key of each material, or the index of the first one with a grade too many.
pub(super) fn assign(materials: &[Material]) -> Result<Vec<u8>, usize> {
    let gases = grades(materials, Kind::Gas, MAX_GAS_GRADES)?;
    let liquids = grades(materials, Kind::Liquid, MAX_LIQUID_GRADES)?;

    // Entry 0 is a stand-in that leaves room for powders lighter than every liquid.
    let mut liquid_keys = vec![FIRST_LOOSE];
    for grade in &liquids {
        let next = liquid_keys[liquid_keys.len() - 1] + 2;
        liquid_keys.push(if (next & THICK_BIT != 0) == grade.thick { next } else { next + 2 });
    }

    let rank = |grades: &[Grade], material| grades.partition_point(|&g| g <= Grade::of(material));
    let key = |material| match material {
        &Material { kind: Kind::Empty, .. } => EMPTY,
        Material { kind: Kind::Solid | Kind::Rigid, .. } => SOLID,
        Material { kind: Kind::Gas, .. } => rank(&gases, material) as u8,
        Material { kind: Kind::Liquid, .. } => liquid_keys[rank(&liquids, material)],
        Material { kind: Kind::Powder, .. } => liquid_keys[rank(&liquids, material)] | POWDER_BIT,
    };
    Ok(materials.iter().map(key).collect())
}

fn grades(materials: &[Material], kind: Kind, limit: usize) -> Result<Vec<Grade>, usize> {
    let mut grades = Vec::new();
    for (index, material) in materials.iter().enumerate().filter(|(_, m)| m.kind == kind) {
        if let Err(place) = grades.binary_search(&Grade::of(material)) {
            if grades.len() == limit {
                return Err(index);
            }
            grades.insert(place, Grade::of(material));
        }
    }
    Ok(grades)
}
