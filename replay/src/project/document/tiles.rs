//! A document whose level is a biome's sheet.

use siltworks::{Input, Pins, Tile, TilePlan};

use super::{Document, EditError};
use crate::files::InFile;
use crate::project::journal::{Author, Effect, Step};
use crate::project::{Source, Tileset};

impl Document {
    /// For the sheet of a [`Source::of_biome`].
    pub fn of_tileset(source: Source) -> Result<Self, EditError> {
        Ok(Self::new(source.tileset().ok_or(EditError::NoTileset)?.level()?.into(), source))
    }

    fn tileset(&self) -> Result<&Tileset, EditError> {
        self.source.tileset().ok_or(EditError::NoTileset)
    }

    /// Places a tile by hand in the slot that starts in a square, or leaves that to the generator again.
    pub fn pin(&mut self, first: [i32; 2], tile: Option<Tile>) -> Result<(), EditError> {
        let tileset = self.tileset()?;
        let mut pins = Pins::default();
        let others = tileset.biome().pins.iter().filter(|(square, _)| *square != first);
        others
            .chain(tile.map(|tile| (first, tile)))
            .try_for_each(|(square, tile)| pins.add(tileset.biome().sheet.plan(), square, tile))?;
        self.source.tileset = Some(tileset.with_pin(first, tile)?);
        Ok(())
    }

    /// Another, with more colours or variants, and nothing to undo. Every tile stays as it is painted.
    pub fn grown(&self, plan: TilePlan) -> Result<Self, EditError> {
        let tileset = self.tileset()?;
        let sheet = tileset.painted(self.timeline.world())?.biomes()[0]
            .sheet
            .grown(plan)
            .in_file(tileset.path())?;
        let source = Source { tileset: Some(tileset.with_sheet(&sheet)?), ..self.source.clone() };
        Ok(Self::of_tileset(source)?.unsaved())
    }

    /// Reads the biome's file again, with its prefabs, and keeps the sheet as it is painted and the tiles
    /// that were placed. A file with a mistake changes nothing. Says whether it could: not if the sheet has changed too.
    pub fn reload_biome(&mut self) -> Result<bool, EditError> {
        let old = self.tileset()?;
        let mut source = Source::of_biome(old.path(), self.source.given_materials.as_deref())?;
        let is_same_sheet = |new: &Tileset| {
            new.sheet_path() == old.sheet_path() && self.source.is_as_seen(&old.sheet_path())
        };
        let Some(new) = source.tileset.take().filter(is_same_sheet) else { return Ok(false) };
        let mut new = new.recovered(new.text.clone(), self.timeline.world())?;
        for &(first, tile) in &old.unsaved_pins {
            new = new.with_pin(first, tile)?;
        }
        source.tileset = Some(new);
        self.source = source;
        self.follow_legend().map(|()| true)
    }

    /// Gives the level a material for each colour that the biome now names.
    pub(super) fn follow_legend(&mut self) -> Result<(), EditError> {
        let (tileset, old) = (self.tileset()?, self.timeline.world().materials());
        let new = tileset.inks([], Some(old)).in_file(tileset.path())?;
        if new != *old {
            self.journal.record(
                &mut self.timeline,
                Step::new("Reload the biome"),
                Input::Redefine(new),
                (Author::Upkeep, Effect::Refreshes),
            )?;
        }
        Ok(())
    }
}
