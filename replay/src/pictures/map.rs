//! Reads a map: a PNG with one pixel per cell, each the key colour of a material.

use std::path::Path;

use siltworks::{Bitmap, Clear, Map, Materials, World};

use crate::files::{FileError, InFile, Problem, container, disk};

/// Builds a world from a map of any PNG colour type and depth.
///
/// Pixels are read as stored, whatever the colour profile. A fully transparent one is empty, and
/// any other alpha is ignored.
pub fn read_map(path: &Path, materials: Materials, seed: u64) -> Result<World, FileError> {
    let map =
        decode_map(&disk::read(path, container::MAX_FILE_BYTES)?, &materials).in_file(path)?;
    World::from_map(&map, materials, seed).in_file(path)
}

pub(crate) fn decode_map(bytes: &[u8], materials: &Materials) -> Result<Map, Problem> {
    Ok(Bitmap::from_png(bytes, Clear::Black)?.to_map(materials)?)
}
