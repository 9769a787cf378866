//! Writes a world as an 8-bit RGB PNG, one pixel per cell.

use std::collections::BTreeSet;
use std::path::Path;

use siltworks::{
    CellPos, CellRect, Executor, Landscape, Map, MaterialId, Materials, Painter, View, World,
};

use crate::files::{FileError, InFile, Problem, disk};

const HIGHLIGHT: [u8; 3] = [255, 40, 200];

/// Writes each cell's key colour, so that the file can be read as a scene.
pub fn write_map(world: &World, path: &Path) -> Result<(), FileError> {
    write(world.bounds(), path, |band| key_colors(world.map(band).cells(), world.materials()))
}

/// Writes a window of an endless world as it is generated, in key colours.
pub fn write_generated(
    landscape: &Landscape,
    seed: u64,
    window: CellRect,
    executor: &Executor,
    path: &Path,
) -> Result<(), FileError> {
    write(window, path, |band| {
        key_colors(landscape.map(seed, band, executor).cells(), landscape.materials())
    })
}

/// A map as the contents of its file.
pub fn encode_map(map: &Map, materials: &Materials) -> Result<Vec<u8>, Problem> {
    let keys = |band: CellRect| {
        let cells = &map.cells()[map.bounds().index_of(band.min)..][..band.area() as usize];
        key_colors(cells, materials)
    };
    Ok(super::png::encode(map.bounds(), keys)?)
}

fn key_colors(cells: &[MaterialId], materials: &Materials) -> Vec<[u8; 3]> {
    cells.iter().map(|&material| materials[material].key.0).collect()
}

/// Writes the world as the editor shows it.
pub fn write_picture(world: &World, view: View, path: &Path) -> Result<(), FileError> {
    let painter = Painter::new(world.materials(), view);
    write(world.bounds(), path, |band| painter.render(world, band))
}

/// Writes the world dimmed, except in some areas, with some cells in magenta.
pub fn write_highlighted(
    world: &World,
    areas: &[CellRect],
    cells: &[CellPos],
    path: &Path,
) -> Result<(), FileError> {
    let lit: BTreeSet<_> = areas.iter().flat_map(|area| area.chunks()).collect();
    let cells: BTreeSet<_> = cells.iter().collect();
    let retouch = |(pos, color): (CellPos, [u8; 3])| match lit.contains(&pos.chunk()) {
        _ if cells.contains(&pos) => HIGHLIGHT,
        true => color.map(|channel| channel.saturating_add(24)),
        false => color.map(|channel| channel / 3),
    };
    let painter = Painter::new(world.materials(), View::Lit);
    write(world.bounds(), path, |band| {
        band.cells().zip(painter.render(world, band)).map(retouch).collect()
    })
}

pub(super) fn write(
    bounds: CellRect,
    path: &Path,
    pixels: impl Fn(CellRect) -> Vec<[u8; 3]>,
) -> Result<(), FileError> {
    disk::replace(path, &super::png::encode(bounds, pixels).in_file(path)?)
}
