//! Heat flows between touching cells, and each cell returns toward its material's own temperature.
//!
//! So lava stays molten and ice frozen in a room at 20 °C, and all else cools once its source goes.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::act::Deed;
use super::plan::Plan;
use super::site::{Line, Site};
use crate::cells::Parcel;
use crate::cells::vitals::{BURNING, Plane};
use crate::materials::{Materials, Temperature};

/// A cell moves away from its own temperature only by this many steps a tick, or more. That is
/// over the worst that rounding can add, so every change lowers a finite sum and a chunk must sleep.
const DEAD_BAND: i16 = 10;
/// At full conductivity, an eighth of a difference flows in a tick: any more would overshoot.
const CONDUCTIVITY_SHIFT: u32 = 5;
/// At full recovery, a quarter of the way back is made in a tick; at none, a 1,024th.
const RECOVERY_SHIFT: u32 = 6;

#[inline(always)]
pub(super) fn plan<S: Simd>(simd: S, site: &Site<'_>, plan: &mut Plan) {
    let (materials, mut rows) = (site.context.materials, site.rows_near(|signs| signs.warm));
    if rows == 0 {
        return;
    }
    let mut window = [Thermals::BLANK; 3];
    while rows != 0 {
        let first = rows.trailing_zeros() as usize;
        let end = first + (rows >> first).trailing_ones() as usize;
        rows &= u64::MAX.unbounded_shl(end as u32);
        // Row `y` is read into place `(y + 1) % 3`, and its turn comes once the next has been read.
        for read in first..end + 2 {
            window[read % 3].read(simd, site.line(read as i32 - 1), materials);
            let Some(y) = read.checked_sub(2).filter(|&y| y >= first) else { continue };
            window[(y + 1) % 3].read_flanks(site.flanks(y), materials);
            let [lows, highs] = conduct(&window[y % 3], &window[(y + 1) % 3], &window[read % 3]);
            let line = site.line(y as i32);
            for (plane, bytes) in [(Plane::HeatLow, lows), (Plane::HeatHigh, highs)] {
                let changed =
                    line.vitals.load(simd, plane).simd_ne(u8x64::load_array_ref(simd, &bytes));
                plan.patch(y, plane, changed.to_bitmask(), bytes);
            }
            cross_thresholds(simd, line, y, materials, plan);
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

    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, Line { row, vitals }: Line<'_>, materials: &Materials) {
        let (codes, burning) = (row.materials(simd), vitals.with(simd, BURNING));
        let (mut planes, burning_lanes) = ([u8x64::splat(simd, 0); 4], burning.to_bitmask());
        for (material, lanes) in codes.census(!Line { row, vitals }.empty(simd)) {
            let (physics, is_it) = (materials.physics(material), codes.made_of(material));
            blend(&mut planes, is_it, physics.conductivity, physics.recovery, physics.temperature);
            if lanes & burning_lanes != 0
                && let Some(fuel) = &materials[material].chemistry.fuel
            {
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
            self.conductivities[lane + 1] = i16::from(conductivities[lane]) << CONDUCTIVITY_SHIFT;
            self.own_temperatures[lane] = i16::from_le_bytes([own_lows[lane], own_highs[lane]]);
            self.recoveries[lane] = (i16::from(recoveries[lane]) + 1) << RECOVERY_SHIFT;
        }
    }

    #[inline(always)]
    fn read_flanks(&mut self, flanks: [Parcel; 2], materials: &Materials) {
        for (place, flank) in [0, 65].into_iter().zip(flanks) {
            let conductivity = materials.physics(flank.material()).conductivity;
            self.temperatures[place] = flank.vitals.temperature.0;
            self.conductivities[place] = i16::from(conductivity) << CONDUCTIVITY_SHIFT;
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
    // Both cells work a flow out from the same side, so that what one gains the other loses.
    let flow = |(from, at): (&Thermals, usize), (to, next): (&Thermals, usize)| {
        let conductivity = from.conductivities[at].min(to.conductivities[next]);
        scaled(from.temperatures[at].wrapping_sub(to.temperatures[next]), conductivity)
    };
    let mut planes = [[0; 64]; 2];
    for lane in 0..64 {
        let (at, own) = (lane + 1, here.own_temperatures[lane]);
        let gain = flow((here, at - 1), (here, at))
            .wrapping_sub(flow((here, at), (here, at + 1)))
            .wrapping_add(flow((above, at), (here, at)))
            .wrapping_sub(flow((here, at), (below, at)));
        let old = here.temperatures[at];
        let gap = old.wrapping_add(gain).wrapping_sub(own);
        let pull = scaled(gap.wrapping_abs(), here.recoveries[lane]).wrapping_add(1);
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
    line: Line<'_>,
    y: usize,
    materials: &Materials,
    plan: &mut Plan,
) {
    let Line { row, vitals } = line;
    for (material, lanes) in row.materials(simd).census(vitals.warm(simd).to_bitmask()) {
        let chemistry = &materials[material].chemistry;
        if let Some(threshold) = &chemistry.heated {
            let is_past = vitals.hotter_than(simd, threshold.limit);
            plan.act(y, lanes & is_past.to_bitmask(), material, Deed::Heated);
        }
        if let Some(threshold) = &chemistry.cooled {
            let is_past =
                !vitals.hotter_than(simd, Temperature(threshold.limit.0.saturating_sub(1)));
            plan.act(y, lanes & is_past.to_bitmask(), material, Deed::Cooled);
        }
    }
}
