//! How a material is drawn.

use super::Rgb;
use crate::random::{self, Dice};
use crate::space::CellPos;

/// A material's colours.
#[derive(Clone, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Look {
    /// Default: the key colour.
    pub color: Rgb,
    /// The colour that it has come to at the end of its lifetime. Default: `color`.
    pub fades_to: Option<Rgb>,
    /// How much its shades differ in brightness, from 0 to 1. Default: 0.1.
    pub grain: f32,
    /// How the shades are laid out.
    pub texture: Texture,
    /// How much it hides what is behind it, from 0 to 1. Default: 1.
    pub opacity: f32,
    /// How much light it casts, from 0 to 1. Default: 0.
    pub glow: f32,
}

impl Look {
    /// Opaque, unlit and a little speckled.
    pub const fn plain(color: Rgb) -> Self {
        Self {
            color,
            fades_to: None,
            grain: 0.1,
            texture: Texture::Speckled,
            opacity: 1.0,
            glow: 0.0,
        }
    }
}

/// The pattern from which a new cell takes its shade. The shade then travels with the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
#[expect(missing_docs, reason = "they are the words of a material file")]
pub enum Texture {
    Speckled,
    Mottled,
    Layered,
    Cobbled,
    Bricks,
    Planks,
    Plates,
    Faceted,
}

impl Texture {
    /// Every texture.
    pub const ALL: [Self; 8] = [
        Self::Speckled,
        Self::Mottled,
        Self::Layered,
        Self::Cobbled,
        Self::Bricks,
        Self::Planks,
        Self::Plates,
        Self::Faceted,
    ];

    /// The word for it in a material file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Speckled => "speckled",
            Self::Mottled => "mottled",
            Self::Layered => "layered",
            Self::Cobbled => "cobbled",
            Self::Bricks => "bricks",
            Self::Planks => "planks",
            Self::Plates => "plates",
            Self::Faceted => "faceted",
        }
    }

    /// From 0 to 7, with `roll` for the speckles.
    #[inline(always)]
    pub(crate) fn shade(self, pos: CellPos, roll: u8) -> u8 {
        if self == Self::Speckled { roll % 8 } else { self.pattern(pos, roll) }
    }

    fn pattern(self, CellPos { x, y }: CellPos, roll: u8) -> u8 {
        let (dice, speckle) = (Dice::FIXED, roll % 2);
        let levels = |noise: i32, count: i32| (noise * count / random::NOISE_RANGE) as u8;
        match self {
            Self::Speckled => roll % 8,
            Self::Mottled => levels(dice.noise(x, y, 5), 7) + speckle,
            Self::Layered => {
                let bent = y + i32::from(levels(dice.noise(x, y, 32), 12));
                levels(dice.noise(x >> 3, bent, 3), 7) + speckle
            }
            Self::Cobbled => {
                let bend = |shift| i32::from(levels(dice.noise(x + shift, y, 7), 7));
                let block = Block::at(x + bend(0), y + bend(999), 15, 10);
                block.shade(speckle + u8::from(block.y == 1) + 2, 1 + speckle)
            }
            Self::Bricks => Block::at(x, y, 10, 5).shade(3 + speckle, 0),
            Self::Planks => {
                Block::at(x, y, 46, 6).shade(2 + levels(dice.noise(x, y.wrapping_mul(9), 9), 4), 0)
            }
            Self::Plates => match Block::at(x, y, 24, 12) {
                Block { x: 3 | 21, y: 3 | 9, .. } | Block { x: 1.., y: 1, .. } => 7,
                block => block.shade(3, 0),
            },
            Self::Faceted => {
                let facet = dice.roll((x + y).div_euclid(9), (x - y / 2).div_euclid(14));
                if (x + y).rem_euclid(9) == 0 { 7 } else { 1 + facet as u8 % 5 }
            }
        }
    }
}

/// A cell's place within a block of a running bond.
#[derive(Clone, Copy)]
struct Block {
    x: i32,
    y: i32,
    /// From 0 to 2, the same throughout the block.
    tone: u8,
}

impl Block {
    fn at(x: i32, y: i32, width: i32, height: i32) -> Self {
        let course = y.div_euclid(height);
        let x = x + course.rem_euclid(2) * width / 2;
        let tone = Dice::FIXED.roll(x.div_euclid(width), course) as u8 % 3;
        Self { x: x.rem_euclid(width), y: y.rem_euclid(height), tone }
    }

    fn shade(self, face: u8, joint: u8) -> u8 {
        if self.x == 0 || self.y == 0 { joint } else { face + self.tone }
    }
}
