//! Writes a world as an 8-bit RGB PNG, one pixel per cell.

use std::io::Write;
use std::path::Path;

use siltworks::{CellPos, CellRect, Palette, World};

use crate::files::{FileError, InFile, Problem, disk};

/// Writes each cell's key colour, so that the file can be read as a scene.
pub fn write_map(world: &World, path: &Path) -> Result<(), FileError> {
    disk::replace(path, &encode(world, &Palette::keys(world.materials())).in_file(path)?)
}

/// Writes the world as the editor shows it.
pub fn write_picture(world: &World, path: &Path) -> Result<(), FileError> {
    disk::replace(path, &encode(world, &Palette::shaded(world.materials())).in_file(path)?)
}

fn encode(world: &World, palette: &Palette) -> Result<Vec<u8>, Problem> {
    let (bounds, mut bytes) = (world.bounds(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, bounds.width(), bounds.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    for y in bounds.min.y..bounds.end.y {
        let row =
            palette.render(world, CellRect::at(CellPos::new(bounds.min.x, y), bounds.width(), 1));
        let row: Vec<[u8; 3]> =
            row.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect();
        rows.write_all(row.as_flattened())?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(bytes)
}
