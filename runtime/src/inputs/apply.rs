use super::{Input, PaintMode};
use crate::materials::{MaterialId, key};
use crate::matter::{How, Launch, Matter, Velocity};
use crate::space::CellPos;

impl Input {
    /// Carries out an input that has passed [`Self::check`].
    pub(crate) fn apply(&self, matter: &mut Matter<'_>) {
        let cells = self.shape().cells_within(matter.grid.bounds());
        match *self {
            Self::Paint { material, mode, .. } => cells.for_each(|pos| {
                if mode == PaintMode::Replace || matter.grid.key(pos) == key::EMPTY {
                    matter.turn(pos, material, How::Painted, None);
                }
            }),
            Self::Dig { power, .. } => cells.for_each(|pos| {
                if power > matter.materials[matter.grid.slot(pos).material()].chemistry.durability {
                    matter.turn(pos, MaterialId::EMPTY, How::Dug, None);
                }
            }),
            Self::Explode { center, blast } => matter.explode(center, blast, None),
            Self::Heat { degrees, .. } => cells.for_each(|pos| matter.warm(pos, degrees)),
            Self::Spark { .. } => cells.for_each(|pos| matter.spark(pos)),
            Self::Throw { velocity, .. } => cells.for_each(|pos| throw(matter, pos, velocity)),
        }
    }
}

fn throw(matter: &mut Matter<'_>, pos: CellPos, velocity: Velocity) {
    if key::is_loose(matter.grid.key(pos)) {
        let [_, x, y, ..] = matter.roll(pos).to_le_bytes().map(|stray| i32::from(stray as i8));
        let velocity = Velocity::new(i32::from(velocity.x) + x, i32::from(velocity.y) + y);
        matter.throw(pos, velocity, Launch::Input);
    }
}
