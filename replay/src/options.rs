//! Command-line options that `silt` and the editor share.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use siltworks::{Executor, SimdLevel, ThreadsError};

use crate::files::DiskShelf;

/// What may be chosen along with a scene.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SceneOptions {
    /// The source of all randomness (default: 0)
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// A material file (default: the built-in materials)
    #[arg(long, value_name = "FILE")]
    pub materials: Option<PathBuf>,
}

/// What a world is stepped on.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct ExecutorOptions {
    /// The number of threads (default: one per core). It never changes a result
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// The vector instructions to use. They never change a result
    #[arg(long, value_enum, default_value_t, value_name = "LEVEL", ignore_case = true)]
    simd: Simd,
    /// The folder in which an endless world keeps the regions that it has left, until the program ends (default: the temporary folder)
    #[arg(long, value_name = "DIR")]
    regions: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Simd {
    Baseline,
    #[default]
    Native,
}

impl ExecutorOptions {
    /// Starts the threads.
    pub fn build(&self) -> Result<Executor, ThreadsError> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let executor =
            Executor::with_threads(self.threads.unwrap_or(cores.min(Executor::MAX_THREADS)))?;
        let shelf = DiskShelf::new(self.regions.clone().unwrap_or_else(std::env::temp_dir));
        Ok(executor.with_shelf(Arc::new(shelf)).simd(match self.simd {
            Simd::Baseline => SimdLevel::baseline(),
            Simd::Native => SimdLevel::native(),
        }))
    }
}
