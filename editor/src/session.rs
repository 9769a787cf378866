//! The world being edited: its recording, its clock, and what has changed since it was drawn.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use siltworks::{CellRect, Input, InputError, Tick, World};
use siltworks_replay::Recorder;

/// A world too heavy for its pace slows down, so that the window stays responsive.
const STEPPING_PER_FRAME: Duration = Duration::from_millis(12);
const MAX_TICKS_OWED: f64 = 6.0;

/// An open world. Everything done to it is recorded.
pub struct Session {
    recorder: Recorder,
    replay_folder: PathBuf,
    playing: bool,
    ticks_owed: f64,
    /// A running mean.
    ms_per_tick: f64,
    changed: Vec<CellRect>,
}

impl Session {
    /// Starts playing and recording.
    pub fn new(world: World, replay_folder: PathBuf) -> Self {
        Self {
            recorder: Recorder::new(world),
            replay_folder,
            playing: true,
            ticks_owed: 0.0,
            ms_per_tick: 0.0,
            changed: Vec::new(),
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        self.recorder.world()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing
    }

    pub(crate) fn set_playing(&mut self, playing: bool) {
        (self.playing, self.ticks_owed) = (playing, 0.0);
    }

    pub(crate) fn ms_per_tick(&self) -> f64 {
        self.ms_per_tick
    }

    pub(crate) fn apply(&mut self, input: Input) -> Result<(), InputError> {
        self.recorder.apply(input)?;
        self.note_changes();
        Ok(())
    }

    pub(crate) fn step(&mut self) {
        let started = Instant::now();
        self.recorder.step();
        self.ms_per_tick += (started.elapsed().as_secs_f64() * 1e3 - self.ms_per_tick) * 0.05;
        self.note_changes();
    }

    /// Takes the steps that are due after this much time, if it is playing.
    pub(crate) fn advance(&mut self, seconds: f64) {
        if !self.playing {
            return;
        }
        let started = Instant::now();
        self.ticks_owed = (self.ticks_owed + seconds * Tick::PER_SECOND as f64).min(MAX_TICKS_OWED);
        while self.ticks_owed >= 0.5 && started.elapsed() < STEPPING_PER_FRAME {
            self.ticks_owed -= 1.0;
            self.step();
        }
    }

    /// Rectangles that cover every cell changed since the last call.
    pub(crate) fn take_changes(&mut self) -> Vec<CellRect> {
        std::mem::take(&mut self.changed)
    }

    /// Saves the session so far under a new name.
    pub(crate) fn save_replay(&mut self) -> anyhow::Result<PathBuf> {
        let folder = &self.replay_folder;
        std::fs::create_dir_all(folder)
            .map_err(|error| anyhow::anyhow!("{}: {error}", folder.display()))?;
        let path =
            folder.join(format!("{}.replay", jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S%.3f")));
        self.recorder.checkpoint().save(&path)?;
        Ok(std::path::absolute(path)?)
    }

    fn note_changes(&mut self) {
        self.changed
            .extend(self.recorder.world().awake_chunks().map(|(pos, dirty)| dirty.bounds(pos)));
    }
}
