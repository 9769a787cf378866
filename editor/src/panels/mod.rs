//! The panels around the world view.

mod flame;
pub(crate) mod palette;
pub(crate) mod profiler;
pub(crate) mod status;
pub(crate) mod toolbar;
