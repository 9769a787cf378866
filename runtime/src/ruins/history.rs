//! The years of a village, until it falls. All shares are whole percentages.

use std::fmt;

use super::rolls::{Rolls, Subject};
use crate::text::value::whole;
use crate::text::{Mistake, Table, Value};

/// Of anything that is counted.
const MOST: i32 = 100_000;
/// In a year, one child in so many grows up, and one worker in so many grows old.
const COMING_OF_AGE: i32 = 8;
const GROWING_OLD: i32 = 16;
/// The share of its range of heat at which crops do best.
const BEST_HEAT: i32 = 40;

/// What a village fell to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// The land's health ran out.
    Ecosystem,
    /// Its people did.
    Predators,
    /// Its crops did.
    Famine,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Self; 3] = [Self::Ecosystem, Self::Predators, Self::Famine];

    /// One word.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ecosystem => "ecosystem",
            Self::Predators => "predators",
            Self::Famine => "famine",
        }
    }

    /// What follows "it fell to".
    pub const fn fate(self) -> &'static str {
        if matches!(self, Self::Ecosystem) { "the ruin of its ecosystem" } else { self.name() }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A village and its land at the end of a year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Year {
    /// In °C.
    pub heat: i32,
    /// Of the air, in hPa.
    pub pressure: i32,
    /// Of the wildlife, in percent.
    pub hostility: i32,
    /// Of the land. It starts at 100 and never recovers.
    pub health: i32,
    /// Those of working age.
    pub workers: i32,
    /// The young and the old.
    pub dependants: i32,
    /// In store. One feeds a person for a year.
    pub crops: i32,
    /// In this year.
    pub births: i32,
    /// Those whom predators took in this year.
    pub taken: i32,
}

impl Year {
    /// All its people.
    pub const fn population(self) -> i32 {
        self.workers + self.dependants
    }

    fn ending(self) -> Option<Ending> {
        let left = [self.health, self.population(), self.crops];
        Ending::ALL.into_iter().zip(left).find(|&(_, left)| left == 0).map(|(ending, _)| ending)
    }
}

/// A value that wanders within limits.
#[derive(Clone, Copy)]
struct Drift {
    least: i32,
    most: i32,
    step: i32,
}

impl Drift {
    fn read(value: &Value<'_>) -> Result<Self, Mistake> {
        let table = Table::new(value, &["least", "most", "step"])?;
        let least = table.required("least", |it| whole(it, -MOST..=MOST - 1))?;
        let most = table.required("most", |it| whole(it, least + 1..=MOST))?;
        Ok(Self { least, most, step: table.required("step", |it| whole(it, 0..=MOST))? })
    }

    /// Nobody settles where it is bad.
    fn start(self, rolls: &mut Rolls) -> i32 {
        self.least + (self.most - self.least) * rolls.within(15..=45) / 100
    }

    fn next(self, value: i32, rolls: &mut Rolls) -> i32 {
        (value + rolls.within(-self.step..=self.step)).clamp(self.least, self.most)
    }

    fn share(self, value: i32) -> i32 {
        100 * (value - self.least) / (self.most - self.least)
    }
}

/// The `[history]` table.
pub(super) struct Fates {
    heat: Drift,
    pressure: Drift,
    hostility: Drift,
    people: i32,
    room: i32,
    crops: i32,
    wear: i32,
    maul: i32,
    harvest: i32,
    spoilage: i32,
}

impl Fates {
    pub(super) fn read(value: &Value<'_>) -> Result<Self, Mistake> {
        let fields = [
            "heat",
            "pressure",
            "hostility",
            "people",
            "room",
            "crops",
            "wear",
            "maul",
            "harvest",
            "spoilage",
        ];
        let table = Table::new(value, &fields)?;
        let drift = |field| table.required(field, Drift::read);
        let number = |field, least, most| table.required(field, |it| whole(it, least..=most));
        Ok(Self {
            heat: drift("heat")?,
            pressure: drift("pressure")?,
            hostility: drift("hostility")?,
            people: number("people", 1, MOST)?,
            room: number("room", 1, MOST)?,
            crops: number("crops", 1, MOST)?,
            wear: number("wear", 0, 100)?,
            maul: number("maul", 0, 10_000)?,
            harvest: number("harvest", 0, 10_000)?,
            spoilage: number("spoilage", 0, 100)?,
        })
    }

    fn harshness(&self, year: Year) -> i32 {
        (self.heat.share(year.heat) + self.pressure.share(year.pressure)) / 2
    }

