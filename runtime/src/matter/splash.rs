//! Something that is stopped short throws up the liquid beside it, or itself if it is one.

use super::{Launch, Matter, Velocity};
use crate::cells::motion;
use crate::materials::key;
use crate::motion::Impact;
use crate::random;
use crate::space::CellPos;

/// The open cells that a drop needs over it.
const HEADROOM: i32 = 3;

impl Matter<'_> {
    pub(crate) fn splash(&mut self, mut impacts: Vec<Impact>) {
        puffin::profile_scope!("splash");
        // Each strip's are in order already.
        impacts.sort_by_key(|impact| impact.pos.chunk().x);
        for Impact { pos, outward, speed, width } in impacts {
            let [_, odd, rolls @ ..] = self.roll(pos).to_le_bytes();
            for roll in rolls.into_iter().take(usize::from(width.min(speed) + odd % 2) / 2) {
                let away = 1 + i32::from(roll % (speed + width / 4));
                let Some(drop) = self.drop_beside(pos, away * outward) else { continue };
                let roll = self.roll(drop);
                let share = |least, most, bits: u64| {
                    let percent = (least + random::below(most - least, bits as u32)) as i32;
                    i32::from(speed) * Velocity::CELL * percent / 100
                };
                let (out, up) = (share(4, 34, roll), share(18, 50, roll >> 32));
                self.throw(drop, Velocity::new(out * outward, -up), Launch::Splash);
            }
        }
    }

    fn drop_beside(&self, impact: CellPos, right: i32) -> Option<CellPos> {
        let is_open = |pos: CellPos| key::is_open(self.grid.key(pos));
        let is_runny = |&pos: &CellPos| {
            let cell = self.grid.slot(pos);
            key::is_liquid(cell.key())
                && cell.key() & key::THICK_BIT == 0
                && cell.motion() <= motion::SHIFTED
        };
        let beside = impact.offset(right, 0);
        if !(1..=HEADROOM).all(|up| is_open(beside.offset(0, -up))) {
            return None;
        }
        let surface = (0..=Impact::REACH as i32)
            .map(|down| beside.offset(0, down))
            .find(|&pos| !is_open(pos))?;
        [surface].into_iter().chain(is_open(beside).then_some(impact)).find(is_runny)
    }
}
