//! The software renderer.

use crate::cells::CellCode;
use crate::materials::{Material, Materials};
use crate::space::CellRect;
use crate::world::World;

/// A colour for every [`CellCode`]. The editor's shader reads the same table.
#[derive(Clone, Debug)]
pub struct Palette(Vec<[u8; 4]>);

impl Palette {
    /// Each material in its own colour, lighter or darker by each cell's shade.
    pub fn shaded(materials: &Materials) -> Self {
        Self::from_fn(materials, |material, shade| {
            let darkest_to_lightest = f32::from(shade) / f32::from(CellCode::SHADES - 1);
            let brightness = 1.0 + material.grain * (2.0 * darkest_to_lightest - 1.0);
            material.color.0.map(|channel| (f32::from(channel) * brightness + 0.5) as u8)
        })
    }

    /// Each material in its key colour, as in a map.
    pub fn keys(materials: &Materials) -> Self {
        Self::from_fn(materials, |material, _| material.key.0)
    }

    fn from_fn(materials: &Materials, color: impl Fn(&Material, u8) -> [u8; 3]) -> Self {
        let mut colors = vec![[0; 4]; 1 << u16::BITS];
        for (id, material) in materials.iter() {
            for shade in 0..CellCode::SHADES {
                let [red, green, blue] = color(material, shade);
                colors[usize::from(CellCode::new(id, shade).0)] = [red, green, blue, u8::MAX];
            }
        }
        Self(colors)
    }

    /// The 65,536 colours as sRGB with alpha, in the order of their codes.
    pub fn colors(&self) -> &[[u8; 4]] {
        &self.0
    }

    /// A rectangle of the world as sRGB pixels with alpha, one per cell, row by row.
    pub fn render(&self, world: &World, rect: CellRect) -> Vec<[u8; 4]> {
        world.codes(rect).into_iter().map(|code| self.0[usize::from(code.0)]).collect()
    }
}
