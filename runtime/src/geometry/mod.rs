//! From cells to shapes: masks, their contours, simpler outlines, triangles and convex parts.

mod contour;
mod landmarks;
mod mask;
mod mesh;
mod patch;
mod simplify;

pub(crate) use contour::Contour;
pub(crate) use landmarks::LEVEL_FLOOR;
pub(crate) use mask::{Mask, runs};
pub use mesh::{Mesh, Point};
pub(crate) use patch::{CellSet, Patch, Touch};
pub use simplify::Tolerance;
