//! Reads a scene file.

use super::canvas::{Canvas, Layer};
use super::figure::Figure;
use super::{Level, SceneError, script};
use crate::materials::Materials;
use crate::random::{Dice, Purpose};
use crate::space::{CellRect, Tick};
use crate::text::value::{items, pair, string, whole};
use crate::text::{self, Mistake, Table, TextError, Value};
use crate::world::World;

const TOP_LEVEL: &[&str] = &["size", "seed", "materials", "map", "shape", "input"];
const SHAPE: &[&str] = &["fill", "rect", "disc", "line", "polygon", "radius", "rough", "over"];
/// The cells that all shapes' bounding boxes may cover together: four times the largest world.
const MAX_CELLS_DRAWN: u64 = 1 << 30;

/// A scene file, as far as it can be read without the files that it names.
///
/// ```
/// let scene = siltworks::SceneFile::parse(r#"
///     size = [200, 100]
///
///     [[shape]]
///     fill = "wood"
///     rect = [[20, 80], [180, 90]]
///
///     [[input]]
///     tick = 30
///     paint = "fire"
///     disc = [100, 76]
///     radius = 3
/// "#)?;
/// let level = scene.build(siltworks::Materials::builtin(), None, None)?;
/// assert_eq!((level.world.bounds().width(), level.script.len()), (200, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SceneFile<'text> {
    text: &'text str,
    /// Its own material file, as a path from its folder.
    pub materials: Option<String>,
    /// The map that its shapes are drawn over, as a path from its folder.
    pub map: Option<String>,
}

impl<'text> SceneFile<'text> {
    /// Finds the files that it names.
    pub fn parse(text: &'text str) -> Result<Self, TextError> {
        text::read(text, |root| {
            let root = Table::new(root, TOP_LEVEL)?;
            let path = |field| root.optional(field, |path| Ok(string(path)?.to_owned()));
            Ok(Self { text, materials: path("materials")?, map: path("map")? })
        })
    }

    /// Draws it. `seed` replaces its own; `map` is its map, read with the same materials.
    pub fn build(
        &self,
        materials: Materials,
        seed: Option<u64>,
        map: Option<&World>,
    ) -> Result<Level, SceneError> {
        let (canvas, seed, script) = text::read(self.text, |root| {
            let root = Table::new(root, TOP_LEVEL)?;
            let own_seed = root.or("seed", Some(0), |seed| whole(seed, 0..=u64::MAX))?;
            let seed = seed.unwrap_or(own_seed);
            let script = script::read(root.array("input")?, &materials)?;
            Ok((draw(&root, map, &materials, seed)?, seed, script))
        })?;
        let builder = World::builder(canvas.bounds()).seed(seed).materials(materials);
        Ok(Level { world: builder.build_with(|pos| canvas.at(pos))?, script })
    }
}

fn draw(
    root: &Table<'_>,
    map: Option<&World>,
    materials: &Materials,
    seed: u64,
) -> Result<Canvas, Mistake> {
    let bounds = match (map, root.get("size")) {
        (Some(map), None) => map.bounds(),
        (None, Some(size)) => {
            let [width, height] =
                pair(size, "[640, 360]", |side| whole(side, 1..=World::MAX_SIDE))?;
            CellRect::sized(width, height)
        }
        (_, size) => {
            let message = "a scene needs either a `size`, such as [640, 360], or a `map`";
            return Err(Mistake::new(size.map_or(0..0, Value::span), message));
        }
    };
    let (mut layers, mut cells) = (Vec::new(), 0);
    for shape in root.array("shape")? {
        let layer = layer(shape, materials)?;
        cells += layer.work(bounds);
        if cells > MAX_CELLS_DRAWN {
            let message =
                format!("the shapes cover more than {MAX_CELLS_DRAWN} cells in all; use a map");
            return Err(Mistake::new(shape.span(), message));
        }
        layers.push(layer);
    }
    let mut canvas = map.map_or_else(|| Canvas::blank(bounds), Canvas::of);
    let dice = Dice::new(seed, Tick(0), Purpose::Scene);
    (0..).zip(&layers).for_each(|(nth, layer)| canvas.draw(layer, dice, nth));
    Ok(canvas)
}

fn layer(shape: &Value<'_>, materials: &Materials) -> Result<Layer, Mistake> {
    let (table, names) = (Table::new(shape, SHAPE)?, materials.names());
    let over = |over| items(over).iter().map(|name| names.material(name)).collect();
    Ok(Layer {
        figure: Figure::read(&table)?,
        fill: table.required("fill", |fill| names.product(fill))?,
        rough: table.or("rough", Some(0), |rough| whole(rough, 0..=Layer::MAX_ROUGH))?,
        over: table.optional("over", over)?,
    })
}
