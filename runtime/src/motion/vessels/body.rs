//! What one body of liquid does about its levels.

use fearless_simd::Simd;

use super::surface::{CELL, Gauge, Surface};
use crate::cells::{Grid, set_bits};
use crate::materials::key;
use crate::motion::Context;
use crate::random::Purpose;
use crate::space::CellPos;

/// A move must lower the liquid by more than the one cell that it evens out, or it could be undone.
const LEAST_DROP: i64 = CELL + CELL / 16;
/// Under a roof, only cells this near the highest are taken, or holes would open at any depth.
const TOP_LAYER: i64 = 2 * CELL;

/// A top cell that is to move, or could have.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub(super) from: CellPos,
    /// The number of cells that float on it.
    pub(super) load: i32,
    pub(super) key: u8,
    /// Where to, and the number of floating cells to lift there. `None` if it lost its roll.
    pub(super) to: Option<(CellPos, i32)>,
}

#[derive(Default)]
pub(super) struct Body {
    pub(super) key: u8,
    /// The first row that was found, and whether there are others.
    rows: Option<(i32, bool)>,
    /// Cells with something else over them, each time as the cell of bit 0 and the lanes.
    tops: Vec<(CellPos, u64)>,
    surfaces: Vec<Surface>,
    /// Surfaces with room over them, and empty cells beside it as the surfaces they would be over.
    openings: Vec<Surface>,
}

impl Body {
    #[inline(always)]
    pub(super) fn restart(&mut self, key: u8) {
        (self.key, self.rows) = (key, None);
        self.tops.clear();
        self.surfaces.clear();
        self.openings.clear();
    }

    #[inline(always)]
    pub(super) fn add_row(&mut self, start: CellPos, tops: u64) {
        let (first, is_deep) = self.rows.get_or_insert((start.y, false));
        *is_deep |= *first != start.y;
        self.tops.extend((tops != 0).then_some((start, tops)));
    }

    /// Pairs the highest top cells with the lowest places that the liquid can get to.
    #[inline(always)]
    pub(super) fn plan<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        context: Context<'_>,
        transfers: &mut Vec<Transfer>,
    ) {
        if !matches!(self.rows, Some((_, true))) {
            return;
        }
        let gauge = Gauge { grid, materials: context.materials, key: self.key };
        for &(start, lanes) in &self.tops {
            gauge.measure(simd, start, lanes, &mut self.surfaces);
        }
        let Some(highest) = self.surfaces.iter().map(|surface| surface.head).max() else { return };
        for surface in self.surfaces.iter().filter(|it| it.head - CELL < highest - LEAST_DROP) {
            match surface.is_open {
                true => self.openings.push(*surface),
                false => self.openings.extend(pipe_ends(grid, surface)),
            }
        }
        self.openings.retain(|opening| opening.head < highest - LEAST_DROP);
        if !self.openings.is_empty() {
            self.surfaces.retain(|it| it.is_open || it.head > highest - TOP_LAYER);
            self.pair_off(grid, context, transfers);
        }
    }

    fn pair_off(&mut self, grid: &Grid, context: Context<'_>, transfers: &mut Vec<Transfer>) {
        let dice = context.dice(Purpose::Vessels);
        // Cells at one head take their turns at random, whatever order they were found in.
        let in_turn = |surfaces: &[Surface]| {
            let mut cells = Vec::new();
            for surface in surfaces {
                let places =
                    set_bits(surface.lanes).map(|lane| surface.start.offset(lane as i32, 0));
                cells.extend(
                    places.map(|pos| (dice.roll(pos.x, pos.y), pos, surface.head, surface.depth)),
                );
            }
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        self.surfaces.sort_unstable_by_key(|surface| -surface.head);
        self.openings.sort_unstable_by_key(|opening| opening.head);
        let [sources, targets] = [&self.surfaces, &self.openings]
            .map(|surfaces| surfaces.chunk_by(|a, b| a.head == b.head).flat_map(in_turn));
        for ((roll, from, high, load), (_, under, low, depth)) in sources.zip(targets) {
            if high - low <= LEAST_DROP {
                break;
            }
            let flow_rate = context.materials.physics(grid.slot(from).material()).flow_rate;
            let to = (u16::from(roll as u8) < flow_rate).then_some((under.offset(0, -1), depth));
            transfers.push(Transfer { from, load, key: self.key, to });
        }
    }
}

/// The empty cells beside those of a surface that has a roof, which no flow would get to: a run
/// flows only under the weight of its own liquid.
fn pipe_ends(
    grid: &Grid,
    &Surface { start, lanes, .. }: &Surface,
) -> impl Iterator<Item = Surface> {
    let ends = [(-1, lanes & !(lanes << 1)), (1, lanes & !(lanes >> 1))].into_iter();
    let beside = ends.flat_map(move |(side, ends)| {
        set_bits(ends).map(move |lane| start.offset(lane as i32 + side, 0))
    });
    beside.filter(|&pos| grid.key(pos) == key::EMPTY).map(|pos| {
        let start = pos.offset(0, 1);
        Surface { start, lanes: 1, head: -i64::from(start.y) * CELL, depth: 0, is_open: true }
    })
}
