//! Everything that changes a world from outside.

mod paint;
mod shape;

pub use paint::PaintMode;
pub use shape::Shape;

use crate::cells::Grid;
use crate::ledger::Ledger;
use crate::materials::{MaterialId, Materials};
use crate::random::Dice;

/// A change made to a world. A start state and the inputs since then fix everything that follows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Input {
    /// Fills a shape with a material. Painting [`MaterialId::EMPTY`] erases.
    Paint {
        /// The cells to fill. Those outside the world are ignored.
        shape: Shape,
        /// What to fill them with.
        material: MaterialId,
        /// Which of them may be replaced.
        mode: PaintMode,
    },
}

/// An input that does not fit the world, which is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// The id is from another table.
    #[error("this world has no material number {}", .0.0)]
    UnknownMaterial(MaterialId),
}

impl Input {
    /// Paints over whatever is there.
    pub fn paint(shape: impl Into<Shape>, material: MaterialId) -> Self {
        Self::Paint { shape: shape.into(), material, mode: PaintMode::Replace }
    }

    /// In a few words, given the materials of a world that accepts it.
    pub fn describe(&self, materials: &Materials) -> String {
        let &Self::Paint { shape, material, .. } = self;
        let (name, area) = (&materials[material].name, shape.bounds());
        format!("paint {name} in {}x{} cells from {}", area.width(), area.height(), area.min)
    }

    /// Whether a world with these materials would accept it.
    pub fn check(&self, materials: &Materials) -> Result<(), InputError> {
        let &Self::Paint { material, .. } = self;
        materials.get(material).map(drop).ok_or(InputError::UnknownMaterial(material))
    }

    /// Carries out an input that has passed [`Self::check`].
    pub(crate) fn apply(
        &self,
        grid: &mut Grid,
        ledger: &mut Ledger,
        materials: &Materials,
        shades: Dice,
    ) {
        let &Self::Paint { shape, material, mode } = self;
        paint::Paint { shape, material, mode }.apply(grid, ledger, materials, shades);
    }
}
