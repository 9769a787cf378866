//! Worlds as image files, and image files as matter.

mod animation;
mod aseprite;
mod import;
mod map;
mod png;
mod sheet;
mod still;

pub use animation::GifWriter;
pub use import::Picture;
pub(crate) use map::decode_map;
pub use map::read_map;
pub(crate) use sheet::encode_sheet;
pub use sheet::{read_sheet, read_sheet_as, write_sheet, write_tiling};
pub use still::{encode_map, write_generated, write_highlighted, write_map, write_picture};
