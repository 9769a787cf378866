//! rapier's world, kept in step with the records.
//!
//! It is only ever changed right before a step: a copy taken between a change and the step does not
//! always go on as the original does.

use std::collections::BTreeMap;

use rapier2d::prelude::*;

use super::forces::GRAVITY;
use super::shapes;
use super::terrain::Terrain;
use crate::bodies::{Bodies, Body, BodyId, JointId, Motion, Roll, SECONDS_PER_TICK};
use crate::geometry::Point;
use crate::schedule::Context;
use crate::space::CellPos;

/// rapier's tolerances are made for things of about a metre, and this many cells are one.
const CELLS_PER_METRE: f32 = 12.0;
/// Per second: of most bodies, and of balls, which would else roll for ever.
const SPIN_DAMPING: [f32; 2] = [0.1, 1.0];
/// These two are in cells per second. An overlap is undone without any speed.
const CALM: f32 = 60.0;
const STILL: f32 = 0.5;

pub(crate) struct Solver {
    pub(super) physics: PhysicsWorld,
    /// What joints to terrain and the backdrop hold on to.
    pub(super) backdrop: RigidBodyHandle,
    /// Each with the revision that its collider was made from.
    pub(super) bodies: Roll<(RigidBodyHandle, u32)>,
    pub(super) joints: BTreeMap<JointId, ImpulseJointHandle>,
    pub(super) terrain: Terrain,
}

/// Where a body touches another, or the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyContact {
    /// Where.
    pub point: Point,
    /// Of length 1, at right angles to the surfaces.
    pub normal: [f32; 2],
}

impl Default for Solver {
    fn default() -> Self {
        let integration_parameters = IntegrationParameters {
            dt: SECONDS_PER_TICK,
            length_unit: CELLS_PER_METRE,
            normalized_max_linear_velocity: Body::MAX_SPEED / CELLS_PER_METRE,
            normalized_contact_recycle_distance: 0.25 / CELLS_PER_METRE,
            ..IntegrationParameters::default()
        };
        let mut physics = PhysicsWorld {
            gravity: Vector::Y * GRAVITY,
            integration_parameters,
            ..PhysicsWorld::new()
        };
        let backdrop = physics.insert_body(RigidBodyBuilder::fixed());
        Self {
            physics,
            backdrop,
            bodies: Roll::default(),
            joints: BTreeMap::new(),
            terrain: Terrain::default(),
        }
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        puffin::profile_scope!("copy solver");
        let from = &self.physics;
        let physics = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ..PhysicsWorld::new()
        };
        Self {
            physics,
            backdrop: self.backdrop,
            bodies: self.bodies.clone(),
            joints: self.joints.clone(),
            terrain: self.terrain.clone(),
        }
    }
}

impl Solver {
    pub(crate) fn step(&mut self, awake_bodies: usize) {
        puffin::profile_scope!("solve");
        // A few bodies can afford the substeps that a stack of heavy ones on light ones needs.
        let substeps = match awake_bodies {
            0..=48 => 16,
            49..=160 => 8,
            _ => 4,
        };
        // Gravity is four times the earth's at this scale, so contacts are as stiff as is stable.
        let frequency = substeps as f32 / 4.0 / SECONDS_PER_TICK;
        let parameters = &mut self.physics.integration_parameters;
        parameters.num_solver_iterations = substeps;
        parameters.contact_softness.natural_frequency = frequency;
        parameters.static_contact_softness.natural_frequency = 2.0 * frequency;
        self.physics.step();
    }

