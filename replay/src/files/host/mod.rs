//! Where files are: on a disk, or for a page in a browser, in memory. Both give the same few functions.

#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(target_family = "wasm")]
pub mod page;

#[cfg(not(target_family = "wasm"))]
pub(crate) use disk::{Replacement, create_folder, exists, open};
#[cfg(target_family = "wasm")]
pub(crate) use page::{Replacement, create_folder, exists, open};
