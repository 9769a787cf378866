//! Connected vessels: a body of liquid moves cells from its highest surface to its lowest.
//!
//! A body is the settled cells of one liquid that share edges. Only one that was touched since the
//! last look can have anything to do, so a body at rest costs nothing.

mod body;
mod flood;
mod surface;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::{Context, Log, Rule};
use crate::cells::{Chunk, DirtyRect, Grid, motion};
use crate::materials::key;
use crate::space::ChunkPos;
use body::Transfer;
use flood::Flood;
use surface::MAX_RAFT;

/// A surface rises by one cell in so many ticks at most.
const PERIOD: u64 = 6;

/// Where to look next. It is not state: looking everywhere gives the same cells.
#[derive(Clone)]
pub(crate) struct Vessels {
    /// By [`Grid::ordinal`].
    notes: Vec<Note>,
    touched: Vec<ChunkPos>,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// Stirred since the last look.
    touched: DirtyRect,
    /// The key of the settled liquid that fills the whole chunk, if one does.
    brimful: Option<u8>,
    /// The chunk's place in the flood's tables, during a look.
    visit: Option<u32>,
}

impl Vessels {
    /// With everything still to be looked at.
    pub(crate) fn new(grid: &Grid) -> Self {
        let touched: Vec<_> = grid.chunks().map(|(pos, _)| pos).collect();
        Self {
            notes: vec![Note { touched: DirtyRect::ALL, ..Note::default() }; touched.len()],
            touched,
        }
    }

    /// Takes note of what is stirred. To be called before each tick forgets it.
    pub(crate) fn watch(&mut self, grid: &Grid) {
        for (pos, stirred) in grid.shaken() {
            let note = &mut self.notes[grid.ordinal(pos)];
            if note.touched.is_empty() {
                self.touched.push(pos);
            }
            note.touched |= stirred;
        }
    }

    pub(crate) fn run(&mut self, grid: &mut Grid, context: Context<'_>) -> Vec<Log> {
        let is_due = context.tick.0.is_multiple_of(PERIOD);
        // A world must not pass for asleep while a body waits for its turn.
        if !is_due && (self.touched.is_empty() || grid.stirred().next().is_some()) {
            return Vec::new();
        }
        puffin::profile_scope!("vessels");
        self.watch(grid);
        let mut log = Log::new(context.traced);
        let mut transfers = dispatch!(context.crew.simd, simd => self.plan(simd, grid, context));
        transfers.sort_by_key(|transfer| transfer.from);
        for transfer in transfers {
            grid.stir(transfer.from);
            if is_due {
                carry_out(transfer, grid, &mut log);
            }
        }
        vec![log]
    }

    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, grid: &Grid, context: Context<'_>) -> Vec<Transfer> {
        let mut seeds = Vec::new();
        for pos in self.touched.drain(..) {
            let (note, chunk) = (&mut self.notes[grid.ordinal(pos)], grid.chunk(pos));
            note.brimful = brimful(simd, chunk.expect("it was stirred"));
            seeds.extend(with_neighbours(pos, std::mem::take(&mut note.touched)));
        }
        Flood::new(simd, grid, &mut self.notes, context).plan_from(seeds)
    }
}

/// Some cells of a chunk, all that share an edge with them, and those that they may float on.
fn with_neighbours(
    pos: ChunkPos,
    DirtyRect { rows, columns }: DirtyRect,
) -> impl Iterator<Item = (ChunkPos, DirtyRect)> {
    let widened = |bits: u64| bits << 1 | bits | bits >> 1;
    let beneath = (0..=MAX_RAFT + 1).fold(0, |all, down| all | u128::from(rows) << down);
    let parts = [
        (0, 0, widened(rows) | beneath as u64, widened(columns)),
        (0, -1, rows << 63, columns),
        (0, 1, (beneath >> 64) as u64, columns),
        (-1, 0, rows, columns << 63),
        (1, 0, rows, columns >> 63),
    ];
    parts.into_iter().filter_map(move |(right, down, rows, columns)| {
        let rect = DirtyRect { rows, columns };
        (!rect.is_empty()).then_some((pos.offset(right, down), rect))
    })
}

#[inline(always)]
fn brimful<S: Simd>(simd: S, chunk: &Chunk) -> Option<u8> {
    let key = chunk.rows()[0].keys()[0];
    if chunk.survey().settled != u64::MAX || !key::is_liquid(key) {
        return None;
    }
    for row in chunk.rows() {
        let is_settled = u8x64::load_array_ref(simd, row.motions()).simd_eq(motion::SETTLED);
        if !(u8x64::load_array_ref(simd, row.keys()).simd_eq(key) & is_settled).all_true() {
            return None;
        }
    }
    Some(key)
}

/// The cell goes up through what floats on it, over to the air above its target, and down through
/// what floats there. Leaving the first column for the fall to lower would let the flow undo it all.
fn carry_out(Transfer { from, load, key, to }: Transfer, grid: &mut Grid, log: &mut Log) {
    let Some((to, depth)) = to else { return };
    let rising = (1..=load).map(|up| from.offset(0, -up));
    let (air, sinking) = (to.offset(0, -depth), (1..=depth).map(|down| to.offset(0, down - depth)));
    // Another body may have got to any of these cells first.
    let floats = rising.clone().chain(sinking.clone()).all(|pos| key::is_loose(grid.key(pos)));
    if grid.key(from) != key || grid.key(air) != key::EMPTY || !floats {
        return;
    }
    let (cell, mut at) = (grid.parcel(from), from);
    for next in rising.chain([air]).chain(sinking) {
        grid.set(at, grid.parcel(next));
        log.record(Rule::Pressure, at, 1, [next.x - at.x, next.y - at.y]);
        at = next;
    }
    grid.set(to, cell.shifted());
}
