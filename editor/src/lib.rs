//! The Siltworks editor. Panels read the [`Session`] and send commands; only commands change it.

mod app;
mod command;
mod dock;
mod panels;
mod session;
mod task;
mod theme;
mod view;

pub use app::Editor;
pub use session::{Session, Settings};
