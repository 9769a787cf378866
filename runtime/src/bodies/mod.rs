//! The records of rigid bodies and joints: all that is needed to simulate them, and none of rapier.
//!
//! A body owns its true cells. Each is known by its *home*, the place where it was when it joined a
//! body, which it keeps through every move and split. The grid holds a *stamp* of the body: stand-ins
//! that block, burn and conduct as its cells do, but are not counted.

mod block;
mod body;
mod joint;
mod load;
mod placement;
mod roll;
mod saved;
mod stamp;
mod tiles;

pub(crate) use block::Block;
pub use body::{Body, BodyId};
pub(crate) use body::{Motion, SECONDS_PER_TICK};
pub(crate) use joint::{Anchor, JointId};
pub use joint::{Joint, JointKind};
pub(crate) use load::{Load, Weight};
pub use placement::Placement;
pub(crate) use roll::Roll;
pub(crate) use saved::SavedBodies;
pub(crate) use stamp::Stamp;
pub(crate) use tiles::{Tile, Tiles};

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
    /// Those with a hollow.
    cups: BTreeSet<BodyId>,
    pub(crate) tiles: Tiles,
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
    pub(crate) fn new(bounds: CellRect) -> Self {
        Self { origin: bounds.middle(), ..Self::default() }
    }

    /// In the order of their ids.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Body> + Clone {
        self.all.values().iter().map(|body| &**body)
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Body> {
        self.all.get(id).map(|body| &**body)
    }

    /// For changes to anything but its stamp's bounds, its block's, or its sleep.
    pub(crate) fn edit(&mut self, id: BodyId) -> &mut Body {
        Arc::make_mut(self.all.get_mut(id).expect("only a body that exists is edited"))
    }

    pub(crate) fn awake(&self) -> &BTreeSet<BodyId> {
        &self.awake
    }

    pub(crate) fn set_awake(&mut self, id: BodyId, is_awake: bool) {
        self.edit(id).is_awake = is_awake;
        include(&mut self.awake, id, is_awake);
    }

    /// Wakes a body, and has the solver read its record again.
    pub(crate) fn rouse(&mut self, id: BodyId) {
        self.set_awake(id, true);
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
        self.tiles.changed.clear();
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

    /// At least the bodies that reach into some rectangles, in the order of their ids.
    pub(crate) fn near(&self, rects: impl Iterator<Item = CellRect>) -> Vec<BodyId> {
        let (all, mut near) = (self.all.ids(), Vec::new());
        for (_, bodies) in
            rects.take_while(|_| !all.is_empty()).flat_map(|rect| self.tiles.within(rect))
        {
            near.extend(bodies);
            // Each is in several tiles. Past this, sorting them out costs more than it saves.
            if near.len() > 4 * all.len() {
                return all.to_vec();
            }
        }
        near.sort_unstable();
        near.dedup();
        near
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
        self.tiles.shift(body.id, None, Some(body.bounds()));
        self.area += body.block.rect().area();
        self.awake.extend(body.is_awake.then_some(body.id));
        self.cups.extend(body.stamp.hollow.as_ref().map(|_| body.id));
    }

    /// Leaves its stamp and its joints as they are.
    pub(crate) fn remove(&mut self, id: BodyId) -> Body {
        let body = Arc::unwrap_or_clone(self.all.remove(id).expect("it exists"));
        self.tiles.shift(id, Some(body.bounds()), None);
        self.area -= body.block.rect().area();
        self.awake.remove(&id);
        self.cups.remove(&id);
        self.pending.damaged.remove(&id);
        self.pending.unsolved.insert(id);
        body
    }

    /// Gives the stamp that it had.
    pub(crate) fn replace_stamp(&mut self, id: BodyId, stamp: Stamp) -> Stamp {
        let (bounds, is_cup) = (stamp.footprint.rect(), stamp.hollow.is_some());
        let old = std::mem::replace(&mut self.edit(id).stamp, stamp);
        self.tiles.shift(id, Some(old.footprint.rect()), Some(bounds));
        if old.hollow.is_some() != is_cup {
            include(&mut self.cups, id, is_cup);
        }
        old
    }

    /// Finds the hollow of a body that has lost cells.
    pub(crate) fn refresh_hollow(&mut self, id: BodyId) {
        let stamp = &mut self.edit(id).stamp;
        stamp.hollow = stamp.footprint.hollow();
        let is_cup = stamp.hollow.is_some();
        include(&mut self.cups, id, is_cup);
    }

    /// At least the bodies with a hollow that reach into a rectangle.
    pub(crate) fn cups_near(&self, rect: CellRect) -> Vec<&Body> {
        if self.cups.is_empty() {
            return Vec::new();
        }
        let near = self.tiles.within(rect).flat_map(|(_, bodies)| bodies);
        let mut cups: Vec<_> = near.filter(|id| self.cups.contains(id)).collect();
        cups.sort_unstable();
        cups.dedup();
        cups.into_iter().map(|&id| &self[id]).collect()
    }

    /// Whether any cell of a column, between two of them, is in a hollow.
    pub(crate) fn meet_cup(&self, from: CellPos, to: CellPos) -> bool {
        let column = CellRect::spanning(from, to);
        let holds = |cup: &&Body| {
            column.intersection(cup.bounds()).cells().any(|pos| cup.stamp.held(pos) & 1 == 1)
        };
        self.cups_near(column).iter().any(holds)
    }

    /// The body whose stamp a cell of the grid is.
    pub(crate) fn shown_at(&self, pos: CellPos) -> Option<&Body> {
        let near = self.tiles.bodies(Tile::of(pos)).iter().map(|id| &self[*id]);
        near.into_iter().find(|body| body.stamp.shown.contains(pos))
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
    }
}

fn include(set: &mut BTreeSet<BodyId>, id: BodyId, is_in: bool) {
    _ = if is_in { set.insert(id) } else { set.remove(&id) };
}

impl std::ops::Index<BodyId> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, id: BodyId) -> &Body {
        self.get(id).expect("it exists")
    }
}
