//! Writes a world as an 8-bit RGB PNG, one pixel per cell.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use siltworks::{CellCode, CellPos, CellRect, Painter, View, World};

use crate::files::{FileError, InFile, disk};

const HIGHLIGHT: [u8; 3] = [255, 40, 200];
/// So many are drawn at a time, so that a large world needs no second copy.
const BAND_ROWS: u32 = 256;

/// Writes each cell's key colour, so that the file can be read as a scene.
pub fn write_map(world: &World, path: &Path) -> Result<(), FileError> {
    let key = |code: CellCode| world.materials()[code.material()].key.0;
    write(world.bounds(), path, |band| world.codes(band).into_iter().map(key).collect())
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

fn write(
    bounds: CellRect,
    path: &Path,
    pixels: impl Fn(CellRect) -> Vec<[u8; 3]>,
) -> Result<(), FileError> {
    let mut bytes = Vec::new();
    let mut encode = || {
        let mut encoder = png::Encoder::new(&mut bytes, bounds.width(), bounds.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        for y in (bounds.min.y..bounds.end.y).step_by(BAND_ROWS as usize) {
            let band = CellRect::at(CellPos::new(bounds.min.x, y), bounds.width(), BAND_ROWS);
            rows.write_all(pixels(band.intersection(bounds)).as_flattened())?;
        }
        rows.finish()?;
        writer.finish()
    };
    encode().in_file(path)?;
    disk::replace(path, &bytes)
}
