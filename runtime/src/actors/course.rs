use super::{Obstacles, Sweep};
use crate::matter::Velocity;
use crate::space::{CellPos, CellRect};

/// In 256ths of a cell a tick: what an actor or a bomb gains in a tick, and the most that it falls at.
/// That is a little less than for a cell, which leaves time to steer.
pub(super) const GRAVITY: i32 = 24;
const TOP_FALLING_SPEED: i32 = 5 * Velocity::CELL;

/// Where something is, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(super) struct Course {
    pub(super) pos: CellPos,
    /// Its place within that cell, in 256ths.
    within: [u8; 2],
    pub(super) velocity: Velocity,
}

impl Course {
    pub(super) fn new(pos: CellPos, velocity: Velocity) -> Self {
        Self { pos, within: [(Velocity::CELL / 2) as u8; 2], velocity }
    }

    pub(super) fn speeds(self) -> [i32; 2] {
        [self.velocity.x, self.velocity.y].map(i32::from)
    }

    fn push(&mut self, [right, down]: [i32; 2]) {
        self.velocity = Velocity::new(self.speeds()[0] + right, self.speeds()[1] + down);
    }

    /// Changes the speed along an axis by `most` at most.
    pub(super) fn steer(&mut self, axis: usize, wanted: i32, most: i32) {
        let mut change = [0; 2];
        change[axis] = (wanted - self.speeds()[axis]).clamp(-most, most);
        self.push(change);
    }

    pub(super) fn come_to_rest(&mut self, axis: usize) {
        self.steer(axis, 0, i32::MAX);
        self.within[axis] = (Velocity::CELL / 2) as u8;
    }

    pub(super) fn fall(&mut self) {
        self.steer(1, TOP_FALLING_SPEED, GRAVITY);
    }

    /// Takes its box on by a tick, at its own velocity and that of what carries it.
    pub(super) fn advance(
        &mut self,
        rect: CellRect,
        carried: Velocity,
        climb: u32,
        obstacles: Obstacles<'_>,
    ) -> Sweep {
        let end = [0, 1].map(|axis| {
            i32::from(self.within[axis])
                + self.speeds()[axis]
                + i32::from([carried.x, carried.y][axis])
        });
        self.within = end.map(|at| at as u8);
        let sweep = obstacles.sweep(rect, end.map(|at| at.div_euclid(Velocity::CELL)), climb);
        self.pos = self.pos.offset(sweep.rect.min.x - rect.min.x, sweep.rect.min.y - rect.min.y);
        sweep
    }
}

/// A vector of this length in the direction of another, which is not zero.
pub(super) fn scaled([right, down]: [i32; 2], length: i32) -> [i32; 2] {
    let [right, down] = [right, down].map(|it| i64::from(it) << 8);
    let old = (right * right + down * down).isqrt().max(1);
    [right, down].map(|it| (2 * it * i64::from(length) + old).div_euclid(2 * old) as i32)
}
