//! Reads a map: a PNG with one pixel per cell, each the key colour of a material.

use std::path::Path;

use siltworks::{CellPos, Map, Materials, Rgb, World};

use super::Picture;
use super::import::remembering;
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
    let Picture { bounds, pixels } = super::png::decode(bytes)?;
    let mut material_of = remembering(|color| materials.with_key(color));
    let mut cells = Vec::with_capacity(pixels.len());
    cells.extend(pixels.iter().map_while(|&color| material_of(color)));
    if let Some(&color) = pixels.get(cells.len()) {
        let pos = bounds.cells().nth(cells.len()).unwrap_or_default();
        return Err(unknown_color(color, pos, materials));
    }
    Ok(Map::new(bounds, cells))
}

fn unknown_color(color: Rgb, pos: CellPos, materials: &Materials) -> Problem {
    let nearest = &materials[materials.nearest(color)];
    Problem::UnknownColor { color, pos, nearest: nearest.name.clone(), nearest_key: nearest.key }
}
