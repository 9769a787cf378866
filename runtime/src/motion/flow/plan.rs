//! Finds the open ends in a band, and collects the swaps that they ask for.

use std::ops::{BitOr, Range};

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::outlet::{Outlet, SIGHT, Source};
use crate::cells::{DirtyRect, Grid, Row, Survey, lanes, motion, set_bits};
use crate::materials::{Materials, key};
use crate::motion::Context;
use crate::motion::heading::{Down, Heading, Up};
use crate::random::{Dice, Purpose};
use crate::space::{CellPos, CellRect, ChunkPos, chunk_of};

/// Two cells of a row that are to trade places. If they are one cell, it only stays awake.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub(super) from: i32,
    pub(super) to: i32,
    /// Within the band.
    pub(super) row: u8,
    /// What the two cells held when this was planned.
    pub(super) keys: [u8; 2],
}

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
        let Planner { mut swaps, dice, .. } = planner;
        // The first swap wins a contested cell, so neither side may always go first.
        if dice.roll(i32::MIN, band) & 1 == 1 {
            swaps.reverse();
        }
        let xs = || swaps.iter().flat_map(|swap| [swap.from, swap.to]).map(chunk_of);
        let chunks = xs().min().unwrap_or(0)..xs().max().map_or(0, |last| last + 1);
        Self { band, area, swaps, chunks }
    }
}

/// What the outlets of a band share.
pub(super) struct Planner<'a> {
    pub(super) materials: &'a Materials,
    pub(super) dice: Dice,
    /// The same in every band.
    pub(super) first_turn: u32,
    pub(super) source: Source,
    pub(super) swaps: Vec<Swap>,
}

impl<'a> Planner<'a> {
    fn new(context: Context<'a>) -> Self {
        let dice = context.dice(Purpose::Flow);
        let first_turn = dice.roll(i32::MIN, i32::MIN) as u32;
        Self {
            materials: context.materials,
            dice,
            first_turn,
            source: Source::new(),
            swaps: Vec::new(),
        }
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
                let run = H::view_one(self.row.keys()[lane]);
                Outlet::<S, H>::new(simd, self.grid, end, outward, run).plan(planner);
            }
        }
    }
}

/// For each strip, the rows of the band in which an end may have something to do.
fn rows_to_search(grid: &Grid, band: i32) -> Vec<u64> {
    let mut rows = vec![0; grid.strips.len()];
    for (index, strip) in grid.strips.iter().enumerate() {
        let heights = strip.awake_heights();
        if heights.is_empty() || !(heights.start - 1..=heights.end).contains(&band) {
            continue;
        }
        let [above, here, below] = [band - 1, band, band + 1]
            .map(|y| strip.chunks.get(strip.index(y)).map(|c| c.awake()).unwrap_or_default());
        let near = |columns| {
            let [above, here, below] = [above, here, below].map(|rect| rect.rows_touching(columns));
            above >> 63 | here << 1 | here | here >> 1 | below << 63
        };
        rows[index] |= near(u64::MAX);
        if let Some(left) = index.checked_sub(1) {
            rows[left] |= near(!(u64::MAX << SIGHT));
        }
        if let Some(right) = rows.get_mut(index + 1) {
            *right |= near(!(u64::MAX >> SIGHT));
        }
    }
    let stirred = rows.clone();
    follow_runs(grid, band, &stirred, &mut rows, 1);
    follow_runs(grid, band, &stirred, &mut rows, -1);
    rows
}

/// Weight that comes to rest on a run sets off its ends, however far into sleeping chunks they are.
///
/// A run is not followed past a sleeping chunk in which it already carries weight: an open end
/// beyond that is awake of its own accord.
fn follow_runs(grid: &Grid, band: i32, stirred: &[u64], rows: &mut [u64], step: i32) {
    let (last_lane, first_lane) = if step > 0 { (63, 0) } else { (0, 63) };
    let mut leaving = 0;
    for turn in 0..rows.len() {
        let index = if step > 0 { turn } else { rows.len() - 1 - turn };
        let pos = ChunkPos { y: band, ..grid.strips[index].pos(0) };
        let followed = set_bits(leaving & !stirred[index]);
        leaving = stirred[index];
        for row in followed {
            let y = pos.cell(0, row).y;
            let (keys, run) =
                (grid.row(pos.x, y).keys(), grid.row(pos.x - step, y).keys()[last_lane]);
            let over = match run {
                _ if keys[first_lane] != run || run == key::EMPTY => continue,
                _ if key::is_open(run) => y - Up::BENEATH,
                _ if key::is_liquid(run) => y - Down::BENEATH,
                _ => continue,
            };
            rows[index] |= 1 << row;
            if *keys == [run; 64] && !grid.row(pos.x, over).keys().contains(&run) {
                leaving |= 1 << row;
            }
        }
    }
}