    /// Adds, reshapes, wakes and removes what the records have. Says whether there was anything.
    pub(super) fn follow(&mut self, bodies: &mut Bodies, context: Context<'_>) -> bool {
        puffin::profile_scope!("mesh");
        let has_news = !bodies.are_solved();
        let unsolved = Vec::from_iter(std::mem::take(&mut bodies.pending.unsolved));
        let colliders = context.crew.filter_map(&unsolved, |&id| {
            let is_meshed = |body: &Body| {
                self.bodies.get(id).is_some_and(|&(_, revision)| revision == body.revision)
            };
            let body = bodies.get(id).filter(|body| !is_meshed(body))?;
            Some((body, shapes::collider(body, bodies.tolerance).build()))
        });
        for (body, collider) in colliders {
            self.shape(body, collider);
        }
        if std::mem::take(&mut bodies.pending.are_joints_unsolved) {
            self.follow_joints(bodies);
        }
        for id in unsolved {
            let Some(&(handle, _)) = self.bodies.get(id) else { continue };
            if let Some(body) = bodies.get(id) {
                let kind =
                    if body.is_frozen() { RigidBodyType::Fixed } else { RigidBodyType::Dynamic };
                if self.physics.bodies[handle].body_type() != kind {
                    self.physics.bodies[handle].set_body_type(kind, true);
                }
                self.physics.wake_up(handle, true);
            } else {
                self.physics.remove_body(handle);
                self.bodies.remove(id);
            }
        }
        has_news
    }

    fn shape(&mut self, body: &Body, collider: Collider) {
        let physics = &mut self.physics;
        let handle = self.bodies.get(body.id).map_or_else(
            || {
                physics.insert_body(
                    RigidBodyBuilder::dynamic().pose(body.pose()).user_data(body.id.0.into()),
                )
            },
            |&(handle, _)| handle,
        );
        let is_round = collider.shape().as_ball().is_some();
        physics.bodies[handle].set_angular_damping(SPIN_DAMPING[usize::from(is_round)]);
        let old = physics.bodies[handle].colliders().first().copied();
        old.and_then(|old| physics.remove_collider(old));
        physics.insert_collider(collider, Some(handle));
        self.bodies.insert(body.id, (handle, body.revision));
    }

    /// Writes what the step did into the records, and gives the bodies that it moved, in order.
    pub(super) fn report(&self, bodies: &mut Bodies) -> Vec<BodyId> {
        let woken = self.physics.active_bodies().map(|(_, solved)| BodyId(solved.user_data as u32));
        let mut moved: Vec<_> = bodies.awake().iter().copied().chain(woken).collect();
        moved.sort_unstable();
        moved.dedup();
        moved.retain(|&id| {
            let solved =
                self.bodies.get(id).filter(|_| bodies.get(id).is_some_and(|it| !it.is_frozen()));
            let Some(solved) = solved.map(|&(handle, _)| &self.physics.bodies[handle]) else {
                return false;
            };
            let is_awake = !solved.is_sleeping() || bodies.pending.unsolved.contains(&id);
            let body = bodies.edit(id);
            let start = body.center_offset();
            body.set_pose(*solved.position());
            body.rush = body.rush.after(body.motion.linear(), body.center_offset() - start);
            let motion = Motion { velocity: solved.linvel().into(), spin: solved.angvel() };
            let from_solved_center = solved
                .rotation()
                .transform_vector(Vector::from(body.mass.center) - solved.local_center_of_mass());
            body.motion = motion.at(from_solved_center);
            body.calm_ticks =
                if body.speed() < CALM { body.calm_ticks.saturating_add(1) } else { 0 };
            body.still_ticks = if body.fastest_speed() > STILL && body.moved_placement().is_some() {
                0
            } else {
                body.still_ticks.saturating_add(1)
            };
            if body.is_awake() != is_awake {
                bodies.set_awake(id, is_awake);
            }
            true
        });
        moved
    }

    pub(crate) fn contacts(&self, origin: CellPos) -> impl Iterator<Item = BodyContact> {
        let manifolds = self.physics.contact_pairs().flat_map(ContactPair::solver_manifolds);
        manifolds.flat_map(move |ContactManifold { data, .. }| {
            data.solver_contacts.iter().map(move |contact| {
                let (first, second) =
                    data.solver_contact_world_points(contact, &self.physics.bodies);
                BodyContact {
                    point: Point::beyond(origin, first.midpoint(second)),
                    normal: data.normal.into(),
                }
            })
        })
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let pairs =
            self.physics.contact_pairs().map(|it| size_of_val(it) + size_of_val(it.manifolds()));
        pairs.sum::<usize>()
            + self.physics.bodies.len() * size_of::<RigidBody>()
            + self.physics.colliders.len() * 2 * size_of::<Collider>()
    }
}
