//! Random sessions, for the fuzzer and the property tests alike.

mod case;

pub use case::{Beat, Case};
