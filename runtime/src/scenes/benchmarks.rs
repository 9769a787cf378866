//! The scenes that speed is measured on, each inside a wall one cell thick.

use super::Scene;
use crate::materials::{MaterialId, Materials, MaterialsError};
use crate::random::{self, Dice, Purpose};
use crate::space::{CellPos, CellRect, Tick};

pub(super) const BOUNDS: CellRect = CellRect::sized(1024, 1024);
const OIL_ROWS: i32 = 64;

pub(super) fn cells(
    scene: Scene,
    bounds: CellRect,
    materials: &Materials,
    seed: u64,
) -> Result<impl Fn(CellPos) -> MaterialId + use<>, MaterialsError> {
    let (wall, sand) = (materials.id("wall")?, materials.id("sand")?);
    let (water, oil) = (materials.id("water")?, materials.id("oil")?);
    let for_burn =
        |name| if scene == Scene::Burn { materials.id(name) } else { Ok(MaterialId::EMPTY) };
    let (wood, fire) = (for_burn("wood")?, for_burn("fire")?);
    let dice = Dice::new(seed, Tick(0), Purpose::Scene);
    let top_left = CellRect::at(bounds.min, bounds.width() / 2, bounds.height() / 2);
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
            _ => MaterialId::EMPTY,
        }
    })
}
