//! What the character does to the world.

use rapier2d::math::Vector;

use super::course::scaled;
use super::{Bomb, Deed, Incident, Turn, Walk};
use crate::materials::{MaterialId, key};
use crate::matter::{How, Launch, Velocity};
use crate::space::{CellPos, CellRect};

/// It cuts basalt and concrete, and no iron.
const DIG_POWER: u8 = 65;
/// These three are in cells. A tunnel is as high as its hand is, twice over.
const DIG_REACH: i32 = 26;
const DIG_RADIUS: i32 = 9;
const BITE: i32 = 3;
/// A bite takes a tick more for so much durability.
const DURABILITY_PER_TICK: u8 = 7;
/// These three are in 256ths of a cell a tick.
const THROW: i32 = 900;
const SPRAY: i32 = 850;
const SCATTER: i32 = 520;
const BOMB_TICKS: u8 = 40;
const KICK_TICKS: u8 = 24;
const KICK_REACH: i32 = 8;
/// Forward and down, in cells a second.
const KICK: [f32; 2] = [210.0, -120.0];

impl Turn<'_, '_> {
    /// Gives the bomb, if it throws one.
    pub(super) fn do_deed(&mut self) -> Option<Bomb> {
        let actor = &mut *self.actor;
        let (deed, aim) = (actor.controls.deed?, actor.controls.aim.map(i32::from));
        actor.facing = Walk::toward(aim[0]).unwrap_or(actor.facing);
        let aim = if aim == [0; 2] { [actor.facing.sign(), 0] } else { aim };
        match deed {
            _ if actor.busy_ticks > 0 => {}
            Deed::Dig => self.dig(aim),
            Deed::Spray(material) => self.spray(material, aim),
            Deed::Kick => self.kick(),
            Deed::Bomb => {
                actor.busy_ticks = BOMB_TICKS;
                let bomb = Bomb::new(actor.hand(), self.thrown(aim, THROW));
                self.tell(Incident::ThrewBomb);
                return Some(bomb);
            }
        }
        None
    }

    fn thrown(&self, aim: [i32; 2], speed: i32) -> Velocity {
        let [right, down] = scaled(aim, speed);
        Velocity::new(right + self.actor.course.speeds()[0] / 2, down)
    }

    fn dig(&mut self, aim: [i32; 2]) {
        let hand = self.actor.hand();
        let distance = |pos: CellPos| ((pos.x - hand.x).pow(2) + (pos.y - hand.y).pow(2)).isqrt();
        let face = self.matter.obstacles().along(hand, scaled(aim, DIG_REACH)).next();
        let depth = face.map_or(DIG_RADIUS, |it| distance(it.pos) + BITE - DIG_RADIUS).max(BITE);
        let mut hardest = 0;
        for [right, down] in
            (BITE..depth).step_by(BITE as usize).chain([depth]).map(|along| scaled(aim, along))
        {
            let center = hand.offset(right, down);
            let is_near = |pos: &CellPos| {
                (pos.x - center.x).pow(2) + (pos.y - center.y).pow(2)
                    <= DIG_RADIUS * (DIG_RADIUS + 1)
            };
            let firm = self
                .matter
                .obstacles()
                .cells_of(CellRect::at(center, 1, 1).grown(DIG_RADIUS), |row| {
                    row.solid | row.resting
                });
            for pos in firm
                .filter(|&pos| is_near(&pos) && self.matter.grid.contains(pos))
                .collect::<Vec<_>>()
            {
                hardest = hardest.max(self.chip(pos, aim));
            }
        }
        self.actor.busy_ticks = 2 + hardest / DURABILITY_PER_TICK;
    }

    /// Digs a cell out, and gives its durability if that worked. A few fly off as debris.
    fn chip(&mut self, pos: CellPos, [right, down]: [i32; 2]) -> u8 {
        let matter = &mut *self.matter;
        let chemistry = &matter.materials[matter.grid.slot(pos).material()].chemistry;
        let [_, flies, x, y, ..] = matter.roll(pos).to_le_bytes();
        let debris =
            if flies < 16 { matter.pick(pos, &chemistry.debris) } else { MaterialId::EMPTY };
        if !matter.dig(pos, DIG_POWER, debris) {
            return 0;
        }
        let [right, down] = scaled([-right, -down], SCATTER / 2);
        matter.throw(
            pos,
            Velocity::new(right + i32::from(x as i8), down - i32::from(y)),
            Launch::Actor,
        );
        chemistry.durability
    }

    fn spray(&mut self, material: MaterialId, aim: [i32; 2]) {
        let (hand, velocity) = (self.actor.hand(), self.thrown(aim, SPRAY));
        for [right, down] in [5, 6, 7, 8].map(|along| scaled(aim, along)) {
            let nozzle = hand.offset(right, down);
            if self.matter.obstacles().along(hand, [right, down]).next().is_none()
                && self.matter.grid.key(nozzle) == key::EMPTY
            {
                self.matter.turn(nozzle, material, How::Sprayed, None);
                self.matter.scatter(nozzle, velocity, 2, Launch::Actor);
            }
        }
    }

    fn kick(&mut self) {
        self.actor.busy_ticks = KICK_TICKS;
        let (rect, sign) = (self.actor.rect(), self.actor.facing.sign());
        let reach = rect.union(rect.shifted(sign * KICK_REACH, 0));
        let cells = |sort| self.matter.obstacles().cells_of(reach, sort).collect::<Vec<_>>();
        let sorts: [fn(crate::cells::Sorts) -> u64; 2] =
            [|row| row.stamped, |row| row.resting | row.liquid];
        let [stamped, loose] = sorts.map(cells);
        let knee = rect.middle().offset(0, 2);
        if let Some(pos) =
            stamped.into_iter().min_by_key(|pos| pos.x.abs_diff(knee.x) + pos.y.abs_diff(knee.y))
        {
            self.matter.bump(pos, Vector::new(KICK[0] * sign as f32, KICK[1]));
            self.tell(Incident::Kicked(self.matter.grid.slot(pos).material()));
        }
        for pos in loose {
            self.matter.scatter(pos, Velocity::new(sign * SCATTER, -SCATTER), 1, Launch::Actor);
        }
    }
}
