//! The scenes that speed is measured on, each inside a wall one cell thick.

use super::Scene;
use crate::materials::{MaterialId, Materials, MaterialsError};
use crate::random::{self, Dice, Purpose};
use crate::space::{CellPos, CellRect, Tick};

pub(super) const BOUNDS: CellRect = CellRect::sized(1024, 1024);
const OIL_ROWS: i32 = 64;
/// Each crate starts somewhere in a square of this side. The usual bounds hold 50 by 20 of them.
const BERTH: i32 = 20;

pub(super) fn cells(
    scene: Scene,
    bounds: CellRect,
    materials: &Materials,
    seed: u64,
) -> Result<impl Fn(CellPos) -> MaterialId + use<>, MaterialsError> {
    let (wall, sand) = (materials.id("wall")?, materials.id("sand")?);
    let (water, oil) = (materials.id("water")?, materials.id("oil")?);
    let only_in =
        |user, name| if scene == user { materials.id(name) } else { Ok(MaterialId::EMPTY) };
    let (wood, fire) = (only_in(Scene::Burn, "wood")?, only_in(Scene::Burn, "fire")?);
    let crates = [only_in(Scene::Crates, "plank")?, only_in(Scene::Crates, "ingot")?];
    let dice = Dice::new(seed, Tick(0), Purpose::Scene);
    let top_left = CellRect::at(bounds.min, bounds.width() / 2, bounds.height() / 2);
    let width = i64::from(bounds.width());
    Ok(move |pos: CellPos| {
        let percent = random::below(100, dice.roll(pos.x, pos.y) as u32);
        match scene {
            _ if !bounds.grown(-1).contains(pos) => wall,
            Scene::Sand if pos.y < top_left.end.y && percent < 50 => sand,
            Scene::Dam if pos.x < top_left.end.x => water,
            Scene::Mix if percent < 20 => sand,
            Scene::Mix if percent < 40 => water,
            Scene::Mix if percent < 50 => oil,
            Scene::Burn if pos.y >= top_left.end.y && percent < 70 => wood,
            Scene::Burn if (1..=OIL_ROWS).contains(&(top_left.end.y - pos.y)) => oil,
            Scene::Burn if top_left.end.y - pos.y == OIL_ROWS + 1 => fire,
            Scene::Settled if pos.y >= top_left.end.y => sand,
            Scene::Crates => match [pos.x - bounds.min.x, bounds.end.y - pos.y].map(i64::from) {
                [x, height]
                    if 8 * height * width < (3 * width - 2 * x) * i64::from(bounds.height()) =>
                {
                    sand
                }
                [_, height] if 16 * height < 5 * i64::from(bounds.height()) => water,
                _ => crate_at(pos, bounds, dice)
                    .map_or(MaterialId::EMPTY, |is_heavy| crates[usize::from(is_heavy)]),
            },
            _ => MaterialId::EMPTY,
        }
    })
}

/// Whether a cell is in a crate, 10 to 14 cells a side, and whether that is the one in four that sinks.
fn crate_at(pos: CellPos, bounds: CellRect, dice: Dice) -> Option<bool> {
    let first = bounds.min.offset(12, 12);
    let [column, row] = [pos.x - first.x, pos.y - first.y].map(|at| at.div_euclid(BERTH));
    let berths =
        CellRect::sized(bounds.width().saturating_sub(24) / BERTH as u32, bounds.height() / 50);
    let [left, top, width, height, weight, ..] = dice.fork(1).roll(column, row).to_le_bytes();
    let corner =
        first.offset(column * BERTH + i32::from(left % 6), row * BERTH + i32::from(top % 6));
    let cells = CellRect::at(corner, 10 + u32::from(width % 5), 10 + u32::from(height % 5));
    (berths.contains(CellPos::new(column, row)) && cells.contains(pos)).then_some(weight % 4 == 0)
}
