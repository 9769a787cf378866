//! `silt fuzz`

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use siltworks::Executor;
use siltworks_replay::fuzz::{Limit, Shard, Verdict};

use crate::output::{Outcome, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run for this long
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "cases")]
    seconds: u64,
    /// Run this many cases instead
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// The same seed always gives the same cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Take only the Ith of every N cases, to share a seed among N machines. I runs from 1 to N,
    /// or from 0 to N-1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// The folder for the shrunk replays of failures
    #[arg(long, value_name = "DIR", default_value = "replays")]
    out: PathBuf,
    /// The threads whose result is compared with one thread's
    #[arg(long, value_name = "T", default_value_t = 2)]
    threads: usize,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let limit = args.cases.map_or(Limit::Time(Duration::from_secs(args.seconds)), Limit::Cases);
    let Verdict { cases, ticks, failures } = output
        .debug(&Executor::with_threads(args.threads)?, |debugger| {
            debugger.fuzz(args.seed, args.shard, limit)
        })?;
    let (mut files, mut lines) = (Vec::new(), Vec::new());
    for failure in &failures {
        let (file, finding) =
            (failure.save(&args.out)?.display().to_string(), &failure.shrunk.finding);
        lines.extend(
            finding.faults().map(|fault| format!("{file}: tick {}: {fault}", finding.tick)),
        );
        files.push(file);
    }
    lines.push(format!("{cases} cases, {ticks} ticks, {} failures", files.len()));
    output.print(
        &json!({ "cases": cases, "ticks": ticks, "failures": files.len(), "files": files }),
        &lines,
    )?;
    Ok(if files.is_empty() { Outcome::Fine } else { Outcome::FaultFound })
}
