use std::ops::Range;

use super::StoredPose;
use crate::space::{CellPos, CellRect};

const FRACTION_BITS: u32 = 16;
const ONE: i64 = 1 << FRACTION_BITS;

/// In 65,536ths of a cell.
type Fixed = [i64; 2];

/// Where a body's cells are shown: a turn and a shift, in integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Placement {
    /// The top left corner of this home lies at `at`.
    pivot: CellPos,
    at: Fixed,
    /// The cosine and the sine.
    turn: [i32; 2],
}

impl Placement {
    /// From the pivot's pose, which is from `origin`.
    pub(super) fn new(
        pivot: CellPos,
        origin: CellPos,
        StoredPose { shift, turn }: StoredPose,
    ) -> Self {
        let fixed = |value: f32| (value * ONE as f32) as i64;
        let [x, y] = corner(origin);
        let at = [x + fixed(shift[0]), y + fixed(shift[1])];
        Self { pivot, at, turn: turn.map(|it| fixed(it) as i32) }
    }

    /// The cell of the world in which the middle of a body's cell lies, given that one's home.
    #[inline]
    pub fn place(&self, home: CellPos) -> CellPos {
        cell(self.forward(middle(home)))
    }

    /// The home of the body's cell that covers the middle of a cell of the world, if it has one there.
    #[inline]
    pub fn home(&self, pos: CellPos) -> CellPos {
        cell(self.backward(middle(pos)))
    }

    #[inline]
    fn forward(&self, [x, y]: Fixed) -> Fixed {
        let ([left, top], [cos, sin]) = (corner(self.pivot), self.turn.map(i64::from));
        let [x, y] = turned([x - left, y - top], cos, sin);
        [self.at[0] + x, self.at[1] + y]
    }

    #[inline]
    fn backward(&self, [x, y]: Fixed) -> Fixed {
        let ([left, top], [cos, sin]) = (corner(self.pivot), self.turn.map(i64::from));
        let [x, y] = turned([x - self.at[0], y - self.at[1]], cos, -sin);
        [left + x, top + y]
    }

    /// [`Self::home`] for each cell from `start` to the right, as an index into `homes`.
    #[inline]
    pub(crate) fn along_row(&self, start: CellPos, homes: CellRect) -> Walk {
        let ([x, y], [left, top]) = (self.backward(middle(start)), corner(homes.min));
        let step = [self.turn[0], -self.turn[1]];
        Walk { first: [(x - left) as i32, (y - top) as i32], step, width: homes.width() as i32 }
    }

    /// The cells whose middles lie within the bounds of some homes, once those are placed.
    pub(super) fn bounds(&self, homes: CellRect) -> CellRect {
        let [a, b, c, d] = corners(homes).map(|it| self.forward(it));
        let reach = |pick: fn(i64, i64) -> i64, axis: usize, slack: i64| {
            let edge = pick(pick(a[axis], b[axis]), pick(c[axis], d[axis]));
            ((edge + ONE / 2 + slack) >> FRACTION_BITS) as i32
        };
        // A turn in 16 bits, done and undone, is off by less than this on the largest body.
        let slack = ONE / 8;
        let [min, end] = [(i64::min as fn(_, _) -> _, -slack), (i64::max, slack)]
            .map(|(pick, slack)| CellPos::new(reach(pick, 0, slack), reach(pick, 1, slack)));
        CellRect { min, end }
    }

    /// Whether no part of some homes lies a quarter of a cell from where `other` puts it.
    pub(crate) fn is_close_to(&self, other: &Self, homes: CellRect) -> bool {
        corners(homes).into_iter().all(|corner| {
            let (ours, theirs) = (self.forward(corner), other.forward(corner));
            (ours[0] - theirs[0]).abs().max((ours[1] - theirs[1]).abs()) < ONE / 4
        })
    }

    /// Where a cell would be if it had moved with the body from `earlier`: the four cells around
    /// that point, nearest first.
    pub(crate) fn carry(&self, pos: CellPos, earlier: &Self) -> [CellPos; 4] {
        let point = self.forward(earlier.backward(middle(pos)));
        let nearest = cell(point);
        let [right, down] = [0, 1].map(|axis| point[axis] - middle(nearest)[axis]);
        let (across, along) = ([right.signum(), 0], [0, down.signum()]);
        let [second, third] =
            if right.abs() > down.abs() { [across, along] } else { [along, across] };
        [[0, 0], second, third, [across[0], along[1]]]
            .map(|[x, y]| nearest.offset(x as i32, y as i32))
    }

    /// Whether it is a true turn, of a pivot near these homes to a place near these bounds.
    pub(super) fn is_possible(&self, homes: CellRect, bounds: CellRect) -> bool {
        let [cos, sin] = self.turn.map(|it| i64::from(it).clamp(-2 * ONE, 2 * ONE));
        let near = |rect: CellRect| rect.grown(4 * super::Body::MAX_SIDE as i32);
        let ([left, top], [right, bottom]) = (corner(near(bounds).min), corner(near(bounds).end));
        (cos * cos + sin * sin - ONE * ONE).abs() < 8 * ONE
            && near(homes).contains(self.pivot)
            && (left..right).contains(&self.at[0])
            && (top..bottom).contains(&self.at[1])
    }
}

/// The homes under a row of the world, from the top left of a rectangle of them.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    first: [i32; 2],
    step: [i32; 2],
    width: i32,
}

impl Walk {
    /// For a lane that is [`Self::inside`].
    #[inline(always)]
    pub(crate) fn index(self, lane: i32) -> usize {
        let [x, y] =
            [0, 1].map(|axis| (self.first[axis] + lane * self.step[axis]) >> FRACTION_BITS);
        (y * self.width + x) as usize
    }

    /// Those of 64 lanes that lie within the rectangle, which is so high.
    #[inline]
    pub(super) fn inside(self, height: u32) -> Range<i32> {
        let [across, down] = [(0, self.width), (1, height as i32)].map(|(axis, cells)| {
            let (first, step, last) =
                (self.first[axis], self.step[axis], (cells << FRACTION_BITS) - 1);
            // Seen from the other end, a backward walk is a forward one.
            let (first, step) = if step < 0 { (last - first, -step) } else { (first, step) };
            match step {
                0 if (0..=last).contains(&first) => 0..64,
                0 => 0..0,
                _ => -first.div_euclid(step)..(last - first).div_euclid(step) + 1,
            }
        });
        across.start.max(down.start).max(0)..across.end.min(down.end).min(64)
    }
}

#[inline]
fn turned([x, y]: Fixed, cos: i64, sin: i64) -> Fixed {
    [(x * cos - y * sin) >> FRACTION_BITS, (x * sin + y * cos) >> FRACTION_BITS]
}

#[inline]
fn corner(pos: CellPos) -> Fixed {
    [pos.x, pos.y].map(|at| i64::from(at) << FRACTION_BITS)
}

fn corners(CellRect { min, end }: CellRect) -> [Fixed; 4] {
    [min, CellPos::new(end.x, min.y), end, CellPos::new(min.x, end.y)].map(corner)
}

#[inline]
fn middle(pos: CellPos) -> Fixed {
    corner(pos).map(|at| at + ONE / 2)
}

#[inline]
fn cell([x, y]: Fixed) -> CellPos {
    CellPos::new((x >> FRACTION_BITS) as i32, (y >> FRACTION_BITS) as i32)
}
