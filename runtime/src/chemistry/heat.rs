//! Heat flows between touching cells, and each cell returns toward its material's own temperature.
//! An empty cell takes a little heat from its neighbours, and stays at the room's.
//!
//! So lava stays molten and ice frozen in a room at 20 °C, and all else cools once its source goes.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::act::Deed;
use super::board::Board;
use super::plan::Plan;
use super::site::{Line, Side, Site};
use crate::cells::set_bits;
use crate::cells::vitals::{BURNING, Plane};
use crate::materials::{MaterialId, Temperature};

/// A cell moves away from its own temperature only by this many steps a tick, or more. That is
/// over the worst that rounding can add, so every change lowers a finite sum and a chunk must sleep.
const DEAD_BAND: i16 = 5;
/// At full conductivity, 3/16 of a difference flows in a tick. A quarter would swing for ever.
const CONDUCTIVITY_SCALE: i16 = 48;
/// At full recovery, a quarter of the way back is made in a tick; at none, a 4,096th.
const RECOVERY_SCALE: i16 = 64;
const LEAST_RECOVERY: i16 = 16;

pub(super) fn rows(site: &Site<'_>) -> u64 {
    site.rows_near(|signs| signs.warm)
}

#[inline(always)]
pub(super) fn plan<S: Simd>(
    simd: S,
    site: &Site<'_>,
    census: &[(MaterialId, &Board)],
    plan: &mut Plan,
) {
    let mut rows = rows(site);
    if rows == 0 {
        return;
    }
    for &(material, board) in census {
        cross_thresholds(simd, site, material, board, plan);
    }
    let mut window = [Thermals::BLANK; 3];
    while rows != 0 {
        let first = rows.trailing_zeros() as usize;
        let end = first + (rows >> first).trailing_ones() as usize;
        rows &= u64::MAX.unbounded_shl(end as u32);
        // Row `y` is read into place `(y + 1) % 3`, and its turn comes once the next has been read.
        for read in first..end + 2 {
            window[read % 3].read(simd, site, census, read as i32 - 1);
            let Some(y) = read.checked_sub(2).filter(|&y| y >= first) else { continue };
            let [lows, highs] = conduct(&window[y % 3], &window[(y + 1) % 3], &window[read % 3]);
            let is_empty = site.line(y as i32).row.materials(simd).made_of(MaterialId::EMPTY);
            let [lows, highs] = [
                is_empty.select(u8x64::splat(simd, 0), u8x64::load_array_ref(simd, &lows)),
                is_empty.select(u8x64::splat(simd, 0), u8x64::load_array_ref(simd, &highs)),
            ];
            for (plane, bytes) in [(Plane::HeatLow, lows), (Plane::HeatHigh, highs)] {
                let changed = site.chunk.vitals(y).load(simd, plane).simd_ne(bytes);
                plan.patch(y, plane, changed.to_bitmask(), bytes.to_array());
            }
        }
    }
}

/// What conduction needs of a row. The first two have a flank at each end.
struct Thermals {
    temperatures: [i16; 66],
    conductivities: [i16; 66],
    own_temperatures: [i16; 64],
    recoveries: [i16; 64],
}

impl Thermals {
    const BLANK: Self = Self {
        temperatures: [0; 66],
        conductivities: [0; 66],
        own_temperatures: [0; 64],
        recoveries: [0; 64],
    };

