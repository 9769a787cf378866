//! Which cells a viewer has to read again.

use std::collections::BTreeMap;

use siltworks::{Area, CellRect, ChunkPos, DirtyRect, RegionPos};

/// By default everything has changed, and nothing is gathered until someone has asked.
#[derive(Clone, Default)]
pub(super) struct Changes(Option<BTreeMap<ChunkPos, DirtyRect>>);

impl Changes {
    pub(super) fn note_chunks(&mut self, chunks: impl Iterator<Item = (ChunkPos, DirtyRect)>) {
        if let Some(changes) = &mut self.0 {
            chunks.for_each(|(pos, dirty)| *changes.entry(pos).or_default() |= dirty);
        }
    }

    pub(super) fn note_area(&mut self, area: CellRect) {
        self.note_chunks(area.chunks().map(|pos| (pos, DirtyRect::covering(area, pos))));
    }

    /// Takes note of the regions that have come or gone.
    pub(super) fn note_arrivals(&mut self, old: &Area, new: &Area) {
        if old != new {
            let regions = [old, new].into_iter().flat_map(Area::regions).map(RegionPos::rect);
            regions.filter(|&it| old.meets(it) != new.meets(it)).for_each(|it| self.note_area(it));
        }
    }

    pub(super) fn take(&mut self, bounds: CellRect) -> Vec<CellRect> {
        match self.0.replace(BTreeMap::new()) {
            Some(changes) => changes.into_iter().map(|(pos, dirty)| dirty.bounds(pos)).collect(),
            None => vec![bounds],
        }
    }
}
