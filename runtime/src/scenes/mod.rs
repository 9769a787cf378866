//! The worlds that are built in.

mod benchmarks;
mod demo;

use crate::materials::{Materials, MaterialsError};
use crate::space::CellRect;
use crate::world::{BuildError, World};

/// A built-in world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// A cavern with an hourglass, cisterns, lava and gas, all set going at once.
    Demo,
    /// The top half holds sand, in every other cell at random.
    Sand,
    /// The left half is water.
    Dam,
    /// Everywhere, at random: 20% sand, 20% water and 10% oil.
    Mix,
    /// The bottom half is packed sand.
    Settled,
}

/// Why a scene cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneError {
    /// The materials lack one that the scene is made of.
    #[error(transparent)]
    Materials(#[from] MaterialsError),
    /// The size is not possible.
    #[error(transparent)]
    Build(#[from] BuildError),
}

impl Scene {
    /// Every scene.
    pub const ALL: [Self; 5] = [Self::Demo, Self::Sand, Self::Dam, Self::Mix, Self::Settled];

    /// What `silt` calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Demo => "demo",
            Self::Sand => "sand",
            Self::Dam => "dam",
            Self::Mix => "mix",
            Self::Settled => "settled",
        }
    }

    /// Finds a scene by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scene| scene.name().eq_ignore_ascii_case(name))
    }

    /// Its usual size.
    pub const fn bounds(self) -> CellRect {
        match self {
            Self::Demo => demo::BOUNDS,
            _ => CellRect::sized(1024, 1024),
        }
    }

    /// Builds it at its usual size.
    pub fn build(self, materials: Materials, seed: u64) -> Result<World, SceneError> {
        self.build_sized(self.bounds(), materials, seed)
    }

    /// Builds it stretched to other bounds.
    pub fn build_sized(
        self,
        bounds: CellRect,
        materials: Materials,
        seed: u64,
    ) -> Result<World, SceneError> {
        let builder = World::builder(bounds).seed(seed);
        if self == Self::Demo {
            let cells = demo::cells(bounds, &materials, seed)?;
            Ok(builder.materials(materials).build_with(cells)?)
        } else {
            let cells = benchmarks::cells(self, bounds, &materials, seed)?;
            Ok(builder.materials(materials).build_with(cells)?)
        }
    }
}
