//! A deterministic falling-sand runtime: no window, no clock, no files.
//!
//! Build a [`World`], change it with [`Input`]s, and [`step`](World::step) it. The same start and
//! the same inputs give the same [`StateHash`] on any number of threads and any processor.
//!
//! ```
//! use siltworks::{CellPos, CellRect, Input, Shape, World};
//!
//! let mut world = World::builder(CellRect::sized(200, 100)).seed(7).build()?;
//! let sand = world.materials().id("sand")?;
//! world.apply(&Input::paint(Shape::disc(CellPos::new(100, 20), 10), sand))?;
//!
//! while world.awake_chunks().count() > 0 {
//!     world.step();
//! }
//! assert_eq!(world.cell(CellPos::new(100, 99)).map(|cell| cell.material), Some(sand));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod inputs;
mod ledger;
mod materials;
mod motion;
mod picture;
mod random;
mod scenes;
mod schedule;
mod space;
mod world;

pub use cells::{Cell, CellCode, DirtyRect};
pub use inputs::{Input, InputError, PaintMode, Shape};
pub use ledger::{Cause, Ledger, LedgerEntry};
pub use materials::{
    Kind, Material, MaterialFileError, MaterialId, Materials, MaterialsError, Rgb, closest_name,
};
pub use motion::{Rule, Swaps};
pub use picture::Palette;
pub use scenes::{Scene, SceneError};
pub use schedule::{Executor, Job, Pass, SimdLevel, ThreadsError};
pub use space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, Tick};
#[cfg(feature = "planted-faults")]
pub use world::Tamper;
pub use world::{
    BuildError, Keyframe, Snapshot, SnapshotError, StateHash, Tally, Violation, World,
    WorldBuilder, Zones,
};

/// Goes up whenever the same start and inputs would give another hash.
pub const RULES_VERSION: u32 = 1;
