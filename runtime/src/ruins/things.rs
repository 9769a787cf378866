//! What lies about in a village, and how likely each thing is.

use std::collections::BTreeMap;

use super::History;
use super::grammar::Grammar;
use super::history::Gauge;
use super::layout::Place;
use super::rolls::Rolls;
use crate::map::Map;
use crate::materials::{MaterialId, Materials};
use crate::space::CellRect;
use crate::text::value::{choice, entries, expected, items, string, whole, word};
use crate::text::{Mistake, Table, Value};

const FIELDS: &[&str] =
    &["name", "in", "always", "weight", "rises_with", "falls_with", "raised", "scale", "art"];
const MAX_THINGS: usize = 256;
/// Of a thing's art, in letters.
const MAX_SIDE: usize = 64;
/// A draw that gives no thing has this weight, and leaves so many cells bare.
const BARE: (i32, i32) = (6, 7);

pub(super) struct Thing {
    pub(super) name: String,
    pub(super) rule: usize,
    pub(super) art: Map,
    /// The cells by which it hangs above the floor.
    pub(super) raised: i32,
    places: Vec<Place>,
    /// So many are in each of its places, before any that are drawn by weight.
    always: usize,
    weight: i32,
    rises_with: Option<Gauge>,
    falls_with: Option<Gauge>,
}

impl Thing {
    pub(super) fn read_all(
        root: &Table<'_>,
        materials: &Materials,
        grammar: &Grammar,
    ) -> Result<Vec<Self>, Mistake> {
        let mut legend = BTreeMap::from([('.', MaterialId::EMPTY)]);
        for (letter, value) in root.required("legend", entries)? {
            let letter = letter.parse().map_err(|_| expected("one letter before the =", value))?;
            legend.insert(letter, materials.names().material(value)?);
        }
        let read = |table: &Table<'_>| {
            let number = |field, usual: i32, most| {
                table.or(field, Some(usual), |it| whole(it, usual..=most))
            };
            let gauge =
                |field| table.optional(field, |it| choice(it, "gauge", &Gauge::ALL, Gauge::name));
            let (name, scale) = (table.required("name", word)?, number("scale", 1, 4)? as u32);
            let art = table.required("art", |it| read_art(it, &legend))?;
            let place = |it| choice(it, "place", &Place::ALL, Place::name);
            Ok(Self {
                rule: table.required("name", |it| grammar.rule(&name, it))?,
                name: name.replace('_', " "),
                art: art.stretched(CellRect::sized(
                    scale * art.bounds().width(),
                    scale * art.bounds().height(),
                )),
                raised: number("raised", 0, 128)?,
                places: table.required("in", |list| items(list).iter().map(place).collect())?,
                always: number("always", 0, 16)? as usize,
                weight: number("weight", 0, 1000)?,
                rises_with: gauge("rises_with")?,
                falls_with: gauge("falls_with")?,
            })
        };
        root.tables("thing", FIELDS, MAX_THINGS)?.iter().map(read).collect()
    }

    fn width(&self) -> i32 {
        self.art.bounds().width() as i32
    }

    /// In hundredths of its weight. Each gauge counts twice over, so that the clues are plain.
    fn odds(&self, history: &History) -> i32 {
        let shares = [
            self.rises_with.map(|it| history.gauge(it)),
            self.falls_with.map(|it| 100 - history.gauge(it)),
        ];
        shares
            .into_iter()
            .flatten()
            .fold(100 * self.weight, |odds, share| odds * share / 100 * share / 100)
    }
}

fn read_art(value: &Value<'_>, legend: &BTreeMap<char, MaterialId>) -> Result<Map, Mistake> {
    let rows: Vec<_> = string(value)?.split_whitespace().collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    if !(1..=MAX_SIDE).contains(&width.max(rows.len()))
        || rows.iter().any(|row| row.chars().count() != width)
    {
        return Err(expected(
            &format!("rows of letters, all of one length, and {MAX_SIDE} at most each way"),
            value,
        ));
    }
    let material = |letter| {
        let unknown = || {
            Mistake::new(
                value.span(),
                format!("the letter {letter:?} is not in the [legend]; add it"),
            )
        };
        legend.get(&letter).copied().ok_or_else(unknown)
    };
    let cells = rows.iter().flat_map(|row| row.chars()).map(material).collect::<Result<_, _>>()?;
    Ok(Map::new(CellRect::sized(width as u32, rows.len() as u32), cells))
}

/// The things on a floor that is so wide, each with the cells to the left of it. Each of a kind
/// quarters the odds of the next.
pub(super) fn furnish<'a>(
    things: &'a [Thing],
    place: Place,
    width: i32,
    history: &History,
    rolls: &mut Rolls,
) -> Vec<(i32, &'a Thing)> {
    /// Rigid things that touch would be one body.
    const GAP: i32 = 2;
    let fitting = || things.iter().filter(|it| it.places.contains(&place));
    let mut fixed = fitting().flat_map(|it| std::iter::repeat_n(it, it.always));
    let (mut row, mut left) = (Vec::new(), width);
    while left > 0 {
        let thing = fixed.next().or_else(|| {
            let odds = |it: &Thing| {
                let alike = row.iter().filter(|(_, other): &&(_, Option<&Thing>)| {
                    other.is_some_and(|other| other.rule == it.rule)
                });
                it.odds(history) >> (2 * alike.count()).min(30)
            };
            let mut draw = rolls.within(0..=fitting().map(odds).sum::<i32>() + 100 * BARE.0 - 1);
            fitting().find(|it| {
                draw -= odds(it);
                draw < 0
            })
        });
        let thing = thing.filter(|it| it.width() <= left);
        let room = thing.map_or(BARE.1.min(left), |it| it.width() + GAP);
        row.insert(rolls.index(row.len() + 1), (room, thing));
        left -= room;
    }
    let placed =
        row.into_iter().scan(0, |x, (room, thing)| Some((std::mem::replace(x, *x + room), thing)));
    placed.filter_map(|(x, thing)| Some((x, thing?))).collect()
}
