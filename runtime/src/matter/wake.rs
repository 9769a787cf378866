//! What a moving body does to the loose matter around it. Nothing changes sides of a wall: what is
//! in its hollow goes with it, and what is in its way goes to its wake or is thrown.

use super::{Event, Launch, Matter, Velocity};
use crate::bodies::{Body, BodyId, Stamp};
use crate::geometry::runs;
use crate::materials::key;
use crate::motion::{Rule, Swaps};
use crate::space::CellPos;

/// A body that has its new stamp.
pub(super) struct Move {
    pub(super) id: BodyId,
    pub(super) old: Stamp,
}

impl Move {
    /// How far its middle went, to the right and down.
    pub(super) fn shift(&self, body: &Body) -> [i32; 2] {
        let [from, to] =
            [&self.old, &body.stamp].map(|it| it.placement.place(body.block.rect().middle()));
        [to.x - from.x, to.y - from.y]
    }
}

impl Matter<'_> {
    /// Empties some cells. Their matter goes to the wake where that borders on the same matter, as
    /// powder does where it borders on a liquid. In a crowd of bodies, liquid also drains down to it.
    pub(super) fn make_way(&mut self, Move { id, old }: &Move, mut cells: Vec<CellPos>) {
        if cells.is_empty() {
            return;
        }
        cells.sort_by_key(|&pos| self.grid.key(pos));
        let by_key = cells.chunk_by(|&a, &b| self.grid.key(a) == self.grid.key(b));
        let mut groups: Vec<_> = by_key.map(|cells| (self.grid.key(cells[0]), cells)).collect();
        let (stamp, mut wake) = (&self.bodies[*id].stamp, Vec::new());
        let is_in_crowd = stamp.is_in_crowd(self.grid);
        for (start, lanes) in old.shown.words() {
            wake.extend(runs(lanes & !stamp.hull(start)).map(|run| (start, run)));
        }
        for (start, run) in wake {
            let [before, after] = [run.start - 1, run.end].map(|x| start.offset(x, 0));
            let [above, below] = [-1, 1].map(|down| before.offset(1, down));
            let is_covered = |pos| self.bodies[*id].stamp.hull(pos) & 1 == 1;
            let beside = [before, after, above, below]
                .map(|pos| if is_covered(pos) { before } else { pos })
                .map(|pos| self.grid.key(pos));
            let is_boxed_in = || self.grid.is_stamped(before) && self.grid.is_stamped(after);
            let suits = |key, from: CellPos| match key {
                _ if beside.contains(&key) => true,
                _ if key::is_liquid(key) => is_in_crowd && (from.y < start.y || is_boxed_in()),
                _ => !key::is_open(key) && beside.into_iter().any(key::is_liquid),
            };
            let group = groups
                .iter_mut()
                .rfind(|(key, rest)| rest.first().is_some_and(|&from| suits(*key, from)));
            let Some((_, group)) = group else { continue };
            for to in run.map(|x| start.offset(x, 0)) {
                if self.grid.key(to) == key::EMPTY
                    && let Some(&from) = group.split_off_first()
                {
                    self.push(from, to, Rule::Body);
                }
            }
        }
        for &pos in groups.into_iter().flat_map(|(_, rest)| rest) {
            self.throw_aside(*id, pos);
        }
    }

    /// Throws a cell that a body has run into: up, and away from its middle.
    pub(super) fn throw_aside(&mut self, id: BodyId, pos: CellPos) {
        let body = &self.bodies[id];
        let outward = if pos.x < body.bounds().middle().x { -1.0 } else { 1.0 };
        let [_, out, up, ..] = self.roll(pos).to_le_bytes().map(|it| f32::from(it) / 255.0);
        let ([along, _], speed) = (body.velocity(), body.speed());
        let splash =
            [0.6 * along + outward * speed * (0.03 + 0.3 * out), -speed * (0.1 + 0.4 * up)];
        self.throw(pos, Velocity::from_per_second(splash.into()), Launch::Body);
    }

    /// Moves what a body holds along with it. What does not fit is thrown, to be carried as a particle.
    pub(super) fn carry_cargo(&mut self, moved: &Move) {
        let Some(hollow) = &moved.old.hollow else { return };
        let body = &self.bodies[moved.id];
        let [right, down] = moved.shift(body);
        let mut cargo = hollow.clone();
        cargo.retain(|start, held| self.grid.sorts(self.simd, start, held).mobile());
        // A smaller cup within it carries its own.
        for inner in self.bodies.cups_near(hollow.rect()) {
            if inner.block.rect().area() < body.block.rect().area() {
                cargo
                    .retain(|start, _| !inner.stamp.held(start) | body.stamp.footprint.word(start));
            }
        }
        let mut cargo: Vec<_> = cargo.cells().collect();
        // The foremost go first, and make room.
        if [down, right] > [0, 0] {
            cargo.reverse();
        }
        for from in cargo {
            let to = from.offset(right, down);
            let is_held = self.bodies[moved.id].stamp.held(to) & 1 == 1;
            if is_held && self.grid.key(to) == key::EMPTY {
                self.push(from, to, Rule::Body);
            } else if !is_held || to != from {
                self.throw(from, Velocity::default(), Launch::Body);
            }
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, from: CellPos, to: CellPos, rule: Rule) {
        self.grid.swap(from, to);
        self.note(Event::Swaps(Swaps::one(rule, from, to)));
    }
}
