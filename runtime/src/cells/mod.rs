//! Where cells are kept: rows of byte planes, in chunks, in strips, in a grid.

mod cell;
mod chunk;
mod codes;
mod derive;
mod dirty;
mod grid;
pub(crate) mod lanes;
pub(crate) mod motion;
mod packed;
mod parcel;
mod planes;
mod row;
mod signs;
mod sorts;
mod stamps;
mod strip;
mod survey;
pub(crate) mod vitals;

pub use cell::{Cell, CellCode};
pub(crate) use chunk::Chunk;
pub(crate) use codes::Codes;
pub(crate) use derive::derive;
pub use dirty::DirtyRect;
pub(crate) use dirty::set_bits;
pub(crate) use grid::Grid;
pub(crate) use packed::PackedCells;
pub(crate) use parcel::Parcel;
pub(crate) use row::{Row, Slot, all_equal};
pub(crate) use signs::Signs;
pub(crate) use sorts::Sorts;
pub(crate) use strip::Strip;
pub(crate) use survey::Survey;
pub(crate) use vitals::{VitalRow, Vitals};
