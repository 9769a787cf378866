//! Bugs planted on purpose, to prove that the checkers find them.

use std::sync::Arc;

use super::World;
use crate::cells::{DirtyRect, Parcel};
use crate::materials::MaterialId;
use crate::schedule::Executor;
use crate::space::CellPos;

struct Fault(Box<dyn Fn(&mut Tamper<'_>) + Send + Sync>);

/// What a buggy rule could do to a world.
pub struct Tamper<'a>(&'a mut World);

impl Tamper<'_> {
    /// The world at the end of the step.
    pub fn world(&self) -> &World {
        self.0
    }

    /// Overwrites a cell without telling the ledger.
    pub fn set_unbooked(&mut self, pos: CellPos, material: MaterialId) {
        self.0.grid.set(pos, Parcel::new(&self.0.materials, material, pos, 0));
    }

    /// Swaps two cells.
    pub fn swap(&mut self, a: CellPos, b: CellPos) {
        self.0.grid.swap(a, b);
    }

    /// Overwrites a cell's motion byte, whether or not the value suits it.
    pub fn set_motion(&mut self, pos: CellPos, motion: u8) {
        let cell = self.0.grid.parcel(pos);
        self.0.grid.set(pos, Parcel { slot: cell.slot.with_motion(motion), ..cell });
    }

    /// Leaves work pending for a cell, whether or not there is one.
    pub fn leave_work_at(&mut self, pos: CellPos) {
        self.0.bodies.pending.newcomers.push(pos);
    }

    /// Puts every chunk to sleep.
    pub fn forget_wake_ups(&mut self) {
        self.0.grid.set_all_stirred(DirtyRect::default());
    }
}

impl Executor {
    /// Stands for a buggy build: `fault` runs as the last part of every step.
    #[must_use]
    pub fn with_fault(mut self, fault: impl Fn(&mut Tamper<'_>) + Send + Sync + 'static) -> Self {
        self.fault = Some(Arc::new(Fault(Box::new(fault))));
        self
    }
}

impl World {
    pub(super) fn run_planted_fault(&mut self) {
        if let Some(fault) =
            self.executor.fault.clone().and_then(|any| any.downcast::<Fault>().ok())
        {
            fault.0(&mut Tamper(self));
        }
    }
}
