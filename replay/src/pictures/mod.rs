//! Worlds as image files.

mod animation;
mod map;
mod still;

pub use animation::GifWriter;
pub(crate) use map::decode_map;
pub use map::read_map;
pub use still::{write_highlighted, write_map, write_picture};
