//! Which block of a village holds what. Blocks lie side by side along the ground, and in tiers above
//! and beneath it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::rolls::Rolls;

pub(super) const BLOCKS: i32 = 28;
/// Lakes, the church and the statue's square are so many blocks long.
pub(super) const LARGE: i32 = 2;
/// The chance in percent that a block along a path is built on, and that a gap has a further path.
const BUILDING: i32 = 60;
const BRANCHING: i32 = 70;

/// Somewhere that holds things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Square,
    Church,
    House,
    Barn,
    Field,
}

impl Place {
    pub(super) const ALL: [Self; 5] =
        [Self::Square, Self::Church, Self::House, Self::Barn, Self::Field];

    pub(super) const fn name(self) -> &'static str {
        ["square", "church", "house", "barn", "field"][self as usize]
    }
}

/// A block, by its tier and its place from the left. Tier 0 is the ground, and terraces are above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lot {
    pub(super) tier: i32,
    pub(super) block: i32,
}

/// Stairs or a tunnel, across one block.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub(super) from: Lot,
    /// These two are -1 or 1.
    pub(super) rise: i32,
    pub(super) way: i32,
}

#[derive(Default)]
pub(super) struct Layout {
    /// The first block of each.
    pub(super) lakes: Vec<i32>,
    pub(super) church: i32,
    pub(super) square: i32,
    pub(super) well: i32,
    /// Every block along a path, with what stands there. That may be nothing.
    pub(super) lots: BTreeMap<Lot, Option<Place>>,
    pub(super) flights: Vec<Flight>,
}

impl Layout {
    pub(super) fn new(rolls: &mut Rolls) -> Self {
        let mut lakes = vec![rolls.within(3..=5), rolls.within(BLOCKS - 7..=BLOCKS - 5)];
        lakes.extend([0, BLOCKS - LARGE].into_iter().filter(|_| rolls.percent(40)));
        let church = rolls.within(BLOCKS / 2 - 2..=BLOCKS / 2);
        let nearest = lakes.iter().copied().min_by_key(|lake| lake.abs_diff(church)).unwrap_or(0);
        let (road, square, well) = match nearest < church {
            true => (nearest + LARGE..church, church + LARGE, church + 2 * LARGE),
            false => (church + LARGE..nearest, church - LARGE, church - LARGE - 1),
        };
        let mut layout = Self { lakes, church, square, well, ..Self::default() };
        let mut gaps = layout.build_along(0, road.collect(), &[Place::House], rolls);
        for places in [[Place::House, Place::Barn], [Place::Field, Place::House]] {
            let first_flight = layout.flights.len();
            for gap in std::mem::take(&mut gaps) {
                if layout.flights.len() == first_flight || rolls.percent(BRANCHING) {
                    gaps.extend(layout.branch(gap, &places, rolls));
                }
            }
        }
        layout
    }

    /// Whether the ground is level in a block.
    pub(super) fn is_settled(&self, block: i32) -> bool {
        let is_in = |first: &i32| (*first..first + LARGE).contains(&block);
        self.lakes.iter().chain([&self.church, &self.square]).any(is_in)
            || block == self.well
            || self.lots.keys().any(|lot| lot.tier >= 0 && lot.block == block)
    }

    /// Gives the gaps. A path has one at least, and a building of each kind if it is long enough.
    fn build_along(
        &mut self,
        tier: i32,
        mut blocks: Vec<i32>,
        places: &[Place],
        rolls: &mut Rolls,
    ) -> Vec<Lot> {
        let mut gaps = Vec::new();
        for nth in 0..blocks.len() {
            let lot = Lot { tier, block: blocks.swap_remove(rolls.index(blocks.len())) };
            let by_chance = rolls.percent(BUILDING).then(|| places[rolls.index(places.len())]);
            let place = nth.checked_sub(1).and_then(|nth| places.get(nth).copied().or(by_chance));
            self.lots.insert(lot, place);
            gaps.extend(place.is_none().then_some(lot));
        }
        gaps
    }

    /// Leads a path away from the ground, where there is most room for one, and gives its gaps.
    fn branch(&mut self, from: Lot, places: &[Place], rolls: &mut Rolls) -> Vec<Lot> {
        let (rise, way, length) = (rolls.sign(), rolls.sign(), rolls.within(3..=5));
        let flights = [[rise, way], [rise, -way], [-rise, way], [-rise, -way]]
            .map(|[rise, way]| Flight { from, rise, way });
        let with_room = flights
            .into_iter()
            .filter(|it| it.rise * from.tier >= 0)
            .map(|it| (it, self.room_beyond(it, length)));
        let Some((flight, blocks)) = with_room
            .rev()
            .max_by_key(|(_, blocks)| blocks.len())
            .filter(|(_, blocks)| blocks.len() > 1)
        else {
            return Vec::new();
        };
        let tier = from.tier + flight.rise;
        self.flights.push(flight);
        self.build_along(tier, blocks, places, rolls)
    }

    fn room_beyond(&self, Flight { from, rise, way }: Flight, length: i32) -> Vec<i32> {
        let tier = from.tier + rise;
        // A cellar would drain a lake or cut the well, and a terrace would run into the tower.
        let mut barred: Vec<Range<i32>> = self.lakes.iter().map(|&it| it..it + LARGE).collect();
        barred.push(self.well..self.well + 1);
        barred.extend(
            [self.church, self.square].map(|it| it..it + LARGE).into_iter().filter(|_| tier > 0),
        );
        let is_free = |block: &i32| {
            let is_landing =
                |it: &Flight| it.from.tier + it.rise == tier && it.from.block == *block;
            (0..BLOCKS).contains(block)
                && !self.lots.contains_key(&Lot { tier, block: *block })
                && !self.flights.iter().any(is_landing)
                && !barred.iter().any(|it| it.contains(block))
        };
        (0..=length).map(|nth| from.block + way * nth).take_while(is_free).skip(1).collect()
    }
}
