//! Tiles that were placed by hand.

use std::collections::BTreeMap;

use super::tiling::{Square, shifted};
use super::{Constraint, Orientation, PlacedTile, Tile, TilePlan};
use crate::space::{CellPos, CellRect};

/// Tiles in chosen slots of the plane. A [`Tiling`](super::Tiling) fits all others around them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pins {
    /// By their first square.
    pub(super) tiles: BTreeMap<Square, Tile>,
    /// By the type of slot and its square, each with a tile that asks for it.
    pub(super) colors: BTreeMap<(usize, Square), (u8, Square)>,
}

/// Why a tile cannot lie in some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum PinError {
    #[error("no tile of that orientation starts in this square")]
    NoSlot,
    #[error("the sheet has no tile with those colours and that variant")]
    NoTile,
    #[error("it does not match the tile that was placed at {},{}; remove or change one", .0[0], .0[1])]
    Mismatch([i32; 2]),
}

impl Pins {
    /// Places a tile, given the column and the row of its first square.
    pub fn add(&mut self, plan: &TilePlan, first: [i32; 2], tile: Tile) -> Result<(), PinError> {
        if Orientation::starting_in(first) != Some(tile.orientation) {
            return Err(PinError::NoSlot);
        }
        if !plan.has(tile) {
            return Err(PinError::NoTile);
        }
        let wanted = colors_of(plan.constraint(), first, tile);
        let differs = |(slot, color): &(_, u8)| self.colors.get(slot).filter(|it| it.0 != *color);
        if let Some(&(_, other)) = wanted.iter().find_map(differs) {
            return Err(PinError::Mismatch(other));
        }
        self.colors.extend(wanted.map(|(slot, color)| (slot, (color, first))));
        self.tiles.insert(first, tile);
        Ok(())
    }

    /// Just one of a plan's tiles, in a slot near the origin.
    pub fn showing(plan: &TilePlan, tile: Tile) -> Result<(Self, PlacedTile), PinError> {
        let (mut pins, column) =
            (Self::default(), if tile.orientation == Orientation::Horizontal { 0 } else { 3 });
        pins.add(plan, [column, 0], tile)?;
        let [width, height] = plan.tile_size(tile.orientation);
        Ok((
            pins,
            PlacedTile {
                tile,
                area: CellRect::at(
                    CellPos::new(column * i32::from(plan.short_side()), 0),
                    width,
                    height,
                ),
            },
        ))
    }

    /// Whether there is a tile whose first square this is.
    pub fn has(&self, first: [i32; 2]) -> bool {
        self.tiles.contains_key(&first)
    }

    /// Each tile with its first square.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], Tile)> {
        self.tiles.iter().map(|(&first, &tile)| (first, tile))
    }
}

fn colors_of(constraint: Constraint, first: Square, tile: Tile) -> [((usize, Square), u8); 6] {
    let slots = constraint.slots(tile.orientation);
    std::array::from_fn(|nth| {
        ((slots[nth].kind, shifted(first, slots[nth].square)), tile.colors[nth])
    })
}
