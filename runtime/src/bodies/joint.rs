use std::fmt;

use rapier2d::math::{Pose, Vector};

use super::{Bodies, Body, BodyId, StoredPose};
use crate::cells::Grid;
use crate::geometry::Point;
use crate::materials::key;
use crate::space::CellPos;

/// A joint never changes: one that must is replaced, under a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct JointId(pub(crate) u32);

/// What a joint allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum JointKind {
    /// No movement at all.
    Pin,
    /// Turning about its second end.
    Hinge,
    /// Anything that takes its ends no further apart than they began.
    Rope,
    /// It pulls its first end toward its second, as a hand does. A world has one at most.
    Grip,
}

impl JointKind {
    /// The word for it in a scene file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pin => "pin",
            Self::Hinge => "hinge",
            Self::Rope => "rope",
            Self::Grip => "grip",
        }
    }
}

impl fmt::Display for JointKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What one end of a joint is fastened to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) enum Anchor {
    /// The cell with this home.
    Body(BodyId, CellPos),
    Terrain(CellPos),
    /// Behind an open cell. It never goes.
    Backdrop(CellPos),
}

impl Anchor {
    pub(crate) fn body(self) -> Option<BodyId> {
        if let Self::Body(id, _) = self { Some(id) } else { None }
    }

    pub(super) fn cell(self) -> CellPos {
        let (Self::Body(_, cell) | Self::Terrain(cell) | Self::Backdrop(cell)) = self;
        cell
    }
}

/// Holds a body to another, to terrain or to the backdrop, until the cell at either end goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    pub(crate) anchors: [Anchor; 2],
    /// The second end when the joint was made, as seen from the first.
    pub(super) span: StoredPose,
}

impl Joint {
    /// The most in a world.
    pub const MAX_COUNT: usize = 50_000;

    /// The bodies at its ends.
    pub fn bodies(&self) -> [Option<BodyId>; 2] {
        self.anchors.map(Anchor::body)
    }

    pub(crate) fn span(&self) -> Pose {
        self.span.into()
    }
}

impl Bodies {
    /// Joins what is at two places. It does nothing unless there is a body at one of them.
    pub(crate) fn join(&mut self, grid: &Grid, kind: JointKind, places: [CellPos; 2]) {
        let [first, mut second] = places.map(|pos| match self.shown_at(pos) {
            Some(body) => Anchor::Body(body.id, body.stamp.placement.home(pos)),
            None if grid.key(pos) == key::SOLID => Anchor::Terrain(pos),
            None => Anchor::Backdrop(pos),
        });
        if first.body() == second.body() || kind == JointKind::Grip {
            second = Anchor::Backdrop(places[1]);
        }
        if kind == JointKind::Grip {
            self.let_go();
        }
        if first.body().or(second.body()).is_some() && self.joints.len() < Joint::MAX_COUNT {
            let span = self.pose_of(first).inv_mul(&self.pose_of(second)).into();
            self.add_joint(Joint { kind, anchors: [first, second], span });
        }
    }

    /// Moves the far end of the grip, if there is one.
    pub(crate) fn pull(&mut self, to: CellPos) {
        if let Some(mut grip) = self.let_go() {
            grip.anchors[1] = Anchor::Backdrop(to);
            self.add_joint(grip);
        }
    }

    pub(crate) fn let_go(&mut self) -> Option<Joint> {
        self.take_joints(|_, joint| joint.kind == JointKind::Grip).pop()
    }

    /// Removes the joints that have an end in any of the cells that `is_cut`.
    pub(crate) fn unjoin(&mut self, is_cut: impl Fn(CellPos) -> bool) {
        self.take_joints(|bodies, joint| bodies.ends(joint).iter().any(|end| is_cut(end.cell())));
    }

    /// Removes the joints that have lost a cell.
    pub(crate) fn break_joints(&mut self, grid: &Grid) {
        self.take_joints(|bodies, joint| {
            !joint.anchors.iter().all(|&anchor| match anchor {
                Anchor::Body(id, home) => bodies.get(id).is_some_and(|it| it.block.contains(home)),
                Anchor::Terrain(pos) => grid.is_terrain(pos),
                Anchor::Backdrop(_) => true,
            })
        });
    }

    /// Hands the anchors in terrain that has just become a body over to that.
    pub(crate) fn anchor_in_stamps(&mut self, grid: &Grid) {
        self.move_anchors(|bodies, anchor| match anchor {
            Anchor::Terrain(pos) if grid.is_stamped(pos) => bodies
                .shown_at(pos)
                .filter(|body| body.stamp.placement.home(pos) == pos)
                .map(Body::id),
            _ => None,
        });
    }

    /// Hands the anchors in a body that has just split over to the other pieces.
    pub(crate) fn anchor_in_pieces(&mut self, whole: BodyId, pieces: &[BodyId]) {
        self.move_anchors(|bodies, anchor| match anchor {
            Anchor::Body(id, home) if id == whole && !bodies[id].block.contains(home) => {
                pieces.iter().copied().find(|&piece| bodies[piece].block.contains(home))
            }
            _ => None,
        });
    }

    fn move_anchors(&mut self, holder: impl Fn(&Self, Anchor) -> Option<BodyId>) {
        for mut joint in self
            .take_joints(|bodies, it| it.anchors.into_iter().any(|it| holder(bodies, it).is_some()))
        {
            joint.anchors = joint
                .anchors
                .map(|it| holder(self, it).map_or(it, |id| Anchor::Body(id, it.cell())));
            self.add_joint(joint);
        }
    }

    /// Where a joint's ends are.
    pub(crate) fn ends(&self, joint: &Joint) -> [Point; 2] {
        joint.anchors.map(|anchor| Point::beyond(self.origin, self.pose_of(anchor).translation))
    }

    /// An anchor's place in the frame of its body, or else from the origin.
    pub(crate) fn local_place(&self, anchor: Anchor) -> Vector {
        let body = anchor.body().and_then(|id| self.get(id));
        Point::middle_of(anchor.cell()).offset_from(body.map_or(self.origin, |body| body.pivot))
    }

    fn pose_of(&self, anchor: Anchor) -> Pose {
        let body = anchor.body().and_then(|id| self.get(id));
        body.map_or(Pose::IDENTITY, |body| body.pose())
            * Pose::from_translation(self.local_place(anchor))
    }

    fn add_joint(&mut self, joint: Joint) {
        let id = JointId(self.next_id().0);
        self.joints.insert(id, joint);
        self.note_joint(&joint);
    }

    fn take_joints(&mut self, is_taken: impl Fn(&Self, &Joint) -> bool) -> Vec<Joint> {
        let taken = self.joints.iter().filter(|(_, joint)| is_taken(self, joint));
        let ids: Vec<_> = taken.map(|(&id, _)| id).collect();
        let taken: Vec<_> = ids.iter().filter_map(|id| self.joints.remove(id)).collect();
        taken.iter().for_each(|joint| self.note_joint(joint));
        taken
    }

    fn note_joint(&mut self, joint: &Joint) {
        self.pending.are_joints_unsolved = true;
        for id in joint.bodies().into_iter().flatten() {
            if self.get(id).is_some() {
                self.rouse(id);
            }
        }
    }
}
