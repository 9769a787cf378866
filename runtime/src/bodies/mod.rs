//! The records of rigid bodies and joints: all that is needed to simulate them, and none of rapier.
//!
//! A body owns its true cells. Each is known by its *home*, the place where it was when it joined a
//! body, which it keeps through every move and split. The grid holds a *stamp* of the body: stand-ins
//! that block, burn and conduct as its cells do, but are not counted.

mod block;
mod body;
mod group;
mod index;
mod inertia;
mod joint;
mod load;
mod placement;
mod pose;
mod roll;
mod rush;
mod saved;
mod stamp;
mod tiles;

pub(crate) use block::Block;
pub use body::{Body, BodyId};
pub(crate) use group::Group;
use index::Extent;
pub(crate) use inertia::{Mass, Motion, SECONDS_PER_TICK};
pub(crate) use joint::{Anchor, JointId};
pub use joint::{Joint, JointKind};
pub(crate) use load::{Load, Weight};
pub use placement::Placement;
use pose::StoredPose;
pub(crate) use roll::Roll;
pub(crate) use rush::Rush;
pub(crate) use saved::SavedBodies;
pub(crate) use stamp::Stamp;
pub(crate) use tiles::Tile;
use tiles::Tiles;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::cells::Grid;
use crate::geometry::Tolerance;
use crate::space::{CellPos, CellRect};

/// A world's bodies and joints.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// Poses are measured from here, so that an `f32` is as exact in any part of the plane.
    pub(crate) origin: CellPos,
    pub(crate) tolerance: Tolerance,
    /// Keyframes share those that have not changed.
    all: Roll<Arc<Body>>,
    pub(crate) joints: BTreeMap<JointId, Joint>,
    /// Bodies and joints are numbered from the same count.
    last_id: u32,
    pub(crate) pending: Pending,
    // The rest follows from the records.
    awake: BTreeSet<BodyId>,
    /// Where each is, or could fly to within a tick.
    pub(crate) tiles: Tiles,
    /// Those that may have gained their first body or lost their last, unknown to the solver.
    pub(crate) changed_tiles: BTreeSet<Tile>,
    /// Where the hollows are.
    cups: Tiles,
    /// The sum of the areas of the bodies' blocks.
    area: u64,
}

/// What is left for a later step to do.
#[derive(Clone, Default)]
pub(crate) struct Pending {
    /// Bodies that have come, gone, or been reshaped or pushed, unknown to the solver.
    pub(crate) unsolved: BTreeSet<BodyId>,
    pub(crate) are_joints_unsolved: bool,
    /// Bodies whose cells have changed since they were last meshed.
    pub(crate) damaged: BTreeSet<BodyId>,
    /// Cells of a rigid material that may be in no body.
    pub(crate) newcomers: Vec<CellPos>,
    /// Cells that collapse, beside which a solid has gone.
    pub(crate) undermined: Vec<CellPos>,
}

impl Bodies {
    pub(crate) fn new(origin: CellPos) -> Self {
        Self { origin, ..Self::default() }
    }

    /// In the order of their ids.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Body> + Clone {
        self.all.values().iter().map(|body| &**body)
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Body> {
        self.all.get(id).map(|body| &**body)
    }

    /// The body that a cell shows, if it shows one.
    pub(crate) fn showing(&self, grid: &Grid, pos: CellPos) -> Option<&Body> {
        grid.is_stamped(pos).then(|| self.shown_at(pos)).flatten()
    }

    /// For changes to anything but its stamp's bounds, its block's, or its sleep.
    pub(crate) fn edit(&mut self, id: BodyId) -> &mut Body {
        Arc::make_mut(self.all.get_mut(id).expect("only a body that exists is edited"))
    }

    pub(crate) fn awake(&self) -> &BTreeSet<BodyId> {
        &self.awake
    }

    pub(crate) fn set_awake(&mut self, id: BodyId, is_awake: bool) {
        let is_awake = is_awake && !self[id].is_frozen;
        self.edit(id).is_awake = is_awake;
        _ = if is_awake { self.awake.insert(id) } else { self.awake.remove(&id) };
    }

