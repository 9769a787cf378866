//! Materials and reactions as data: read from TOML and compiled to flat tables for the kernels.

mod chemistry;
mod color;
mod describe;
pub(crate) mod file;
pub(crate) mod key;
mod look;
mod material;
mod physics;
mod product;
mod reaction;
mod stored;
mod table;
mod temperature;
mod update;
mod validate;

pub use chemistry::{Blast, Chemistry, Fuel, Lifetime, Threshold};
pub use color::Rgb;
pub use look::{Look, Texture};
pub use material::{Kind, Material, MaterialId};
pub(crate) use physics::{Physics, Role, traits};
pub use product::{Chance, Outcome, Product};
pub use reaction::{Direction, Reaction, Reagent};
pub use table::{Materials, MaterialsError};
pub use temperature::Temperature;
