//! The solver's side of joints.

use std::collections::BTreeSet;

use rapier2d::prelude::*;

use super::forces::GRAVITY;
use super::solver::Solver;
use crate::bodies::{Bodies, Joint, JointKind};

/// Per second. A pendulum would else swing for ever.
const JOINT_FRICTION: f32 = 0.2;
/// More in each substep, or a light link between heavy bodies would stretch.
const JOINT_ITERATIONS: usize = 7;
/// A grip is a critically damped spring of this angular frequency, per second.
const GRIP_FREQUENCY: f32 = 20.0;
/// In its body's weights, so that it cannot drag one through a wall.
const GRIP_STRENGTH: f32 = 12.0;

impl Solver {
    pub(super) fn follow_joints(&mut self, bodies: &Bodies) {
        let mut ends = Vec::new();
        for (_, handle) in self.joints.extract_if(.., |id, _| !bodies.joints.contains_key(id)) {
            ends.extend(
                self.physics.impulse_joints.remove(handle, true).map(|it| [it.body1(), it.body2()]),
            );
        }
        for (&id, joint) in &bodies.joints {
            let handle = |body: Option<_>| {
                body.map_or(Some(self.backdrop), |id| Some(self.bodies.get(id)?.0))
            };
            if let ([Some(first), Some(second)], None) =
                (joint.bodies().map(handle), self.joints.get(&id))
            {
                ends.push([first, second]);
                self.joints.insert(
                    id,
                    self.physics.insert_impulse_joint(second, first, constraint(joint, bodies)),
                );
            }
        }
        let mut seen = BTreeSet::new();
        let ends =
            ends.into_flattened().into_iter().filter(|end| seen.insert(end.into_raw_parts()));
        ends.for_each(|end| self.suit_to_joints(end));
    }

    fn suit_to_joints(&mut self, handle: RigidBodyHandle) {
        let joints = || self.physics.impulse_joints.attached_joints(handle);
        let is_joined = joints().next().is_some();
        // A pin alone would fight with any wall that the body lies in, and it would tremble.
        let is_nailed = joints().any(|(first, second, _, joint)| {
            [first, second].contains(&self.backdrop)
                && joint.data.locked_axes == JointAxesMask::LOCKED_FIXED_AXES
        });
        let body = &mut self.physics.bodies[handle];
        body.set_locked_axes(
            if is_nailed { LockedAxes::all() } else { LockedAxes::empty() },
            false,
        );
        body.set_additional_pgs_iterations(if is_joined { JOINT_ITERATIONS } else { 0 });
        body.set_linear_damping(if is_joined { JOINT_FRICTION } else { 0.0 });
    }
}

/// With the joint's second end as rapier's first, whose frame gives a motor its axes.
fn constraint(joint: &Joint, bodies: &Bodies) -> GenericJoint {
    let [first, second] =
        joint.anchors.map(|anchor| Pose::from_translation(bodies.local_place(anchor)));
    let locked = |axes| {
        GenericJointBuilder::new(axes).local_frame2(first * joint.span()).contacts_enabled(false)
    };
    let builder = match joint.kind {
        JointKind::Pin => locked(JointAxesMask::LOCKED_FIXED_AXES),
        JointKind::Hinge => locked(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointKind::Rope => {
            let rope = RopeJoint::new(joint.span().translation.length().max(1.0));
            GenericJointBuilder(rope.into()).local_frame2(first)
        }
        JointKind::Grip => {
            let mass =
                joint.bodies()[0].and_then(|id| bodies.get(id)).map_or(0.0, |body| body.mass());
            let steadied = GenericJointBuilder::new(JointAxesMask::empty())
                .local_frame2(first)
                .motor_velocity(JointAxis::AngX, 0.0, GRIP_FREQUENCY);
            [JointAxis::LinX, JointAxis::LinY].into_iter().fold(steadied, |grip, axis| {
                grip.motor_position(
                    axis,
                    0.0,
                    GRIP_FREQUENCY * GRIP_FREQUENCY,
                    2.0 * GRIP_FREQUENCY,
                )
                .motor_max_force(axis, GRIP_STRENGTH * GRAVITY * mass)
            })
        }
    };
    builder.local_frame1(second).build()
}
