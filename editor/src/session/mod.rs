//! The open world: its timeline, its playhead, and the flight recorder beside it.

mod playback;

use std::any::Any;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use siltworks::{CellRect, Executor, Input, InputError, Pass, Tick, World};
use siltworks_replay::{
    Crash, FileError, FlightRecorder, Mark, MarkKind, Moment, Opened, PassReport, SceneOptions,
    Timeline,
};

pub(crate) use playback::{Direction, Playback};

/// A world too heavy for its pace slows down, and a long seek takes several frames.
const STEPPING_PER_FRAME: Duration = Duration::from_millis(12);
/// Cells are counted once a second for each so many of them, which costs under 1% of the time.
const CELLS_COUNTED_PER_SECOND: u64 = 1 << 20;

/// How sessions are run, whatever is opened.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What worlds are stepped on.
    pub executor: Executor,
    /// Where replays are saved.
    pub replay_folder: PathBuf,
    /// What the history may take.
    pub history_bytes: usize,
}

/// An open world. Everything done to it is recorded.
pub struct Session {
    pub(crate) timeline: Timeline,
    pub(crate) flight: FlightRecorder,
    pub(crate) playback: Playback,
    pub(crate) settings: Settings,
    pub(crate) checks_every_tick: bool,
    /// Where a seek that is under way is going.
    target: Option<Moment>,
    /// Shown in place of the playhead's world.
    mid_tick: Option<PassReport>,
    is_all_stale: bool,
    is_logging: bool,
    logged_at: Instant,
}

impl Session {
    pub(crate) const LOG_EVERY: Duration = Duration::from_millis(500);

    /// A scene starts playing, and a replay waits at its beginning.
    pub fn new(opened: Opened, settings: Settings) -> anyhow::Result<Self> {
        let (timeline, direction) = match opened {
            Opened::Level(mut level) => {
                level.world.set_executor(settings.executor.clone());
                (Timeline::new(level), Some(Direction::Forward))
            }
            Opened::Recording(recording) => (Timeline::open(recording, &settings.executor)?, None),
        };
        Ok(Self {
            timeline: timeline.with_budget(settings.history_bytes),
            flight: FlightRecorder::new(settings.replay_folder.clone()),
            playback: Playback::new(direction),
            settings,
            checks_every_tick: false,
            target: None,
            mid_tick: None,
            is_all_stale: false,
            is_logging: true,
            logged_at: Instant::now(),
        })
    }

    /// Opens a built-in scene by name, a scene file, a map, a saved world or a replay.
    pub fn open(scene: &Path, options: &SceneOptions, settings: Settings) -> anyhow::Result<Self> {
        let session = Self::new(siltworks_replay::open(scene, options)?, settings);
        session.map_err(|error| error.context(scene.display().to_string()))
    }

    /// Its past, and its branches.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The world that is on show.
    pub fn world(&self) -> &World {
        self.mid_tick.as_ref().map_or(self.timeline.world(), |report| &report.world)
    }

    pub(crate) fn mid_tick(&self) -> Option<&PassReport> {
        self.mid_tick.as_ref()
    }

