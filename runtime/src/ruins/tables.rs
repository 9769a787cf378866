//! Reads a village file.

use super::grammar::Grammar;
use super::history::Fates;
use super::layout::Place;
use super::things::Thing;
use crate::materials::{MaterialId, Materials, Reaction, file};
use crate::text::{Mistake, Table, Value};

pub(super) struct Tables {
    pub(super) fates: Fates,
    pub(super) stuff: Stuff,
    pub(super) things: Vec<Thing>,
    pub(super) weathering: Vec<Reaction>,
    /// The rule that describes each [`Place`].
    pub(super) place_rules: Vec<usize>,
}

/// The `[made_of]` table.
#[derive(Clone, Copy)]
pub(super) struct Stuff {
    pub(super) rock: MaterialId,
    pub(super) soil: MaterialId,
    pub(super) turf: MaterialId,
    pub(super) drift: MaterialId,
    pub(super) water: MaterialId,
    pub(super) paving: MaterialId,
    pub(super) wall: MaterialId,
    pub(super) loose_brick: MaterialId,
    pub(super) roof: MaterialId,
    pub(super) boards: MaterialId,
    pub(super) frame: MaterialId,
}

impl Stuff {
    fn read(value: &Value<'_>, materials: &Materials) -> Result<Self, Mistake> {
        let fields = [
            "rock",
            "soil",
            "turf",
            "drift",
            "water",
            "paving",
            "wall",
            "loose_brick",
            "roof",
            "boards",
            "frame",
        ];
        let table = Table::new(value, &fields)?;
        let material = |field| table.required(field, |it| materials.names().material(it));
        Ok(Self {
            rock: material("rock")?,
            soil: material("soil")?,
            turf: material("turf")?,
            drift: material("drift")?,
            water: material("water")?,
            paving: material("paving")?,
            wall: material("wall")?,
            loose_brick: material("loose_brick")?,
            roof: material("roof")?,
            boards: material("boards")?,
            frame: material("frame")?,
        })
    }
}

impl Tables {
    pub(super) fn read(
        root: &Value<'_>,
        materials: &Materials,
        grammar: &Grammar,
    ) -> Result<Self, Mistake> {
        let root =
            Table::new(root, &["words", "history", "made_of", "weathering", "legend", "thing"])?;
        let place_rule = |place: Place| root.required("words", |it| grammar.rule(place.name(), it));
        Ok(Self {
            fates: root.required("history", Fates::read)?,
            stuff: root.required("made_of", |it| Stuff::read(it, materials))?,
            things: Thing::read_all(&root, materials, grammar)?,
            weathering: file::read_reactions(root.array("weathering")?, materials)?,
            place_rules: Place::ALL.into_iter().map(place_rule).collect::<Result<_, _>>()?,
        })
    }
}
