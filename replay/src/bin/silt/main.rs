//! `silt`: runs, records and checks Siltworks worlds without a window.

mod bench;
mod bisect;
mod diff;
mod fuzz;
mod generate;
mod gif;
mod import;
mod info;
mod log;
mod materials;
mod output;
mod parse;
mod ruins;
mod run;
mod scenes;
mod show;
mod shrink;
mod state;
mod subject;
mod tileset;
mod tileset_check;
mod trim;
mod verify;
mod why;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::Output;

/// Runs, records and checks Siltworks worlds without a window.
#[derive(Parser)]
#[command(name = "silt", version = siltworks_replay::version())]
#[command(
    after_help = "Exit status: 0 all is well, 1 a check found a fault, 2 it could not do its job."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Check and list a material file
    Materials(materials::Args),
    /// List the built-in scenes, or print the file of one
    Scenes(scenes::Args),
    /// Make a map of any picture, by nearest colour
    Import(import::Args),
    /// Make, describe, check and mend herringbone sheets
    #[command(subcommand)]
    Tileset(tileset::Command),
    /// Generate any window of a world as a map, or lay a tileset over one
    Gen(generate::Args),
    /// Tell the history of a village, or list the endings of many
    Ruins(ruins::Args),
    /// Simulate a scene
    Run(run::Args),
    /// Run replays again and compare them with their recorded hashes
    Verify(verify::Args),
    /// Describe a replay, for a bug report
    Info(info::Args),
    /// Go to a tick of a replay
    Show(show::Args),
    /// Find the first tick at which an expression holds
    Bisect(bisect::Args),
    /// Find where two replays, or a replay and this build, first differ
    Diff(diff::Args),
    /// Tell a cell's past
    Why(why::Args),
    /// Tell what happened to the character, and the causes of its death
    Log(log::Args),
    /// Make the smallest replay in which an expression still comes true
    Shrink(shrink::Args),
    /// Cut a range of ticks out of a replay
    Trim(trim::Args),
    /// Make an animation of a range of ticks
    Gif(gif::Args),
    /// Check random sessions against every invariant
    Fuzz(fuzz::Args),
    /// Time the benchmark scenes
    Bench(bench::Args),
    /// Print a script that completes commands and options in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    let outcome = match &cli.command {
        Command::Scenes(args) => scenes::run(args, output),
        Command::Materials(args) => materials::run(args, output),
        Command::Import(args) => import::run(args, output),
        Command::Tileset(command) => tileset::run(command, output),
        Command::Gen(args) => generate::run(args, output),
        Command::Ruins(args) => ruins::run(args, output),
        Command::Run(args) => run::run(args, output),
        Command::Verify(args) => verify::run(args, output),
        Command::Info(args) => info::run(args, output),
        Command::Show(args) => show::run(args, output),
        Command::Bisect(args) => bisect::run(args, output),
        Command::Diff(args) => diff::run(args, output),
        Command::Log(args) => log::run(args, output),
        Command::Why(args) => why::run(args, output),
        Command::Shrink(args) => shrink::run(args, output),
        Command::Trim(args) => trim::run(args, output),
        Command::Gif(args) => gif::run(args, output),
        Command::Fuzz(args) => fuzz::run(args, output),
        Command::Bench(args) => bench::run(args, output),
        Command::Completions { shell } => completions(*shell, output),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| output::failed(&error)) as u8)
}

fn completions(shell: clap_complete::Shell, output: Output) -> anyhow::Result<output::Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "silt", &mut script);
    let script = String::from_utf8(script)?;
    output.print(&script.clone().into(), &[script])?;
    Ok(output::Outcome::Fine)
}
