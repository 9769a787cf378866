use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread::JoinHandle;

use anyhow::{Context, anyhow};
use clap::{CommandFactory, Parser};
use puffin::{FrameData, ScopeCollection};
use siltworks_replay::{ExecutorOptions, SceneOptions, Timeline};

use crate::command::Command;
use crate::dialogs::{Dialog, PathDialog, Purpose};
use crate::level::OpenLevel;
use crate::{Editor, Settings};

/// Whether work can be kept, and files watched, without the user's asking.
pub(crate) const HAS_DISK: bool = true;
pub(crate) const HAS_THREADS: bool = true;

/// Paints, runs and rewinds Siltworks worlds.
#[derive(Parser)]
#[command(name = "silt-editor", version = siltworks_replay::version())]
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
    /// Print a script that completes these options in a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
}

/// Reads the command line, and runs the window until it is closed.
pub fn launch() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(args: Args) -> anyhow::Result<()> {
    if let Some(shell) = args.completions {
        clap_complete::generate(shell, &mut Args::command(), "silt-editor", &mut std::io::stdout());
        return Ok(());
    }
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
        anyhow!("{cause}. To run without one, use `silt`, or `cargo run --release --bin silt --` in a checkout:\n  silt run demo --ticks 600 --png demo.png")
    })
}

/// Work on a thread of its own.
pub(crate) struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(
        name: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> std::io::Result<Self> {
        std::thread::Builder::new().name(name.to_owned()).spawn(work).map(Self)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub(crate) fn join(self) -> std::thread::Result<T> {
        self.0.join()
    }
}

/// The files that have come since the last frame, each with what it was chosen for unless it was dropped.
pub(crate) fn arrivals(context: &egui::Context) -> Vec<(Option<Purpose>, PathBuf)> {
    context.input(|input| {
        input.raw.dropped_files.iter().map(|file| (None, file.path().to_owned())).collect()
    })
}

pub(crate) fn ask_for_path(dialog: PathDialog, _: &egui::Context) -> Option<Command> {
    Some(Command::Ask(Dialog::Path(dialog)))
}

/// In the system's own dialog.
pub(crate) fn choose_path(purpose: Purpose, folder: &Path, name: &str) -> Option<PathBuf> {
    let (title, _, extensions) = purpose.words();
    let chooser = rfd::FileDialog::new().set_title(title).set_directory(folder);
    let chooser = chooser.add_filter(extensions.join(", "), extensions).set_file_name(name);
    if purpose.writes() { chooser.save_file() } else { chooser.pick_file() }
}

/// At the end of a frame. A window has nothing outside it to tell.
pub(crate) fn show_state(_: &[OpenLevel], _: Option<&OpenLevel>) {}

/// One frame of a profile's file.
pub(crate) fn write_profile(
    frame: &FrameData,
    names: Option<&ScopeCollection>,
    bytes: &mut Vec<u8>,
) -> anyhow::Result<()> {
    frame.write_into(names, bytes)
}
