//! `silt why`

use serde_json::json;
use siltworks::{CellPos, Tick};
use siltworks_replay::{DebugError, StoryStep};

use crate::output::{self, Outcome, Output};
use crate::subject::Subject;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The tick at which the cell is there (default: the last)
    #[arg(long, value_name = "N")]
    tick: Option<u64>,
    /// The cell's place
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = crate::parse::place)]
    cell: CellPos,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let (recording, story) = args.subject.examine(output, |debugger, recording| {
        if recording.start().focus().is_none() && !recording.start().bounds().contains(args.cell) {
            return Err(DebugError::NoSuchCell(args.cell, recording.start().bounds()));
        }
        let mut timeline =
            debugger.open_at(recording, args.tick.map_or(recording.end().tick, Tick))?;
        debugger.why(&mut timeline, args.cell)
    })?;
    let materials = recording.materials();

    let as_json = |step: &StoryStep| {
        let cell = |pos: CellPos, material| json!({ "x": pos.x, "y": pos.y, "material": materials[material].name });
        let mut json = cell(step.pos, step.material);
        json["tick"] = step.tick.0.into();
        json["cause"] = step.describe(materials).into();
        json["with"] = step.contacts().map(|other| cell(other.pos, other.material)).collect();
        json
    };
    let steps: Vec<_> = story.steps.iter().map(as_json).collect();
    let json = json!({ "steps": steps, "last_change": story.last_change().map(|tick| tick.0) });

    let mut rows = vec![["ticks", "place after", "made of", "what happened"].map(String::from)];
    for chapter in story.chapters(materials) {
        let others = chapter
            .last
            .contacts()
            .map(|other| format!(" [{} at {}]", materials[other.material].name, other.pos));
        rows.push([
            chapter.ticks(),
            chapter.last.pos.to_string(),
            materials[chapter.last.material].name.clone(),
            chapter.text.clone() + &others.collect::<String>(),
        ]);
    }
    output.print(&json, &output::table(&rows))?;
    Ok(Outcome::Fine)
}
