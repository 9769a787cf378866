//! Reading and writing files: the container format, the disk, and what can go wrong with either.

pub(crate) mod container;
pub(crate) mod disk;
mod error;

use std::path::Path;

use siltworks::Materials;

pub use container::{FORMAT_VERSION, FormatError};
pub(crate) use error::InFile;
pub use error::{FileError, Problem};

const MAX_MATERIAL_FILE_BYTES: u64 = 8 << 20;

/// Reads a material file.
pub fn read_materials(path: &Path) -> Result<Materials, FileError> {
    let bytes = disk::read(path, MAX_MATERIAL_FILE_BYTES)?;
    let text = str::from_utf8(&bytes).in_file(path)?;
    Materials::from_toml(text).in_file(path)
}
