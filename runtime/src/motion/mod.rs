//! The rules of motion. They only ever swap cells, and they name no material.

mod checkerboard;
mod fall;
mod flow;
mod heading;
mod slide;
mod window;

use crate::cells::Grid;
use crate::materials::Materials;
use crate::random::{Dice, Purpose};
use crate::schedule::{Crew, Job, Pass};
use crate::space::{CellRect, Tick};

/// What every job of a tick may read.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) materials: &'a Materials,
    pub(crate) seed: u64,
    pub(crate) tick: Tick,
    pub(crate) crew: Crew,
}

impl Context<'_> {
    fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.tick, purpose)
    }
}

/// Runs one pass, and adds the jobs it had to `jobs`.
pub(crate) fn run(pass: Pass, grid: &mut Grid, context: Context<'_>, jobs: &mut Vec<Job>) {
    let areas: Vec<CellRect> = match pass {
        Pass::Fall => fall::run(grid, context),
        Pass::Checkerboard(phase) => checkerboard::run(phase, grid, context),
        Pass::Flow => flow::run(grid, context),
    };
    jobs.extend(areas.into_iter().filter(|area| !area.is_empty()).map(|area| Job { pass, area }));
}
