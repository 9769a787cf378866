use std::collections::BTreeMap;

use super::marker::Marker;
use super::terrain::{Band, Vein};
use crate::herringbone::{Pins, Sheet, Tiling};
use crate::materials::{MaterialId, Materials, Rgb};
use crate::space::CellPos;

/// A tileset, and what its pixels mean. docs/biomes.md has its file.
#[derive(Clone, Debug)]
pub struct Biome {
    /// One word.
    pub name: String,
    /// What stands for it on a biome map.
    pub key: Rgb,
    /// The cells along a side of one of its sheet's pixels.
    pub scale: i32,
    /// Its tiles.
    pub sheet: Sheet,
    /// The name that the sheet was fetched by.
    pub sheet_file: String,
    /// The tiles that were placed by hand.
    pub pins: Pins,
    pub(super) materials: Materials,
    /// The weight of the noise in the density.
    pub(super) rough: i32,
    /// From the least dense.
    pub(super) bands: Vec<Band>,
    pub(super) veins: Vec<Vein>,
    pub(super) markers: Vec<Marker>,
    /// The colours that its file gives a meaning.
    pub(super) legend: BTreeMap<Rgb, Ink>,
}

/// What a colour in a sheet stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Ground of this density, with natural edges. 0 is open.
    Ground(u8),
    /// A solid, in a crisp square.
    Solid(MaterialId),
    /// A powder, a liquid or a gas, which fills the square up to the ground.
    Loose(MaterialId),
    /// The marker with this place in [`Biome::marker_names`].
    Marker(usize),
}

impl Ink {
    pub(super) fn of(material: MaterialId, materials: &Materials) -> Self {
        match material {
            MaterialId::EMPTY => Self::Ground(0),
            _ if materials[material].kind.is_solid() => Self::Solid(material),
            _ => Self::Loose(material),
        }
    }
}

impl Biome {
    /// The largest [`Self::scale`].
    pub const MAX_SCALE: i32 = 64;

    /// What its file says of a colour, or else a grey's density, or else the material of that key.
    pub fn ink(&self, color: Rgb) -> Option<Ink> {
        let of_key = || Some(Ink::of(self.materials.with_key(color)?, &self.materials));
        self.legend.get(&color).copied().or(color.grey().map(Ink::Ground)).or_else(of_key)
    }

    /// The colours that its file gives a meaning.
    pub fn legend(&self) -> impl Iterator<Item = (Rgb, Ink)> {
        self.legend.iter().map(|(&color, &ink)| (color, ink))
    }

    /// In the order of its file.
    pub fn marker_names(&self) -> Vec<&str> {
        self.markers.iter().map(|marker| &*marker.name).collect()
    }

    /// The materials that it was read with.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// What a pixel of a colour mostly turns into, noise and veins aside.
    pub fn material_of(&self, color: Rgb) -> MaterialId {
        match self.ink(color).unwrap_or(Self::UNMAPPED) {
            Ink::Ground(0) | Ink::Marker(_) => MaterialId::EMPTY,
            Ink::Ground(density) => self
                .bands
                .iter()
                .rfind(|band| band.takes(density))
                .map_or(MaterialId::EMPTY, |band| band.material),
            Ink::Solid(material) | Ink::Loose(material) => material,
        }
    }

    /// Each colour of its tiles that means nothing, with its first pixel in the sheet.
    pub fn unmapped_colors(&self) -> BTreeMap<Rgb, CellPos> {
        self.sheet.find_colors(|color| self.ink(color).is_none())
    }

    /// How its tiles lie for a seed. Pixel 0,0 starts at cell 0,0.
    pub fn tiling(&self, seed: u64) -> Tiling<'_> {
        Tiling::new(&self.sheet, seed).around(&self.pins)
    }

    /// What an unmapped colour is taken for in a draft.
    pub(super) const UNMAPPED: Ink = Ink::Ground(u8::MAX);
}
