//! Sideways moves within a tile: powder slides down slopes, and rising gas wanders.
//!
//! Vector comparisons find the few lanes that might move; a scalar rule decides each of them.

use fearless_simd::prelude::*;

use super::window::{TILE, Window};
use super::{Context, lanes};
use crate::cells::{motion, set_bits};
use crate::materials::{Materials, key};
use crate::random::Purpose;

/// The steepest powder needs this many free cells beside and below it.
const MAX_DROP: usize = 3;

/// Runs the window's tile, bottom row first, and says whether any of it was awake.
#[inline(always)]
pub(super) fn run<S: Simd>(simd: S, window: &mut Window<'_>, context: Context<'_>) -> bool {
    let mut pending = (with_rows_above(window.awake_rows()) >> TILE.start) as u64;
    let was_awake = pending != 0;
    let dice = context.dice(Purpose::Slide);
    while pending != 0 {
        let row = pending.ilog2() as usize;
        let y = TILE.start + row;
        let keys = window.line(y).keys(simd);
        let grains = (lanes::loose(keys) & !lanes::not_powder(keys)).to_bitmask();
        let gases = lanes::gas(keys).to_bitmask();
        let grains = if grains == 0 { 0 } else { grains & on_a_brink(simd, window, y) };
        let gases = if gases == 0 { 0 } else { gases & free_to_wander(simd, window, y) };
        if grains | gases != 0 {
            let pos = window.pos(TILE.start, y);
            window.stir(y, gases);
            if act(window, y, grains, gases, dice.roll(pos.x, pos.y), context.materials) {
                pending |= with_rows_above(1 << row) as u64;
            }
        }
        pending &= !(u64::MAX << row);
    }
    was_awake
}

/// Adds the rows whose grains can see the given ones.
#[inline(always)]
fn with_rows_above(rows: u128) -> u128 {
    (0..=MAX_DROP).fold(0, |all, up| all | rows >> up)
}

/// The grounded lanes that could push aside a neighbour and the cell beneath it.
#[inline(always)]
fn on_a_brink<S: Simd>(simd: S, window: &Window<'_>, y: usize) -> u64 {
    let (line, beneath) = (window.line(y), window.line(y + 1));
    let (keys, motions) = (line.keys(simd), line.motions(simd));
    let grounded = lanes::grounded(motions);
    if !(grounded & lanes::loose(keys)).any_true() {
        return 0;
    }
    let barrier = lanes::resistance(keys).max(lanes::resistance(beneath.keys(simd)));
    let (beside, diagonal) = (line.flanks(), beneath.flanks());
    let left = lanes::from_left(barrier, beside[0].max(diagonal[0]));
    let right = lanes::from_right(barrier, beside[1].max(diagonal[1]));
    (grounded & left.min(right).simd_lt(lanes::push(keys, motions))).to_bitmask()
}

/// The airborne lanes with an empty cell beside them.
#[inline(always)]
fn free_to_wander<S: Simd>(simd: S, window: &Window<'_>, y: usize) -> u64 {
    let line = window.line(y);
    let [left, right] = line.flanks().map(|key| u64::from(key == key::EMPTY));
    let empty = line.keys(simd).simd_eq(key::EMPTY).to_bitmask();
    let beside_empty = empty << 1 | left | empty >> 1 | right << 63;
    beside_empty & line.motions(simd).simd_gt(motion::SHIFTED).to_bitmask()
}

/// Gives each candidate of a row its turn, and says whether any moved.
fn act(
    window: &mut Window<'_>,
    y: usize,
    grains: u64,
    gases: u64,
    roll: u64,
    materials: &Materials,
) -> bool {
    let candidates = grains | gases & roll.rotate_left(29);
    // Whoever goes first wins a contested cell, so neither side may always go first.
    let from_right = roll.count_ones() % 2 == 1;
    let mut any_moved = false;
    for turn in set_bits(if from_right { candidates.reverse_bits() } else { candidates }) {
        let lane = if from_right { 63 - turn } else { turn };
        let x = TILE.start + lane;
        let sides = if roll >> lane & 1 == 0 { [x - 1, x + 1] } else { [x + 1, x - 1] };
        let target = match grains >> lane & 1 {
            1 => slide(window, x, y, sides, materials),
            _ => wander(window, x, y, sides[0]),
        };
        if let Some(target) = target {
            window.swap((x, y), target, motion::SHIFTED);
            any_moved = true;
        }
    }
    any_moved
}

/// A grain slides one cell down and across if the drop there is deep enough for its friction.
/// The cell beside it must yield too, or it would slip through a diagonal wall.
#[inline(always)]
fn slide(
    window: &Window<'_>,
    x: usize,
    y: usize,
    sides: [usize; 2],
    materials: &Materials,
) -> Option<(usize, usize)> {
    let grain = window.slot(x, y);
    let push = lanes::push_of(grain.key(), grain.cell().motion);
    let slope = materials.physics(grain.cell().material).slope;
    let can_slide = |&side: &usize| {
        let drop = drop_needed(slope, window.pos(x.max(side), y).x);
        (y..=y + drop).all(|y| lanes::resistance_of(window.slot(side, y).key()) < push)
            && window.slot(side, y + 1).cell().motion != motion::SHIFTED
    };
    sides.into_iter().find(can_slide).map(|side| (side, y + 1))
}

/// Spreads a fractional slope over the columns in whole cells, as a line is drawn on a screen.
#[inline(always)]
fn drop_needed(slope: u16, x: i32) -> usize {
    (usize::from((slope as u8).wrapping_mul(x as u8)) + usize::from(slope)) >> 8
}

#[inline(always)]
fn wander(window: &Window<'_>, x: usize, y: usize, side: usize) -> Option<(usize, usize)> {
    let has_room = window.slot(side, y).key() == key::EMPTY;
    (has_room && window.slot(x, y).cell().motion > motion::SHIFTED).then_some((side, y))
}
