//! Particles fly until they hit something, and then land in the nearest room they can find.

use super::path::path;
use super::{Event, How, Matter, Particle, Velocity};
use crate::cells::motion;
use crate::materials::key;
use crate::space::CellPos;

/// As for a falling cell.
const GRAVITY: i32 = Velocity::CELL >> motion::STRIDE_SHIFT;
const TOP_FALLING_SPEED: i32 = motion::MAX_STRIDE as i32 * Velocity::CELL;
/// How far a buried particle burrows in a tick.
const BURROW_CELLS: usize = 8;
/// How far it wells up before that.
const WELLING_CELLS: i32 = 256;
const ROLLING_STEPS: usize = 24;
/// The ticks for which a fluid, and a powder, look for a way round a body before they pass it.
const PATIENCE: [u8; 2] = [12, 120];

/// What a buried particle may well up through, as if by the cracks beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Nothing,
    Bodies,
    /// Whole cups too, though it may then fall into them.
    Cups,
}

impl Matter<'_> {
    /// Gives each particle its turn.
    pub(crate) fn fly_particles(&mut self) {
        puffin::profile_scope!("particles");
        let mut flying = std::mem::take(&mut self.particles.flying);
        flying.retain_mut(|particle| !self.take_turn(particle));
        flying.append(&mut self.particles.flying);
        self.particles.flying = flying;
    }

    /// Says whether it landed.
    fn take_turn(&mut self, particle: &mut Particle) -> bool {
        let start = particle.pos;
        // One that has found no room waits where it is until some comes, and lets the world sleep.
        if particle.waited < u8::MAX {
            let is_free = particle.waited == 0 && key::is_open(self.grid.key(start));
            if is_free && self.soar(particle) {
                self.note_flight(start, particle);
                return false;
            }
            particle.waited += 1;
            let is_stuck = particle.waited > PATIENCE[usize::from(self.is_powder(particle))];
            if !self.has_room(particle)
                && self.well_up(particle, if is_stuck { Passing::Cups } else { Passing::Nothing })
            {
                self.roll_off(particle);
            }
            for _ in 0..BURROW_CELLS {
                self.snuff(particle.pos);
                if self.has_room(particle) {
                    break;
                }
                self.burrow(particle);
            }
            self.note_flight(start, particle);
        }
        let lands = self.has_room(particle);
        if lands {
            self.land(particle);
        }
        lands
    }

    /// Says whether it hit nothing.
    fn soar(&self, particle: &mut Particle) -> bool {
        let Particle { pos: start, within, velocity, .. } = *particle;
        let falling =
            (i32::from(velocity.y) + GRAVITY).min(TOP_FALLING_SPEED.max(velocity.y.into()));
        let velocity = Velocity::new(velocity.x.into(), falling);
        let end = [velocity.x + i16::from(within[0]), velocity.y + i16::from(within[1])];
        (particle.velocity, particle.within) = (velocity, end.map(|at| at as u8));
        path(end.map(|at| i32::from(at).div_euclid(Velocity::CELL))).all(|[right, down]| {
            let next = start.offset(right, down);
            let is_open = key::is_open(self.grid.key(next));
            particle.pos = if is_open { next } else { particle.pos };
            is_open
        })
    }

    /// Takes a buried particle straight up to where it has room, and says whether there is such a
    /// place. It never passes into or out of a cup.
    pub(super) fn well_up(&self, particle: &mut Particle, passing: Passing) -> bool {
        let (start, is_powder) = (particle.pos, self.is_powder(particle));
        let (mut last, mut is_in_cup) = (self.grid.key(start), false);
        if key::is_open(last) {
            return false;
        }
        let mut has_passed = last == key::SOLID;
        for (key, up) in self.grid.keys_above(start).zip(1..=WELLING_CELLS) {
            let pos = start.offset(0, -up);
            if key == key::SOLID {
                let may_pass = passing != Passing::Nothing && self.grid.is_stamped(pos);
                if !may_pass || !std::mem::replace(&mut has_passed, true) && self.bodies.hold(start)
                {
                    break;
                }
            } else if last == key::SOLID || is_in_cup {
                is_in_cup = self.bodies.hold(pos);
            }
            if is_in_cup && passing != Passing::Cups {
                break;
            }
            if !is_in_cup && (key::is_open(key) || is_powder && key::is_liquid(key)) {
                particle.pos = pos;
                return true;
            }
            last = key;
        }
        false
    }

    /// Takes a particle down from the top of a heap, or many that well up together would be a spire.
    fn roll_off(&self, particle: &mut Particle) {
        let is_empty = |pos: CellPos| self.grid.key(pos) == key::EMPTY;
        let ahead = if particle.velocity.x < 0 { -1 } else { 1 };
        for _ in 0..ROLLING_STEPS {
            let from = particle.pos;
            let drop_toward = |side: i32| {
                let level =
                    (1..=2).map(|away| from.offset(side * away, 0)).take_while(|&it| is_empty(it));
                level.map(|it| it.offset(0, 1)).find(|&it| is_empty(it))
            };
            let below = Some(from.offset(0, 1)).filter(|&it| is_empty(it));
            let Some(next) = below.or_else(|| drop_toward(ahead)).or_else(|| drop_toward(-ahead))
            else {
                return;
            };
            particle.pos = next;
        }
    }

    /// Ends the life of a gas early, if that takes no room. A buried blast's flames would else leave
    /// none for its debris.
    fn snuff(&mut self, pos: CellPos) {
        let (cell, materials) = (self.grid.slot(pos), self.materials);
        let lifetime = materials[cell.material()].chemistry.lifetime.as_ref();
        let into = lifetime.map(|lifetime| self.pick(pos, &lifetime.into));
        if let Some(into) =
            into.filter(|&into| key::is_open(cell.key().max(materials.physics(into).key)))
        {
            self.turn(pos, into, How::Snuffed, None);
        }
    }

    /// Powder pushes liquid out of its way, and both push gas, but gas needs an empty cell.
    fn has_room(&self, particle: &Particle) -> bool {
        let here = self.grid.key(particle.pos);
        here == key::EMPTY
            || key::is_open(here) && !self.is_gas(particle)
            || key::is_liquid(here) && self.is_powder(particle)
    }

    /// One step toward where room is likely: up, or for gas among gas down, and else along.
    fn burrow(&self, particle: &mut Particle) {
        let (pos, here) = (particle.pos, self.grid.slot(particle.pos));
        let is_passable = |&next: &CellPos| match self.grid.slot(next) {
            beneath if next.y > pos.y => key::is_open(beneath.key()),
            next => next.key() != key::SOLID || next.material() == here.material(),
        };
        let ahead = if particle.velocity.x < 0 { -1 } else { 1 };
        let rise = if key::is_open(here.key()) { 1 } else { -1 };
        let ways = [[0, rise], [ahead, 0], [-ahead, 0], [0, -rise]].map(|[x, y]| pos.offset(x, y));
        let empty = ways.into_iter().find(|&next| self.grid.key(next) == key::EMPTY);
        match empty.or_else(|| ways[..2].iter().copied().find(is_passable)) {
            Some(next) => particle.pos = next,
            None => particle.velocity.x = -ahead as i16,
        }
    }

    /// The dirty rects cover a particle too, so that whatever draws cells draws it.
    pub(super) fn note_flight(&mut self, start: CellPos, particle: &Particle) {
        self.grid.stir(start);
        if particle.pos != start {
            self.grid.stir(particle.pos);
            self.note(Event::Fly(particle.id, particle.pos));
        }
    }

    pub(super) fn is_powder(&self, particle: &Particle) -> bool {
        key::is_powder(self.materials.physics(particle.material()).key)
    }

    fn is_gas(&self, particle: &Particle) -> bool {
        key::is_open(self.materials.physics(particle.material()).key)
    }
}
