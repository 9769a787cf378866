use super::course::Course;
use crate::materials::{Blast, key};
use crate::matter::{Matter, Velocity};
use crate::space::{CellPos, CellRect};

const FUSE_TICKS: u8 = 120;

/// One that the character has thrown. It goes off after two seconds, wherever it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Bomb {
    course: Course,
    fuse_ticks: u8,
}

impl Bomb {
    /// What it does.
    pub const BLAST: Blast = Blast { radius: 34, power: 75 };

    pub(super) fn new(pos: CellPos, velocity: Velocity) -> Self {
        Self { course: Course::new(pos, velocity), fuse_ticks: FUSE_TICKS }
    }

    /// Its middle.
    pub fn pos(&self) -> CellPos {
        self.course.pos
    }

    /// Until it goes off.
    pub fn fuse_ticks(&self) -> u8 {
        self.fuse_ticks
    }

    pub(crate) fn rect(&self) -> CellRect {
        CellRect::at(self.pos(), 1, 1).grown(2)
    }

    /// Says whether it is still there. One that is not live waits.
    pub(super) fn fly(&mut self, matter: &mut Matter<'_>) -> bool {
        let rect = self.rect();
        if !matter.grid.contains(self.pos()) {
            return true;
        }
        self.course.fall();
        let sweep = self.course.advance(rect, Velocity::default(), 0, matter.obstacles());
        let [mut across, mut down] = self.course.speeds();
        if sweep.wall.is_some() {
            across = -across / 3;
        }
        if sweep.floor_or_ceiling.is_some() {
            (across, down) = (across / 2, -down / 3);
        }
        if key::is_liquid(matter.grid.key(self.pos())) {
            (across, down) = (across * 7 / 8, down * 7 / 8);
        }
        self.course.velocity = Velocity::new(across, down);
        matter.grid.stir_rect(rect.union(self.rect()));
        self.fuse_ticks = self.fuse_ticks.saturating_sub(1);
        if self.fuse_ticks == 0 {
            matter.explode(self.pos(), Self::BLAST, None);
        }
        self.fuse_ticks > 0
    }
}
