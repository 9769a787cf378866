//! Draws what a layout holds, as decayed as its weather has left it. Lengths are in cells.

use std::ops::Range;

use super::grammar::Voice;
use super::history::Gauge;
use super::layout::{Flight, LARGE, Layout, Lot, Place};
use super::rolls::{Rolls, Subject};
use super::tables::{Stuff, Tables};
use super::things;
use super::village::{BLOCK, GROUND, Relic, Village, left_of};
use crate::materials::MaterialId;
use crate::space::{CellPos, CellRect};

/// From one tier's floor to the next.
const TIER: i32 = 76;
const CELLAR: i32 = 60;
const SLAB: i32 = 5;
const BRICK: i32 = 5;
const DOORWAY: i32 = 25;
const HEADROOM: i32 = 21;
/// Between a building and the end of its block.
const YARD: i32 = 10;
const FENCE: i32 = 9;
const LAKE_DEPTH: i32 = 56;
const WELL_WIDTH: i32 = 24;
const LEDGES: i32 = 48;
/// How far the well goes into the biome beneath.
const WELL_END: i32 = 140;

pub(super) struct Builder<'a> {
    village: &'a mut Village,
    tables: &'a Tables,
    stuff: Stuff,
    voice: Voice<'a>,
    rolls: Rolls,
    contents: Rolls,
    /// The chance in percent that any one part is gone.
    decay: i32,
}

/// The cells of some columns, from so high above a floor down to so high.
fn above(floor: i32, xs: Range<i32>, heights: Range<i32>) -> CellRect {
    CellRect {
        min: CellPos::new(xs.start, floor - heights.end),
        end: CellPos::new(xs.end, floor - heights.start),
    }
}

fn span(block: i32, blocks: i32) -> Range<i32> {
    left_of(block)..left_of(block + blocks)
}

fn inset(xs: &Range<i32>, margin: i32) -> Range<i32> {
    xs.start + margin..xs.end - margin
}

