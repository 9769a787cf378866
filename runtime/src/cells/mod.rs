//! Where cells are kept: rows of byte planes, in chunks, in strips, in a grid.

mod cell;
mod chunk;
mod dirty;
mod grid;
pub(crate) mod lanes;
pub(crate) mod motion;
mod packed;
mod row;
mod strip;
mod survey;

pub use cell::{Cell, CellCode};
pub(crate) use chunk::Chunk;
pub use dirty::DirtyRect;
pub(crate) use dirty::set_bits;
pub(crate) use grid::Grid;
pub(crate) use packed::PackedCells;
pub(crate) use row::{Row, Slot, all_equal};
pub(crate) use strip::Strip;
pub(crate) use survey::Survey;
