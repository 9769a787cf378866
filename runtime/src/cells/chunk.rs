use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Simd;

use super::{DirtyRect, Row, Slot, Survey, set_bits};
use crate::space::{CellPos, ChunkPos};

const NOT_HASHED: u64 = 0;

/// 64 by 64 cells, and which of them were stirred.
///
/// A cell is stirred when it changes, or could have and lost its roll. The only way to change a
/// row stirs it, so no rule can forget to. Each pass looks at the cells within its own reach of a
/// stirred one, and skips the rest.
pub(crate) struct Chunk {
    rows: Box<[Row; 64]>,
    /// Since this tick began. Between ticks, by the last tick and the inputs after it.
    stirred: DirtyRect,
    /// What `stirred` held when this tick began.
    carried: DirtyRect,
    survey: Survey,
    /// The rows that were stirred since they were surveyed.
    unsurveyed: u64,
    cached_hash: AtomicU64,
}

impl Chunk {
    /// A chunk with nothing stirred.
    pub(crate) fn from_fn(pos: ChunkPos, mut slot_at: impl FnMut(CellPos) -> Slot) -> Self {
        let mut rows: Box<[Row; 64]> = bytemuck::zeroed_box();
        for (y, row) in rows.iter_mut().enumerate() {
            for x in 0..64 {
                row.replace(x, slot_at(pos.cell(x, y)));
            }
        }
        Self::from_rows(rows, DirtyRect::default())
    }

    pub(crate) fn from_rows(rows: Box<[Row; 64]>, stirred: DirtyRect) -> Self {
        Self {
            rows,
            stirred,
            carried: DirtyRect::default(),
            survey: Survey::default(),
            unsurveyed: u64::MAX,
            cached_hash: NOT_HASHED.into(),
        }
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> &[Row; 64] {
        &self.rows
    }

    /// Stirs the given columns of a row, and hands the row out to be changed in them.
    #[inline(always)]
    pub(crate) fn stir(&mut self, row: usize, columns: u64) -> &mut Row {
        self.stirred |= DirtyRect { rows: 1 << row, columns };
        self.unsurveyed |= 1 << row;
        *self.cached_hash.get_mut() = NOT_HASHED;
        &mut self.rows[row]
    }

    pub(crate) fn stirred(&self) -> DirtyRect {
        self.stirred
    }

    pub(crate) fn set_stirred(&mut self, stirred: DirtyRect) {
        (self.stirred, self.carried, self.unsurveyed) = (stirred, DirtyRect::default(), u64::MAX);
    }

    /// All that a pass of this tick may not have seen yet.
    #[inline(always)]
    pub(crate) fn awake(&self) -> DirtyRect {
        self.stirred | self.carried
    }

    #[inline(always)]
    pub(crate) fn survey(&self) -> Survey {
        self.survey | Survey::unknown(self.unsurveyed)
    }

    #[inline(always)]
    pub(crate) fn update_survey<S: Simd>(&mut self, simd: S) {
        let mut survey = self.survey;
        survey.forget(self.unsurveyed);
        for y in set_bits(std::mem::take(&mut self.unsurveyed)) {
            survey.add(simd, y, &self.rows[y]);
        }
        self.survey = survey;
    }

    pub(super) fn begin_tick(&mut self) {
        self.carried = std::mem::take(&mut self.stirred);
    }

    /// A hash of the cells, computed only if they may have changed.
    pub(crate) fn hash(&self) -> u64 {
        let mut hash = self.cached_hash.load(Ordering::Relaxed);
        if hash == NOT_HASHED {
            hash = twox_hash::XxHash3_64::oneshot(bytemuck::cast_slice(&self.rows[..]));
            self.cached_hash.store(hash, Ordering::Relaxed);
        }
        hash
    }
}

impl Clone for Chunk {
    fn clone(&self) -> Self {
        let cached_hash = self.cached_hash.load(Ordering::Relaxed).into();
        Self { rows: self.rows.clone(), cached_hash, ..*self }
    }
}