const fn floor_of(tier: i32) -> i32 {
    GROUND - tier * TIER
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        village: &'a mut Village,
        tables: &'a Tables,
        voice: Voice<'a>,
        seed: u64,
    ) -> Self {
        let decay = 2 + village.history().harshness() / 6;
        let [rolls, contents] =
            [Subject::Buildings, Subject::Contents].map(|it| Rolls::new(seed, it));
        Self { village, tables, stuff: tables.stuff, voice, rolls, contents, decay }
    }

    pub(super) fn build(&mut self, layout: &Layout) {
        layout.lakes.iter().for_each(|&block| self.lake(span(block, LARGE)));
        layout.lots.keys().for_each(|&lot| self.path(lot));
        layout.flights.iter().for_each(|&flight| self.flight(flight));
        self.well(left_of(layout.well) + BLOCK / 2);
        for (block, place) in [(layout.square, Place::Square), (layout.church, Place::Church)] {
            self.fill(above(GROUND, span(block, LARGE), -SLAB..0), self.stuff.paving);
            self.place(place, GROUND, span(block, LARGE));
        }
        for (lot, place) in &layout.lots {
            place
                .iter()
                .for_each(|&place| self.place(place, floor_of(lot.tier), span(lot.block, 1)));
        }
    }

    fn fill(&mut self, rect: CellRect, material: MaterialId) {
        self.village.fills.push((rect, material));
    }

    /// The same unless it has decayed, which is so many times as likely as for a brick.
    fn fill_or_lose(&mut self, rect: CellRect, material: MaterialId, frailty: i32) {
        if !self.rolls.percent(self.decay * frailty) {
            self.fill(rect, material);
        }
    }

    fn lake(&mut self, xs: Range<i32>) {
        let (xs, health) = (inset(&xs, YARD), self.village.history().gauge(Gauge::Health));
        let (half, dry) =
            (xs.len() as i32 / 2, LAKE_DEPTH - (LAKE_DEPTH - 4) * (100 * health).isqrt() / 100);
        for x in xs.clone() {
            let depth = LAKE_DEPTH - LAKE_DEPTH * (x - xs.start - half).pow(2) / half.pow(2);
            self.fill(above(GROUND, x..x + 1, -depth - SLAB - 2..0), self.stuff.rock);
            self.fill(above(GROUND, x..x + 1, -depth..0), MaterialId::EMPTY);
            self.village.skyline[x as usize] = GROUND + depth;
            self.fill(above(GROUND, x..x + 1, -depth..-dry), self.stuff.water);
        }
    }

    fn path(&mut self, Lot { tier, block }: Lot) {
        let (floor, xs) = (floor_of(tier), span(block, 1));
        self.fill(above(floor, xs.clone(), -SLAB..0), self.stuff.paving);
        if tier < 0 {
            self.fill(above(floor, xs, 0..CELLAR), MaterialId::EMPTY);
        } else if tier > 0 {
            self.village.hide_sky(xs.clone(), floor);
            for x in [xs.start + 1, xs.end - 3] {
                self.fill(
                    CellRect {
                        min: CellPos::new(x, floor + SLAB),
                        end: CellPos::new(x + 2, GROUND),
                    },
                    self.stuff.frame,
                );
            }
        }
    }

    /// Stairs start above head height, so that the path beneath them stays open.
    fn flight(&mut self, Flight { from, rise, way }: Flight) {
        let (floor, xs) = (floor_of(from.tier), span(from.block, 1));
        for along in YARD..BLOCK {
            let x = if way > 0 { xs.start + along } else { xs.end - 1 - along };
            let height = ((along - YARD) / 3 * 3).min(TIER);
            if rise > 0 {
                let material =
                    if height <= HEADROOM { self.stuff.frame } else { self.stuff.paving };
                self.fill(above(floor, x..x + 1, (height - SLAB).max(0)..height), material);
                self.village.hide_sky(x..x + 1, floor - height);
            } else {
                self.fill(above(floor, x..x + 1, -height - SLAB..-height), self.stuff.paving);
                self.fill(
                    above(floor, x..x + 1, -height..(HEADROOM + 8 - height).min(0)),
                    MaterialId::EMPTY,
                );
            }
        }
    }

    fn well(&mut self, middle: i32) {
        let xs = middle - WELL_WIDTH / 2..middle + WELL_WIDTH / 2;
        self.fill(above(GROUND, inset(&xs, -SLAB), GROUND..3), self.stuff.paving);
        self.fill(above(GROUND, xs.clone(), GROUND - WELL_END..3), MaterialId::EMPTY);
        // Ledges, on which to rest on the way up.
        for (depth, x) in (LEDGES..-GROUND)
            .step_by(LEDGES as usize)
            .zip([xs.start, xs.end - SLAB].into_iter().cycle())
        {
            self.fill(above(GROUND + depth, x..x + SLAB, 0..3), self.stuff.paving);
        }
        for x in [xs.start - 3, xs.end + 1] {
            self.fill(above(GROUND, x..x + 2, 3..28), self.stuff.frame);
        }
        self.fill(above(GROUND, inset(&xs, -SLAB), 28..31), self.stuff.frame);
    }

    fn place(&mut self, place: Place, floor: i32, lot: Range<i32>) {
        let (xs, first_fill) = (inset(&lot, YARD), self.village.fills.len());
        let Stuff { wall, roof, boards, .. } = self.stuff;
        match place {
            Place::Square => self.fill(above(floor, xs.clone(), -SLAB..0), self.stuff.paving),
            Place::Field => self.fence(floor, &xs),
            Place::House => {
                let height = 35 + BRICK * self.rolls.within(0..=1);
                self.hall(floor, &xs, height, [wall, roof]);
            }
            Place::Barn => self.hall(floor, &xs, 40, [boards, boards]),
            Place::Church => {
                self.hall(floor, &xs, 55, [wall, boards]);
                let middle = xs.start.midpoint(xs.end);
                let tower = middle - 20..middle + 20;
                self.village.far_walls.push(above(floor, tower.clone(), 55..72));
                self.hall(floor - 72, &tower, 35, [wall, boards]);
            }
        }
        self.describe(place.name(), self.tables.place_rules[place as usize], first_fill);
        let inside = inset(&xs, BRICK + 2);
        let things = things::furnish(
            &self.tables.things,
            place,
            inside.len() as i32,
            self.village.history(),
            &mut self.contents,
        );
        for (x, thing) in things {
            let (corner, first_fill) = (
                CellPos::new(
                    inside.start + x,
                    floor - thing.raised - thing.art.bounds().height() as i32,
                ),
                self.village.fills.len(),
            );
            for run in thing.art.runs().filter(|run| run.material != MaterialId::EMPTY) {
                self.fill(run.rect().shifted(corner.x, corner.y), run.material);
            }
            self.describe(&thing.name, thing.rule, first_fill);
        }
    }

    /// Makes a relic of all that was drawn from some fill on, if anything was.
    fn describe(&mut self, name: &str, rule: usize, first_fill: usize) {
        let fills = &self.village.fills[first_fill..];
        let area = fills.iter().fold(CellRect::default(), |area, (rect, _)| area.union(*rect));
        let mut materials: Vec<_> = fills.iter().map(|&(_, material)| material).collect();
        materials.sort_unstable();
        materials.dedup();
        let relic = Relic {
            name: name.to_owned(),
            text: self.voice.say(rule),
            area,
            is_building: self.tables.place_rules.contains(&rule),
            materials,
        };
        self.village.relics.extend((!area.is_empty()).then_some(relic));
    }

    fn fence(&mut self, floor: i32, xs: &Range<i32>) {
        self.fill(above(floor, xs.clone(), -2..0), self.stuff.soil);
        for x in xs.clone().step_by(15) {
            if !self.rolls.percent(4 * self.decay) {
                self.fill(above(floor, x..x + 1, 0..FENCE), self.stuff.frame);
                self.fill_or_lose(
                    above(floor, x..(x + 15).min(xs.end), FENCE - 3..FENCE - 2),
                    self.stuff.frame,
                    2,
                );
            }
        }
    }

    /// Two walls under a gable. Each stands on a door, through which an actor can walk, or has an open doorway.
    fn hall(&mut self, floor: i32, xs: &Range<i32>, height: i32, [wall, roof]: [MaterialId; 2]) {
        let open_side = self.rolls.within(0..=2);
        for (side, x) in (0..).zip([xs.start, xs.end - BRICK]) {
            if side != open_side {
                self.fill(above(floor, x + 1..x + BRICK - 1, 0..DOORWAY), self.stuff.frame);
            }
            for course in (DOORWAY..height).step_by(BRICK as usize) {
                let brick = above(floor, x..x + BRICK, course..course + BRICK);
                match self.rolls.percent(self.decay / 2) {
                    true => self.fill(brick.shifted(6 * side - 3, 0), self.stuff.loose_brick),
                    false => self.fill_or_lose(brick, wall, 1),
                }
            }
        }
        let (eaves, peak) = (inset(xs, -4), (xs.len() as i32 / 4).clamp(16, 21));
        let half = eaves.len() as i32 / 2;
        for start in eaves.clone().step_by(12) {
            let (is_lost, ragged) = (self.rolls.percent(self.decay), self.rolls.within(6..=20));
            for x in start..(start + 12).min(eaves.end) {
                let top = height + peak - peak * (x - eaves.start - half).abs() / half;
                if !is_lost {
                    self.fill(above(floor, x..x + 1, top - 5..top), roof);
                }
                let wall_top = top - if is_lost { ragged + x / 4 % 2 * 4 } else { 2 };
                self.village
                    .far_walls
                    .extend(xs.contains(&x).then(|| above(floor, x..x + 1, 0..wall_top)));
            }
        }
    }
}
