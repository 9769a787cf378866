//! Running cases against every invariant.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use siltworks::{Tick, World};
use twox_hash::XxHash3_64;
use web_time::Instant;

use super::Case;
use crate::debug::{DebugError, Debugger, Shrunk};
use crate::expression::Expression;
use crate::files::{FileError, disk};
use crate::recording::TimedInput;

/// One of several machines that share a seed's cases, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// All the cases.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// The numbers of its cases, without end. No two shards have one in common.
    pub fn cases(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(self.index - 1), move |case| case.checked_add(self.count))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        // Matrices count from 0 or from 1, so 0/N is taken for N/N.
        let shard = numbers
            .map(|(index, count)| Self { index: if index == 0 { count } else { index }, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N, such as 2/8")
    }
}

/// One bug fails case after case, and shrinking each takes long.
const MAX_FAILURES: usize = 5;

/// When a run of the fuzzer ends, unless it has found five failures first.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// After this many cases.
    Cases(u64),
    /// After the case in which this much time has passed.
    Time(Duration),
}

/// How a run of the fuzzer went.
#[derive(Debug)]
pub struct Verdict {
    /// The sessions that were played.
    pub cases: u64,
    /// The steps that were checked.
    pub ticks: u64,
    /// What broke.
    pub failures: Vec<Failure>,
}

/// A case that broke an invariant.
#[derive(Debug)]
pub struct Failure {
    /// A file name for it, which has the seed and the number of the case.
    name: String,
    /// The least that still breaks one.
    pub shrunk: Shrunk,
}

impl Failure {
    /// Writes its replay into a folder.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, FileError> {
        disk::create_folder(folder)?;
        let path = folder.join(&self.name);
        self.shrunk.recording.save(&path).map(|()| path)
    }
}

/// An endless case takes about as long as all the others between two of them.
const ENDLESS_ONE_IN: u64 = 23;

impl Case {
    /// The case with this number, among those of a seed.
    pub fn numbered(seed: u64, number: u64) -> Self {
        let rng_seed = RngSeed::Fixed(XxHash3_64::oneshot_with_seed(seed, &number.to_le_bytes()));
        let mut runner =
            TestRunner::new(Config { rng_seed, failure_persistence: None, ..Config::default() });
        let strategy = if number % ENDLESS_ONE_IN == ENDLESS_ONE_IN - 1 {
            Self::endless_strategy().boxed()
        } else {
            Self::strategy().boxed()
        };
        strategy.new_tree(&mut runner).expect("the strategy rejects nothing").current()
    }
}

impl Debugger {
    /// Plays a shard of a seed's cases with every check of [`World::step_checked`] on every tick,
    /// and on all the executor's threads however small they are.
    pub fn fuzz(&self, seed: u64, shard: Shard, limit: Limit) -> Result<Verdict, DebugError> {
        let (mut verdict, started) =
            (Verdict { cases: 0, ticks: 0, failures: Vec::new() }, Instant::now());
        for number in shard.cases() {
            let (done, total) = match limit {
                Limit::Cases(most) => (verdict.cases, most),
                Limit::Time(most) => {
                    (started.elapsed().as_millis() as u64, most.as_millis() as u64)
                }
            };
            if done >= total || verdict.failures.len() == MAX_FAILURES {
                break;
            }
            let (ticks, failure) = self.stuck_at(done, total).fuzz_case(seed, number)?;
            (verdict.cases, verdict.ticks) = (verdict.cases + 1, verdict.ticks + ticks);
            verdict.failures.extend(failure);
        }
        Ok(verdict)
    }

    fn fuzz_case(&self, seed: u64, number: u64) -> Result<(u64, Option<Failure>), DebugError> {
        let case = Case::numbered(seed, number);
        let mut world = case.world();
        world.set_executor(self.executor().clone().always_parallel());
        let (mut inputs, mut end) = (Vec::new(), Tick(0));
        for beat in case.script {
            inputs.push(TimedInput { tick: end, input: beat.input });
            end = end + beat.ticks;
        }

        let broken = Expression::broken();
        let Some(finding) = self.scan(world.clone(), &inputs, end, &broken, World::step_checked)?
        else {
            return Ok((end.0, None));
        };
        let shrunk = self.shrink_from(world, &inputs, &broken, &finding)?;
        let name = format!("fuzz-seed-{seed}-case-{number}.replay");
        Ok((finding.tick.0, Some(Failure { name, shrunk })))
    }
}