    /// Wakes a body unless it is frozen, and has the solver read its record again.
    pub(crate) fn rouse(&mut self, id: BodyId) {
        self.set_awake(id, true);
        self.edit(id).calm_ticks = 0;
        self.pending.unsolved.insert(id);
    }

    /// Has the solver read every record again.
    pub(crate) fn rouse_all(&mut self) {
        self.all.ids().to_vec().into_iter().for_each(|id| self.rouse(id));
        self.pending.are_joints_unsolved = true;
    }

    /// Whether the solver knows all that the records hold.
    pub(crate) fn are_solved(&self) -> bool {
        self.pending.unsolved.is_empty() && !self.pending.are_joints_unsolved
    }

    /// For when there is no solver to tell.
    pub(crate) fn forget_changes(&mut self) {
        self.pending.unsolved.clear();
        self.pending.are_joints_unsolved = false;
        self.changed_tiles.clear();
    }

    pub(crate) fn set_tolerance(&mut self, tolerance: Tolerance) {
        if std::mem::replace(&mut self.tolerance, tolerance) != tolerance {
            for id in self.all.ids().to_vec() {
                let body = self.edit(id);
                body.revision = body.revision.wrapping_add(1);
            }
            self.rouse_all();
        }
    }

    /// Whether one more body, with these bounds, is within the limits.
    pub(crate) fn have_room_for(&self, bounds: CellRect) -> bool {
        self.iter().len() < Body::MAX_COUNT
            && bounds.longer_side() <= Body::MAX_SIDE
            && self.area + bounds.area() <= Body::MAX_TOTAL_AREA
    }

    pub(crate) fn next_id(&mut self) -> BodyId {
        loop {
            self.last_id = self.last_id.wrapping_add(1);
            if self.get(BodyId(self.last_id)).is_none() {
                return BodyId(self.last_id);
            }
        }
    }

    /// Takes in a body whose stamp is in the grid already.
    pub(crate) fn insert(&mut self, body: Body) {
        self.pending.unsolved.insert(body.id);
        self.index(&body);
        self.all.insert(body.id, Arc::new(body));
    }

    fn index(&mut self, body: &Body) {
        self.shift(body.id, [None, Some(&body.stamp)].map(Extent::of));
        self.area += body.block.rect().area();
        self.awake.extend(body.is_awake.then_some(body.id));
    }

    /// Leaves its stamp and its joints as they are.
    pub(crate) fn remove(&mut self, id: BodyId) -> Body {
        let body = Arc::unwrap_or_clone(self.all.remove(id).expect("it exists"));
        self.shift(id, [Some(&body.stamp), None].map(Extent::of));
        self.area -= body.block.rect().area();
        self.awake.remove(&id);

        self.pending.damaged.remove(&id);
        self.pending.unsolved.insert(id);
        body
    }

    /// Tells the grid which of its cells are stamps, or that they no longer are.
    pub(crate) fn mark(&self, grid: &mut Grid, is_stamped: bool) {
        for (start, lanes) in self.iter().flat_map(|body| body.stamp.shown.words()) {
            grid.mark_stamped(start, lanes, is_stamped);
        }
    }

    /// The memory that they take if `other` is kept anyway.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let own = |body: &Arc<Body>| match other.and_then(|other| other.all.get(body.id)) {
            Some(theirs) if Arc::ptr_eq(body, theirs) => 0,
            Some(theirs) if Arc::ptr_eq(&body.block, &theirs.block) => body.bytes_without_cells(),
            _ => body.bytes_without_cells() + body.block.bytes(),
        };
        self.all.values().iter().map(own).sum::<usize>()
            + self.iter().len() * size_of::<(BodyId, Arc<Body>)>()
            + self.joints.len() * size_of::<Joint>()
            + self.tiles.bytes()
            + self.cups.bytes()
    }
}

impl std::ops::Index<BodyId> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, id: BodyId) -> &Body {
        self.get(id).expect("it exists")
    }
}
