//! The fall: whole rows move straight down, each cell as far as its speed and its free path allow.
//!
//! A strip is swept from its floor upward, so a slab moves as one and shows no seam. Rows are
//! numbered by *level*, counted from that floor; for gas, the floor is the ceiling.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x16, u8x64, u64x8};

use super::heading::{Down, Heading, Up};
use super::{Context, Impact, Log};
use crate::cells::{Chunk, Grid, Row, Strip, VitalRow, lanes, motion, set_bits};
use crate::materials::key;
use crate::random::{self, Dice};
use crate::space::{CellPos, CellRect};

/// The chance per tick, in 256ths, that a cell trades places with a lighter one beneath it.
const SINK_CHANCE: u8 = 192;
/// The same if either of them is a thick liquid.
const SINK_CHANCE_THICK: u8 = 32;
/// Liquid at rest keeps up with a floor that sinks by as many cells as this.
const MAX_FOLLOW: u8 = 12;
/// A cell whose motion byte drops by this much has been stopped from 4 cells a tick or more.
const IMPACT: u8 = 60;
/// Nothing further beneath a cell than this can affect it.
const LOOKAHEAD: usize = MAX_FOLLOW as usize + 1;

pub(crate) fn run(grid: &mut Grid, context: Context<'_>) -> Vec<Log> {
    puffin::profile_scope!("fall");
    let awake = grid.strips.iter_mut().filter(|strip| !strip.awake().is_empty()).collect();
    context.crew.map(awake, |strip: &mut Strip| {
        puffin::profile_scope!("fall strip");
        let mut log = Log::new(context.traced);
        dispatch!(context.crew.simd, simd => Sweep::<_, Down>::run(simd, strip, context, &mut log));
        if !context.crew.all_awake {
            dispatch!(context.crew.simd, simd => survey(simd, strip));
        }
        dispatch!(context.crew.simd, simd => Sweep::<_, Up>::run(simd, strip, context, &mut log));
        let awake = strip.awake().map(|index| strip.chunks[index].awake().bounds(strip.pos(index)));
        let rows = awake.fold(CellRect::default(), CellRect::union);
        log.areas.push(CellRect::at(
            CellPos::new(strip.pos(0).cell(0, 0).x, rows.min.y),
            64,
            rows.height(),
        ));
        log
    })
}

/// This is the one time in a tick that all of a strip's awake rows are in the cache.
#[inline(always)]
fn survey<S: Simd>(simd: S, strip: &mut Strip) {
    for index in strip.awake() {
        strip.chunks[index].update_survey(simd);
    }
}

/// What lies beneath a row, lane by lane. It is carried up the strip, so no path is walked twice.
#[derive(Clone, Copy)]
struct Beneath<S: Simd> {
    /// The number of open cells before the floor.
    gap: u8x64<S>,
    /// The motion of the first cell that is not open.
    floor_motion: u8x64<S>,
    /// The key of the very next cell, where there is no gap.
    keys: u8x64<S>,
}

impl<S: Simd> Beneath<S> {
    #[inline(always)]
    fn ground(simd: S) -> Self {
        Self {
            gap: u8x64::splat(simd, 0),
            floor_motion: u8x64::splat(simd, motion::SETTLED),
            keys: u8x64::splat(simd, key::SOLID),
        }
    }

    /// The view from one row up, if nothing in this row moves.
    #[inline(always)]
    fn over(self, keys: u8x64<S>, motions: u8x64<S>, footing: u8x64<S>) -> Self {
        let (open, zero) = (lanes::open(keys), u8x64::splat(keys.simd, 0));
        Self {
            gap: open.select(self.gap.saturating_add(1), zero),
            floor_motion: open
                .select(self.floor_motion, lanes::loose(keys).select(motions, footing)),
            keys,
        }
    }
}

