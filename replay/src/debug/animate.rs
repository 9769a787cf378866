//! A range of a timeline as a GIF, for a bug report.

use std::path::Path;

use siltworks::Tick;

use super::{DebugError, Debugger};
use crate::files::FileError;
use crate::pictures::GifWriter;
use crate::timeline::Timeline;

/// Why a GIF was not written.
#[derive(Debug, thiserror::Error)]
pub enum AnimateError {
    /// The file could not be.
    #[error(transparent)]
    File(#[from] FileError),
    /// It was cancelled.
    #[error(transparent)]
    Debug(#[from] DebugError),
}

/// Plays from the playhead to a later tick, which may be past the head, and writes what happens.
pub fn write_gif(
    debugger: &Debugger,
    timeline: &mut Timeline,
    to: Tick,
    path: &Path,
) -> Result<(), AnimateError> {
    let ticks = to - timeline.world().tick();
    let mut gif = GifWriter::create(path, timeline.world(), ticks)?;
    for done in 0..ticks {
        debugger.report(done, ticks)?;
        timeline.step();
        gif.observe(timeline.world())?;
    }
    Ok(gif.finish(timeline.world())?)
}
