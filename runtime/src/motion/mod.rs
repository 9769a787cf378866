//! The rules of motion. They only ever swap cells, and they name no material.

mod checkerboard;
mod fall;
mod flow;
mod heading;
mod slide;
mod trace;
mod window;

use trace::Log;
pub use trace::{Rule, Swaps};

use crate::cells::Grid;
use crate::materials::Materials;
use crate::random::{Dice, Purpose};
use crate::schedule::{Crew, Pass};
use crate::space::Tick;

/// What every job of a tick may read.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) materials: &'a Materials,
    pub(crate) seed: u64,
    pub(crate) tick: Tick,
    pub(crate) crew: Crew,
    pub(crate) traced: bool,
}

impl Context<'_> {
    fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.tick, purpose)
    }
}

/// Runs one pass.
pub(crate) fn run(pass: Pass, grid: &mut Grid, context: Context<'_>) -> Vec<Log> {
    match pass {
        Pass::Flow => flow::run(grid, context),
        Pass::Fall => fall::run(grid, context),
        Pass::Checkerboard(phase) => checkerboard::run(phase, grid, context),
    }
}
