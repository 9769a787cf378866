use super::Shape;
use crate::cells::{Grid, Slot};
use crate::ledger::{Cause, Ledger};
use crate::materials::{MaterialId, Materials};
use crate::random::Dice;

/// Which cells paint may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum PaintMode {
    /// Any.
    #[default]
    Replace,
    /// Only empty ones.
    IntoEmpty,
}

pub(super) struct Paint {
    pub(super) shape: Shape,
    pub(super) material: MaterialId,
    pub(super) mode: PaintMode,
}

impl Paint {
    pub(super) fn apply(
        self,
        grid: &mut Grid,
        ledger: &mut Ledger,
        materials: &Materials,
        shades: Dice,
    ) {
        for pos in self.shape.cells_within(grid.bounds()) {
            let old = grid.slot(pos).cell().material;
            if old != self.material && (self.mode == PaintMode::Replace || old == MaterialId::EMPTY)
            {
                grid.set(pos, Slot::new(materials, self.material, shades.roll(pos.x, pos.y) as u8));
                ledger.book(Cause::Brush, old, -1);
                ledger.book(Cause::Brush, self.material, 1);
            }
        }
    }
}
