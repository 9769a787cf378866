//! The flow: a horizontal run of one liquid lets cells out at its open ends.
//!
//! The cells come from inside the run, where it carries more of the same liquid, and the columns
//! above drop into the holes in the fall that follows. So liquid goes from high to low at once,
//! however far apart those are, and a level pond has nothing left to do.
//!
//! Every band first plans its swaps from the unchanged grid, then carries them out on its own rows.

mod outlet;
mod plan;
mod reading;
mod source;
mod wake;

use super::{Context, Log, Rule};
use crate::cells::{Chunk, DirtyRect, Grid};
use crate::space::{CHUNK_SIDE, CellPos, CellRect, chunk_of, within_chunk};
use outlet::Swap;
use plan::Plan;

pub(crate) fn run(grid: &mut Grid, context: Context<'_>) -> Vec<Log> {
    puffin::profile_scope!("flow");
    let bands =
        context.crew.map(wake::bands_to_search(grid), |band| wake::rows_to_search(grid, band));
    let plans = plan::plan_bands(grid, &bands, context);
    let mut logs = context.crew.map(lend_chunks(grid, &plans), |(plan, chunks)| {
        puffin::profile_scope!("move band");
        carry_out(plan, chunks, Log::new(context.traced))
    });
    for plan in &plans {
        for chunk_x in plan.chunks.clone() {
            let strip_index = grid.strip_index(chunk_x);
            let strip = &mut grid.strips[strip_index];
            strip.review(strip.index(plan.band)..strip.index(plan.band) + 1);
        }
    }
    let bounds = |&(pos, rows): &(_, _)| DirtyRect { rows, ..DirtyRect::ALL }.bounds(pos);
    let searched =
        bands.iter().map(|band| band.iter().map(bounds).fold(CellRect::default(), CellRect::union));
    logs.push(Log { areas: searched.collect(), ..Log::default() });
    logs
}

/// Pairs each plan with the chunks that it changes. The plans are in order from the top.
fn lend_chunks<'a>(grid: &'a mut Grid, plans: &'a [Plan]) -> Vec<(&'a Plan, Vec<&'a mut Chunk>)> {
    let mut loans: Vec<_> = plans.iter().map(|plan| (plan, Vec::new())).collect();
    for strip in &mut grid.strips {
        let top = strip.pos(0);
        let (mut rest, mut next_band) = (strip.chunks.iter_mut(), top.y);
        for (plan, chunks) in loans.iter_mut().filter(|(plan, _)| plan.chunks.contains(&top.x)) {
            chunks.extend(rest.nth((plan.band - next_band) as usize));
            next_band = plan.band + 1;
        }
    }
    loans
}

fn carry_out(plan: &Plan, mut chunks: Vec<&mut Chunk>, mut log: Log) -> Log {
    let place = |x: i32| ((chunk_of(x) - plan.chunks.start) as usize, within_chunk(x));
    for &Swap { row, from, to, keys } in &plan.swaps {
        let (start, offset) =
            (CellPos::new(from, plan.band * CHUNK_SIDE + i32::from(row)), to - from);
        let (row, (from_chunk, from), (to_chunk, to)) = (usize::from(row), place(from), place(to));
        let (mover, displaced) =
            (chunks[from_chunk].parcel(from, row), chunks[to_chunk].parcel(to, row));
        // Stirred even if nothing comes of it, so that the run tries again.
        chunks[to_chunk].stir(row, 1 << to);
        // Another run may have got to either cell first.
        if offset != 0 && [mover.slot.key(), displaced.slot.key()] == keys {
            chunks[to_chunk].put(to, row, mover);
            chunks[from_chunk].put(from, row, displaced);
            log.record(Rule::Flow, start, 1, [offset, 0]);
        }
    }
    log
}
