//! The built-in endless worlds, and the benchmark that travels through one.

use super::{Level, Scene};
use crate::inputs::{Focus, Input, PaintMode, Shape, TimedInput};
use crate::materials::{Blast, Materials, MaterialsError};
use crate::matter::Velocity;
use crate::random::{self, Dice, Purpose};
use crate::space::{CellPos, CellRect, Tick};
use crate::world::World;
use crate::worldgen::{Landscape, LandscapeError};

const JOURNEY_TICKS: u64 = 10 * 60 * Tick::PER_SECOND;

macro_rules! embedded {
    ($folder:literal: $($name:literal)*) => {
        &[$((concat!($folder, "/", $name), include_bytes!(concat!("../../assets/scenes/", $folder, "/", $name)))),*]
    };
}

const VILLAGE: &[(&str, &[u8])] = embedded!("village": "tables.toml" "words.toml");
const BIOMES: &[(&str, &[u8])] = embedded!("biomes":
    "boat.png" "brazier.colors.png" "brazier.png" "caps.colors.png" "caps.png"
    "cart.colors.png" "cart.png" "crucible.colors.png" "crucible.png" "crystals.png"
    "flooded.png" "flooded.toml" "idol.colors.png" "idol.png" "keg.colors.png"
    "keg.png" "lantern.colors.png" "lantern.png" "lava.png" "lava.toml"
    "map.png" "mines.png" "mines.toml" "scaffold.colors.png" "scaffold.png"
    "shrine.colors.png" "shrine.png" "spires.png" "stalactites.png" "tank.colors.png"
    "tank.png" "toadstool.colors.png" "toadstool.png" "vines.png"
);

impl Scene {
    /// The biomes of [`Self::Depths`], for a world of your own.
    pub fn depths(materials: &Materials) -> Result<Landscape, LandscapeError> {
        Self::Depths.landscape(materials)
    }

    /// The same beneath the village of [`Self::Ruins`].
    pub fn ruins(materials: &Materials) -> Result<Landscape, LandscapeError> {
        Self::Ruins.landscape(materials)
    }

    pub(super) fn landscape(self, materials: &Materials) -> Result<Landscape, LandscapeError> {
        let file = format!("{}.toml", self.name());
        let scene = self.toml().map(|text| (&*file, text.as_bytes()));
        let find =
            |name: &str| BIOMES.iter().chain(VILLAGE).copied().chain(scene).find(|it| it.0 == name);
        Landscape::read(&file, materials, &mut |name| {
            Ok(find(name).ok_or("it is not built in")?.1.to_vec())
        })
    }
}

/// The focus goes to the right at 150 cells a second, and down to the lava and back once a minute.
/// Around it, six times a second, something is poured, set alight or blown up, and crates are dropped.
pub(super) fn journey(world: World) -> Result<Level, MaterialsError> {
    let id = |name| world.materials().id(name);
    let ([water, oil, sand], [fire, plank]) =
        ([id("water")?, id("oil")?, id("sand")?], [id("fire")?, id("plank")?]);
    let (start, dice) = (world.bounds().middle(), Dice::new(world.seed(), Tick(0), Purpose::Scene));
    let mut script = Vec::new();
    for nth in 1..=(JOURNEY_TICKS / 10) as i32 {
        let focus = start.offset(25 * nth, 20 * (180 - (nth % 360 - 180).abs()));
        let place = |nth, salt| {
            let roll = dice.roll(nth, salt);
            let [right, down] = [(800, roll), (500, roll >> 32)]
                .map(|(side, bits)| random::below(side, bits as u32) as i32 - side as i32 / 2);
            CellPos::new(focus.x + right, focus.y + down)
        };
        let pour = |material, radius, nth| Input::Paint {
            shape: Shape::disc(place(nth, 0), radius),
            material,
            mode: PaintMode::IntoEmpty,
        };
        let deed = match nth % 5 {
            0 => pour(water, 30, nth),
            1 => pour(oil, 20, nth),
            // About where the oil was poured.
            2 => pour(fire, 40, nth - 1),
            3 => pour(sand, 20, nth),
            _ => Input::Explode { center: place(nth, 0), blast: Blast { radius: 32, power: 70 } },
        };
        let crates = (1..=3).map(|salt| Input::Spawn {
            shape: CellRect::at(place(nth, salt), 12, 12).into(),
            material: plank,
            velocity: Velocity::default(),
        });
        script.extend(
            [Input::Focus(Focus::on(focus)), deed]
                .into_iter()
                .chain(crates)
                .map(|input| TimedInput { tick: Tick(10 * nth as u64), input }),
        );
    }
    Ok(Level { world, script })
}
