//! Finds the open ends in a band, and collects the swaps that they ask for.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::outlet::{Outlet, SIGHT};
use crate::cells::{DirtyRect, Grid, Row, set_bits};
use crate::materials::key;
use crate::motion::heading::{Down, Heading, Up};
use crate::motion::{Context, lanes};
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
        let dice = context.dice(Purpose::Flow);
        let (mut swaps, mut area) = (Vec::new(), CellRect::default());
        for (strip, rows) in grid.strips.iter().zip(rows_to_search(grid, band)) {
            let pos = ChunkPos { y: band, ..strip.pos(0) };
            let Some(chunk) = grid.chunk(pos).filter(|_| rows != 0) else { continue };
            area = area.union(DirtyRect { rows, ..DirtyRect::ALL }.bounds(pos));
            let beside = [-1, 1].map(|side| grid.chunk(ChunkPos { x: pos.x + side, ..pos }));
            for y in set_bits(rows) {
                let [left, right] = beside.map(|chunk| chunk.map_or(&Row::EDGE, |c| &c.rows()[y]));
                let (row, start) = (&chunk.rows()[y], pos.cell(0, y));
                let line = Line { grid, context, dice, start, left, row, right };
                let keys = u8x64::load_array_ref(simd, row.keys());
                line.plan::<S, Down>(simd, &mut swaps);
                if lanes::gas(keys).any_true() {
                    line.plan::<S, Up>(simd, &mut swaps);
                }
            }
        }
        // The first swap wins a contested cell, so neither side may always go first.
        if dice.roll(i32::MIN, band) & 1 == 1 {
            swaps.reverse();
        }
        let xs = || swaps.iter().flat_map(|swap| [swap.from, swap.to]).map(chunk_of);
        let chunks = xs().min().unwrap_or(0)..xs().max().map_or(0, |last| last + 1);
        Self { band, area, swaps, chunks }
    }
}

/// One row of a chunk, and those of its two neighbours.
#[derive(Clone, Copy)]
struct Line<'a> {
    grid: &'a Grid,
    context: Context<'a>,
    dice: Dice,
    start: CellPos,
    left: &'a Row,
    row: &'a Row,
    right: &'a Row,
}

impl Line<'_> {
    #[inline(always)]
    fn plan<S: Simd, H: Heading>(&self, simd: S, swaps: &mut Vec<Swap>) {
        let keys = H::keys(simd, self.row);
        let motions = u8x64::load_array_ref(simd, self.row.motions());
        let flows = lanes::loose(keys) & lanes::not_powder(keys) & lanes::grounded(motions);
        if !flows.any_true() {
            return;
        }
        let (resistance, push) = (lanes::resistance(keys), lanes::push(keys, motions));
        let beyond = [self.left.keys()[63], self.right.keys()[0]];
        let [left, right] = beyond.map(|key| lanes::resistance_of(H::view_one(key)));
        let open_left = (flows & lanes::from_left(resistance, left).simd_lt(push)).to_bitmask();
        let open_right = (flows & lanes::from_right(resistance, right).simd_lt(push)).to_bitmask();

        for (outward, ends) in [(-1, open_left), (1, open_right)] {
            for lane in set_bits(ends) {
                let end = CellPos::new(self.start.x + lane as i32, self.start.y);
                let roll = self.dice.roll(end.x, end.y).rotate_left(outward as u32 * 16);
                Outlet::<H>::new(self.grid, end, outward).plan(
                    simd,
                    self.context.materials,
                    roll,
                    swaps,
                );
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