/// What the cells of a row will do.
struct Moves<S: Simd> {
    /// Cells to move down by.
    distance: u8x64<S>,
    motions: u8x64<S>,
    /// These act, or might have.
    stirs: mask8x64<S>,
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    fn decide<H: Heading>(
        keys: u8x64<S>,
        motions: u8x64<S>,
        beneath: Beneath<S>,
        roll: u64,
    ) -> Self {
        let simd = keys.simd;
        let Beneath { gap, floor_motion, .. } = beneath;
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        let loose = lanes::loose(keys);
        let has_room = gap.simd_ne(0);
        let floor_holds = lanes::grounded(floor_motion);

        let speed = (motions.max(motion::SHIFTED) + 1).min(H::TOP_SPEED);
        let stride = (speed >> motion::STRIDE_SHIFT) - motion::STRIDE_BIAS;
        // A body of liquid closes the holes that flow makes in it at once, and so does not froth.
        let follows_floor = lanes::not_powder(keys)
            & lanes::grounded(motions.max(floor_motion))
            & gap.simd_le(MAX_FOLLOW);
        let goes = match H::HESITATION {
            0 => loose,
            chance => loose & random::lane_rolls(simd, roll).simd_ge(chance),
        };
        let reach = follows_floor.select(u8x64::splat(simd, motion::MAX_STRIDE), stride);
        let fall = goes.select(reach.min(gap), zero);
        let lands = fall.simd_eq(gap) | follows_floor;

        let outweighs = beneath.keys.simd_lt(keys) & lanes::not_powder(keys & beneath.keys);
        let could_sink = loose & !has_room & floor_holds & outweighs;
        let sinks = match could_sink.any_true() {
            true => {
                could_sink
                    & random::lane_rolls(simd, roll).simd_lt(Self::sink_chance(keys, beneath.keys))
            }
            false => could_sink,
        };

        let landed = floor_holds.select(floor_motion.saturating_sub(1), speed.min(floor_motion));
        let moving = lands.select(landed, speed);
        let new_motions =
            could_sink.select(u8x64::splat(simd, motion::SINKING), loose.select(moving, motions));
        Self {
            distance: sinks.select(one, fall),
            motions: new_motions,
            stirs: (loose & has_room) | could_sink | new_motions.simd_ne(motions),
        }
    }

    #[inline(always)]
    fn sink_chance(keys: u8x64<S>, beneath: u8x64<S>) -> u8x64<S> {
        let [thick, thin] =
            [SINK_CHANCE_THICK, SINK_CHANCE].map(|chance| u8x64::splat(keys.simd, chance));
        (lanes::thick(keys) | lanes::thick(beneath)).select(thick, thin)
    }
}

/// A bit for each distance from 1 to 8 that some lane has.
#[inline(always)]
fn distinct<S: Simd>(distances: u8x64<S>) -> u64 {
    const _: () = assert!(motion::MAX_STRIDE == 8);
    let bits = u8x16::load_array_ref(
        distances.simd,
        &[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
    );
    let words: u64x8<S> = u8x64::block_splat(bits).swizzle_dyn_within_blocks(distances).bitcast();
    let word = words.to_array().into_iter().fold(0, |all, word| all | word);
    let word = [32, 16, 8].into_iter().fold(word, |word, half| word | word >> half);
    (word & 0xff) << 1
}

/// One sweep of a strip.
struct Sweep<'a, S: Simd, H> {
    simd: S,
    chunks: &'a mut [Chunk],
    log: &'a mut Log,
    dice: Dice,
    /// The strip's top left cell.
    origin: CellPos,
    beneath: Beneath<S>,
    /// The level that `beneath` is true for.
    seen_from: usize,
    /// Whether the storey being swept, or the one beneath it, has any vitals.
    has_vitals: bool,
    /// The first level that is too far over any liquid that an impact has met.
    dry_from: usize,
    heading: PhantomData<H>,
}

