//! All the checks on a tileset, for the editor and for `silt` alike.

use std::collections::BTreeMap;

use siltworks::{
    Biome, CellPos, CellRect, DeadEnd, Kind, MaterialId, Pins, Rgb, Sheet, SheetCheck, Tile,
    Tiling, World,
};

use crate::debug::{DebugError, Debugger};

/// The window that a path must cross, unless one is given, in short sides.
const WINDOW_SQUARES: u32 = 16;
/// A tile is simulated for so many ticks, with so many pixels of matching neighbours around it.
const SPILL_TICKS: u32 = 90;
const SPILL_MARGIN: i32 = 2;
/// It spills if what leaves its place would fill so many pixels. A pool settles by less.
const SPILL_PIXELS: usize = 4;

/// What is checked.
#[derive(Clone, Copy)]
pub enum Linted<'a> {
    /// A bare sheet, with the colours that can be passed.
    Sheet(&'a Sheet, &'a [Rgb]),
    /// A biome, in which all but solids and powders can be.
    Biome(&'a Biome),
}

/// What a path is looked for with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathTrial {
    /// In pixels of the sheet.
    pub character: [u8; 2],
    /// From its top to its bottom. Default: 16 short sides each way.
    pub window: Option<CellRect>,
    /// So many are tried, from 0 on.
    pub seeds: u64,
}

/// Matter of a tile that does not stay where it is generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spill {
    /// The pixel of the sheet that loses most.
    pub pixel: CellPos,
    /// What that loses.
    pub material: String,
    /// In the whole tile.
    pub cells: usize,
}

/// What the checks found. Places are in the sheet.
#[derive(Clone, Debug)]
pub struct Lints {
    /// The tiles that are all white.
    pub unpainted: Vec<CellRect>,
    /// Each with its first pixel.
    pub unknown_colors: BTreeMap<Rgb, CellPos>,
    /// Openings that meet a wall.
    pub dead_ends: Vec<DeadEnd>,
    /// Only a biome has matter to spill.
    pub spills: Vec<Spill>,
    /// The seeds without a path.
    pub blocked_seeds: Vec<u64>,
    /// How many were tried.
    pub seeds: u64,
    /// The window that they were tried in.
    pub window: CellRect,
    /// Whether a tile is unpainted, no seed has a path, or a biome has a colour that means nothing.
    pub has_errors: bool,
}

impl Lints {
    /// Each kind of finding by its name, with the pixels and the words for each.
    pub fn findings(&self) -> [(&'static str, Vec<(CellRect, String)>); 4] {
        let pixel = |pos| CellRect::at(pos, 1, 1);
        let dead_end = |it: &DeadEnd| {
            (it.opening, format!("the opening at {} meets the wall at {}", it.opening, it.wall))
        };
        let spill = |it: &Spill| {
            (
                pixel(it.pixel),
                format!(
                    "{} cells move at once, most of all the {} at {}",
                    it.cells, it.material, it.pixel
                ),
            )
        };
        [
            ("unpainted tiles", self.unpainted.iter().map(|&it| (it, it.to_string())).collect()),
            (
                "unknown colours",
                self.unknown_colors
                    .iter()
                    .map(|(color, &pos)| (pixel(pos), format!("{color} at {pos} counts as wall")))
                    .collect(),
            ),
            ("dead ends", self.dead_ends.iter().map(dead_end).collect()),
            ("spills", self.spills.iter().map(spill).collect()),
        ]
    }

    /// The seeds with a path.
    pub fn passed(&self) -> u64 {
        self.seeds - self.blocked_seeds.len() as u64
    }
}

impl Debugger {
    /// Runs every check on a tileset.
    pub fn lint(&self, subject: Linted<'_>, trial: PathTrial) -> Result<Lints, DebugError> {
        let (sheet, biome) = match subject {
            Linted::Sheet(sheet, _) => (sheet, None),
            Linted::Biome(biome) => (&biome.sheet, Some(biome)),
        };
        let is_open = |color| match subject {
            Linted::Sheet(_, open) => open.contains(&color),
            Linted::Biome(biome) => matches!(
                biome.materials()[biome.material_of(color)].kind,
                Kind::Empty | Kind::Liquid | Kind::Gas
            ),
        };
        let check = SheetCheck { sheet, is_open, character: trial.character };
        let side = WINDOW_SQUARES * u32::from(sheet.plan().short_side());
        let window = trial.window.unwrap_or(CellRect::sized(side, side));
        let tiles: Vec<_> = biome
            .into_iter()
            .flat_map(|biome| sheet.plan().all_tiles().map(move |tile| (biome, tile)))
            .collect();

        let (mut blocked_seeds, mut spills, total) =
            (Vec::new(), Vec::new(), trial.seeds + tiles.len() as u64);
        for seed in 0..trial.seeds {
            self.report(seed, total)?;
            let tiling = biome.map_or(Tiling::new(sheet, seed), |biome| biome.tiling(seed));
            blocked_seeds.extend((!check.has_path(tiling, window)).then_some(seed));
        }
        for (done, (biome, tile)) in (trial.seeds..).zip(tiles) {
            self.report(done, total)?;
            spills.extend(spill(biome, tile));
        }
        let unpainted: Vec<_> = check.unpainted().collect();
        let unknown_colors = biome.map_or_else(|| check.unknown_colors(), Biome::unmapped_colors);
        let has_errors = !unpainted.is_empty()
            || blocked_seeds.len() as u64 == trial.seeds
            || biome.is_some() && !unknown_colors.is_empty();
        Ok(Lints {
            unpainted,
            unknown_colors,
            dead_ends: check.dead_ends(),
            spills,
            blocked_seeds,
            seeds: trial.seeds,
            window,
            has_errors,
        })
    }
}

/// Without its markers, whose bodies are meant to drop.
fn spill(biome: &Biome, tile: Tile) -> Option<Spill> {
    let (plan, materials) = (biome.sheet.plan(), biome.materials());
    let (pins, placed) = Pins::showing(plan, tile).ok()?;
    let window = placed.area.grown(SPILL_MARGIN).magnified(biome.scale);
    World::check_bounds(window).ok()?;
    let before = biome.terrain(Tiling::new(&biome.sheet, 0).around(&pins), window);
    let can_fall =
        |id: MaterialId| matches!(materials[id].kind, Kind::Rigid | Kind::Powder | Kind::Liquid);
    before.runs().any(|run| can_fall(run.material)).then_some(())?;

    let mut world = World::from_map(&before, materials.clone(), 0).ok()?;
    (0..SPILL_TICKS).for_each(|_| world.step());
    let after = world.map(window);
    let has_left = |&pos: &CellPos| {
        can_fall(before.at(pos)) && matches!(materials[after.at(pos)].kind, Kind::Empty | Kind::Gas)
    };
    let losses = placed.area.cells().map(|pixel| {
        let mut lost =
            CellRect::at(pixel, 1, 1).magnified(biome.scale).cells().filter(has_left).peekable();
        let material = lost.peek().map(|&pos| before.at(pos));
        (lost.count(), pixel, material)
    });
    let losses: Vec<_> = losses.collect();
    let (cells, &(_, pixel, material)) = (losses.iter().map(|it| it.0).sum(), losses.iter().max()?);
    let material = materials[material?].name.clone();
    (cells >= SPILL_PIXELS * biome.scale.pow(2) as usize).then(|| Spill {
        pixel: placed.source_of(plan, pixel),
        material,
        cells,
    })
}
