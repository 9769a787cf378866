//! Painting in mirrors.

use siltworks::{CellPos, CellRect};

use crate::theme;
use crate::view::Canvas;

/// For each axis, x first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Symmetry {
    pub(crate) is_on: [bool; 2],
    /// How many cells its line lies from the world's middle.
    pub(crate) shift: [i32; 2],
}

/// For each axis that it reflects, the sum of a coordinate and its image.
#[derive(Clone, Copy)]
pub(super) struct Mirror([Option<i32>; 2]);

impl Symmetry {
    fn sums(self, bounds: CellRect) -> [Option<i32>; 2] {
        let ends = [[bounds.min.x, bounds.end.x], [bounds.min.y, bounds.end.y]];
        let sum =
            |axis: usize| (ends[axis][1] - 1 + 2 * self.shift[axis]).wrapping_add(ends[axis][0]);
        [0, 1].map(|axis| self.is_on[axis].then(|| sum(axis)))
    }

    /// The first changes nothing.
    pub(super) fn mirrors(self, bounds: CellRect) -> impl Iterator<Item = Mirror> {
        let [xs, ys] = self.sums(bounds).map(|sum| [None].into_iter().chain(sum.map(Some)));
        ys.flat_map(move |y| xs.clone().map(move |x| Mirror([x, y])))
    }

    pub(super) fn draw(self, canvas: &Canvas, bounds: CellRect) {
        let (world, line) =
            (canvas.lens.rect_of(bounds), (1.0, theme::SERIES[0].gamma_multiply(0.7)));
        let cell = world.width() / bounds.width() as f32;
        let middle = world.center() + egui::Vec2::from(self.shift.map(|cells| cells as f32 * cell));
        self.is_on[0].then(|| canvas.painter.vline(middle.x, world.y_range(), line));
        self.is_on[1].then(|| canvas.painter.hline(world.x_range(), middle.y, line));
    }
}

impl Mirror {
    pub(super) fn pos(self, pos: CellPos) -> CellPos {
        let reflect = |axis: usize, at: i32| self.0[axis].map_or(at, |sum| sum.wrapping_sub(at));
        CellPos::new(reflect(0, pos.x), reflect(1, pos.y))
    }

    /// Of one that is not empty.
    pub(super) fn rect(self, rect: CellRect) -> CellRect {
        CellRect::spanning(self.pos(rect.min), self.pos(rect.end.offset(-1, -1)))
    }
}
