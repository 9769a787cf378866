//! Herringbone Wang tiles, in the sheet format of Sean Barrett's `stb_herringbone_wang_tile`.
//! docs/tilesets.md has the terms.

mod checks;
mod header;
mod pins;
mod plan;
mod sheet;
mod slots;
mod tiling;

pub use checks::{DeadEnd, SheetCheck};
pub use pins::{PinError, Pins};
pub use plan::{PlanError, Tile, TilePlan};
pub use sheet::{Sheet, SheetError};
pub use slots::{Constraint, Orientation};
pub use tiling::{PlacedTile, Tiling};
