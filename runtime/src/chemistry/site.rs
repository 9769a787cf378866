//! What the rules see: one chunk, and the cells that share an edge with it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::slow;
use crate::cells::{Chunk, Codes, Grid, Parcel, Row, Signs, VitalRow};
use crate::materials::{MaterialId, key};
use crate::schedule::Context;
use crate::space::{CellPos, ChunkPos};

/// No rule reads a cell further away than this.
const REACH: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Up,
    Left,
    Down,
    Right,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// Right and down.
    #[inline(always)]
    pub(super) const fn offset(self) -> [i32; 2] {
        [[0, -1], [-1, 0], [0, 1], [1, 0]][self as usize]
    }

    #[inline(always)]
    pub(super) const fn of(self, pos: CellPos) -> CellPos {
        pos.offset(self.offset()[0], self.offset()[1])
    }
}

pub(super) struct Site<'a> {
    pub(super) grid: &'a Grid,
    pub(super) context: Context<'a>,
    pub(super) pos: ChunkPos,
    pub(super) chunk: &'a Chunk,
    /// By [`Side`].
    neighbours: [Option<&'a Chunk>; 4],
    /// The rows within reach of an awake cell.
    pub(super) awake: u64,
    /// Whether it is this chunk's turn for slow changes.
    pub(super) is_due: bool,
}

impl<'a> Site<'a> {
    pub(super) fn new(grid: &'a Grid, pos: ChunkPos, context: Context<'a>) -> Option<Self> {
        let chunk = grid.chunk(pos)?;
        let near_columns = [!(u64::MAX >> REACH), u64::MAX, !(u64::MAX << REACH)];
        let [above, level, below] = [-1, 0, 1].map(|down| {
            (-1..).zip(near_columns).fold(0, |rows, (right, columns)| {
                let other = grid.chunk(pos.offset(right, down));
                rows | other.map_or(0, |other| other.awake().rows_touching(columns))
            })
        });
        let awake = (1..=REACH).fold(level, |rows, away| {
            rows | level << away | level >> away | above >> (64 - away) | below << (64 - away)
        });
        let neighbours =
            Side::ALL.map(|side| grid.chunk(pos.offset(side.offset()[0], side.offset()[1])));
        Some(Self {
            grid,
            context,
            pos,
            chunk,
            neighbours,
            awake,
            is_due: slow::is_due(pos, context.tick),
        })
    }

    /// The awake rows that have some sign, or touch a row that does.
    #[inline(always)]
    pub(super) fn rows_near(&self, sign: impl Fn(Signs) -> u64) -> u64 {
        let [up, left, down, right] =
            self.neighbours.map(|chunk| chunk.map_or(0, |chunk| sign(chunk.signs())));
        let here = sign(self.chunk.signs());
        self.awake & (here | here << 1 | here >> 1 | up >> 63 | down << 63 | left | right)
    }

    /// The rows with some sign that are awake, or all of them on the chunk's turn for slow changes.
    #[inline(always)]
    pub(super) fn rows_awake_or_due(&self, sign: u64) -> u64 {
        if self.is_due { sign } else { sign & self.awake }
    }

    /// A row from -1 to 64.
    #[inline(always)]
    pub(super) fn line(&self, y: i32) -> Line<'a> {
        let (chunk, y) = match y {
            ..0 => (self.neighbours[Side::Up as usize], 63),
            64.. => (self.neighbours[Side::Down as usize], 0),
            _ => (Some(self.chunk), y as usize),
        };
        match chunk {
            Some(chunk) => Line { row: &chunk.rows()[y], vitals: chunk.vitals(y) },
            None => Line { row: &Row::EDGE, vitals: &VitalRow::INERT },
        }
    }

    /// The cells just left and just right of a row.
    #[inline(always)]
    pub(super) fn flanks(&self, y: usize) -> [Parcel; 2] {
        let flank = |side: Side, x| {
            self.neighbours[side as usize].map_or(Parcel::EDGE, |chunk| chunk.parcel(x, y))
        };
        [flank(Side::Left, 63), flank(Side::Right, 0)]
    }

    #[inline(always)]
    pub(super) fn around(&self, y: usize) -> Around<'a> {
        let [above, here, below] =
            [self.line(y as i32 - 1), self.line(y as i32), self.line(y as i32 + 1)];
        Around { above, here, below, flanks: self.flanks(y) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) row: &'a Row,
    pub(super) vitals: &'a VitalRow,
}

/// A row, and the four neighbours of each of its cells.
pub(super) struct Around<'a> {
    pub(super) above: Line<'a>,
    pub(super) here: Line<'a>,
    pub(super) below: Line<'a>,
    pub(super) flanks: [Parcel; 2],
}

impl Around<'_> {
    /// For each lane, the material on one side of it.
    #[inline(always)]
    pub(super) fn materials<S: Simd>(&self, simd: S, side: Side) -> Codes<S> {
        match side {
            Side::Up => self.above.row.materials(simd),
            Side::Left => self.here.row.materials(simd).lefts(self.flanks[0].material()),
            Side::Down => self.below.row.materials(simd),
            Side::Right => self.here.row.materials(simd).rights(self.flanks[1].material()),
        }
    }

    /// By [`Side`], the lanes whose neighbour there is empty. The world's edge is not, though it
    /// reads as that material.
    #[inline(always)]
    pub(super) fn empty<S: Simd>(&self, simd: S) -> [u64; 4] {
        let rows = [self.above.empty(simd), self.here.empty(simd), self.below.empty(simd)];
        by_side(rows, self.flanks.map(|flank| flank.slot.key() == key::EMPTY))
    }

    /// The lanes that touch a charged cell, or one with any of these bits in its life.
    #[inline(always)]
    pub(super) fn touching<S: Simd>(&self, simd: S, life: u8) -> u64 {
        let rows = [self.above.alight(simd, life), self.here.alight(simd, life), self.below.alight(simd, life)];
        let [up, left, down, right] = by_side(rows, self.flanks.map(|it| it.vitals.is_alight(life)));
        up | left | down | right
    }
}

impl Line<'_> {
    #[inline(always)]
    pub(super) fn empty<S: Simd>(self, simd: S) -> u64 {
        u8x64::load_array_ref(simd, self.row.keys()).simd_eq(key::EMPTY).to_bitmask()
    }

    #[inline(always)]
    fn alight<S: Simd>(self, simd: S, life: u8) -> u64 {
        self.vitals.alight(simd, life).to_bitmask()
    }
}

#[inline(always)]
fn by_side([above, here, below]: [u64; 3], [left, right]: [bool; 2]) -> [u64; 4] {
    [above, here << 1 | u64::from(left), below, here >> 1 | u64::from(right) << 63]
}

/// Of the lanes that a census found beside some material, those that are not beside the edge.
#[inline(always)]
pub(super) fn without_edge(material: MaterialId, lanes: u64, empty: u64) -> u64 {
    if material == MaterialId::EMPTY { lanes & empty } else { lanes }
}