    fn next(&self, mut year: Year, rolls: &mut Rolls) -> Year {
        year.heat = self.heat.next(year.heat, rolls);
        year.pressure = self.pressure.next(year.pressure, rolls);
        year.hostility = self.hostility.next(year.hostility, rolls);

        // Even the mildest weather wears the land, so every history ends.
        let harshness = self.harshness(year);
        if rolls.percent(harshness.max(5)) {
            year.health = (year.health - 1 - rolls.within(0..=harshness * self.wear / 100)).max(0);
        }

        let hostility = self.hostility.share(year.hostility);
        year.taken =
            rolls.within(0..=hostility * hostility * self.maul / 10_000).min(year.population());
        let weak = rolls.within(0..=year.taken).clamp(year.taken - year.workers, year.dependants);
        (year.dependants, year.workers) =
            (year.dependants - weak, year.workers - (year.taken - weak));

        let (population, surplus) = (year.population(), year.crops - 2 * year.population());
        let is_fertile = surplus > 0 && (1..self.room).contains(&population);
        year.births =
            if is_fertile { rolls.within(0..=1 + (surplus / 10).min(population / 8)) } else { 0 };
        let mut one_in = |count: i32, years: i32| (count + rolls.within(0..=years - 1)) / years;
        let new_workers =
            one_in(year.dependants, COMING_OF_AGE) - one_in(year.workers, GROWING_OLD);
        year.workers += new_workers;
        year.dependants += year.births - new_workers;

        // High pressure keeps the rain away.
        let weather = 100
            - (self.heat.share(year.heat) - BEST_HEAT).abs()
            - self.pressure.share(year.pressure) / 2;
        let harvest = i64::from(year.workers)
            * i64::from(self.harvest * (weather + rolls.within(-30..=30)))
            / 10_000;
        let stock = i64::from(year.crops * (100 - self.spoilage) / 100) + harvest;
        year.crops = (stock - i64::from(year.population())).clamp(0, 10 * i64::from(MOST)) as i32;
        year
    }
}

/// A village's years, from its founding to its fall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    years: Vec<Year>,
    ending: Ending,
    /// As it ended, by [`Gauge`], in percent.
    gauges: [i32; Gauge::ALL.len()],
}

/// Something about the end of a history, which the odds of a thing may follow.
#[derive(Clone, Copy)]
pub(super) enum Gauge {
    Harshness,
    Hostility,
    Health,
    Population,
    Crops,
}

impl Gauge {
    pub(super) const ALL: [Self; 5] =
        [Self::Harshness, Self::Hostility, Self::Health, Self::Population, Self::Crops];

    pub(super) const fn name(self) -> &'static str {
        ["harshness", "hostility", "health", "population", "crops"][self as usize]
    }
}

impl History {
    pub(super) fn run(fates: &Fates, seed: u64) -> Self {
        let rolls = &mut Rolls::new(seed, Subject::History);
        let mut year = Year {
            heat: fates.heat.start(rolls),
            pressure: fates.pressure.start(rolls),
            hostility: fates.hostility.start(rolls),
            health: 100,
            workers: fates.people - fates.people * 2 / 5,
            dependants: fates.people * 2 / 5,
            crops: fates.crops,
            ..Year::default()
        };
        let mut years = vec![year];
        let ending = loop {
            year = fates.next(year, rolls);
            years.push(year);
            if let Some(ending) = year.ending() {
                break ending;
            }
        };
        let gauges = [
            fates.harshness(year),
            fates.hostility.share(year.hostility),
            year.health,
            (100 * year.population() / fates.room).min(100),
            (50 * year.crops / fates.crops).min(100),
        ];
        Self { years, ending, gauges }
    }

    /// Year 0, when it was founded, and then each to the one in which it fell.
    pub fn years(&self) -> &[Year] {
        &self.years
    }

    /// For how many years it stood.
    pub fn length(&self) -> usize {
        self.years.len() - 1
    }

    /// What it fell to.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// How hot and how high in pressure the weather ended, from 0 to 100.
    pub fn harshness(&self) -> i32 {
        self.gauge(Gauge::Harshness)
    }

    pub(super) fn gauge(&self, gauge: Gauge) -> i32 {
        self.gauges[gauge as usize]
    }

    /// Its turning points, in order, each as a year and a sentence.
    pub fn chronicle(&self) -> Vec<(usize, String)> {
        let years = || self.years.iter().copied().enumerate();
        let most = |measure: fn(Year) -> i32| {
            years()
                .rev()
                .max_by_key(|&(_, year)| measure(year))
                .filter(|&(nth, year)| nth > 0 && measure(year) > 0)
        };
        let (first, last) = (self.years[0], self.years[self.length()]);
        let fall = match self.ending {
            Ending::Ecosystem => {
                format!("The land died, and the last {} people left it.", last.population())
            }
            Ending::Predators => "Predators took the last of its people.".to_owned(),
            Ending::Famine => {
                format!("The stores ran out, with {} mouths to feed.", last.population())
            }
        };
        let points = [
            Some((0, format!("{} people settled here.", first.population()))),
            most(Year::population).map(|(nth, it)| {
                (nth, format!("It was at its largest, with {} people.", it.population()))
            }),
            most(|it| it.crops).map(|(nth, it)| {
                (nth, format!("Its stores were at their fullest, with {} crops.", it.crops))
            }),
            most(|it| it.taken).map(|(nth, it)| {
                (nth, format!("Predators took {}, the most in any year.", it.taken))
            }),
            most(|it| it.heat).map(|(nth, it)| (nth, format!("The heat reached {} °C.", it.heat))),
            years()
                .find(|(_, it)| it.health <= 50)
                .map(|(nth, _)| (nth, "Half of the land's health was gone.".to_owned())),
            Some((self.length(), fall)),
        ];
        let mut points: Vec<_> = points.into_iter().flatten().collect();
        points.sort_by_key(|(year, _)| *year);
        points
    }
}
