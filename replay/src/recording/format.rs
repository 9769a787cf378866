//! A recording as container frames: its build, its start state, a frame per checkpoint, the end.

use std::path::Path;

use siltworks::{Materials, Snapshot, StateHash, Tick};

use super::{CHECKPOINT_TICKS, Checkpoint, Moment, Recording, TimedInput};
use crate::files::container::{self, Frame, Frames, write_frame};
use crate::files::{FileError, FormatError, InFile, disk};

const BUILD: [u8; 4] = *b"BILD";
const KEYFRAME: [u8; 4] = *b"KEYF";
const PROGRESS: [u8; 4] = *b"PROG";
const END: [u8; 4] = *b"END ";

/// The inputs since the last checkpoint, and the checkpoint after them.
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
struct Progress {
    inputs: Vec<TimedInput>,
    tick: Tick,
    hash: StateHash,
}

impl Recording {
    /// Reads a replay file or a saved world.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(&disk::read(path, container::MAX_FILE_BYTES)?).in_file(path)
    }

    /// Writes the whole file, or leaves the old one as it was.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        disk::replace(path, &self.to_bytes())
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.opening_frames(), self.progress_frames(0), Self::closing_frame()].concat()
    }

    /// Reads the contents of a file. One that was cut short is read up to its last whole frame.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut frames = Frames::new(bytes)?;
        let mut next_of_kind = |kind| match frames.next()?.ok_or(FormatError::NoStart)? {
            frame if frame.kind == kind => Ok(frame),
            frame => Err(frame.corrupt("it is out of place")),
        };
        let build = next_of_kind(BUILD)?.decode()?;
        let keyframe = next_of_kind(KEYFRAME)?;
        let start: Snapshot = keyframe.decode()?;
        let materials = start.materials().map_err(|error| keyframe.corrupt(error))?;

        let mut recording =
            Self { build, start, inputs: Vec::new(), checkpoints: Vec::new(), truncated: true };
        recording.read_progress(&next_of_kind(PROGRESS)?, &materials)?;
        while let Some(frame) = frames.next()? {
            match frame.kind {
                PROGRESS => recording.read_progress(&frame, &materials)?,
                END if frames.is_at_end() => recording.truncated = false,
                END => return Err(frame.corrupt("something follows the end")),
                _ => return Err(frame.corrupt("it is out of place")),
            }
        }
        Ok(recording)
    }

    /// Bounding a frame's ticks bounds the time that a file of some size can ask for.
    fn read_progress(
        &mut self,
        frame: &Frame<'_>,
        materials: &Materials,
    ) -> Result<(), FormatError> {
        let Progress { inputs, tick, hash } = frame.decode()?;
        let since = self.end().tick;
        let ticks = [since].into_iter().chain(inputs.iter().map(|timed| timed.tick)).chain([tick]);
        if !ticks.is_sorted() || tick - since > CHECKPOINT_TICKS {
            return Err(frame.corrupt("its ticks are out of order"));
        }
        for timed in &inputs {
            timed.input.check(materials).map_err(|error| frame.corrupt(error))?;
        }
        self.inputs.extend(inputs);
        self.checkpoints
            .push(Checkpoint { moment: Moment { tick, inputs: self.inputs.len() }, hash });
        Ok(())
    }

    pub(super) fn opening_frames(&self) -> Vec<u8> {
        let mut bytes = container::preamble();
        write_frame(&mut bytes, BUILD, &self.build);
        write_frame(&mut bytes, KEYFRAME, &self.start);
        bytes
    }

    /// The frames for every checkpoint but the first `written`.
    pub(super) fn progress_frames(&self, written: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut inputs_written =
            self.checkpoints[..written].last().map_or(0, |last| last.moment.inputs);
        for &Checkpoint { moment, hash } in &self.checkpoints[written..] {
            let inputs = self.inputs[inputs_written..moment.inputs].to_vec();
            write_frame(&mut bytes, PROGRESS, &Progress { inputs, tick: moment.tick, hash });
            inputs_written = moment.inputs;
        }
        bytes
    }

    pub(super) fn closing_frame() -> Vec<u8> {
        let mut bytes = Vec::new();
        write_frame(&mut bytes, END, &());
        bytes
    }
}
