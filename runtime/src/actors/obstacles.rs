//! What a box cannot pass: solids, bodies, the edge, and powder that lies still. Porous matter, such
//! as leaves and ash, is no obstacle.

use fearless_simd::Level;

use crate::cells::{Grid, Sorts};
use crate::geometry::Mask;
use crate::materials::Materials;
use crate::matter::{Contact, Matter, path};
use crate::space::{CellPos, CellRect};

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) materials: &'a Materials,
    pub(crate) simd: Level,
}

/// How far a box got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// Where it is now.
    pub rect: CellRect,
    /// What stopped it on its way across. The world's edge is `empty`.
    pub wall: Option<Contact>,
    /// What stopped it on its way up or down.
    pub floor_or_ceiling: Option<Contact>,
}

impl Matter<'_> {
    pub(crate) fn obstacles(&self) -> Obstacles<'_> {
        Obstacles { grid: self.grid, materials: self.materials, simd: self.simd }
    }
}

impl Obstacles<'_> {
    /// The cells of a rectangle that are of some sort, row by row.
    pub(super) fn cells_of(
        self,
        rect: CellRect,
        sort: impl Fn(Sorts) -> u64 + Copy,
    ) -> impl Iterator<Item = CellPos> {
        let row = move |y| (rect.min.x..rect.end.x).step_by(64).map(move |x| CellPos::new(x, y));
        (rect.min.y..rect.end.y).flat_map(row).flat_map(move |start| {
            let wanted = !u64::MAX.unbounded_shl(rect.end.x.abs_diff(start.x));
            Mask::cells_of(start, sort(self.grid.sorts(self.simd, start, wanted)) & wanted)
        })
    }

    pub(super) fn first_in(self, rect: CellRect) -> Option<Contact> {
        let firm = self.cells_of(rect, |row| row.solid | row.resting);
        firm.map(|pos| self.grid.contact(pos))
            .find(|it| !self.materials[it.material].chemistry.porous)
    }

    pub(super) fn is_at(self, pos: CellPos) -> bool {
        self.first_in(CellRect::at(pos, 1, 1)).is_some()
    }

    /// Those on the way from a cell to one at an offset from it.
    pub(super) fn along(self, from: CellPos, offset: [i32; 2]) -> impl Iterator<Item = Contact> {
        path(offset).filter_map(move |[right, down]| {
            self.first_in(CellRect::at(from.offset(right, down), 1, 1))
        })
    }

    /// What a box would enter by going a cell along one axis. So one that is stuck may still back out.
    pub(super) fn beside(self, rect: CellRect, [right, down]: [i32; 2]) -> Option<Contact> {
        let mut entered = rect.shifted(right, down);
        match [right, down] {
            [1, _] => entered.min.x = rect.end.x,
            [-1, _] => entered.end.x = rect.min.x,
            [_, 1] => entered.min.y = rect.end.y,
            _ => entered.end.y = rect.min.y,
        }
        self.first_in(entered)
    }

    /// Moves a box across and then up or down, a cell at a time. It steps up by `climb` cells at most.
    pub(crate) fn sweep(self, mut rect: CellRect, [right, down]: [i32; 2], climb: u32) -> Sweep {
        let wall = (0..right.unsigned_abs()).find_map(|_| {
            let way = [right.signum(), 0];
            let (wall, mut lifted) = (self.beside(rect, way), rect);
            for _ in 0..climb {
                if self.beside(lifted, way).is_none() || self.beside(lifted, [0, -1]).is_some() {
                    break;
                }
                lifted = lifted.shifted(0, -1);
            }
            let wall = wall.filter(|_| self.beside(lifted, way).is_some());
            rect = if wall.is_none() { lifted.shifted(way[0], 0) } else { rect };
            wall
        });
        let floor_or_ceiling = (0..down.unsigned_abs()).find_map(|_| {
            let hit = self.beside(rect, [0, down.signum()]);
            rect = if hit.is_none() { rect.shifted(0, down.signum()) } else { rect };
            hit
        });
        Sweep { rect, wall, floor_or_ceiling }
    }

    /// The least shift, of up to `reach` cells and upward if it can be, that leaves a box clear.
    pub(super) fn room_near(self, rect: CellRect, reach: i32) -> Option<[i32; 2]> {
        let ring = |away: i32| {
            (-away..=away)
                .flat_map(move |down| [[down.abs() - away, down], [away - down.abs(), down]])
        };
        (0..=reach)
            .flat_map(ring)
            .find(|&[right, down]| self.first_in(rect.shifted(right, down)).is_none())
    }
}
