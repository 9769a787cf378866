//! Cells of the grid become a body: for their material, by an input, or when they are cut loose.

use std::cell::Cell;

use super::{BodyEvent, Cause, Event, How, Launch, Matter, Velocity};
use crate::bodies::{Block, Body, BodyId, Pending};
use crate::geometry::{CellSet, Mask, Patch, Touch};
use crate::materials::{Chemistry, MaterialId};
use crate::space::{CellPos, CellRect};

/// A piece of terrain with more cells than this holds itself up. It bounds the search for support.
const MAX_COLLAPSE: usize = 1 << 18;

impl Matter<'_> {
    /// Makes a body of each patch of a rigid material that is in none, and says whether all were
    /// within the limits.
    pub(crate) fn adopt_newcomers(&mut self) -> Result<(), CellRect> {
        if self.bodies.pending.newcomers.is_empty() {
            return Ok(());
        }
        let (mut seen, mut outcome) = (CellSet::default(), Ok(()));
        for seed in std::mem::take(&mut self.bodies.pending.newcomers) {
            let material = self.grid.slot(seed).material();
            if self.materials.physics(material).is_rigid {
                let is_alike = |pos| self.terrain_at(pos) == Some(material);
                let patch = Patch::find(seed, &mut seen, is_alike);
                if patch.count > 0 && !self.may_go_on(&patch) && self.embody(&patch).is_none() {
                    outcome = outcome.and(Err(patch.bounds));
                }
            }
        }
        self.bodies.anchor_in_stamps(self.grid);
        outcome
    }

    /// Whether a patch lies against the edge of the live area. It waits as terrain for the rest of it.
    fn may_go_on(&self, patch: &Patch) -> bool {
        self.is_endless() && !self.grid.area().covers(patch.bounds.grown(1))
    }

    /// Makes bodies of the terrain among some cells, other than what is indestructible.
    pub(crate) fn loosen(&mut self, cells: &Mask) {
        let yields = |it| self.materials[it].chemistry.durability < Chemistry::INDESTRUCTIBLE;
        let loose = cells.cells().filter(|&pos| self.terrain_at(pos).is_some_and(yields));
        self.embody_all(&Mask::from_cells(cells.rect(), loose));
    }

    /// Makes bodies of those of some cells that are not solid. What was in them is thrown out.
    pub(crate) fn spawn(&mut self, cells: &Mask, material: MaterialId, velocity: Velocity) {
        let mut room = cells.bridged();
        room.retain(|start, word| !self.grid.sorts(self.simd, start, word).solid);
        if !self.bodies.have_room_for(room.rect()) {
            return;
        }
        for pos in room.cells() {
            self.throw(pos, Velocity::default(), Launch::Body);
            self.turn(pos, material, How::Painted, None);
        }
        for id in self.embody_all(&room) {
            self.bodies.edit(id).motion.velocity = velocity.per_second().into();
        }
    }

    /// Takes note that a cell of terrain is about to go.
    #[inline]
    pub(super) fn undermine(&mut self, pos: CellPos) {
        let (is_endless, Pending { undermined, newcomers, .. }) =
            (self.is_endless(), &mut self.bodies.pending);
        for near in CellRect::at(pos, 1, 1).grown(1).cells().filter(|&near| near != pos) {
            // Cells mostly go row by row, and then each shares neighbours with the last.
            let is_known = |all: &[CellPos]| all.iter().rev().take(8).any(|&it| it == near);
            let physics = self.materials.physics(self.grid.slot(near).material());
            if physics.collapses && !is_known(undermined) {
                undermined.push(near);
            } else if physics.is_rigid
                && is_endless
                && !self.grid.is_stamped(near)
                && !is_known(newcomers)
            {
                // It waits at the edge, and may be about to be cut free of that.
                newcomers.push(near);
            }
        }
    }

    /// Has all terrain in a rectangle that collapses searched for its support.
    pub(crate) fn undermine_all(&mut self, rect: CellRect) {
        let collapses =
            |pos| self.terrain_at(pos).is_some_and(|it| self.materials.physics(it).collapses);
        let seeds: Vec<_> =
            rect.cells().filter(|&pos| collapses(pos) && !collapses(pos.offset(0, -1))).collect();
        self.bodies.pending.undermined.extend(seeds);
    }

    /// Lets fall what was undermined and no longer touches any other solid, even by a corner.
    pub(crate) fn collapse(&mut self) {
        let (mut held, mut fallen) = (CellSet::default(), Vec::new());
        for seed in std::mem::take(&mut self.bodies.pending.undermined) {
            let collapses = |material| self.materials.physics(material).collapses;
            if held.contains(seed) || !self.terrain_at(seed).is_some_and(collapses) {
                continue;
            }
            let is_held = Cell::new(false);
            let belongs = |pos| {
                let Some(material) = self.terrain_at(pos) else { return false };
                is_held.set(is_held.get() || !collapses(material) || held.contains(pos));
                !is_held.get()
            };
            let stays = |patch: &Patch| is_held.get() || patch.count > MAX_COLLAPSE;
            let patch = Patch::find_until(
                seed,
                Touch::EdgesOrCorners,
                &mut CellSet::default(),
                belongs,
                stays,
            );
            match if stays(&patch) { None } else { self.embody(&patch) } {
                Some(id) => fallen.push(id),
                None => patch.cells().for_each(|pos| held.insert(pos)),
            }
        }
        self.bodies.anchor_in_stamps(self.grid);
        fallen.into_iter().for_each(|id| self.mend(id));
    }

    /// The material of a solid cell that is in no body. The world's edge is `empty`.
    #[inline]
    fn terrain_at(&self, pos: CellPos) -> Option<MaterialId> {
        self.grid.is_terrain(pos).then(|| self.grid.slot(pos).material())
    }

    fn embody_all(&mut self, cells: &Mask) -> Vec<BodyId> {
        let mut seen = CellSet::default();
        let patches =
            cells.cells().map(|seed| Patch::find(seed, &mut seen, |pos| cells.contains(pos)));
        let ids = patches
            .filter(|patch| patch.count > 0)
            .filter_map(|patch| self.embody(&patch))
            .collect();
        self.bodies.anchor_in_stamps(self.grid);
        ids
    }

    /// The cells stay where they are, as its stamp. Past the limits they stay terrain.
    fn embody(&mut self, patch: &Patch) -> Option<BodyId> {
        let id = self.bodies.have_room_for(patch.bounds).then(|| self.bodies.next_id())?;
        let block = Block::new(patch.bounds, patch.cells().map(|pos| (pos, self.grid.parcel(pos))));
        let body = Body::new(id, block, self.bodies.origin, self.materials);
        let cells = &body.stamp.shown;
        for (start, lanes) in cells.words() {
            self.grid.mark_stamped(start, lanes, true);
        }
        self.grid.stir_rect(patch.bounds);
        self.ledger.book(Cause::Body, MaterialId::EMPTY, patch.count as i64);
        let beside = |start: CellPos| {
            [[0, -1], [-1, 0], [1, 0], [0, 1]].map(|[x, y]| cells.word(start.offset(x, y)))
        };
        let rim = cells
            .map(|start, word| word & !beside(start).into_iter().fold(word, |all, it| all & it));
        rim.cells().for_each(|pos| self.undermine(pos));
        if self.events.is_some() {
            patch.cells().for_each(|pos| {
                self.note(Event::Body(id, BodyEvent::Took(self.grid.contact(pos))))
            });
        }
        self.bodies.insert(body);
        Some(id)
    }
}
