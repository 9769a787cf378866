//! A recording as container frames: its build, its start state, its progress, the end.

use std::path::Path;

use siltworks::{Materials, Snapshot, StateHash, Tick, Zones};

use super::states::{BUNDLE, KEYFRAME, StateReader, StateWriter};
use super::{CHECKPOINT_TICKS, Checkpoint, Mark, Moment, Recording, StoredKeyframe, TimedInput};
use crate::files::container::{self, Frame, Frames, write_frame};
use crate::files::{FileError, FormatError, InFile, disk};

const BUILD: [u8; 4] = *b"BILD";
const PROGRESS: [u8; 4] = *b"PROG";
const MARKS: [u8; 4] = *b"MARK";
const END: [u8; 4] = *b"END ";

/// The inputs since the last checkpoint, and the checkpoint after them.
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
struct Progress {
    inputs: Vec<TimedInput>,
    tick: Tick,
    hash: StateHash,
    zones: Zones,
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
        [Encoder::default().new_frames(self), Encoder::end()].concat()
    }

    /// Reads the contents of a file. One that was cut short is read up to its last whole frame.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut frames = Frames::new(bytes)?;
        let build = frames.expect(BUILD)?.decode()?;
        let mut states = StateReader::default();
        let start = states.expect(&mut frames)?;
        let mut materials = start.materials().clone();
        let mut recording = Self { truncated: true, ..Self::starting(build, start.into()) };
        recording.read_progress(&frames.expect(PROGRESS)?, &mut materials)?;
        while let Some(frame) = frames.next()? {
            match frame.kind {
                PROGRESS => recording.read_progress(&frame, &mut materials)?,
                BUNDLE | KEYFRAME => {
                    if let Some(snapshot) = states.read(&frame)? {
                        recording
                            .add_keyframe(snapshot, &materials)
                            .ok_or_else(|| frame.corrupt("it is a state of some other world"))?;
                    }
                }
                MARKS => recording.marks = frame.decode()?,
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
        materials: &mut Materials,
    ) -> Result<(), FormatError> {
        let Progress { inputs, tick, hash, zones } = frame.decode()?;
        let since = self.end().tick;
        let ticks = [since].into_iter().chain(inputs.iter().map(|timed| timed.tick)).chain([tick]);
        if !ticks.is_sorted() || tick - since > CHECKPOINT_TICKS {
            return Err(frame.corrupt("its ticks are out of order"));
        }
        *materials = siltworks::Input::check_all(inputs.iter().map(|it| &it.input), materials)
            .map_err(|it| frame.corrupt(it))?
            .clone();
        self.inputs.extend(inputs);
        let moment = Moment { tick, inputs: self.inputs.len() };
        if self.checkpoints.is_empty() != (moment == self.beginning())
            || self.checkpoint_at(moment).is_some()
        {
            return Err(frame.corrupt("it is out of place"));
        }
        self.checkpoints.push(Checkpoint { moment, hash, zones });
        Ok(())
    }

    fn add_keyframe(&mut self, snapshot: Snapshot, materials: &Materials) -> Option<()> {
        let moment = self.end();
        let belongs = snapshot.tick() == moment.tick
            && snapshot.is_like(&self.start)
            && snapshot.materials() == materials;
        belongs.then(|| self.keyframes.push(StoredKeyframe { moment, snapshot: snapshot.into() }))
    }
}

/// Turns a growing recording into frames, and remembers how far it has got.
#[derive(Debug, Default)]
pub(super) struct Encoder {
    checkpoints: usize,
    keyframes: usize,
    marks: Vec<Mark>,
    states: StateWriter,
}

impl Encoder {
    /// All that the recording has gained since the last call.
    pub(super) fn new_frames(&mut self, recording: &Recording) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.checkpoints == 0 {
            bytes = container::preamble();
            write_frame(&mut bytes, BUILD, &recording.build);
            self.states.write(&mut bytes, &recording.start);
        }
        loop {
            let written = recording.checkpoints[..self.checkpoints].last().map(|last| last.moment);
            let keyframe = recording.keyframes.get(self.keyframes);
            if let Some(keyframe) = keyframe.filter(|keyframe| Some(keyframe.moment) == written) {
                self.states.write(&mut bytes, &keyframe.snapshot);
                self.keyframes += 1;
            } else if written.is_some() && self.marks != recording.marks {
                // Notes come early, so that a file cut short keeps them.
                self.marks.clone_from(&recording.marks);
                write_frame(&mut bytes, MARKS, &self.marks);
            } else if let Some(Checkpoint { moment, hash, zones }) =
                recording.checkpoints.get(self.checkpoints).cloned()
            {
                let inputs =
                    recording.inputs[written.map_or(0, |at| at.inputs)..moment.inputs].to_vec();
                write_frame(
                    &mut bytes,
                    PROGRESS,
                    &Progress { inputs, tick: moment.tick, hash, zones },
                );
                self.checkpoints += 1;
            } else {
                return bytes;
            }
        }
    }

    pub(super) fn end() -> Vec<u8> {
        let mut bytes = Vec::new();
        write_frame(&mut bytes, END, &());
        bytes
    }
}
