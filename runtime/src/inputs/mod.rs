//! Everything that changes a world from outside.

mod apply;
mod shape;

pub use shape::Shape;

use crate::materials::{Blast, Chemistry, MaterialId, Materials};
use crate::matter::Velocity;
use crate::space::{CellPos, Tick};

/// A change made to a world. A start state and the inputs since then fix everything that follows.
///
/// Cells outside the world are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Input {
    /// Fills a shape with a material. Painting [`MaterialId::EMPTY`] erases.
    Paint {
        /// The cells to fill.
        shape: Shape,
        /// What to fill them with.
        material: MaterialId,
        /// Which of them may be replaced.
        mode: PaintMode,
    },
    /// Removes the cells that are less durable than its power.
    Dig {
        /// Where.
        shape: Shape,
        /// Up to [`Chemistry::INDESTRUCTIBLE`].
        power: u8,
    },
    /// Sets off an explosion.
    Explode {
        /// Where.
        center: CellPos,
        /// How large.
        blast: Blast,
    },
    /// Heats or cools all matter that conducts heat.
    Heat {
        /// Where.
        shape: Shape,
        /// Negative to cool.
        degrees: i16,
    },
    /// Starts an electric pulse in every conductor.
    Spark {
        /// Where.
        shape: Shape,
    },
    /// Throws all powder and liquid as particles.
    Throw {
        /// Where.
        shape: Shape,
        /// Each cell strays from it by up to half a cell a tick.
        velocity: Velocity,
    },
}

/// An input, and the tick on which it is applied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct TimedInput {
    /// It comes after this many steps, and before the next.
    pub tick: Tick,
    /// What is done.
    pub input: Input,
}

/// Which cells paint may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum PaintMode {
    /// Any.
    #[default]
    Replace,
    /// Only empty ones.
    IntoEmpty,
}

/// An input that does not fit the world, which is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// The id is from another table.
    #[error("this world has no material number {}", .0.0)]
    UnknownMaterial(MaterialId),
    /// A dig or an explosion is past the limits.
    #[error(
        "a power may be {} at most, and a blast's radius {}",
        Chemistry::INDESTRUCTIBLE,
        Blast::MAX_RADIUS
    )]
    TooStrong,
}

impl Input {
    /// Paints over whatever is there.
    pub fn paint(shape: impl Into<Shape>, material: MaterialId) -> Self {
        Self::Paint { shape: shape.into(), material, mode: PaintMode::Replace }
    }

    /// The cells that it may change.
    pub fn shape(&self) -> Shape {
        match *self {
            Self::Explode { center, blast } => Shape::disc(center, blast.radius),
            Self::Paint { shape, .. }
            | Self::Dig { shape, .. }
            | Self::Heat { shape, .. }
            | Self::Spark { shape }
            | Self::Throw { shape, .. } => shape,
        }
    }

    /// In a few words, given the materials of a world that accepts it.
    pub fn describe(&self, materials: &Materials) -> String {
        let deed = match *self {
            Self::Paint { material, .. } => format!("paint {}", materials[material].name),
            Self::Dig { power, .. } => format!("dig with power {power}"),
            Self::Explode { blast, .. } => format!("explode with power {}", blast.power),
            Self::Heat { degrees, .. } => format!("heat by {degrees} °C"),
            Self::Spark { .. } => "spark".to_owned(),
            Self::Throw { .. } => "throw".to_owned(),
        };
        let area = self.shape().bounds();
        format!("{deed} in {}x{} cells from {}", area.width(), area.height(), area.min)
    }

    /// Whether a world with these materials would accept it.
    pub fn check(&self, materials: &Materials) -> Result<(), InputError> {
        match *self {
            Self::Paint { material, .. } if materials.get(material).is_none() => {
                Err(InputError::UnknownMaterial(material))
            }
            Self::Dig { power, .. } if power > Chemistry::INDESTRUCTIBLE => {
                Err(InputError::TooStrong)
            }
            Self::Explode { blast, .. } if !blast.is_possible() => Err(InputError::TooStrong),
            _ => Ok(()),
        }
    }
}
