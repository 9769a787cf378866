//! Turns a body's load into the mass and the forces of one step.

use rapier2d::prelude::*;

use super::solver::Solver;
use crate::bodies::{Body, SECONDS_PER_TICK};
use crate::cells::motion;

/// As for a falling cell, in cells and seconds.
pub(super) const GRAVITY: f32 =
    1.0 / (1 << motion::STRIDE_SHIFT) as f32 / SECONDS_PER_TICK / SECONDS_PER_TICK;
const TOP_FALLING_SPEED: f32 = motion::MAX_STRIDE as f32 / SECONDS_PER_TICK;

/// In the body's weights. A cork in mercury would else be shot out.
const MAX_LIFT: f32 = 3.0;
/// A body as dense as its liquid loses this share of its speed in a tick, and this much more for each
/// of its own lengths that it moves.
const DRAG: [f32; 2] = [0.06, 0.5];
/// Lift comes in whole rows, so there may be no place where it balances. A liquid holds a floating
/// body still against this share of a row's lift, which lets it come to rest and sleep.
const HOLD: f32 = 0.6;

impl Solver {
    /// Unless `is_weighed`, the solver has the body's mass and motion right already.
    pub(super) fn drive(&mut self, body: &Body, is_weighed: bool) {
        let load = &body.load;
        if !is_weighed && load.lift.mass == 0.0 {
            return;
        }
        let Some(&(handle, _)) = self.bodies.get(body.id) else { return };

        // What it carries is added as mass and not as force, so that it falls no faster for it.
        let mass = body.mass() + load.burden.mass;
        let shift = load.burden.center() * (load.burden.mass / mass);
        let inertia = body.mass.inertia * (mass / body.mass());
        let motion = body.motion.at(shift);
        let (velocity, spin) = (motion.linear(), motion.spin);

        let buoyancy = (load.lift.mass / mass).min(MAX_LIFT);
        let fall = GRAVITY * SECONDS_PER_TICK;
        let (mut next, mut next_spin) = (velocity + Vector::Y * fall, spin);
        if buoyancy > 0.0 {
            let length = (body.cell_count() as f32).sqrt();
            let slowing = 1.0
                + buoyancy * (DRAG[0] + DRAG[1] * velocity.length() * SECONDS_PER_TICK / length);
            let (arm, reach) = (load.lift.center().x - shift.x, body.bounds().width() as f32 / 8.0);
            let hold = HOLD * fall * (load.lift_per_row.abs() / mass).min(1.0);
            next = Vector::new(next.x, held(next.y - buoyancy * fall, hold)) / slowing;
            next_spin =
                held(spin - arm * buoyancy * fall * mass / inertia, hold * reach * mass / inertia)
                    / slowing;
        }
        next.y = next.y.min(TOP_FALLING_SPEED.max(velocity.y));

        let solved = &mut self.physics.bodies[handle];
        if is_weighed {
            let center = Vector::from(body.mass.center)
                + body.pose().rotation.inverse_transform_vector(shift);
            solved
                .set_additional_mass_properties(MassProperties::new(center, mass, inertia), false);
            solved.set_linvel(velocity, false);
            solved.set_angvel(spin, false);
        }
        solved.reset_forces(false);
        solved.reset_torques(false);
        solved.add_force((next - (velocity + Vector::Y * fall)) * (mass / SECONDS_PER_TICK), false);
        solved.add_torque((next_spin - spin) * (inertia / SECONDS_PER_TICK), false);
    }
}

/// Nearer to zero by `hold`, but not past it.
fn held(speed: f32, hold: f32) -> f32 {
    speed - speed.clamp(-hold, hold)
}
