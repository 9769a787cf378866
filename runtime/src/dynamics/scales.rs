//! What the cells around a body do to it: the liquid that it displaces, and what lies on it.

use rapier2d::math::Vector;

use crate::bodies::{Body, Load, Stamp, Weight};
use crate::cells::{Grid, Sorts};
use crate::geometry::{Mask, Point, runs};
use crate::materials::key;
use crate::schedule::Context;
use crate::space::{CellPos, CellRect};

/// What lies higher than this above a body bears on its surroundings instead.
const MAX_DEPTH: i32 = 32;
/// How far past other bodies the liquid beside one is looked for.
const MAX_GAP: i32 = 32;

/// The cells of the bodies that may feel a change to some cells.
pub(super) fn felt_within(changed: CellRect) -> CellRect {
    CellRect {
        min: changed.min.offset(-MAX_GAP, -1),
        end: changed.end.offset(MAX_GAP, MAX_DEPTH + 1),
    }
}

pub(super) fn weigh(body: &Body, grid: &Grid, context: Context<'_>) -> Load {
    let rect = body.bounds();
    let corner = body.offset(Point::corner_of(rect.min)) - body.center_offset();
    let (scales, mut load) =
        (Scales { stamp: &body.stamp, rect, corner, grid, context }, Load::default());
    let is_wet_on_top = scales.weigh_columns(|row| row.resting, &mut load.burden);
    if is_wet_on_top && !body.stamp.is_in_crowd(grid) && scales.is_dry_beneath() {
        scales.weigh_columns(|row| row.liquid, &mut load.burden);
    } else {
        scales.weigh_displaced(&mut load);
    }
    for (start, held) in body.stamp.hollow.iter().flat_map(Mask::words) {
        let row = scales.sorts(start, held);
        scales.weigh_row(start, held & row.resting, &mut load.burden);
        scales.weigh_row(start, held & row.liquid, &mut load.burden);
    }
    let (packed, is_fitted) = scales.feel_sides();
    load.packed = packed;
    // A piston rests on the liquid that it seals in.
    let unborne = body.mass() + load.net();
    if is_fitted
        && unborne > 0.0
        && scales.underside(|row| row.liquid) > 3 * scales.underside(|row| !row.liquid)
    {
        load.lift.add(unborne, Vector::ZERO);
    }
    load
}

struct Scales<'a> {
    stamp: &'a Stamp,
    rect: CellRect,
    /// Of `rect`, from the body's centre.
    corner: Vector,
    grid: &'a Grid,
    context: Context<'a>,
}

impl Scales<'_> {
    /// Weighs the unbroken columns of some sort of cell that stand on the hull. Says whether any
    /// liquid lies there.
    fn weigh_columns(&self, sort: impl Fn(Sorts) -> u64, weight: &mut Weight) -> bool {
        let mut is_wet = false;
        for x in (self.rect.min.x..self.rect.end.x).step_by(64) {
            let (mut beneath, mut columns) = (0, 0);
            for y in (self.rect.min.y - MAX_DEPTH..self.rect.end.y).rev() {
                let start = CellPos::new(x, y);
                let hull = self.stamp.hull(start);
                columns = (columns | beneath) & !hull;
                if columns != 0 {
                    let row = self.sorts(start, columns);
                    is_wet |= beneath & columns & row.liquid != 0;
                    columns &= sort(row);
                    self.weigh_row(start, columns, weight);
                } else if y < self.rect.min.y {
                    break;
                }
                beneath = hull;
            }
        }
        is_wet
    }

    /// Each run is taken to be all like its first cell.
    fn weigh_row(&self, start: CellPos, lanes: u64, weight: &mut Weight) {
        for run in runs(lanes) {
            let mass = self.density(start.offset(run.start, 0)) * run.len() as f32;
            weight.add(mass, self.middle(start.x + run.start..start.x + run.end, start.y));
        }
    }

    /// Whether it has air under most of it, and so holds a liquid up and does not float in it.
    fn is_dry_beneath(&self) -> bool {
        self.underside(|row| row.open) > self.underside(|row| row.liquid)
    }

    /// How many cells of some sort lie right under it.
    fn underside(&self, sort: impl Fn(Sorts) -> u64) -> u32 {
        let count = |(start, lanes): (CellPos, u64)| match lanes
            & !self.stamp.hull(start.offset(0, 1))
        {
            0 => 0,
            underside => (underside & sort(self.sorts(start.offset(0, 1), underside))).count_ones(),
        };
        self.stamp.footprint.words().map(count).sum()
    }

    /// The share of its rows that lie between powder, and whether any lies between terrain.
    fn feel_sides(&self) -> (f32, bool) {
        let (mut rows, mut packed, mut is_fitted) = (0_u16, 0_u16, false);
        for ends in self.stamp.flanks() {
            let keys = ends.map(|pos| self.grid.key(pos));
            rows += 1;
            packed += u16::from(keys.into_iter().all(key::is_powder));
            is_fitted |= ends.into_iter().all(|pos| self.grid.is_terrain(pos));
        }
        (f32::from(packed) / f32::from(rows.max(1)), is_fitted)
    }

    /// Each row displaces what lies to its left and right. One that is shut in is as the row above.
    fn weigh_displaced(&self, load: &mut Load) {
        let mut above = None;
        for y in self.rect.min.y..self.rect.end.y {
            let Some(span) = self.stamp.footprint.span(y) else { continue };
            let sides = [
                self.fluid(CellPos::new(span.start - 1, y), -1),
                self.fluid(CellPos::new(span.end, y), 1),
            ];
            let above = above.get_or_insert_with(|| {
                self.fluid(CellPos::new(span.start, y - 1), 0).unwrap_or(0.0)
            });
            let density = match sides {
                [Some(left), Some(right)] => (left + right) / 2.0,
                [left, right] => left.or(right).unwrap_or(*above),
            };
            let held = self.stamp.hollow.as_ref().map_or(0, |hollow| hollow.count_in_row(y));
            let cells = (self.stamp.footprint.count_in_row(y) + held) as f32;
            load.lift_per_row += (density - std::mem::replace(above, density)) * cells;
            load.lift.add(density * cells, self.middle(span, y));
        }
    }

    /// The density of the liquid at a place, or past the bodies to one `side` of it; 0 for air.
    #[inline]
    fn fluid(&self, mut pos: CellPos, side: i32) -> Option<f32> {
        if self.grid.key(pos) == key::SOLID {
            let stamps = |right| self.grid.stamps(pos.offset(right, 0));
            let gap = if side > 0 { stamps(0).trailing_ones() } else { stamps(-63).leading_ones() };
            pos.x += side * (gap as i32).min(MAX_GAP - 1);
        }
        match self.grid.key(pos) {
            key if key::is_open(key) => Some(0.0),
            key if key::is_liquid(key) => {
                Some(self.context.materials.density_of_liquid(key).min(1_000_000) as f32)
            }
            _ => None,
        }
    }

    fn density(&self, pos: CellPos) -> f32 {
        self.context.materials[self.grid.slot(pos).material()].density.min(1e6)
    }

    fn middle(&self, span: std::ops::Range<i32>, y: i32) -> Vector {
        let [left, right] = [span.start, span.end].map(|x| (x - self.rect.min.x) as f32);
        self.corner + Vector::new((left + right) / 2.0, (y - self.rect.min.y) as f32 + 0.5)
    }

    #[inline]
    fn sorts(&self, start: CellPos, wanted: u64) -> Sorts {
        self.grid.sorts(self.context.crew.simd, start, wanted)
    }
}
