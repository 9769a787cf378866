//! What may be wrong with a painted sheet.

use std::collections::BTreeMap;
use std::ops::Range;

use super::sheet::BLANK;
use super::slots::Seam;
use super::{Sheet, Tile, Tiling};
use crate::geometry::{CellSet, Patch, Touch};
use crate::materials::Rgb;
use crate::schedule::Executor;
use crate::space::{CellPos, CellRect};

/// Checks a sheet for a character that can be only where it is open.
///
/// ```
/// use siltworks::{Constraint, Rgb, Sheet, SheetCheck, TilePlan};
///
/// let sheet = Sheet::blank(TilePlan::new(Constraint::Corner, 16, &[1, 1, 1, 1], [1, 1])?);
/// let check = SheetCheck { sheet: &sheet, is_open: |it| it == Rgb([0; 3]), character: [1, 2] };
/// assert_eq!(check.unpainted().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct SheetCheck<'a, F: Fn(Rgb) -> bool> {
    /// What is checked.
    pub sheet: &'a Sheet,
    /// Whether a pixel of a colour can be passed.
    pub is_open: F,
    /// Its width and height in pixels, each at least 1.
    pub character: [u8; 2],
}

/// An opening in a tile's outline that meets nothing but wall in a tile that may lie next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// Its pixels in the sheet.
    pub opening: CellRect,
    /// Those that it meets.
    pub wall: CellRect,
}

/// What all the tiles on one side of a seam have along it.
#[derive(Default)]
struct Side {
    /// For each distinct opening, the first tile's pixels along the seam.
    openings: BTreeMap<(usize, usize), CellRect>,
    /// For each place, the longest wall that starts there, and its tile's pixels along the seam.
    walls: BTreeMap<usize, (usize, CellRect)>,
}

impl<F: Fn(Rgb) -> bool> SheetCheck<'_, F> {
    fn is_unpainted(&self, tile: Tile) -> bool {
        self.sheet.rows_of(tile).flatten().all(|&pixel| pixel == BLANK)
    }

    /// The tiles that are all white, as areas of the sheet.
    pub fn unpainted(&self) -> impl Iterator<Item = CellRect> {
        self.sheet
            .plan()
            .all_tiles()
            .filter(|&it| self.is_unpainted(it))
            .map(|it| self.sheet.plan().area_of(it))
    }

    /// Each colour that is neither open nor a grey, with its first pixel in the sheet. It counts as wall.
    pub fn unknown_colors(&self) -> BTreeMap<Rgb, CellPos> {
        self.sheet.find_colors(|color| color.grey().is_none() && !(self.is_open)(color))
    }

    /// Among the painted tiles, of openings that the character fits. Where several tiles have the same
    /// opening at the same kind of seam, the first stands for all.
    pub fn dead_ends(&self) -> Vec<DeadEnd> {
        let mut seams = BTreeMap::<Seam, [Side; 2]>::new();
        for tile in self.sheet.plan().all_tiles().filter(|&it| !self.is_unpainted(it)) {
            for (seam, is_before, strip) in self.sheet.plan().seams_of(tile) {
                let least = self.character[usize::from(seam.is_upright())].into();
                self.survey(
                    strip,
                    least,
                    &mut seams.entry(seam).or_default()[usize::from(is_before)],
                );
            }
        }
        let facing = seams.values().flat_map(|[after, before]| [(after, before), (before, after)]);
        let dead_ends = facing.flat_map(|(side, other)| {
            side.openings.iter().filter_map(|(&(start, end), &strip)| {
                let &(_, wall) = other.walls.get(&start).filter(|wall| wall.0 >= end)?;
                Some(DeadEnd { opening: part(strip, start..end), wall: part(wall, start..end) })
            })
        });
        dead_ends.collect()
    }

    fn survey(&self, strip: CellRect, least_opening: usize, side: &mut Side) {
        let are_open: Vec<_> =
            strip.cells().map(|pos| (self.is_open)(self.sheet.pixel(pos))).collect();
        let mut start = 0;
        for run in are_open.chunk_by(PartialEq::eq) {
            let end = start + run.len();
            if !run[0] {
                for place in start..end {
                    let longest = side.walls.entry(place).or_default();
                    if end > longest.0 {
                        *longest = (end, strip);
                    }
                }
            } else if run.len() >= least_opening {
                side.openings.entry((start, end)).or_insert(strip);
            }
            start = end;
        }
    }

    /// Whether the character can get from the top of a window of a tiling to its bottom without leaving it. It
    /// moves along both axes, and does not fall.
    pub fn has_path(&self, tiling: Tiling<'_>, window: CellRect) -> bool {
        let pixels = tiling.draw(window, &Executor::default());
        let [width, height] = self.character.map(u32::from);
        // Whether it fits with its bottom right pixel there.
        let (mut fits, mut heights) = (Vec::new(), vec![0; window.width() as usize]);
        for row in pixels.chunks(heights.len().max(1)) {
            let mut across = 0;
            fits.extend(row.iter().zip(&mut heights).map(|(&pixel, down)| {
                across = if (self.is_open)(pixel) { across + 1 } else { 0 };
                *down = if across >= width { *down + 1 } else { 0 };
                *down >= height
            }));
        }
        let fits = |pos| window.contains(pos) && fits[window.index_of(pos)];
        let top = CellRect::at(window.min.offset(0, height as i32 - 1), window.width(), 1);
        let mut seen = CellSet::default();
        let is_through =
            |patch: &Patch| patch.runs.last().is_some_and(|it| it.end.y == window.end.y);
        top.cells().any(|pos| {
            is_through(&Patch::find_until(pos, Touch::Edges, &mut seen, fits, is_through))
        })
    }
}

/// Some of the pixels of a strip that is one wide or one high.
fn part(strip: CellRect, range: Range<usize>) -> CellRect {
    let place = |nth: usize| -> CellPos {
        let (nth, width) = (nth as i32, strip.width() as i32);
        strip.min.offset(nth % width, nth / width)
    };
    CellRect::spanning(place(range.start), place(range.end - 1))
}
