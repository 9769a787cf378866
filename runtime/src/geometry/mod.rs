//! From cells to shapes: masks, their contours, simpler outlines, triangles and convex parts.

mod contour;
mod mask;
mod mesh;
mod patch;
mod simplify;

pub(crate) use contour::Contour;
pub(crate) use mask::{Mask, runs};
pub use mesh::{Mesh, Point};
pub(crate) use patch::{CellSet, Patch, Touch};
pub(crate) use simplify::Fit;
pub use simplify::Tolerance;
