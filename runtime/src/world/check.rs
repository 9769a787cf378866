//! The invariant checkers.

use super::World;
use crate::cells::Slot;
use crate::schedule::{Executor, SimdLevel};
use crate::space::CellPos;

/// A broken invariant. Each one is a bug in the runtime.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum Violation {
    #[error("{counted} cells of {material} were counted, but the ledger has {booked}")]
    Conservation { material: String, counted: u64, booked: i64 },
    #[error("the planes of cell {cell} in chunk {} disagree", cell.chunk())]
    MalformedCell { cell: CellPos },
    #[error("cell {cell} in chunk {} differs when no chunk sleeps", cell.chunk())]
    MissedWake { cell: CellPos },
    #[error("cell {cell} in chunk {} differs with another job order and SIMD level", cell.chunk())]
    OrderDependent { cell: CellPos },
}

impl World {
    /// Checks the invariants of the present state: every cell is well-formed, and their counts
    /// agree with the ledger.
    pub fn check(&self) -> Vec<Violation> {
        puffin::profile_scope!("check");
        if let Some(cell) = self.first_malformed_cell() {
            return vec![Violation::MalformedCell { cell }];
        }
        let counts = self.materials.iter().zip(self.count_cells());
        let unbalanced = counts.filter_map(|((id, material), counted)| {
            let booked = self.ledger.balance(id);
            let material = (booked != counted as i64).then(|| material.name.clone())?;
            Some(Violation::Conservation { material, counted, booked })
        });
        unbalanced.collect()
    }

    /// Steps as [`Self::step`] does, and checks every invariant.
    ///
    /// Beside [`Self::check`], it takes the same step on two copies: one in which no chunk sleeps,
    /// and one with its jobs shuffled on the lowest SIMD level. Both must give the same cells.
    pub fn step_checked(&mut self) -> Vec<Violation> {
        let twin = |executor| {
            let mut twin = self.clone();
            twin.set_executor(executor);
            twin.step();
            twin
        };
        let sleepless = twin(self.executor.clone().all_awake());
        let reordered = twin(Executor::default().simd(SimdLevel::baseline()).shuffled(self.seed));
        self.step();

        let mut violations = self.check();
        let differs = |twin| self.differences(twin).next();
        violations.extend(differs(&sleepless).map(|cell| Violation::MissedWake { cell }));
        violations.extend(differs(&reordered).map(|cell| Violation::OrderDependent { cell }));
        violations
    }

    fn first_malformed_cell(&self) -> Option<CellPos> {
        let bounds = self.bounds();
        self.grid.chunks().find_map(|(pos, chunk)| {
            pos.rect()
                .cells()
                .zip(chunk.rows().iter().flat_map(|row| (0..64).map(|x| row.get(x))))
                .find_map(|(cell, slot)| {
                    let expected = match bounds.contains(cell) {
                        true => slot.rederived(&self.materials),
                        false => Some(Slot::EDGE),
                    };
                    (expected != Some(slot)).then_some(cell)
                })
        })
    }
}
