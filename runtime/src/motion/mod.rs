//! The rules of motion. They only ever swap cells, and they name no material.

mod checkerboard;
mod fall;
mod flow;
mod heading;
mod slide;
mod trace;
mod vessels;
mod window;

pub(crate) use checkerboard::run as checkerboard;
pub(crate) use fall::run as fall;
pub(crate) use flow::run as flow;
pub(crate) use trace::{Impact, Log};
pub use trace::{Rule, Swaps};
pub(crate) use vessels::Vessels;

use crate::schedule::Context;
