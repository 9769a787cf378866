//! `silt-editor`: opens the editor's window.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use clap::Parser;
use siltworks_editor::{Editor, Settings};
use siltworks_replay::{ExecutorOptions, SceneOptions, Timeline};

/// Paints, runs and rewinds Siltworks worlds.
#[derive(Parser)]
#[command(name = "silt-editor", version)]
struct Args {
    /// Built-in scenes, scene or biome .toml files, sheets, PNG maps, pictures to import, saved worlds or replays
    scenes: Vec<PathBuf>,
    #[command(flatten)]
    options: SceneOptions,
    #[command(flatten)]
    executor: ExecutorOptions,
    /// The folder that replays are saved in
    #[arg(long, value_name = "DIR", default_value = "replays")]
    replays: PathBuf,
    /// The folder for the layout, autosaves and your own stamps (default: the user's data folder)
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The memory that each level's history may take. Less makes seeks slower
    #[arg(long, value_name = "MIB", default_value_t = Timeline::DEFAULT_BUDGET_BYTES >> 20)]
    history: usize,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(args: Args) -> anyhow::Result<()> {
    let (executor, history_bytes) = (args.executor.build()?, args.history.saturating_mul(1 << 20));
    let data_folder = args.data.or_else(|| eframe::storage_dir("Siltworks"));
    let data_folder = data_folder.context("there is no home folder; name one with --data")?;
    let persistence_path = Some(data_folder.join("preferences.ron"));
    let settings = Settings {
        executor,
        scene: args.options,
        replay_folder: args.replays,
        data_folder,
        history_bytes,
    };
    let viewport = egui::ViewportBuilder::default()
        .with_title("Siltworks")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 540.0]);
    let options = eframe::NativeOptions { viewport, persistence_path, ..Default::default() };
    let create: eframe::AppCreator<'_> =
        Box::new(|context| Ok(Box::new(Editor::new(context, settings, args.scenes))));
    eframe::run_native("Siltworks", options, create).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".to_owned(),
            other => format!("cannot open a window: {other}"),
        };
        anyhow!("{cause}. To run without one:\n  cargo run --release --bin silt -- run demo --ticks 600 --png demo.png")
    })
}