impl<S: Simd, H: Heading> Sweep<'_, S, H> {
    #[inline(always)]
    fn run(simd: S, strip: &mut Strip, context: Context<'_>, log: &mut Log) {
        let (awake, count) = (strip.awake(), strip.chunks.len());
        let storeys = if H::BENEATH > 0 { count - awake.end..count - awake.start } else { awake };
        let mut sweep = Sweep::<S, H> {
            simd,
            origin: strip.pos(0).cell(0, 0),
            chunks: &mut strip.chunks,
            log,
            dice: context.dice(H::PURPOSE),
            beneath: Beneath::ground(simd),
            seen_from: 0,
            has_vitals: false,
            dry_from: 0,
            heading: PhantomData,
        };

        // A row needs a look if it or the row beneath it was stirred.
        let (mut storey, mut woken_from_beneath) = (storeys.start, 0);
        while storey < count && (storey < storeys.end || woken_from_beneath != 0) {
            let awake = sweep.awake_levels(storey);
            let candidates = Self::levels(H::rows_with_movers(sweep.chunk(storey)));
            let mut pending = (awake | awake << 1 | woken_from_beneath) & candidates;
            sweep.has_vitals =
                sweep.chunk(storey).lively() | sweep.chunk(storey.saturating_sub(1)).lively() != 0;
            while pending != 0 {
                let level = pending.trailing_zeros();
                pending &= pending - 1;
                if sweep.advance(storey * 64 + level as usize) {
                    pending |= 2 << level;
                }
            }
            woken_from_beneath = sweep.awake_levels(storey) >> 63;
            storey += 1;
        }

        // Cells may have landed in the storey beneath the first.
        let reached = storeys.start.saturating_sub(1)..storey;
        strip.review(if H::BENEATH > 0 {
            count - reached.end..count - reached.start
        } else {
            reached
        });
    }

    /// A storey is the 64 levels of one chunk.
    #[inline(always)]
    fn awake_levels(&self, storey: usize) -> u64 {
        Self::levels(self.chunk(storey).awake().rows)
    }

    #[inline(always)]
    fn chunk(&self, storey: usize) -> &Chunk {
        &self.chunks[self.depth(storey * 64) / 64]
    }

    #[inline(always)]
    fn levels(rows: u64) -> u64 {
        if H::BENEATH > 0 { rows.reverse_bits() } else { rows }
    }

    /// Rows from the top of the strip.
    #[inline(always)]
    fn depth(&self, level: usize) -> usize {
        if H::BENEATH > 0 { self.chunks.len() * 64 - 1 - level } else { level }
    }

    #[inline(always)]
    fn row(&self, level: usize) -> &Row {
        let depth = self.depth(level);
        &self.chunks[depth / 64].rows()[depth % 64]
    }

    #[inline(always)]
    fn stir(&mut self, level: usize, columns: u64) -> &mut Row {
        let depth = self.depth(level);
        self.chunks[depth / 64].stir(depth % 64, columns)
    }

    /// Brings `beneath` up past rows in which nothing moved.
    #[inline(always)]
    fn look_down_from(&mut self, level: usize) {
        if self.seen_from + LOOKAHEAD < level {
            (self.beneath, self.seen_from) = (Beneath::ground(self.simd), level - LOOKAHEAD);
        }
        for passed in self.seen_from..level {
            let row = self.row(passed);
            let motions = u8x64::load_array_ref(self.simd, row.motions());
            self.beneath =
                self.beneath.over(H::keys(self.simd, row), motions, H::footing(self.simd, row));
        }
        self.seen_from = level;
    }

    /// Moves the cells of one row, and says whether it was stirred.
    #[inline(always)]
    fn advance(&mut self, level: usize) -> bool {
        let simd = self.simd;
        let keys = H::keys(simd, self.row(level));
        if !lanes::loose(keys).any_true() {
            return false;
        }
        self.look_down_from(level);
        self.seen_from = level + 1;

        let motions = u8x64::load_array_ref(simd, self.row(level).motions());
        let start = CellPos::new(self.origin.x, self.origin.y + self.depth(level) as i32);
        let roll = self.dice.roll(start.x, start.y);
        let beneath = self.beneath;
        let moves = Moves::decide::<H>(keys, motions, beneath, roll);
        self.beneath = beneath.over(keys, moves.motions, H::footing(simd, self.row(level)));

        let stirred = moves.stirs.to_bitmask();
        if stirred == 0 {
            return false;
        }
        if H::SPLASHES {
            let stopped = motions.saturating_sub(moves.motions).simd_ge(IMPACT);
            if stopped.any_true() {
                self.note_impact(level, start, stopped.to_bitmask(), motions, moves.distance);
            }
        }
        let distances = distinct(moves.distance);
        if distances == 0 {
            self.stir(level, stirred).set_motions(moves.motions);
            return true;
        }

        if self.has_vitals {
            self.carry_vitals(level, moves.distance, distances);
        }
        let mut hand = self.row(level).pick_up(simd, moves.motions);
        for distance in set_bits(distances) {
            let together = moves.distance.simd_eq(distance as u8);
            self.stir(level - distance, stirred).0.exchange(simd, &mut hand, together);
        }
        if self.log.swaps.is_some() {
            self.log.record_falls(H::RULE, start, moves.distance.to_array(), H::BENEATH);
        }
        self.stir(level, stirred).0.put_down(hand);

        // A lighter cell that was pushed up blocks the way for the rest of the pass. Passed on from
        // row to row, it would get to the top at once.
        let stays = moves.distance.simd_eq(0);
        let blocked = !stays & Row::keys_in(&hand).simd_ne(key::EMPTY);
        self.beneath.gap = (stays | blocked).select(self.beneath.gap, moves.distance);
        self.beneath.keys = stays.select(keys, u8x64::splat(simd, key::SOLID));
        true
    }

    /// Makes the same moves in the vitals, wherever either row has any. The cells are stirred when
    /// their rows are moved.
    #[inline(always)]
    fn carry_vitals(&mut self, level: usize, by_lane: u8x64<S>, distances: u64) {
        let (simd, from) = (self.simd, self.depth(level));
        let mut hand = self.chunks[from / 64].vitals(from % 64).0.pick_up(simd);
        let (holds_any, mut is_changed) = ((hand.filled() & by_lane.simd_ne(0)).any_true(), false);
        for distance in set_bits(distances) {
            let to = self.depth(level - distance);
            let chunk = &mut self.chunks[to / 64];
            if holds_any || chunk.is_lively(to % 64) {
                // Before the comparison: this may allocate, and a mask is slow to keep across a call.
                let VitalRow(target) = chunk.stir_vitals(to % 64, 0);
                target.exchange(simd, &mut hand, by_lane.simd_eq(distance as u8));
                is_changed = true;
            }
        }
        if is_changed {
            self.chunks[from / 64].stir_vitals(from % 64, 0).0.put_down(hand);
        }
    }

    /// Notes the two outermost of the lanes that were stopped short, if there is liquid to splash
    /// and four open cells beside them.
    #[inline(always)]
    fn note_impact(
        &mut self,
        level: usize,
        start: CellPos,
        lanes: u64,
        motions: u8x64<S>,
        distances: u8x64<S>,
    ) {
        let floor = level.saturating_sub(usize::from(distances[lanes.ilog2() as usize]) + 1);
        for row in [floor, level] {
            let keys = H::keys(self.simd, self.row(row));
            if (lanes::loose(keys) & lanes::not_powder(keys)).any_true() {
                self.dry_from = level + Impact::REACH;
            }
        }
        if level >= self.dry_from {
            return;
        }
        let filled = !lanes::open(H::keys(self.simd, self.row(level))).to_bitmask();
        let (first, last) = (lanes.trailing_zeros() as usize, lanes.ilog2() as usize);
        let flanks =
            [(first, -1, filled << (63 - first) >> 59 & 0xf), (last, 1, filled >> last & 0x1e)];
        for (lane, outward, _) in flanks.into_iter().filter(|&(.., in_the_way)| in_the_way == 0) {
            let pos = CellPos::new(start.x + lane as i32, start.y + i32::from(distances[lane]));
            let (speed, width) = (motion::stride(motions[lane]), lanes.count_ones() as u8);
            self.log.impacts.push(Impact { pos, outward, speed, width });
        }
    }
}
