//! A world with ruins: how they age before its first tick, and what can be examined in them.

use super::World;
use crate::inputs::{Focus, Input};
use crate::materials::{MaterialId, Materials, key};
use crate::matter::{How, Launch, Velocity};
use crate::random::{self, Dice, Purpose};
use crate::ruins::{Relic, Ruins, Village};
use crate::space::{CellPos, CellRect, REGION_SIDE, Tick};

/// The wind blows for the first of these, and all comes to rest by the second.
const AGEING_TICKS: [u64; 2] = [180, 420];
/// The places that sand blows in from, in the mildest weather and in the harshest.
const GUSTS: [i32; 2] = [6, 60];

impl World {
    /// Its village, if its landscape has ruins.
    pub fn village(&self) -> Option<&Village> {
        self.stream.as_ref()?.village.as_deref()
    }

    /// What there is to examine among some cells: the nearest to their middle of the relics that show there,
    /// with a thing before the building that it is in. One that is a body is known wherever it has got to.
    pub fn examine(&self, cells: CellRect) -> Option<&Relic> {
        let (village, middle) = (self.village()?, cells.middle());
        let solid = cells
            .intersection(self.bounds())
            .cells()
            .filter(|&pos| self.grid.key(pos) == key::SOLID);
        let found = solid.filter_map(|pos| {
            let home = self.body_at(pos).map_or(pos, |body| body.placement().home(pos));
            Some((pos, village.relic_of(home, self.grid.slot(pos).material())?))
        });
        let distance = |pos: CellPos| pos.x.abs_diff(middle.x) + pos.y.abs_diff(middle.y) / 4;
        found.min_by_key(|&(pos, relic)| (relic.is_building, distance(pos))).map(|(_, relic)| relic)
    }

    /// The focus under which all of a village is live.
    pub(super) fn village_focus() -> Focus {
        let regions = [Village::AREA.width(), Village::AREA.height()]
            .map(|side| (side / REGION_SIDE as u32) as u8);
        Focus { points: vec![Village::AREA.middle()], regions }
    }

    /// Lets loose parts fall, sand blow in and the weathering work, and then starts again at tick 0.
    pub(super) fn aged(mut self, ruins: &Ruins, focus: Focus) -> Self {
        let ((drift, weathering), usual) = (ruins.weather(), self.materials.clone());
        let hastened =
            Materials::new(usual.list().to_vec(), [weathering, usual.reactions()].concat());
        // A table that has no room for more reactions does without them.
        self.apply_own(&Input::Redefine(hastened.unwrap_or_else(|_| usual.clone())));
        self.lend(None, &mut Vec::new()).0.undermine_all(Village::AREA);
        let gusts = self.gusts();
        for tick in 0..AGEING_TICKS[1] {
            if tick < AGEING_TICKS[0] {
                self.blow(&gusts, drift);
            }
            self.step();
        }
        self.apply_own(&Input::Redefine(usual));
        self.apply_own(&Input::Focus(focus));
        self.restarted_at(Tick(0))
    }

    fn gusts(&self) -> Vec<(CellPos, Velocity)> {
        let Some(village) = self.village() else { return Vec::new() };
        let dice = Dice::new(self.seed, Tick(0), Purpose::Scene);
        let way = if dice.roll(0, 1).is_multiple_of(2) { -1 } else { 1 };
        let gust = |nth| {
            let roll = dice.roll(nth, 0);
            let x = random::below(Village::AREA.width(), roll as u32) as i32;
            (
                CellPos::new(x, village.ground(x) - 8 - i32::from((roll >> 32) as u8 % 8)),
                Velocity::new(way * 900, -100),
            )
        };
        (0..GUSTS[0] + (GUSTS[1] - GUSTS[0]) * village.history().harshness() / 100)
            .map(gust)
            .collect()
    }

    fn blow(&mut self, gusts: &[(CellPos, Velocity)], drift: MaterialId) {
        let mut none_overreach = Vec::new();
        let (mut matter, _) = self.lend(None, &mut none_overreach);
        for &(pos, velocity) in gusts {
            if matter.grid.key(pos) == key::EMPTY {
                matter.turn(pos, drift, How::Painted, None);
                matter.scatter(pos, velocity, 1, Launch::Input);
            }
        }
    }
}
