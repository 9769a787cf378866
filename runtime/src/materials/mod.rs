//! Materials as data: read from TOML and compiled to flat tables for the kernels.

mod color;
mod draft;
mod file;
pub(crate) mod key;
mod material;
mod mistake;
mod table;

pub use color::Rgb;
pub use material::{Kind, Material, MaterialId};
pub use mistake::{MaterialFileError, closest_name};
pub use table::{Materials, MaterialsError};
