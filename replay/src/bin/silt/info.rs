//! `silt info`

use std::path::PathBuf;

use serde_json::json;
use siltworks::{RULES_VERSION, Tick};
use siltworks_replay::FORMAT_VERSION;

use crate::output::{self, Outcome, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A replay or a saved world
    replay: PathBuf,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let recording = output::load_replay(&args.replay)?;
    let (start, build, ticks) = (recording.start(), recording.build(), recording.ticks());
    let (first, last) = (start.tick(), recording.end().tick);
    let (width, height) = (start.bounds().width(), start.bounds().height());
    let materials = start.materials().list().len();
    let final_hash = recording.checkpoints().last().map(|last| last.hash.to_string());

    let stored = recording.keyframes().iter().map(|keyframe| keyframe.moment.tick.0);
    let (keyframes, marks) =
        ([first.0].into_iter().chain(stored).collect::<Vec<_>>(), recording.marks().iter());

    let json = json!({
        "ticks": ticks,
        "format_version": FORMAT_VERSION,
        "rules_version": build.rules_version,
        "truncated": recording.is_truncated(),
        "build": build.description,
        "first_tick": first.0,
        "last_tick": last.0,
        "endless": start.focus().is_some(),
        "width": width,
        "height": height,
        "seed": start.seed(),
        "materials": materials,
        "inputs": recording.inputs().len(),
        "checkpoints": recording.checkpoints().len(),
        "final_hash": final_hash,
        "keyframes": keyframes,
        "marks": marks.map(|mark| json!({ "tick": mark.tick.0, "kind": mark.kind.to_string(), "text": mark.text })).collect::<Vec<_>>(),
    });
    let size = start.focus().map_or(format!("{width}x{height}"), |_| "endless".to_owned());
    let seconds = ticks as f64 / Tick::PER_SECOND as f64;
    let rules = match build.rules_version {
        RULES_VERSION => format!("{RULES_VERSION}, as in this build"),
        other => format!("{other}, but this build has {RULES_VERSION}"),
    };
    let mut lines = output::fields([
        ("ticks", format!("{ticks}, from {first} to {last} ({seconds:.1} s)")),
        ("world", format!("{size}, seed {}, {materials} materials", start.seed())),
        ("inputs", recording.inputs().len().to_string()),
        ("checkpoints", recording.checkpoints().len().to_string()),
        ("keyframes", output::some_of(&keyframes)),
        ("final hash", final_hash.unwrap_or_default()),
        ("made by", build.description.escape_debug().to_string()),
        ("rules", rules),
        ("format", FORMAT_VERSION.to_string()),
        ("file", if recording.is_truncated() { "cut short" } else { "whole" }.to_owned()),
    ]);
    for mark in recording.marks() {
        let text = mark.text.replace(char::is_control, " ");
        lines.push(format!("{:14}tick {}: {text}", mark.kind, mark.tick));
    }
    output.print(&json, &lines)?;
    Ok(Outcome::Fine)
}
