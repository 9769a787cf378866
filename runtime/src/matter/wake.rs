//! What a moving body does to the loose matter around it. Nothing changes sides of a wall: what is
//! in its hollow goes with it, and what is in its way goes to its wake or is thrown.

use std::collections::BTreeMap;

use super::flight::Passing;
use super::path::path;
use super::{Event, Launch, Matter, Particle, Velocity};
use crate::bodies::{Body, BodyId, Stamp};
use crate::geometry::runs;
use crate::materials::key;
use crate::motion::{Rule, Swaps};
use crate::space::{CellPos, ChunkPos};

/// In cells per second. A slower body lifts a liquid without a splash.
const SPLASHING: f32 = 45.0;
/// So does one that is this many cells under the surface.
const SPLASH_DEPTH: i32 = 12;

/// A body that has its new stamp.
pub(super) struct Move {
    pub(super) id: BodyId,
    pub(super) old: Stamp,
}

impl Move {
    /// How far its middle went, to the right and down.
    fn shift(&self, body: &Body) -> [i32; 2] {
        let [from, to] =
            [&self.old, &body.stamp].map(|it| it.placement.place(body.block.rect().middle()));
        [to.x - from.x, to.y - from.y]
    }
}

impl Matter<'_> {
    /// Empties some cells. Their matter goes to the wake where that lies in the same, or in a liquid that it
    /// sinks in. In a crowd of bodies, liquid also drains down to it.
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
                    self.push(from, to);
                }
            }
        }
        for &pos in groups.into_iter().flat_map(|(_, rest)| rest) {
            self.throw_aside(*id, pos);
        }
    }

    /// Throws a grain out from before a body that is about to dig there.
    pub(crate) fn dig_out(&mut self, id: BodyId, pos: CellPos) {
        self.throw_aside(id, pos);
        let mut grain = self.particles.flying.pop().expect("it was just thrown");
        self.squeeze_out(&mut grain, &self.bodies[id]);
        self.note_flight(pos, &grain);
        self.particles.flying.push(grain);
    }

    /// Throws a cell that a body has run into: up, and away from its middle.
    fn throw_aside(&mut self, id: BodyId, pos: CellPos) {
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
                self.push(from, to);
            } else if !is_held || to != from {
                self.throw(from, Velocity::default(), Launch::Body);
            }
        }
    }

    #[inline]
    fn push(&mut self, from: CellPos, to: CellPos) {
        self.grid.swap(from, to);
        self.note(Event::Swaps(Swaps::one(Rule::Body, from, to)));
    }

    /// Takes along the particles that were in a hollow, and puts out those that were run over.
    pub(super) fn carry_particles(&mut self, moves: &[Move]) {
        if self.particles.flying.is_empty() {
            return;
        }
        let mut near: BTreeMap<ChunkPos, Vec<_>> = BTreeMap::new();
        for moved in moves {
            let area = moved.old.footprint.rect().union(self.bodies[moved.id].bounds());
            area.chunks().for_each(|pos| near.entry(pos).or_default().push((area, moved)));
        }
        let mut flying = std::mem::take(&mut self.particles.flying);
        for particle in &mut flying {
            let start = particle.pos;
            let mut near = near
                .get(&start.chunk())
                .into_iter()
                .flatten()
                .filter(|(area, _)| area.contains(start));
            if near.any(|(_, moved)| self.carry_particle(particle, moved)) {
                self.note_flight(start, particle);
            }
        }
        self.particles.flying = flying;
    }

    /// Says whether the body had anything to do with it.
    fn carry_particle(&self, particle: &mut Particle, moved: &Move) -> bool {
        let (body, pos) = (&self.bodies[moved.id], particle.pos);
        let (old, new) = (&moved.old, &body.stamp);
        let was_held = old.held(pos) & 1 == 1;
        if !was_held && (new.shown.word(pos) | new.held(pos)) & !old.shown.word(pos) & 1 == 0 {
            return false;
        }
        let is_terrain = |pos| self.grid.key(pos) == key::SOLID && !self.grid.is_stamped(pos);
        let is_free = |&to: &CellPos| {
            self.grid.key(to) != key::SOLID
                && !path([to.x - pos.x, to.y - pos.y]).any(|[x, y]| is_terrain(pos.offset(x, y)))
        };
        let carried = new.placement.carry(pos, &old.placement);
        if was_held {
            let ([right, down], middle) = (moved.shift(body), body.bounds().middle());
            let held = [pos.offset(right, down)]
                .into_iter()
                .chain(carried)
                .filter(|&to| new.held(to) & 1 == 1);
            let inward = path([middle.x - carried[0].x, middle.y - carried[0].y])
                .map(|[x, y]| carried[0].offset(x, y));
            particle.pos = held.chain([carried[0]]).chain(inward).find(is_free).unwrap_or(pos);
            particle.waited = particle.waited.min(1);
        } else {
            let mut ends =
                new.footprint.span(pos.y).map_or([pos.x; 2], |span| [span.start - 1, span.end]);
            ends.sort_by_key(|x| x.abs_diff(pos.x));
            let ways = carried.into_iter().filter(|&to| new.held(to) & 1 == 0 || to == carried[0]);
            particle.pos =
                ways.chain(ends.map(|x| CellPos::new(x, pos.y))).find(is_free).unwrap_or(pos);
            self.squeeze_out(particle, body);
        }
        true
    }

    /// Takes a particle clear of a body and some way on, so that a liquid rises over a wide front, and
    /// then up. It flies on only if the body is fast and the surface is near.
    fn squeeze_out(&self, particle: &mut Particle, body: &Body) {
        let (start, bounds, is_powder) = (particle.pos, body.bounds(), self.is_powder(particle));
        let (outward, beyond) =
            if start.x < bounds.middle().x { (-1, bounds.min.x - 1) } else { (1, bounds.end.x) };
        let [_, _, _, _, first, second, ..] = self.roll(start).to_le_bytes().map(i32::from);
        let spread = first * second * (bounds.longer_side() as i32 + 8) / (1 << 15);
        for to_go in (0..(beyond - start.x) * outward + spread).rev() {
            // Powder that stopped in a gap under the body would fill the crater again.
            let has_room =
                key::is_open(self.grid.key(particle.pos)) && !(is_powder && to_go >= spread);
            if has_room || self.grid.key(particle.pos.offset(outward, 0)) == key::SOLID {
                break;
            }
            particle.pos.x += outward;
        }
        let is_buried = !key::is_open(self.grid.key(particle.pos));
        if is_buried
            && !self.well_up(particle, Passing::Nothing)
            && !is_powder
            && body.stamp.is_in_crowd(self.grid)
        {
            self.well_up(particle, Passing::Bodies);
        }

        let flies = body.speed() > SPLASHING && start.y - particle.pos.y < SPLASH_DEPTH;
        particle.waited = u8::from(!flies || !key::is_open(self.grid.key(particle.pos)));
    }
}
