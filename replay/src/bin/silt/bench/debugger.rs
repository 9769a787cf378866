//! Times recording, seeking and searching, on a large world that scripted inputs keep busy.

use std::time::Instant;

use siltworks::{
    CellPos, CellRect, Executor, Input, MaterialId, Materials, Scene, Shape, Tick, World,
};
use siltworks_replay::{Debugger, Recording, Timeline};

const BOUNDS: CellRect = CellRect::sized(2048, 1536);
const SEEKS: u64 = 100;
const MINUTE: u64 = 60 * Tick::PER_SECOND;

/// A label, a figure and its unit.
pub(super) type Figure = (&'static str, f64, &'static str);

pub(super) fn run(
    minutes: u64,
    executor: &Executor,
    on_stage: impl Fn(),
) -> anyhow::Result<Vec<Figure>> {
    let mut plain = Scene::Demo.build_sized(BOUNDS, Materials::builtin(), 0)?;
    plain.set_executor(executor.clone());
    let (script, ticks) = (Script::new(&plain)?, minutes * MINUTE);
    let mut timeline = Timeline::new(plain.clone());

    // The two take turns, so that a noisy machine slows both alike.
    let (mut plain_ms, mut recorded_ms) = (0.0, 0.0);
    for first in (0..ticks).step_by(600) {
        plain_ms += time(|| script.simulate(&mut plain, 600))?;
        recorded_ms += time(|| {
            for tick in first..first + 600 {
                timeline.apply(script.input(tick))?;
                timeline.step();
            }
            Ok(())
        })?;
    }
    on_stage();

    let history_bytes = timeline.history_bytes();
    let mut p95 = |next: &dyn Fn(u64, Tick) -> Tick| {
        let mut times = Vec::new();
        for nth in 0..SEEKS {
            let target = next(nth, timeline.world().tick());
            times.push(time(|| {
                timeline.seek(target);
                Ok(())
            })?);
        }
        times.sort_by(f64::total_cmp);
        anyhow::Ok(times[times.len() * 95 / 100])
    };
    let back = p95(&|_, now| now - 1)?;
    let near = p95(&|nth, now| now + scatter(nth, 2 * MINUTE) - MINUTE)?;
    let anywhere = p95(&|nth, _| Tick(scatter(nth, ticks)))?;
    on_stage();

    let bare = timeline.seal().to_bytes().len()
        - Recording::of(&timeline.recording().start().restore()?).to_bytes().len();
    let file = timeline.clip(Tick(0), Tick(ticks))?.to_bytes();
    let last_minute = timeline.clip(Tick(ticks - MINUTE), Tick(ticks))?;
    let [simulate_ms, verify_ms, bisect_ms] = time_searches(&last_minute, &script, executor)?;
    on_stage();

    let (beyond, megabytes) =
        (|ms: f64, base: f64| (ms / base - 1.0) * 100.0, |bytes: usize| bytes as f64 / 1e6);
    Ok(vec![
        ("a tick", plain_ms / ticks as f64, "ms"),
        ("recording adds", beyond(recorded_ms, plain_ms), "%"),
        ("verify adds", beyond(verify_ms, simulate_ms), "%"),
        ("bisect on two counts and a cell adds", beyond(bisect_ms, simulate_ms), "%"),
        ("one tick back, 95th percentile", back, "ms"),
        ("seek within a minute, 95th percentile", near, "ms"),
        ("seek anywhere, 95th percentile", anywhere, "ms"),
        ("history in memory", megabytes(history_bytes), "MB"),
        ("replay beyond its keyframes", megabytes(bare), "MB"),
        ("replay as saved", megabytes(file.len()), "MB"),
    ])
}

/// Simulating, verifying and bisecting take turns, and the best time of each counts.
fn time_searches(
    replay: &Recording,
    script: &Script,
    executor: &Executor,
) -> anyhow::Result<[f64; 3]> {
    let never =
        "count(water) > 9000000 or count(sand in 0,0..999,999) > 9000000 or cell(1,1) == ice"
            .parse()?;
    let (debugger, mut best) = (Debugger::new(executor.clone()), [f64::MAX; 3]);
    for _ in 0..5 {
        let mut world = replay.start().restore()?;
        world.set_executor(executor.clone());
        let times = [
            time(|| script.simulate(&mut world, replay.ticks()))?,
            time(|| {
                debugger
                    .verify(replay)?
                    .map_or(Ok(()), |_| Err(anyhow::anyhow!("the replay diverged")))
            })?,
            time(|| Ok(debugger.bisect(replay, &never).map(drop)?))?,
        ];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    Ok(best)
}

fn time(work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<f64> {
    let started = Instant::now();
    work().map(|()| started.elapsed().as_secs_f64() * 1e3)
}

/// Evenly spread numbers below `limit`, in no order.
fn scatter(nth: u64, limit: u64) -> u64 {
    ((nth.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * limit) >> 32
}

/// An input on every tick: matter poured in at the top, and drained at the bottom.
struct Script {
    poured: [MaterialId; 5],
}

impl Script {
    fn new(world: &World) -> anyhow::Result<Self> {
        let id = |name| world.materials().id(name);
        Ok(Self { poured: [id("water")?, id("sand")?, id("water")?, id("oil")?, id("gravel")?] })
    }

    fn simulate(&self, world: &mut World, ticks: u64) -> anyhow::Result<()> {
        for _ in 0..ticks {
            world.apply(&self.input(world.tick().0))?;
            world.step();
        }
        Ok(())
    }

    fn input(&self, tick: u64) -> Input {
        let x = 40 + scatter(tick, u64::from(BOUNDS.width()) - 80) as i32;
        match tick % 4 {
            0 => Input::paint(Shape::disc(CellPos::new(x, 1200), 24), MaterialId::EMPTY),
            _ => {
                Input::paint(Shape::disc(CellPos::new(x, 130), 7), self.poured[(tick % 5) as usize])
            }
        }
    }
}
