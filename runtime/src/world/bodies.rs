//! What anyone may ask about a world's bodies.

use super::World;
use crate::bodies::{Body, BodyId, Joint};
use crate::dynamics::BodyContact;
use crate::geometry::{Point, Tolerance};
use crate::space::CellPos;

impl World {
    /// Its rigid bodies, in the order of their ids.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = &Body> + Clone {
        self.bodies.iter()
    }

    /// The body with this id, if there still is one.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id)
    }

    /// The body that a cell shows, if it shows one.
    pub fn body_at(&self, pos: CellPos) -> Option<&Body> {
        self.bodies.showing(&self.grid, pos)
    }

    /// The speed of the fastest body, in cells per second.
    pub fn max_body_speed(&self) -> f32 {
        self.bodies.awake().iter().map(|&id| self.bodies[id].speed()).fold(0.0, f32::max)
    }

    /// Its joints, each with where its ends are.
    pub fn joints(&self) -> impl ExactSizeIterator<Item = (&Joint, [Point; 2])> {
        self.bodies.joints.values().map(|joint| (joint, self.bodies.ends(joint)))
    }

    /// How closely the shapes of bodies and terrain follow their cells.
    pub fn tolerance(&self) -> Tolerance {
        self.bodies.tolerance
    }

    /// The edges of the colliders that the last step gave to the ground near bodies, each with the
    /// ground on its right.
    pub fn terrain_edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.solver.iter().flat_map(|solver| solver.terrain_edges())
    }

    /// Where bodies touched anything in the last step.
    pub fn contacts(&self) -> impl Iterator<Item = BodyContact> {
        self.solver.iter().flat_map(|solver| solver.contacts(self.bodies.origin))
    }
}
