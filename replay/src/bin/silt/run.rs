//! `silt run`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;
use siltworks::{Violation, World};
use siltworks_replay::{
    ExecutorOptions, FileError, GifWriter, Recorder, Recording, ReplayWriter, SceneOptions,
    load_scene, write_map, write_picture,
};

use crate::output::{self, Outcome, Output};
use crate::state;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in scene (demo, sand, dam, mix, settled), a PNG map, or a saved world
    scene: PathBuf,
    /// The number of steps to take
    #[arg(long, value_name = "N")]
    ticks: u64,
    #[command(flatten)]
    options: SceneOptions,
    #[command(flatten)]
    executor: ExecutorOptions,
    /// Test every invariant on every tick, and stop at the first that breaks
    #[arg(long)]
    check: bool,
    /// Write a replay as the run goes
    #[arg(long, value_name = "F.replay")]
    record: Option<PathBuf>,
    /// Write the final state as a saved world
    #[arg(long, value_name = "F.world")]
    save: Option<PathBuf>,
    /// Write the final cells in their key colours
    #[arg(long, value_name = "F.png")]
    map: Option<PathBuf>,
    /// Write a picture of the final state
    #[arg(long, value_name = "F.png")]
    png: Option<PathBuf>,
    /// Write an animation of the run
    #[arg(long, value_name = "F.gif")]
    gif: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let executor = args.executor.build()?;
    let world = load_scene(&args.scene, &args.options, &executor)?;
    let first_tick = world.tick();
    let mut run = Run::begin(world, args)?;
    executor.install(|| {
        let bar = output.progress(args.ticks, "ticks");
        while run.violations.is_empty() && run.recorder.world().tick() - first_tick < args.ticks {
            run.step(args.check)?;
            bar.inc(1);
        }
        Ok::<_, FileError>(())
    })?;
    run.write_files(args)?;

    let world = run.recorder.world();
    let ms_per_tick = run.stepping.as_secs_f64() * 1e3 / (world.tick() - first_tick).max(1) as f64;
    let (mut json, mut lines) = state::describe(world);
    json["ms_per_tick"] = ms_per_tick.into();
    lines.extend(output::fields([("ms per tick", format!("{ms_per_tick:.4}"))]));
    if args.check {
        json["violations"] =
            json!(run.violations.iter().map(Violation::to_string).collect::<Vec<_>>());
        let verdict = if run.violations.is_empty() { "all held" } else { "BROKEN" };
        lines.extend(output::fields([("invariants", verdict.to_owned())]));
    }
    output.print(&json, &lines)?;
    for violation in &run.violations {
        eprintln!("invariant broken at tick {}: {violation}", world.tick());
    }
    Ok(if run.violations.is_empty() { Outcome::Fine } else { Outcome::FaultFound })
}

/// A run under way, and the files that grow with it.
struct Run {
    recorder: Recorder,
    replay: Option<ReplayWriter>,
    gif: Option<GifWriter>,
    violations: Vec<Violation>,
    /// The time spent on stepping and recording.
    stepping: Duration,
}

impl Run {
    fn begin(world: World, args: &Args) -> Result<Self, FileError> {
        let gif = args
            .gif
            .as_deref()
            .map(|path| GifWriter::create(path, &world, args.ticks))
            .transpose()?;
        let violations = if args.check { world.check() } else { Vec::new() };
        let recorder = Recorder::new(world);
        let replay =
            args.record.as_deref().map(|path| ReplayWriter::create(path, recorder.recording()));
        Ok(Self {
            replay: replay.transpose()?,
            recorder,
            gif,
            violations,
            stepping: Duration::ZERO,
        })
    }

    fn step(&mut self, check: bool) -> Result<(), FileError> {
        let started = Instant::now();
        if check {
            self.violations = self.recorder.step_checked();
        } else {
            self.recorder.step();
        }
        if let Some(replay) = &mut self.replay {
            replay.catch_up(self.recorder.recording())?;
        }
        self.stepping += started.elapsed();
        self.gif.as_mut().map_or(Ok(()), |gif| gif.observe(self.recorder.world()))
    }

    fn write_files(&mut self, args: &Args) -> Result<(), FileError> {
        if let Some(replay) = self.replay.take() {
            replay.finish(self.recorder.checkpoint())?;
        }
        let world = self.recorder.world();
        if let Some(gif) = self.gif.take() {
            gif.finish(world)?;
        }
        if let Some(path) = &args.save {
            Recording::of(world).save(path)?;
        }
        args.map.iter().try_for_each(|path| write_map(world, path))?;
        args.png.iter().try_for_each(|path| write_picture(world, path))
    }
}