    /// Reads a row from -1 to 64.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, site: &Site<'_>, census: &[(MaterialId, &Board)], y: i32) {
        let (Line { row, vitals }, materials) = (site.line(y), site.context.materials);
        let (codes, burning) = (row.materials(simd), vitals.with(simd, BURNING));
        let air = materials.physics(MaterialId::EMPTY).conductivity;
        let mut planes = [
            u8x64::splat(simd, air),
            u8x64::splat(simd, 0),
            u8x64::splat(simd, 0),
            u8x64::splat(simd, 0),
        ];
        for &(material, _) in census[1..].iter().filter(|(_, board)| board.line(y) != 0) {
            let (physics, is_it) = (materials.physics(material), codes.made_of(material));
            blend(&mut planes, is_it, physics.conductivity, physics.recovery, physics.temperature);
            if let Some(fuel) = &materials[material].chemistry.fuel {
                blend(
                    &mut planes,
                    is_it & burning,
                    physics.conductivity,
                    u8::MAX,
                    fuel.temperature,
                );
            }
        }
        let (lows, highs) = (vitals.plane(Plane::HeatLow), vitals.plane(Plane::HeatHigh));
        let [conductivities, recoveries, own_lows, own_highs] =
            planes.map(|plane| plane.to_array());
        for lane in 0..64 {
            self.temperatures[lane + 1] = i16::from_le_bytes([lows[lane], highs[lane]]);
            self.conductivities[lane + 1] = i16::from(conductivities[lane]) * CONDUCTIVITY_SCALE;
            self.own_temperatures[lane] = i16::from_le_bytes([own_lows[lane], own_highs[lane]]);
            self.recoveries[lane] = i16::from(recoveries[lane]) * RECOVERY_SCALE + LEAST_RECOVERY;
        }
        for (place, side) in [(0, Side::Left), (65, Side::Right)] {
            let flank = site.flank(side, y.clamp(0, 63) as usize);
            let conductivity = materials.physics(flank.material()).conductivity;
            self.temperatures[place] = flank.vitals.temperature.0;
            self.conductivities[place] = i16::from(conductivity) * CONDUCTIVITY_SCALE;
        }
    }
}

#[inline(always)]
fn blend<S: Simd>(
    planes: &mut [u8x64<S>; 4],
    lanes: mask8x64<S>,
    conductivity: u8,
    recovery: u8,
    own: Temperature,
) {
    let [low, high] = own.0.to_le_bytes();
    for (plane, byte) in planes.iter_mut().zip([conductivity, recovery, low, high]) {
        *plane = lanes.select(u8x64::splat(plane.simd, byte), *plane);
    }
}

/// The two planes of a row's next temperatures. Written lane by lane, and compiled to vector code.
#[inline(always)]
fn conduct(above: &Thermals, here: &Thermals, below: &Thermals) -> [[u8; 64]; 2] {
    let scaled = |value: i16, by: i16| ((i32::from(value) * i32::from(by)) >> 16) as i16;
    // What flows in from a neighbour: whole steps, and 8,192ths of one.
    let flow = |at: usize, other: &Thermals, there: usize| {
        let conductivity = here.conductivities[at].min(other.conductivities[there]);
        let difference = other.temperatures[there].wrapping_sub(here.temperatures[at]);
        (scaled(difference, conductivity), difference.wrapping_mul(conductivity) as u16 >> 3)
    };
    let mut planes = [[0; 64]; 2];
    for lane in 0..64 {
        let (at, own) = (lane + 1, here.own_temperatures[lane]);
        let flows = [
            flow(at, above, at),
            flow(at, here, at - 1),
            flow(at, below, at),
            flow(at, here, at + 1),
        ];
        let sum = |a: (i16, u16), b: (i16, u16)| (a.0.wrapping_add(b.0), a.1.wrapping_add(b.1));
        let (whole, fraction) = flows.into_iter().fold((0, 1 << 12), sum);
        let gain = whole.wrapping_add((fraction >> 13) as i16);
        let old = here.temperatures[at];
        let gap = old.wrapping_add(gain).wrapping_sub(own);
        // Ice holds out against the room, but not against something colder still.
        let is_beyond = (own != 0) & (gap ^ own >= 0);
        let recovery = if is_beyond { LEAST_RECOVERY } else { here.recoveries[lane] };
        let pull = scaled(gap.wrapping_abs(), recovery).wrapping_add(1);
        let gap = gap.wrapping_sub(gap.min(pull).max(pull.wrapping_neg()));
        let new = own.wrapping_add(gap).clamp(Temperature::MIN.0, Temperature::MAX.0);
        let returns = gap.wrapping_abs() < old.wrapping_sub(own).wrapping_abs();
        let is_felt = new.wrapping_sub(old).wrapping_abs() >= DEAD_BAND;
        [planes[0][lane], planes[1][lane]] =
            if returns | is_felt { new } else { old }.to_le_bytes();
    }
    planes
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
