//! All that differs between a window on a desktop and a page in a browser. Both give the same few items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
use browser as host;
#[cfg(not(target_family = "wasm"))]
use desktop as host;

pub use host::launch;
pub(crate) use host::{
    HAS_DISK, HAS_THREADS, Job, arrivals, ask_for_path, choose_path, show_state, write_profile,
};
