//! Random sessions, for the fuzzer and the property tests alike.

mod campaign;
mod case;
mod invented;

pub use campaign::{Failure, Limit, Shard, Verdict};
pub use case::{Beat, Case};
