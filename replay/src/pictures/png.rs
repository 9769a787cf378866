//! PNG files: any colour type and depth in, 8-bit RGB out.

use std::io::{Cursor, Write};

use siltworks::{CellPos, CellRect, Rgb, World};

use super::Picture;
use crate::files::Problem;

/// So many are drawn at a time, so that a large world needs no second copy.
const BAND_ROWS: u32 = 256;

/// A fully transparent pixel is black.
pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Problem> {
    decode_with(bytes, color)
}

pub(super) fn decode_with(
    bytes: &[u8],
    color: impl Fn(&[u8], usize) -> Rgb,
) -> Result<Picture, Problem> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND | png::Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    let bounds = CellRect::sized(width, height);
    World::check_bounds(bounds)?;

    let mut reader = decoder.read_info()?;
    let mut samples =
        vec![0; reader.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut samples)?;
    reader.finish()?;
    if (frame.width, frame.height) != (width, height) {
        return Err(Problem::CutShort("PNG"));
    }
    let sample_bytes = frame.bit_depth as usize / 8;
    let pixels = samples.chunks_exact(frame.color_type.samples() * sample_bytes);
    Ok(Picture { bounds, pixels: pixels.map(|pixel| color(pixel, sample_bytes)).collect() })
}

#[inline]
pub(super) fn color(pixel: &[u8], sample_bytes: usize) -> Rgb {
    let is_clear = pixel[pixel.len() - sample_bytes..].iter().all(|&byte| byte == 0);
    if is_clear { Rgb::default() } else { color_under_alpha(pixel, sample_bytes) }
}

/// A pixel is grey or RGB, then alpha. The first byte of a 16-bit sample is its high one.
#[inline]
pub(super) fn color_under_alpha(pixel: &[u8], sample_bytes: usize) -> Rgb {
    let is_grey = pixel.len() == 2 * sample_bytes;
    Rgb(if is_grey {
        [pixel[0]; 3]
    } else {
        [0, 1, 2].map(|channel| pixel[channel * sample_bytes])
    })
}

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
