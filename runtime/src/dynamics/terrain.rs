//! Colliders for the ground, in the tiles that have bodies near.
//!
//! They are open, one-sided chains with no edge along a tile's border, so that nothing snags there.

use std::collections::BTreeMap;

use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude::*;

use super::ground::Ground;
use super::shapes::FRICTION;
use super::solver::Solver;
use crate::bodies::{Bodies, Tile};
use crate::geometry::{Contour, Fit, Mask, Point, Tolerance};
use crate::matter::Matter;
use crate::schedule::Context;
use crate::space::CellRect;

/// A tile is traced with this much around it, so that a corner near its border is seen for one.
const MARGIN: i32 = 4;

#[derive(Clone, Default)]
pub(super) struct Terrain {
    pub(super) colliders: BTreeMap<Tile, ColliderHandle>,
    /// What each tile's outline was traced from, and how. It is not state: without it, all are
    /// traced again and found the same.
    traced: BTreeMap<Tile, (Mask, Tolerance)>,
    tolerance: Option<Tolerance>,
}

/// A tile whose ground is not as it was.
pub(super) struct Retraced {
    tile: Tile,
    /// `None` if no body is near any more.
    ground: Option<Mask>,
    vertices: Vec<Vector>,
    edges: Vec<[u32; 2]>,
}

impl Terrain {
    pub(super) fn with_colliders(colliders: BTreeMap<Tile, ColliderHandle>) -> Self {
        Self { colliders, ..Self::default() }
    }

    /// Traces the tiles that have changed, in their order.
    pub(super) fn survey(
        &self,
        matter: &mut Matter<'_>,
        disturbed: &[CellRect],
        context: Context<'_>,
    ) -> Vec<Retraced> {
        puffin::profile_scope!("trace terrain");
        let mut tiles = Vec::from_iter(std::mem::take(&mut matter.bodies.changed_tiles));
        let (grid, bodies) = (&*matter.grid, &*matter.bodies);
        if self.tolerance != Some(bodies.tolerance) {
            tiles.extend(bodies.tiles.all().chain(self.colliders.keys().copied()));
        }
        let areas = disturbed.iter().map(|&rect| Ground::resting_on(rect).grown(MARGIN));
        tiles.extend(areas.flat_map(|area| bodies.tiles.within(area)).map(|(tile, _)| tile));
        tiles.sort_unstable();
        tiles.dedup();
        context.crew.filter_map(&tiles, |&tile| {
            let mut retraced =
                Retraced { tile, ground: None, vertices: Vec::new(), edges: Vec::new() };
            if !bodies.tiles.bodies(tile).is_empty() {
                let ground =
                    Ground::read(grid, bodies, context.crew.simd, tile.rect().grown(MARGIN)).firm();
                if self.traced.get(&tile).is_some_and(|(old, tolerance)| {
                    (old, *tolerance) == (&ground, bodies.tolerance)
                }) {
                    return None;
                }
                retraced.trace(ground, bodies.tolerance);
            }
            Some(retraced)
        })
    }
}

impl Retraced {
    fn trace(&mut self, ground: Mask, tolerance: Tolerance) {
        let (corner, window) = (self.tile.rect().min, ground.rect());
        for mut contour in Contour::trace(&ground) {
            contour.keep_landmarks(tolerance);
            for mut chain in
                contour.within(CellRect::sized(window.width(), window.height()).grown(-MARGIN))
            {
                // Ground that bulged would lift a resting body, and let sand in under it.
                chain.simplify(tolerance, Fit::Inside);
                let first = self.vertices.len() as u32;
                self.vertices
                    .extend(chain.outline(window.min).map(|point| point.offset_from(corner)));
                let last = self.vertices.len() as u32 - 1;
                self.edges.extend((first..last).map(|from| [from, from + 1]));
                if self.vertices[first as usize] == self.vertices[last as usize] {
                    self.vertices.pop();
                    self.edges.pop();
                    self.edges.push([last - 1, first]);
                }
            }
        }
        self.ground = Some(ground);
    }
}

impl Solver {
    /// Says whether any outline has changed. One that has not is left alone, or bodies would wake.
    pub(super) fn lay_terrain(&mut self, tiles: Vec<Retraced>, bodies: &Bodies) -> bool {
        puffin::profile_scope!("lay terrain");
        let (Self { physics, terrain, .. }, mut has_changed) = (self, false);
        terrain.tolerance = Some(bodies.tolerance);
        for Retraced { tile, ground, vertices, edges } in tiles {
            match ground {
                Some(ground) => terrain.traced.insert(tile, (ground, bodies.tolerance)),
                None => terrain.traced.remove(&tile),
            };
            let handle = terrain.colliders.get(&tile).copied();
            let old = handle.and_then(|handle| physics.colliders[handle].shape().as_polyline());
            if old.map_or(edges.is_empty(), |old| {
                (old.vertices(), old.indices()) == (&vertices, &edges)
            }) {
                continue;
            }
            has_changed = true;
            if edges.is_empty() {
                terrain.colliders.remove(&tile).and_then(|handle| physics.remove_collider(handle));
                continue;
            }
            let shape = SharedShape::new(Polyline::with_flags(
                vertices,
                Some(edges),
                PolylineFlags::ORIENTED,
            ));
            match handle {
                Some(handle) => physics.colliders[handle].set_shape(shape),
                None => {
                    let corner = Point::corner_of(tile.rect().min).offset_from(bodies.origin);
                    let collider =
                        ColliderBuilder::new(shape).translation(corner).friction(FRICTION);
                    terrain.colliders.insert(tile, physics.insert_collider(collider, None));
                }
            }
        }
        has_changed
    }

    /// The ends of every edge of the terrain's colliders.
    pub(crate) fn terrain_edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.terrain.colliders.iter().flat_map(|(tile, &handle)| {
            let edges = self.physics.colliders[handle]
                .shape()
                .as_polyline()
                .into_iter()
                .flat_map(Polyline::segments);
            edges.map(|edge| [edge.a, edge.b].map(|end| Point::beyond(tile.rect().min, end)))
        })
    }
}
