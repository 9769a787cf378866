use std::io::BufWriter;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use siltworks::{CellCode, CellRect, Palette, Tick, World};

use crate::files::{FileError, InFile, disk};

/// Three ticks are a whole number of the hundredths of a second that a GIF counts in.
const TICKS_PER_FRAME: u64 = 3;
const FRAME_CENTISECONDS: u16 = (TICKS_PER_FRAME * 100 / Tick::PER_SECOND) as u16;
/// A longer run is sped up to fit.
const MAX_FRAMES: u64 = 400;
const LAST_FRAME_CENTISECONDS: u16 = 100;

/// Writes a run as a looping GIF, one pixel per cell. Each frame holds only what changed.
pub struct GifWriter {
    path: PathBuf,
    encoder: gif::Encoder<BufWriter<AtomicWriteFile>>,
    palette: Palette,
    ticks_per_frame: u64,
    next_frame: Tick,
    /// The cells that may differ from the last frame.
    stale: CellRect,
}

impl GifWriter {
    /// Starts with the world as it is, for a run of `ticks` steps.
    pub fn create(path: &Path, world: &World, ticks: u64) -> Result<Self, FileError> {
        let (bounds, file) = (world.bounds(), BufWriter::new(disk::begin_replacing(path)?));
        let (width, height) = (bounds.width() as u16, bounds.height() as u16);
        let mut encoder = gif::Encoder::new(file, width, height, &[]).in_file(path)?;
        encoder.set_repeat(gif::Repeat::Infinite).in_file(path)?;
        let mut writer = Self {
            path: path.to_owned(),
            encoder,
            palette: Palette::shaded(world.materials()),
            ticks_per_frame: TICKS_PER_FRAME.max(ticks.div_ceil(MAX_FRAMES)),
            next_frame: world.tick(),
            stale: bounds,
        };
        writer.observe(world)?;
        Ok(writer)
    }

    /// To be called once a tick, after its inputs.
    pub fn observe(&mut self, world: &World) -> Result<(), FileError> {
        let changed = world.awake_chunks().map(|(pos, dirty)| dirty.bounds(pos));
        self.stale = changed.fold(self.stale, CellRect::union);
        if world.tick() < self.next_frame {
            return Ok(());
        }
        self.next_frame = world.tick() + self.ticks_per_frame;
        self.write_frame(world, FRAME_CENTISECONDS)
    }

    /// Holds on the world as it is now, and puts the file in place.
    pub fn finish(mut self, world: &World) -> Result<(), FileError> {
        self.write_frame(world, LAST_FRAME_CENTISECONDS)?;
        let buffered = self.encoder.into_inner().in_file(&self.path)?;
        let file = buffered.into_inner().map_err(std::io::IntoInnerError::into_error);
        file.and_then(AtomicWriteFile::commit).in_file(&self.path)
    }

    fn write_frame(&mut self, world: &World, delay: u16) -> Result<(), FileError> {
        let bounds = world.bounds();
        let rect = std::mem::take(&mut self.stale).intersection(bounds);
        let rect = if rect.is_empty() { CellRect::at(bounds.min, 1, 1) } else { rect };
        let (width, height) = (rect.width() as u16, rect.height() as u16);
        let frame = match indexed(&world.codes(rect), &self.palette) {
            Some((pixels, colors)) => {
                gif::Frame::from_palette_pixels(width, height, pixels, colors, None)
            }
            None => {
                let mut pixels = self.palette.render(world, rect);
                gif::Frame::from_rgba_speed(width, height, pixels.as_flattened_mut(), 20)
            }
        };
        let (left, top) = ((rect.min.x - bounds.min.x) as u16, (rect.min.y - bounds.min.y) as u16);
        self.encoder.write_frame(&gif::Frame { left, top, delay, ..frame }).in_file(&self.path)
    }
}

/// The pixels and their exact colours, if there are no more than a GIF frame can have.
fn indexed(codes: &[CellCode], palette: &Palette) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut index_of = vec![None; palette.colors().len()];
    let (mut pixels, mut colors) = (Vec::with_capacity(codes.len()), Vec::new());
    for code in codes.iter().map(|code| usize::from(code.0)) {
        if index_of[code].is_none() {
            index_of[code] = Some(u8::try_from(colors.len() / 3).ok()?);
            colors.extend(&palette.colors()[code][..3]);
        }
        pixels.extend(index_of[code]);
    }
    Some((pixels, colors))
}
