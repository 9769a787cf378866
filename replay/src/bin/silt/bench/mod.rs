//! `silt bench`

mod debugger;

use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow};
use serde_json::{Map, json};
use siltworks::{CellRect, Executor, Materials, Scene, SimdLevel};
use siltworks_replay::DiskShelf;

use crate::output::{self, Outcome, Output};

/// The size that outside commands are written for.
const USUAL_SIDE: u32 = 1024;

const CASES: [Case; 17] = [
    Case::new(Scene::Sand, USUAL_SIDE, 1),
    Case::new(Scene::Dam, USUAL_SIDE, 1),
    Case::new(Scene::Mix, USUAL_SIDE, 1),
    Case::new(Scene::Burn, USUAL_SIDE, 1),
    Case::new(Scene::Settled, USUAL_SIDE, 1),
    Case::new(Scene::Crates, USUAL_SIDE, 1),
    Case::new(Scene::Sand, USUAL_SIDE, 2),
    Case::new(Scene::Dam, USUAL_SIDE, 2),
    Case::new(Scene::Mix, USUAL_SIDE, 2),
    Case::new(Scene::Burn, USUAL_SIDE, 2),
    Case::new(Scene::Settled, USUAL_SIDE, 2),
    Case::new(Scene::Crates, USUAL_SIDE, 2),
    Case::new(Scene::Mix, 2048, 1),
    Case::new(Scene::Mix, 2048, 2),
    Case::new(Scene::Sand, 4096, 2),
    Case::new(Scene::Dam, 4096, 2),
    Case::new(Scene::Mix, 4096, 2),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the 1024x1024 scenes, on one thread
    #[arg(long)]
    quick: bool,
    /// Instead, time this many minutes of `cave`: its ticks, and recording, seeking and searching it
    #[arg(long, value_name = "MINUTES", value_parser = clap::value_parser!(u64).range(1..=10))]
    debugger: Option<u64>,
    /// The threads for that
    #[arg(long, value_name = "T", default_value_t = 2, requires = "debugger")]
    threads: usize,
    /// Run everything this many times, in turn, and report the median
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,
    /// Another engine to time: `PROGRAM SCENE` must print its milliseconds per tick
    #[arg(long = "peer", value_name = "NAME=PROGRAM", value_parser = Peer::parse)]
    peers: Vec<Peer>,
    /// The same as --peer yardstick=PROGRAM
    #[arg(long, value_name = "PROGRAM")]
    yardstick: Option<String>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    if let Some(minutes) = args.debugger {
        return run_debugger(minutes, args.threads, output);
    }
    let yardstick =
        args.yardstick.clone().map(|program| Peer { name: "yardstick".into(), program });
    let peers: Vec<_> = yardstick.iter().chain(&args.peers).collect();
    let cases: Vec<_> = CASES.iter().filter(|case| !args.quick || case.is_usual()).collect();
    let bar = output.progress(cases.len() as u64 * u64::from(args.repeats));

    let head = ["scene", "size", "threads", "ms per tick"].map(String::from).into_iter();
    let mut rows: Vec<Vec<_>> =
        vec![head.chain(peers.iter().map(|peer| peer.name.clone())).collect()];
    let mut entries = Vec::new();
    for case in cases {
        let (mut ours, mut theirs) = (Vec::new(), vec![Vec::new(); peers.len()]);
        for _ in 0..args.repeats {
            ours.push(case.ms_per_tick()?);
            for (peer, times) in peers.iter().zip(&mut theirs).filter(|_| case.is_usual()) {
                times.extend(peer.ms_per_tick(case.scene)?);
            }
            bar.inc(1);
        }
        let ours = median(ours).unwrap_or_default();
        let theirs: Vec<_> = theirs.into_iter().map(median).collect();
        let (scene, size) = (case.scene.name(), format!("{0}x{0}", case.side));
        let compared = theirs.iter().map(|ms| match ms {
            Some(ms) => format!("{ms:.3} ({:.1}x)", ms / ours),
            None => String::new(),
        });
        let own = [scene.to_owned(), size.clone(), case.threads.to_string(), format!("{ours:.4}")];
        rows.push(own.into_iter().chain(compared).collect());
        let peers: Map<_, _> =
            peers.iter().zip(theirs).map(|(peer, ms)| (peer.name.clone(), json!(ms))).collect();
        entries.push(json!({
            "scene": scene, "size": size, "threads": case.threads, "ms_per_tick": ours, "peers": peers,
        }));
    }
    drop(bar);
    let mut lines = output::table(&rows);
    lines.push(format!("\nOn {}; the median of {} runs.", SimdLevel::native(), args.repeats));
    output.print(&entries.into(), &lines)?;
    Ok(Outcome::Fine)
}

fn run_debugger(minutes: u64, threads: usize, output: Output) -> anyhow::Result<Outcome> {
    let shelf = Arc::new(DiskShelf::new(std::env::temp_dir()));
    let (executor, bar) = (Executor::with_threads(threads)?.with_shelf(shelf), output.progress(3));
    let figures = executor.install(|| debugger::run(minutes, &executor, || bar.inc(1)))?;
    drop(bar);
    let json = figures
        .iter()
        .map(|(label, value, unit)| json!({ "figure": label, "value": value, "unit": unit }));
    let rows: Vec<_> = figures
        .iter()
        .map(|(label, value, unit)| [label.to_string(), format!("{value:.2} {unit}")])
        .collect();
    output.print(&json.collect(), &output::table(&rows))?;
    Ok(Outcome::Fine)
}

fn median(mut times: Vec<f64>) -> Option<f64> {
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied()
}

struct Case {
    scene: Scene,
    side: u32,
    threads: usize,
}

impl Case {
    const fn new(scene: Scene, side: u32, threads: usize) -> Self {
        Self { scene, side, threads }
    }

    fn is_usual(&self) -> bool {
        self.side == USUAL_SIDE && self.threads == 1
    }

    fn ms_per_tick(&self) -> anyhow::Result<f64> {
        let (untimed, timed) = match self.scene {
            Scene::Dam | Scene::Burn | Scene::Crates => (0, 600),
            Scene::Settled => (100, 300),
            _ => (0, 300),
        };
        let executor = Executor::with_threads(self.threads)?;
        let bounds = CellRect::sized(self.side, self.side);
        let mut world = self.scene.build_sized(bounds, Materials::builtin(), 0)?;
        world.set_executor(executor.clone());
        Ok(executor.install(|| {
            (0..untimed).for_each(|_| world.step());
            let started = Instant::now();
            (0..timed).for_each(|_| world.step());
            started.elapsed().as_secs_f64() * 1e3 / f64::from(timed)
        }))
    }
}

#[derive(Clone)]
struct Peer {
    name: String,
    program: String,
}

impl Peer {
    fn parse(text: &str) -> anyhow::Result<Self> {
        let (name, program) =
            text.split_once('=').ok_or_else(|| anyhow!("expected NAME=PROGRAM"))?;
        Ok(Self { name: name.to_owned(), program: program.to_owned() })
    }

    /// `None` if it fails, which is how it says that it lacks the scene.
    fn ms_per_tick(&self, scene: Scene) -> anyhow::Result<Option<f64>> {
        let program = &self.program;
        let ran = Command::new(program).arg(scene.name()).output();
        let ran = ran.with_context(|| format!("cannot run {program}"))?;
        let printed = || String::from_utf8_lossy(&ran.stdout).trim().parse();
        let ms = ran.status.success().then(printed).transpose();
        ms.with_context(|| format!("{program} must print only its milliseconds per tick"))
    }
}
