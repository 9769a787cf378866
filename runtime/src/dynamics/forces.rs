//! Turns a body's load into the mass and the forces of one step.

use rapier2d::prelude::*;

use super::solver::Solver;
use crate::bodies::{Body, Motion, SECONDS_PER_TICK};
use crate::cells::motion;

/// As for a falling cell, in cells and seconds.
pub(super) const GRAVITY: f32 =
    1.0 / (1 << motion::STRIDE_SHIFT) as f32 / SECONDS_PER_TICK / SECONDS_PER_TICK;
const TOP_FALLING_SPEED: f32 = motion::MAX_STRIDE as f32 / SECONDS_PER_TICK;
/// The speed that gravity adds in a tick.
const FALL: f32 = GRAVITY * SECONDS_PER_TICK;

/// In the body's weights. A cork in mercury would else be shot out.
const MAX_LIFT: f32 = 3.0;
/// A body as dense as its liquid loses this share of its speed in a tick, and this much more for each
/// of its own lengths that it moves.
const DRAG: [f32; 2] = [0.06, 0.5];
/// As a share of what would just stop it bobbing. The liquid that a thin body pushes aside lifts it in
/// turn, and would keep it going.
const WAVE_DAMPING: f32 = 0.8;
/// Lift comes in whole rows, so there may be no place where it balances. A liquid holds a floating
/// body still against a share of a row's lift, which lets it come to rest and sleep. The share grows
/// from the first of these to the second while the body is slow, over [`SETTLING_TICKS`].
const HOLD: [f32; 2] = [0.3, 1.5];
const SETTLING_TICKS: f32 = 900.0;
/// A body that is wedged, or pinned into a wall, may tremble for ever. After so many ticks of that,
/// it may sleep at any speed under this, in rapier's metres per second.
const TREMBLING_TICKS: u16 = 60;
const TREMBLING: f32 = 1.0;

/// A body together with its burden. That is added as mass and not as force, so that the body falls no
/// faster for it.
struct Laden {
    mass: f32,
    inertia: f32,
    /// Of the centre of mass, from the body's own.
    shift: Vector,
}

impl Solver {
    /// Unless `is_weighed`, the solver has the body's mass and motion right already.
    pub(super) fn drive(&mut self, body: &Body, is_weighed: bool) {
        let load = &body.load;
        if !is_weighed && load.lift.mass == 0.0 && load.packed == 0.0 {
            return;
        }
        let Some(&(handle, _)) = self.bodies.get(body.id) else { return };
        let mass = body.mass() + load.burden.mass;
        let laden = Laden {
            mass,
            inertia: body.mass.inertia * (mass / body.mass()),
            shift: load.burden.center() * (load.burden.mass / mass * (1.0 - load.packed)),
        };
        if is_weighed {
            self.set_mass(handle, body, &laden);
            let is_trembling = body.still_ticks > TREMBLING_TICKS;
            self.physics.bodies[handle].activation_mut().normalized_linear_threshold =
                if is_trembling {
                    TREMBLING
                } else {
                    RigidBodyActivation::default_normalized_linear_threshold()
                };
        }
        let now = body.motion.at(laden.shift);
        let (mut next, mut next_spin) = if load.lift.mass > 0.0 {
            afloat(body, &laden, now)
        } else {
            (now.linear() + Vector::Y * FALL, now.spin)
        };
        next.y = next.y.min(TOP_FALLING_SPEED.max(now.velocity[1]));
        next_spin *= 1.0 - load.packed / 2.0;

        let solved = &mut self.physics.bodies[handle];
        solved.reset_forces(false);
        solved.reset_torques(false);
        solved.add_force(
            (next - (now.linear() + Vector::Y * FALL)) * (mass / SECONDS_PER_TICK),
            false,
        );
        solved.add_torque((next_spin - now.spin) * (laden.inertia / SECONDS_PER_TICK), false);
    }

    fn set_mass(&mut self, handle: RigidBodyHandle, body: &Body, laden: &Laden) {
        let (solved, turn) = (&mut self.physics.bodies[handle], body.pose().rotation);
        let (own, old) = (Vector::from(body.mass.center), solved.local_center_of_mass());
        let mut center = own + turn.inverse_transform_vector(laden.shift);
        // rapier keeps contacts by their place from the centre of mass, and would take a new centre for
        // a deep overlap. Touching the collider has them found again, but also keeps the body awake.
        if center.distance(old) > if laden.shift == Vector::ZERO { 0.01 } else { 0.25 } {
            let collider = &mut self.physics.colliders[solved.colliders()[0]];
            collider.set_position_wrt_parent(
                collider.position_wrt_parent().copied().unwrap_or_default(),
            );
        } else if laden.shift != Vector::ZERO {
            center = old;
        }
        let is_free = solved.locked_axes().is_empty();
        let motion = if is_free {
            body.motion.at(turn.transform_vector(center - own))
        } else {
            Motion::default()
        };
        solved.set_additional_mass_properties(
            MassProperties::new(center, laden.mass, laden.inertia),
            false,
        );
        solved.set_linvel(motion.linear(), false);
        solved.set_angvel(motion.spin, false);
    }
}

/// The velocity and the spin that a tick in a liquid leaves.
fn afloat(body: &Body, Laden { mass, inertia, shift }: &Laden, now: Motion) -> (Vector, f32) {
    let buoyancy = (body.load.lift.mass / mass).min(MAX_LIFT);
    let lengths = now.linear().length() * SECONDS_PER_TICK / (body.cell_count() as f32).sqrt();
    let slowing = 1.0 + buoyancy * (DRAG[0] + DRAG[1] * lengths);

    let per_row = FALL * (body.load.lift_per_row.abs() / mass).min(1.0);
    let waves = 2.0 * WAVE_DAMPING * (per_row * SECONDS_PER_TICK).sqrt();
    let settled = (f32::from(body.calm_ticks) / SETTLING_TICKS).min(1.0);
    let hold = per_row * (HOLD[0] + (HOLD[1] - HOLD[0]) * settled);
    let held = |speed: f32, hold: f32| speed - speed.clamp(-hold, hold);

    let sinking = held(now.velocity[1] + FALL * (1.0 - buoyancy), hold) / (1.0 + waves);
    let (arm, reach) = (body.load.lift.center().x - shift.x, body.bounds().width() as f32 / 8.0);
    let spin =
        held(now.spin - arm * buoyancy * FALL * mass / inertia, reach * hold * mass / inertia);
    (Vector::new(now.velocity[0], sinking) / slowing, spin / (slowing + waves))
}
