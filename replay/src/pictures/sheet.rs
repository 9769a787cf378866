//! Herringbone sheets as PNG files.

use std::path::Path;

use siltworks::{Bitmap, CellRect, Clear, Executor, Sheet, TilePlan, Tiling};

use super::still::write;
use crate::files::{FileError, InFile, container, disk};

/// Reads a sheet of any PNG colour type. Pixels are read as stored, whatever their alpha or the profile.
pub fn read_sheet(path: &Path) -> Result<Sheet, FileError> {
    let Bitmap { bounds, pixels } = read_pixels(path)?;
    Sheet::read(bounds.width(), pixels).in_file(path)
}

/// Reads a sheet whose header is lost, as one of this shape.
pub fn read_sheet_as(path: &Path, plan: TilePlan) -> Result<Sheet, FileError> {
    let Bitmap { bounds, pixels } = read_pixels(path)?;
    Sheet::restated(bounds.width(), pixels, plan).in_file(path)
}

fn read_pixels(path: &Path) -> Result<Bitmap, FileError> {
    Bitmap::from_png(&disk::read(path, container::MAX_FILE_BYTES)?, Clear::AsStored).in_file(path)
}

/// Writes it as 8-bit RGB.
pub fn write_sheet(sheet: &Sheet, path: &Path) -> Result<(), FileError> {
    disk::replace(path, &encode_sheet(sheet).in_file(path)?)
}

pub(crate) fn encode_sheet(sheet: &Sheet) -> Result<Vec<u8>, png::EncodingError> {
    super::png::encode(sheet.bounds(), |band| {
        bytemuck::cast_slice(
            &sheet.pixels()[sheet.bounds().index_of(band.min)..][..band.area() as usize],
        )
        .to_vec()
    })
}

/// Writes a window of a tiling, in the sheet's own pixels.
pub fn write_tiling(
    tiling: &Tiling<'_>,
    window: CellRect,
    executor: &Executor,
    path: &Path,
) -> Result<(), FileError> {
    write(window, path, |band| bytemuck::cast_vec(tiling.draw(band, executor)))
}
