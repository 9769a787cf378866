//! Writes a world as an 8-bit RGB PNG, one pixel per cell.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use siltworks::{CellPos, CellRect, Palette, World};

use crate::files::{FileError, InFile, disk};

const HIGHLIGHT: [u8; 3] = [255, 40, 200];

/// Writes each cell's key colour, so that the file can be read as a scene.
pub fn write_map(world: &World, path: &Path) -> Result<(), FileError> {
    write(world, &Palette::keys(world.materials()), path, |_, color| color)
}

/// Writes the world as the editor shows it.
pub fn write_picture(world: &World, path: &Path) -> Result<(), FileError> {
    write(world, &Palette::shaded(world.materials()), path, |_, color| color)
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
    write(world, &Palette::shaded(world.materials()), path, |pos, color| {
        match lit.contains(&pos.chunk()) {
            _ if cells.contains(&pos) => HIGHLIGHT,
            true => color.map(|channel| channel.saturating_add(24)),
            false => color.map(|channel| channel / 3),
        }
    })
}

type Color = [u8; 3];

fn write(
    world: &World,
    palette: &Palette,
    path: &Path,
    retouch: impl Fn(CellPos, Color) -> Color,
) -> Result<(), FileError> {
    let (bounds, mut bytes) = (world.bounds(), Vec::new());
    let mut encode = || {
        let mut encoder = png::Encoder::new(&mut bytes, bounds.width(), bounds.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        for y in bounds.min.y..bounds.end.y {
            let row = CellRect::at(CellPos::new(bounds.min.x, y), bounds.width(), 1);
            let pixels = row.cells().zip(palette.render(world, row));
            let pixels: Vec<_> = pixels
                .map(|(pos, [red, green, blue, _])| retouch(pos, [red, green, blue]))
                .collect();
            rows.write_all(pixels.as_flattened())?;
        }
        rows.finish()?;
        writer.finish()
    };
    encode().in_file(path)?;
    disk::replace(path, &bytes)
}
