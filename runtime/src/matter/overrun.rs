//! What a moving body does to particles, those that it has just thrown among them.

use std::collections::BTreeMap;

use super::flight::Passing;
use super::path::path;
use super::wake::Move;
use super::{Matter, Particle};
use crate::bodies::{Body, BodyId};
use crate::materials::key;
use crate::space::{CellPos, ChunkPos};

/// In cells per second. A slower body lifts a liquid without a splash.
const SPLASHING: f32 = 45.0;
/// So does one that is this many cells under the surface.
const SPLASH_DEPTH: i32 = 12;

impl Matter<'_> {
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
        let is_free = |&to: &CellPos| {
            self.grid.key(to) != key::SOLID
                && !path([to.x - pos.x, to.y - pos.y])
                    .any(|[x, y]| self.grid.is_terrain(pos.offset(x, y)))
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

    /// Throws a grain out from before a body that is about to dig there.
    pub(crate) fn dig_out(&mut self, id: BodyId, pos: CellPos) {
        self.throw_aside(id, pos);
        let mut grain = self.particles.flying.pop().expect("it was just thrown");
        self.squeeze_out(&mut grain, &self.bodies[id]);
        self.note_flight(pos, &grain);
        self.particles.flying.push(grain);
    }
}
