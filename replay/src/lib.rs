//! Recordings of Siltworks worlds, and the files that worlds are read from and written to.
//!
//! ```
//! use siltworks::{CellPos, CellRect, Executor, Input, Shape, World};
//! use siltworks_replay::{Recorder, Recording};
//!
//! let world = World::builder(CellRect::sized(128, 128)).build()?;
//! let water = world.materials().id("water")?;
//! let mut recorder = Recorder::new(world);
//! recorder.apply(Input::paint(Shape::disc(CellPos::new(64, 20), 12), water))?;
//! (0..100).for_each(|_| recorder.step());
//!
//! let bytes = recorder.finish().to_bytes();
//! let replay = Recording::from_bytes(&bytes)?;
//! assert_eq!(replay.verify(&Executor::default(), |_| {})?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod files;
pub mod fuzz;
mod options;
mod pictures;
mod recording;
mod scene;

pub use files::{FORMAT_VERSION, FileError, FormatError, Problem, read_materials};
pub use options::{ExecutorOptions, SceneOptions};
pub use pictures::{GifWriter, read_map, write_map, write_picture};
pub use recording::{
    Build, Checkpoint, Divergence, Moment, PlayError, Player, Recorder, Recording, ReplayWriter,
    TimedInput,
};
pub use scene::{SceneLoadError, load_scene};
