//! Reading and writing files: the container format, the disk, and what can go wrong with either.

pub(crate) mod container;
pub(crate) mod disk;
mod error;
pub(crate) mod host;
mod shelf;

use std::path::{Path, PathBuf};

use siltworks::Materials;

pub use container::{FORMAT_VERSION, FormatError};
pub use disk::{create_folder, replace as replace_file};
pub(crate) use error::InFile;
pub use error::{FileError, Problem};
pub use shelf::DiskShelf;

pub(crate) const MAX_TEXT_FILE_BYTES: u64 = 8 << 20;

/// Reads a material file.
pub fn read_materials(path: &Path) -> Result<Materials, FileError> {
    Materials::from_toml(&read_text(path)?).in_file(path)
}

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = disk::read(path, MAX_TEXT_FILE_BYTES)?;
    String::from_utf8(bytes).map_err(|error| error.utf8_error()).in_file(path)
}

/// Whether a file's name ends so, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension))
}

/// The file that a scene file names.
pub(crate) fn beside(scene: &Path, name: &str) -> PathBuf {
    scene.parent().unwrap_or(scene).join(name.replace('\\', "/"))
}
