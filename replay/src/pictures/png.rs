//! Writes PNG files, as 8-bit RGB.

use std::io::Write;

use siltworks::{CellPos, CellRect};

/// So many are drawn at a time, so that a large world needs no second copy.
const BAND_ROWS: u32 = 256;

/// Asks for the pixels a band of rows at a time.
pub(super) fn encode(
    bounds: CellRect,
    pixels: impl Fn(CellRect) -> Vec<[u8; 3]>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, bounds.width(), bounds.height());
    encoder.set_color(png::ColorType::Rgb);
    // Maps go into version control, and the quickest setting makes a noisy one larger than its pixels.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    for y in (bounds.min.y..bounds.end.y).step_by(BAND_ROWS as usize) {
        let band = CellRect::at(CellPos::new(bounds.min.x, y), bounds.width(), BAND_ROWS);
        rows.write_all(pixels(band.intersection(bounds)).as_flattened())?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(bytes)
}
