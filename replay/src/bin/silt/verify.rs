//! `silt verify`

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::json;
use siltworks::Executor;
use siltworks_replay::{Divergence, ExecutorOptions, Moment, Recording};

use crate::output::{self, Outcome, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The replays to check
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    #[command(flatten)]
    executor: ExecutorOptions,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let executor = args.executor.build()?;
    let (mut worst, mut entries, mut lines) = (Outcome::Fine, Vec::new(), Vec::new());
    for path in &args.replays {
        let file = path.display().to_string();
        let mut entry = json!({ "file": file, "ok": false, "first_divergent_tick": null });
        let outcome = match verify(path, &executor, output) {
            Ok((recording, None)) => {
                let (ticks, inputs) = (recording.ticks(), recording.inputs().len());
                lines.push(format!("{file}: ok, {ticks} ticks and {inputs} inputs"));
                entry["ok"] = true.into();
                Outcome::Fine
            }
            Ok((
                _,
                Some(Divergence {
                    moment: Moment { tick, .. },
                    last_good_tick,
                    recorded,
                    computed,
                }),
            )) => {
                let good = last_good_tick.map(|tick| format!("; tick {tick} still matched"));
                lines.push(format!(
                    "{file}: DIVERGED by tick {tick}: recorded {recorded}, computed {computed}{}",
                    good.unwrap_or_default()
                ));
                entry["first_divergent_tick"] = tick.0.into();
                Outcome::FaultFound
            }
            Err(error) => {
                entry["error"] = format!("{error:#}").into();
                output::failed(&error)
            }
        };
        worst = worst.max(outcome);
        entries.push(entry);
    }
    output.print(&entries.into(), &lines)?;
    Ok(worst)
}

fn verify(
    path: &Path,
    executor: &Executor,
    output: Output,
) -> anyhow::Result<(Recording, Option<Divergence>)> {
    let recording = output::load_replay(path)?;
    let divergence = output.debug(executor, |debugger| debugger.verify(&recording));
    Ok((recording, divergence.with_context(|| path.display().to_string())?))
}