    /// The playhead's tick, or the one that it is on its way to.
    pub(crate) fn tick(&self) -> Tick {
        self.target.unwrap_or(self.timeline.moment()).tick
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// The ticks of the current branch.
    pub(crate) fn extent(&self) -> RangeInclusive<Tick> {
        self.timeline.recording().start().tick()..=self.timeline.head().tick
    }

    /// The ticks of some seconds up to the playhead.
    pub(crate) fn last_seconds(&self, seconds: u64) -> RangeInclusive<Tick> {
        (self.tick() - seconds * Tick::PER_SECOND).max(*self.extent().start())..=self.tick()
    }

    /// An edit made while the playhead is on its way would land on a tick that nobody chose.
    pub(crate) fn apply(&mut self, input: Input) -> Result<(), InputError> {
        if self.is_seeking() {
            return Ok(());
        }
        self.show_pass(None);
        self.playback.direction = self.playback.direction.filter(|&way| way == Direction::Forward);
        self.timeline.apply(input)
    }

    pub(crate) fn seek(&mut self, tick: Tick) {
        self.show_pass(None);
        let extent = self.extent();
        self.target =
            Some(self.timeline.recording().moment_at(tick.clamp(*extent.start(), *extent.end())));
    }

    pub(crate) fn switch_to(&mut self, branch: usize) {
        let tick = self.tick();
        self.timeline.switch_to(branch);
        self.seek(tick);
    }

    pub(crate) fn show_pass(&mut self, pass: Option<Pass>) {
        self.is_all_stale |= self.mid_tick.is_some() || pass.is_some();
        self.mid_tick = pass
            .filter(|_| !self.is_seeking())
            .map(|pass| PassReport::new(self.timeline.world(), pass));
    }

    pub(crate) fn step(&mut self) {
        if self.is_seeking() {
            return self.seek(self.tick() + 1);
        }
        self.show_pass(None);
        if self.checks_every_tick {
            self.timeline.step_checked();
            return;
        }
        self.timeline.step();
        let world = self.timeline.world();
        let period = Tick::PER_SECOND * world.bounds().area().div_ceil(CELLS_COUNTED_PER_SECOND);
        if world.tick().0.is_multiple_of(period) {
            self.timeline.check();
        }
    }

    /// Moves the playhead by what is due after this much time, and on toward where it was sent.
    pub(crate) fn advance(&mut self, seconds: f64) {
        let started = Instant::now();
        let has_time = || started.elapsed() < STEPPING_PER_FRAME;
        if let Some(direction) = self.playback.direction.filter(|_| !self.is_seeking()) {
            let due = self.playback.ticks_due(seconds);
            match direction {
                Direction::Forward => self.play_forward(due, has_time),
                Direction::Backward => self.play_backward(due),
            }
        }
        if self.target.is_some_and(|target| self.timeline.seek_while(target, |_| has_time())) {
            self.target = None;
        }
    }

    fn play_forward(&mut self, due: u64, has_time: impl Fn() -> bool) {
        for _ in (0..due).take_while(|&nth| nth == 0 || has_time()) {
            match &self.playback.looped {
                Some(looped) if !looped.contains(&(self.tick() + 1)) => {
                    return self.seek(*looped.start());
                }
                None if self.timeline.branch().is_loaded()
                    && self.tick() == *self.extent().end() =>
                {
                    return self.playback.direction = None;
                }
                _ => self.step(),
            }
        }
    }

    fn play_backward(&mut self, due: u64) {
        let earlier = self.tick() - due;
        match &self.playback.looped {
            Some(looped) if !looped.contains(&earlier) || self.tick() == *looped.start() => {
                self.seek(*looped.end())
            }
            None if self.tick() == *self.extent().start() => self.playback.direction = None,
            _ => self.seek(earlier),
        }
    }

    /// Rectangles that cover every cell on show that has changed since the last call.
    pub(crate) fn take_changes(&mut self) -> Vec<CellRect> {
        let changes = self.timeline.take_changes();
        if std::mem::take(&mut self.is_all_stale) { vec![self.world().bounds()] } else { changes }
    }

    /// Saves some ticks, with a note at the playhead.
    pub(crate) fn save_replay(
        &self,
        ticks: RangeInclusive<Tick>,
        note: &str,
    ) -> anyhow::Result<PathBuf> {
        let mut clip = self.timeline.clone().clip(*ticks.start(), *ticks.end())?;
        if !note.trim().is_empty() {
            clip.mark(Mark::new(
                self.tick().clamp(*ticks.start(), *ticks.end()),
                MarkKind::Bookmark,
                note.trim(),
            ));
        }
        Ok(self.flight.save(&clip, "session")?)
    }

    /// Whether something has happened since the last checkpoint.
    pub(crate) fn has_more_to_log(&self) -> bool {
        self.timeline.head() != self.timeline.recording().end()
    }

    /// Keeps the flight recorder up to date. Gives the replay, if it has just saved one by itself.
    /// A disk that fails is reported once, and then left alone.
    pub(crate) fn log(&mut self) -> Result<Option<PathBuf>, FileError> {
        // Steps make their own checkpoints, but edits while paused would wait for ever.
        if self.playback.direction.is_none() && self.logged_at.elapsed() >= Self::LOG_EVERY {
            self.timeline.seal();
            self.logged_at = Instant::now();
        }
        let logged = if self.is_logging { self.flight.log(&self.timeline) } else { Ok(()) };
        self.is_logging &= logged.is_ok();
        logged.and_then(|()| self.flight.save_if_broken(&mut self.timeline))
    }

    pub(crate) fn save_crash(&mut self, panic: &(dyn Any + Send)) -> Crash {
        (self.playback.direction, self.target, self.mid_tick) = (None, None, None);
        self.flight.save_crash(&mut self.timeline, panic)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Err(error) = self.flight.close(&mut self.timeline) {
            eprintln!("warning: {error}");
        }
    }
}
