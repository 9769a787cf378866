//! How heavy a body is, and how it moves.

use rapier2d::math::Vector;

use super::{Block, Body};
use crate::geometry::Point;
use crate::materials::Materials;
use crate::space::{CellPos, Tick};

pub(crate) const SECONDS_PER_TICK: f32 = 1.0 / Tick::PER_SECOND as f32;

/// Of a centre of mass, in cells and radians per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Motion {
    pub(crate) velocity: [f32; 2],
    pub(crate) spin: f32,
}

impl Motion {
    pub(crate) fn linear(self) -> Vector {
        self.velocity.into()
    }

    /// The same motion, told of the point at an offset.
    pub(crate) fn at(self, offset: Vector) -> Self {
        Self { velocity: (self.linear() + offset.perp() * self.spin).into(), ..self }
    }

    /// The sum of both, within the limits.
    pub(super) fn plus(self, other: Self) -> Self {
        const MAX_SPIN: f32 = 40.0;
        Self {
            velocity: (self.linear() + other.linear()).clamp_length_max(Body::MAX_SPEED).into(),
            spin: (self.spin + other.spin).clamp(-MAX_SPIN, MAX_SPIN),
        }
    }
}

/// A cell's mass is its material's density.
#[derive(Clone, Copy, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Mass {
    pub(crate) total: f32,
    /// In the body's frame.
    pub(crate) center: [f32; 2],
    /// About the centre.
    pub(crate) inertia: f32,
}

impl Mass {
    pub(super) fn of(block: &Block, pivot: CellPos, materials: &Materials) -> Self {
        let [mut total, mut x, mut y, mut squares] = [0.0_f64; 4];
        for (home, material) in block.cells() {
            let mass = f64::from(materials[material].density.clamp(1.0, 1e6));
            let at = Point::middle_of(home.offset(-pivot.x, -pivot.y));
            (total, x, y) = (total + mass, x + mass * at.x, y + mass * at.y);
            squares += mass * (at.x * at.x + at.y * at.y + 1.0 / 6.0);
        }
        Self {
            total: total as f32,
            center: [(x / total) as f32, (y / total) as f32],
            inertia: (squares - (x * x + y * y) / total) as f32,
        }
    }
}
