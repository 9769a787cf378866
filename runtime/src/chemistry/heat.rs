//! Heat flows between touching cells, and each cell returns toward its material's own temperature.
//! An empty cell takes a little heat from its neighbours, and stays at the room's.
//!
//! So lava stays molten and ice frozen in a room at 20 °C, and all else cools once its source goes.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::act::Deed;
use super::board::Board;
use super::census::Boards;
use super::conduction::{Flank, Thermals};
use super::plan::Plan;
use super::site::{Line, Side, Site};
use crate::cells::set_bits;
use crate::cells::vitals::{BURNING, Plane};
use crate::materials::{MaterialId, Temperature};

pub(super) fn rows(site: &Site<'_>) -> u64 {
    site.rows_near(|signs| signs.warm)
}

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, census: &Boards<'_>, plan: &mut Plan) {
    let mut rows = rows(site);
    if rows == 0 {
        return;
    }
    for &(material, board) in census {
        cross_thresholds(simd, site, material, board, plan);
    }
    while rows != 0 {
        let first = rows.trailing_zeros() as i32;
        let end = first + (rows >> first).trailing_ones() as i32;
        rows &= u64::MAX.unbounded_shl(end as u32);
        let (mut above, mut here) =
            (read(simd, site, census, first - 1), read(simd, site, census, first));
        for y in first..end {
            let below = read(simd, site, census, y + 1);
            let next = here.next(
                &above,
                &below,
                [flank(site, Side::Left, y), flank(site, Side::Right, y)],
            );
            let is_empty = site.line(y).row.materials(simd).made_of(MaterialId::EMPTY);
            let zero = u8x64::splat(simd, 0);
            let next = [is_empty.select(zero, next[0]), is_empty.select(zero, next[1])];
            let changed =
                next[0].simd_ne(here.temperatures[0]) | next[1].simd_ne(here.temperatures[1]);
            let changed = changed.to_bitmask();
            plan.patch(y as usize, Plane::HeatLow, changed, next[0].to_array());
            plan.patch(y as usize, Plane::HeatHigh, changed, next[1].to_array());
            (above, here) = (here, below);
        }
    }
}

/// Reads a row from -1 to 64.
#[inline(always)]
fn read<S: Simd>(simd: S, site: &Site<'_>, census: &Boards<'_>, y: i32) -> Thermals<S> {
    let (Line { row, vitals }, materials) = (site.line(y), site.context.materials);
    let (codes, burning, zero) =
        (row.materials(simd), vitals.with(simd, BURNING), u8x64::splat(simd, 0));
    let mut thermals = Thermals {
        temperatures: [vitals.load(simd, Plane::HeatLow), vitals.load(simd, Plane::HeatHigh)],
        own_temperatures: [zero; 2],
        conductivities: u8x64::splat(simd, materials.physics(MaterialId::EMPTY).conductivity),
        recoveries: zero,
    };
    for &(material, _) in census[1..].iter().filter(|(_, board)| board.line(y) != 0) {
        let (physics, lanes) = (materials.physics(material), codes.made_of(material));
        blend(&mut thermals.conductivities, lanes, physics.conductivity);
        if physics.recovery > 0 || physics.temperature != Temperature::ROOM {
            pull_toward(&mut thermals, lanes, physics.temperature, physics.recovery);
        }
        if let Some(fuel) = &materials[material].chemistry.fuel {
            pull_toward(&mut thermals, lanes & burning, fuel.temperature, u8::MAX);
        }
    }
    thermals
}

#[inline(always)]
fn flank(site: &Site<'_>, side: Side, y: i32) -> Flank {
    let cell = site.flank(side, y as usize);
    (cell.vitals.temperature, site.context.materials.physics(cell.material()).conductivity)
}

#[inline(always)]
fn pull_toward<S: Simd>(
    thermals: &mut Thermals<S>,
    lanes: mask8x64<S>,
    own: Temperature,
    recovery: u8,
) {
    let [low, high] = own.0.to_le_bytes();
    blend(&mut thermals.own_temperatures[0], lanes, low);
    blend(&mut thermals.own_temperatures[1], lanes, high);
    blend(&mut thermals.recoveries, lanes, recovery);
}

#[inline(always)]
fn blend<S: Simd>(plane: &mut u8x64<S>, lanes: mask8x64<S>, byte: u8) {
    *plane = lanes.select(u8x64::splat(plane.simd, byte), *plane);
}

#[inline(always)]
fn cross_thresholds<S: Simd>(
    simd: S,
    site: &Site<'_>,
    material: MaterialId,
    board: &Board,
    plan: &mut Plan,
) {
    let (chemistry, rows) =
        (&site.context.materials[material].chemistry, rows(site) & board.rows());
    if let Some(threshold) = &chemistry.heated {
        for y in set_bits(rows) {
            let is_past = site.chunk.vitals(y).hotter_than(simd, threshold.limit);
            plan.act(y, board.row(y) & is_past.to_bitmask(), material, Deed::Heated);
        }
    }
    if let Some(threshold) = &chemistry.cooled {
        let just_past = Temperature(threshold.limit.0.saturating_sub(1));
        for y in set_bits(rows) {
            let lasts = site.chunk.vitals(y).hotter_than(simd, just_past);
            plan.act(y, board.row(y) & !lasts.to_bitmask(), material, Deed::Cooled);
        }
    }
}
