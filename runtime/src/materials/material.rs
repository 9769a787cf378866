use std::fmt;

use super::{Chemistry, Look, Rgb};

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
    /// Each patch of it, joined by edges, is a rigid body.
    Rigid,
    /// Falls and piles up.
    Powder,
    /// Falls and levels out.
    Liquid,
    /// Rises, wanders, and levels out under a ceiling.
    Gas,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] =
        [Self::Empty, Self::Solid, Self::Rigid, Self::Powder, Self::Liquid, Self::Gas];

    /// Whether it is solid or rigid.
    pub const fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::Rigid)
    }

    /// The word for it in a material file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Solid => "solid",
            Self::Rigid => "rigid",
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
    /// How it is drawn.
    pub look: Look,
    /// In kg/m³. Denser matter sinks in a liquid; a lighter gas rises through a denser one.
    pub density: f32,
    /// How steep a powder stands, from 0 (45°) to 1 (72°). Default: 0.
    pub friction: f32,
    /// How slowly a liquid or a gas spreads, from 0 (like water) to 1. Default: 0.
    pub viscosity: f32,
    /// Sorted labels in lower case, its parents' among them.
    pub tags: Vec<String>,
    /// How it changes.
    pub chemistry: Chemistry,
}

impl Material {
    /// An inert material with every default.
    pub fn new(name: impl Into<String>, kind: Kind, key: Rgb) -> Self {
        let inert = Chemistry::default();
        let (density, chemistry) = match kind {
            Kind::Empty => (0.0, Chemistry { conductivity: 0.02, ..inert }),
            Kind::Solid | Kind::Rigid => (2500.0, Chemistry { durability: 40, ..inert }),
            _ => (1000.0, inert),
        };
        Self {
            name: name.into(),
            kind,
            key,
            look: Look::plain(key),
            density,
            friction: 0.0,
            viscosity: 0.0,
            tags: Vec::new(),
            chemistry,
        }
    }

    /// Its name as it stands in a sentence.
    pub fn in_prose(&self) -> String {
        self.name.replace('_', " ")
    }

    /// The words for one body of it: "a plank", or "a piece of stone".
    pub fn as_a_piece(&self) -> String {
        let article = match self.kind {
            Kind::Rigid if self.name.starts_with(['a', 'e', 'i', 'o', 'u']) => "an",
            Kind::Rigid => "a",
            _ => "a piece of",
        };
        format!("{article} {}", self.in_prose())
    }

    pub(super) fn empty() -> Self {
        Self::new("empty", Kind::Empty, Rgb::default())
    }

    /// Whether other matter sinks through it slowly.
    pub(super) fn is_thick(&self) -> bool {
        self.viscosity >= 0.5
    }
}
