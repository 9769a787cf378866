use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Recording;
use crate::files::{FileError, InFile, disk};

/// Writes a recording while it grows, so that a killed process leaves a replay that opens.
#[derive(Debug)]
pub struct ReplayWriter {
    path: PathBuf,
    file: File,
    checkpoints_written: usize,
}

impl ReplayWriter {
    /// Writes the recording so far.
    pub fn create(path: &Path, recording: &Recording) -> Result<Self, FileError> {
        let bytes = [recording.opening_frames(), recording.progress_frames(0)].concat();
        let file = disk::replace_and_append(path, &bytes)?;
        Ok(Self { path: path.to_owned(), file, checkpoints_written: recording.checkpoints.len() })
    }

    /// Adds what the same recording has gained since. Costs nothing if that is nothing.
    pub fn catch_up(&mut self, recording: &Recording) -> Result<(), FileError> {
        let frames = recording.progress_frames(self.checkpoints_written);
        self.file.write_all(&frames).in_file(&self.path)?;
        self.checkpoints_written = recording.checkpoints.len();
        Ok(())
    }

    /// Adds the rest, and marks the file as whole.
    pub fn finish(mut self, recording: &Recording) -> Result<(), FileError> {
        self.catch_up(recording)?;
        let closed = self.file.write_all(&Recording::closing_frame());
        closed.and_then(|()| self.file.sync_all()).in_file(&self.path)
    }
}
