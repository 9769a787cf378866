//! Douglas-Peucker, in integers.

use std::fmt;
use std::ops::Range;

use super::Contour;
use super::contour::{CELL, Vertex};

/// An outline strays less than this from the contour of its cells. Default: one cell, the least that
/// makes every slope a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Tolerance {
    quarters: u8,
}

impl Tolerance {
    /// The largest, in cells.
    pub const MAX_CELLS: f32 = 4.0;

    /// To the nearest quarter of a cell, from 0 to [`Self::MAX_CELLS`].
    pub fn from_cells(cells: f32) -> Self {
        Self { quarters: (cells.clamp(0.0, Self::MAX_CELLS) * CELL as f32).round() as u8 }
    }

    /// In cells.
    pub fn cells(self) -> f32 {
        self.units() as f32 / CELL as f32
    }

    pub(super) fn units(self) -> i32 {
        i32::from(self.quarters).min(Self::MAX_CELLS as i32 * CELL)
    }
}

impl Default for Tolerance {
    fn default() -> Self {
        Self::from_cells(1.0)
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().fmt(f)
    }
}

impl Contour {
    /// Keeps enough vertices, between those kept already, for the rest to lie within the tolerance.
    pub(crate) fn simplify(&mut self, tolerance: Tolerance) {
        let mut chords = self.chords();
        while let Some(chord) = chords.pop() {
            if let Some((farthest, true)) = self.farthest(&chord, tolerance) {
                self.kept[farthest] = true;
                chords.extend([chord.start..farthest, farthest..chord.end]);
            }
        }
    }

    /// Simplifies loops, and keeps more wherever a shortcut would pass over another's vertex. By
    /// Saalfeld's argument no two edges then cross, and every hole stays in its island.
    pub(super) fn simplify_together(loops: &mut [Self], tolerance: Tolerance) {
        let mut is_settled = false;
        while !is_settled {
            loops.iter_mut().for_each(|it| it.simplify(tolerance));
            let mut kept: Vec<_> = loops.iter().flat_map(Self::kept_vertices).collect();
            kept.sort_unstable_by_key(|vertex| (vertex.y, vertex.x));
            is_settled = true;
            for contour in loops.iter_mut() {
                for chord in contour.chords() {
                    let skipped = &contour.vertices[chord.start..=chord.end];
                    if skipped.len() > 2
                        && near(skipped, &kept, tolerance).any(|it| is_passed_over(it, skipped))
                        && let Some((farthest, _)) = contour.farthest(&chord, tolerance)
                    {
                        (contour.kept[farthest], is_settled) = (true, false);
                    }
                }
            }
        }
    }

    /// From each kept vertex to the next.
    fn chords(&self) -> Vec<Range<usize>> {
        let (kept, mut last) = ((1..self.kept.len()).filter(|&index| self.kept[index]), 0);
        kept.map(|index| std::mem::replace(&mut last, index)..index).collect()
    }

    /// The vertex that a chord misses most, and whether that is too much.
    fn farthest(&self, chord: &Range<usize>, tolerance: Tolerance) -> Option<(usize, bool)> {
        let (from, to) = (self.vertices[chord.start], self.vertices[chord.end]);
        let along = between(from, to);
        // Squares of distances, all times the square of the chord's length.
        let scale = dot(along, along).max(1);
        let miss = |index: usize| {
            let [start, end] = [from, to].map(|it| between(it, self.vertices[index]));
            match (dot(start, along) <= 0, dot(end, along) >= 0) {
                (true, _) => dot(start, start) * scale,
                (_, true) => dot(end, end) * scale,
                _ => cross(along, start).pow(2),
            }
        };
        // A tie goes to the middle, or a long staircase would be taken a step at a time.
        let rank = |index: usize| (miss(index), (index - chord.start).min(chord.end - index));
        let farthest = (chord.start + 1..chord.end).max_by_key(|&index| rank(index))?;
        Some((farthest, miss(farthest) >= i64::from(tolerance.units()).pow(2) * scale))
    }
}

/// Of vertices sorted by row, at least those between a line and its chord, other than its ends.
fn near(line: &[Vertex], sorted: &[Vertex], tolerance: Tolerance) -> impl Iterator<Item = Vertex> {
    let (from, to, margin) = (line[0], line[line.len() - 1], tolerance.units());
    let (mut rest, left) = (sorted, from.x.min(to.x) - margin);
    let mut next = (from.y.min(to.y) - margin, left);
    let in_box = std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.partition_point(|it| (it.y, it.x) < next)..];
            let &found = rest.first().filter(|it| it.y <= from.y.max(to.y) + margin)?;
            next = match found.x {
                x if x < left => (found.y, left),
                x if x > from.x.max(to.x) + margin => (found.y + 1, left),
                x => {
                    next = (found.y, x + 1);
                    return Some(found);
                }
            };
        }
    });
    let along = between(from, to);
    in_box.filter(move |&it| {
        let is_close =
            cross(along, between(from, it)).pow(2) <= i64::from(margin).pow(2) * dot(along, along);
        is_close && it != from && it != to
    })
}

/// Whether a vertex lies on a line's chord, or between the two.
fn is_passed_over(vertex: Vertex, line: &[Vertex]) -> bool {
    let [first, last] = [line[0], line[line.len() - 1]].map(|end| between(vertex, end));
    let edges = line.iter().zip(line.iter().cycle().skip(1));
    let crossings = edges.filter(|&(&from, &to)| {
        let (from, to) = (between(vertex, from), between(vertex, to));
        (from[1] > 0) != (to[1] > 0) && (cross(from, to) > 0) == (to[1] > 0)
    });
    cross(first, last) == 0 && dot(first, last) <= 0 || crossings.count() % 2 == 1
}

fn between(from: Vertex, to: Vertex) -> [i64; 2] {
    [to.x - from.x, to.y - from.y].map(i64::from)
}

fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}
