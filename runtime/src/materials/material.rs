use std::fmt;

use super::Rgb;

/// A material's place in its [`Materials`](super::Materials) table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct MaterialId(pub u16);

impl MaterialId {
    /// The absence of matter, which comes first in every table.
    pub const EMPTY: Self = Self(0);

    /// The id as an index into a list with one entry per material.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Kind {
    /// No matter. Only the material `empty` is of this kind.
    Empty,
    /// Stays where it is painted.
    Solid,
    /// Falls and piles up.
    Powder,
    /// Falls and levels out.
    Liquid,
    /// Rises, wanders, and levels out under a ceiling.
    Gas,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Empty, Self::Solid, Self::Powder, Self::Liquid, Self::Gas];

    /// The word for it in a material file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Solid => "solid",
            Self::Powder => "powder",
            Self::Liquid => "liquid",
            Self::Gas => "gas",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One material, with everything it inherits filled in.
#[derive(Clone, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Material {
    /// Unique, in lower case.
    pub name: String,
    /// How it moves.
    pub kind: Kind,
    /// The unique colour that stands for it in a map.
    pub key: Rgb,
    /// The colour it is drawn in. Default: the key colour.
    pub color: Rgb,
    /// How much its cells differ in brightness, from 0 to 1. Default: 0.1.
    pub grain: f32,
    /// In kg/m³. Denser matter sinks in a liquid; a lighter gas rises through a denser one.
    pub density: f32,
    /// How steep a powder stands, from 0 (45°) to 1 (72°). Default: 0.
    pub friction: f32,
    /// How slowly a liquid or a gas spreads, from 0 (like water) to 1. Default: 0.
    pub viscosity: f32,
    /// Sorted labels in lower case, its parents' among them.
    pub tags: Vec<String>,
}

impl Material {
    /// Whether other matter sinks through it slowly.
    pub(super) fn is_thick(&self) -> bool {
        self.viscosity >= 0.5
    }
}

/// The most characters in a name or a tag.
pub(super) const MAX_NAME_LENGTH: usize = 64;

/// Names and tags are single words, so that commands and expressions can hold them unquoted.
pub(super) fn is_word(text: &str) -> bool {
    let allowed = |c: char| match c {
        '_' | '-' => true,
        _ => !(c.is_ascii_punctuation() || c.is_whitespace() || c.is_control()),
    };
    (1..=MAX_NAME_LENGTH).contains(&text.chars().count()) && text.chars().all(allowed)
}
