use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Recording;
use super::format::Encoder;
use crate::files::{FileError, InFile, disk};

/// Writes a recording while it grows, so that a killed process leaves a replay that opens.
#[derive(Debug)]
pub struct ReplayWriter {
    path: PathBuf,
    file: File,
    encoder: Encoder,
}

impl ReplayWriter {
    /// Writes the recording so far.
    pub fn create(path: &Path, recording: &Recording) -> Result<Self, FileError> {
        let mut encoder = Encoder::default();
        let file = disk::replace_and_append(path, &encoder.new_frames(recording))?;
        Ok(Self { path: path.to_owned(), file, encoder })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds what the same recording has gained since. Costs nothing if that is nothing.
    pub fn catch_up(&mut self, recording: &Recording) -> Result<(), FileError> {
        self.file.write_all(&self.encoder.new_frames(recording)).in_file(&self.path)
    }

    /// Adds the rest, and marks the file as whole.
    pub fn finish(mut self, recording: &Recording) -> Result<(), FileError> {
        self.catch_up(recording)?;
        let closed = self.file.write_all(&Encoder::end());
        closed.and_then(|()| self.file.sync_all()).in_file(&self.path)
    }
}
