//! How a tick's jobs are run, and the record of which ran. Nothing here affects the result.

mod background;
mod context;
mod executor;
mod job;
mod shelf;

pub(crate) use background::in_background;
pub(crate) use context::Context;
pub(crate) use executor::Crew;
pub use executor::{Executor, SimdLevel, ThreadsError};
pub use job::{Job, Pass};
pub use shelf::{Shelf, Shelved};
