//! Biomes, and the endless worlds that are made of them.

mod biomes;
mod edges;
mod history;
mod streaming;
mod workbench;

use std::collections::BTreeMap;

use siltworks::{
    CellPos, CellRect, Constraint, Executor, Focus, Input, Landscape, LandscapeError, Map,
    Materials, Rgb, Sheet, TilePlan, World,
};

use crate::stage::Stage;

const BLACK: Rgb = Rgb([0; 3]);
const WHITE: Rgb = Rgb([255; 3]);
const STONE_BAND: &str = "[[band]]\nmaterial = \"stone\"\n";

fn key(name: &str) -> Rgb {
    let materials = Materials::builtin();
    materials[materials.id(name).unwrap()].key
}

fn png(bounds: CellRect, color: impl Fn(CellPos) -> Rgb) -> Vec<u8> {
    let picture = image::RgbImage::from_fn(bounds.width(), bounds.height(), |x, y| {
        color(CellPos::new(x as i32, y as i32)).0.into()
    });
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A sheet of 8-pixel squares that are all painted alike.
fn sheet(color: impl Fn(i32, i32) -> Rgb) -> Vec<u8> {
    let blank =
        Sheet::blank(TilePlan::new(Constraint::Edge, 8, &[1, 1, 1, 1, 1, 2], [1, 1]).unwrap());
    png(blank.bounds(), |pos| {
        match blank.plan().tile_at(pos).map(|tile| blank.plan().area_of(tile).min) {
            Some(corner) => color((pos.x - corner.x) % 8, (pos.y - corner.y) % 8),
            None => blank.pixel(pos),
        }
    })
}

/// From the first of some files.
fn read(files: &[(&str, &[u8])]) -> Result<Landscape, LandscapeError> {
    let all = BTreeMap::from_iter(files.iter().copied());
    Landscape::read(files[0].0, &Materials::builtin(), &mut |name| {
        Ok(all.get(name).ok_or("no such file")?.to_vec())
    })
}

fn biome(text: &str, color: impl Fn(i32, i32) -> Rgb) -> Landscape {
    read(&[("a.toml", format!("sheet = \"a.png\"\n{text}").as_bytes()), ("a.png", &sheet(color))])
        .unwrap()
}

fn generate(landscape: &Landscape, seed: u64, window: CellRect) -> Map {
    landscape.map(seed, window, &Executor::default())
}

/// Just the regions in some columns and rows are live.
fn focus(regions: &[[i32; 2]]) -> Focus {
    Focus {
        points: regions.iter().map(|&[x, y]| CellPos::new(512 * x + 256, 512 * y + 256)).collect(),
        regions: [1, 1],
    }
}

/// A world of one colour, as a stage.
fn uniform(color: Rgb, regions: &[[i32; 2]]) -> Stage {
    let world = World::endless(biome(STONE_BAND, |_, _| color), 0, focus(regions)).unwrap();
    Stage { world, origin: CellPos::default() }
}

fn go(stage: &mut Stage, regions: &[[i32; 2]]) {
    stage.apply(&Input::Focus(focus(regions)));
    assert_eq!(stage.world.check(), []);
}
