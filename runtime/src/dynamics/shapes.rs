//! A body's collider.

use rapier2d::prelude::*;

use crate::bodies::Body;
use crate::geometry::{Point, Tolerance};

pub(super) const FRICTION: f32 = 0.6;
/// Smaller boxes are as close to a circle as balls are.
const LEAST_BALL: u32 = 5;

/// The simplest shape that is within the tolerance of its cells: a box, a ball, or convex parts.
pub(super) fn collider(body: &Body, tolerance: Tolerance) -> ColliderBuilder {
    let rect = body.block.rect();
    let [min, end] = [rect.min, rect.end].map(|corner| body.local(Point::corner_of(corner)));
    let (middle, half) = ((min + end) / 2.0, (end - min) / 2.0);
    let collider = if body.block.is_full() {
        ColliderBuilder::cuboid(half.x, half.y).translation(middle)
    } else {
        let mesh = body.mesh(tolerance);
        let is_on_circle = |&it: &Point| {
            (body.local(it).distance(middle) - half.x).abs() < tolerance.cells().min(0.9)
        };
        let is_square = rect.width() == rect.height() && rect.width() >= LEAST_BALL;
        let is_filled = body.cell_count() as f32 > 2.5 * half.x * half.x;
        if is_square && is_filled && mesh.contours.iter().flatten().all(is_on_circle) {
            ColliderBuilder::ball(half.x).translation(middle)
        } else {
            let part = |corners: &Vec<Point>| {
                SharedShape::convex_polyline(corners.iter().map(|&it| body.local(it)).collect())
            };
            let mut parts: Vec<_> =
                mesh.parts.iter().filter_map(part).map(|it| (Pose::IDENTITY, it)).collect();
            match parts.len() {
                1 => ColliderBuilder::new(parts.remove(0).1),
                _ => ColliderBuilder::compound(parts),
            }
        }
    };
    // The mass is the cells', and is given to the body itself.
    collider.density(0.0).friction(FRICTION)
}
