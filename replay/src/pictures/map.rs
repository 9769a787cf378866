//! Reads a map: a PNG with one pixel per cell, each the key colour of a material.

use std::io::Cursor;
use std::path::Path;

use siltworks::{CellPos, CellRect, MaterialId, Materials, Rgb, World};

use crate::files::{FileError, InFile, Problem, container, disk};

/// Builds a world from a map of any PNG colour type and depth.
///
/// Pixels are read as stored, whatever the colour profile. A fully transparent one is empty, and
/// any other alpha is ignored.
pub fn read_map(path: &Path, materials: Materials, seed: u64) -> Result<World, FileError> {
    decode_map(&disk::read(path, container::MAX_FILE_BYTES)?, materials, seed).in_file(path)
}

pub(crate) fn decode_map(bytes: &[u8], materials: Materials, seed: u64) -> Result<World, Problem> {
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
    let sample_bytes = frame.bit_depth as usize / 8;
    let pixels = samples.chunks_exact(frame.color_type.samples() * sample_bytes);

    let mut last = (Rgb::default(), MaterialId::EMPTY);
    let mut cells = Vec::with_capacity(bounds.area() as usize);
    for (pos, pixel) in bounds.cells().zip(pixels) {
        let color = key_color(pixel, sample_bytes);
        if color != last.0 {
            let material = materials.with_key(color);
            last = (color, material.ok_or_else(|| unknown_color(color, pos, &materials))?);
        }
        cells.push(last.1);
    }
    drop(samples);
    let builder = World::builder(bounds).materials(materials).seed(seed);
    Ok(builder.build_with(|pos| cells[pos.y as usize * width as usize + pos.x as usize])?)
}

/// A pixel is grey or RGB, then alpha. The first byte of a 16-bit sample is its high one.
fn key_color(pixel: &[u8], sample_bytes: usize) -> Rgb {
    let (color, alpha) = pixel.split_at(pixel.len() - sample_bytes);
    if alpha.iter().all(|&byte| byte == 0) {
        Rgb::default()
    } else if color.len() == sample_bytes {
        Rgb([color[0]; 3])
    } else {
        Rgb([0, 1, 2].map(|channel| color[channel * sample_bytes]))
    }
}

fn unknown_color(color: Rgb, pos: CellPos, materials: &Materials) -> Problem {
    let nearest = &materials[materials.nearest(color)];
    Problem::UnknownColor { color, pos, nearest: nearest.name.clone(), nearest_key: nearest.key }
}
