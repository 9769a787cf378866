//! Finds the open ends in a band, and collects the swaps that they ask for.

use std::ops::{BitOr, Range};

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::outlet::{Outlet, Planner, Swap};
use super::source::Run;
use super::wake::rows_to_search;
use crate::cells::{DirtyRect, Grid, Row, Survey, lanes, motion, set_bits};
use crate::materials::key;
use crate::motion::Context;
use crate::motion::heading::{Down, Heading, Up};
use crate::space::{CellPos, CellRect, ChunkPos, chunk_of};

/// What one band will do.
pub(super) struct Plan {
    pub(super) band: i32,
    /// The cells that were looked at.
    pub(super) area: CellRect,
    pub(super) swaps: Vec<Swap>,
    /// The x of the chunks that the swaps span.
    pub(super) chunks: Range<i32>,
}

impl Plan {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, grid: &Grid, band: i32, context: Context<'_>) -> Self {
        let (mut planner, mut area) = (Planner::new(context), CellRect::default());
        for (strip, rows) in grid.strips.iter().zip(rows_to_search(grid, band)) {
            let pos = ChunkPos { y: band, ..strip.pos(0) };
            let Some(chunk) = grid.chunk(pos).filter(|_| rows != 0) else { continue };
            area = area.union(DirtyRect { rows, ..DirtyRect::ALL }.bounds(pos));
            let beside = [-1, 1].map(|side| grid.chunk(ChunkPos { x: pos.x + side, ..pos }));
            let survey = chunk.survey();
            let nearby =
                beside.iter().flatten().map(|chunk| chunk.survey()).fold(survey, Survey::bitor);
            let (liquid_rows, gas_rows) = (rows & survey.pushing(nearby), rows & survey.gas);
            for y in set_bits(liquid_rows | gas_rows) {
                let [left, right] = beside.map(|chunk| chunk.map_or(&Row::EDGE, |c| &c.rows()[y]));
                let line = Line { grid, start: pos.cell(0, y), left, row: &chunk.rows()[y], right };
                if liquid_rows >> y & 1 == 1 {
                    line.plan::<S, Down>(simd, &mut planner);
                }
                if gas_rows >> y & 1 == 1 {
                    line.plan::<S, Up>(simd, &mut planner);
                }
            }
        }
        let swaps = planner.finish(band);
        let xs = || swaps.iter().flat_map(|swap| [swap.from, swap.to]).map(chunk_of);
        let chunks = xs().min().unwrap_or(0)..xs().max().map_or(0, |last| last + 1);
        Self { band, area, swaps, chunks }
    }
}

/// One row of a chunk, and those of its two neighbours.
#[derive(Clone, Copy)]
struct Line<'a> {
    grid: &'a Grid,
    start: CellPos,
    left: &'a Row,
    row: &'a Row,
    right: &'a Row,
}

impl Line<'_> {
    #[inline(always)]
    fn plan<S: Simd, H: Heading>(&self, simd: S, planner: &mut Planner<'_>) {
        let keys = H::keys(simd, self.row);
        let motions = u8x64::load_array_ref(simd, self.row.motions());
        let (liquid, grounded) =
            (lanes::loose(keys) & lanes::not_powder(keys), lanes::grounded(motions));
        if !(liquid & grounded).any_true() {
            return;
        }
        // Falling liquid is as good as room, until the outlet takes a closer look.
        let resistance =
            (liquid & !grounded).select(u8x64::splat(simd, 0), lanes::resistance(keys));
        let beyond = |row: &Row, lane: usize| match H::view_one(row.keys()[lane]) {
            key if key::is_liquid(key) && row.motions()[lane] >= motion::SHIFTED => 0,
            key => lanes::resistance_of(key),
        };
        let left = lanes::from_left(resistance, beyond(self.left, 63));
        let right = lanes::from_right(resistance, beyond(self.right, 0));
        let push = (liquid & grounded).select(lanes::push(keys, motions), u8x64::splat(simd, 0));
        if !left.min(right).simd_lt(push).any_true() {
            return;
        }
        for (outward, ends) in
            [(-1, left.simd_lt(push).to_bitmask()), (1, right.simd_lt(push).to_bitmask())]
        {
            for lane in set_bits(ends) {
                let end = CellPos::new(self.start.x + lane as i32, self.start.y);
                let key = H::view_one(self.row.keys()[lane]);
                Outlet::<S, H>::new(simd, Run { grid: self.grid, end, outward, key }).plan(planner);
            }
        }
    }
}
