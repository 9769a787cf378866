//! The command-line options for a scene, which `silt` and the editor share.

use std::path::PathBuf;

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
