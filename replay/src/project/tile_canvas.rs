//! One tile among neighbours that match it, as a world to paint on.

use siltworks::{
    CellPos, CellRect, Input, InputError, Map, PaintMode, PinError, Pins, PlacedTile, Run, Sheet,
    Tile, TilePlan, Tiling, World,
};

/// A view of a sheet that is open as a level. A stroke over a seam paints the tiles on both sides.
#[derive(Clone, Debug)]
pub struct TileCanvas {
    /// The one in the middle.
    pub subject: PlacedTile,
    /// It and its neighbours.
    pub tiles: Vec<PlacedTile>,
    plan: TilePlan,
    /// The place in the sheet of each cell, row by row.
    sources: Vec<CellPos>,
    world: World,
}

impl TileCanvas {
    /// `level` is the sheet as it has been painted. Each `seed` gives other neighbours.
    pub fn new(sheet: &Sheet, level: &World, tile: Tile, seed: u64) -> Result<Self, PinError> {
        let (plan, (pins, subject)) = (*sheet.plan(), Pins::showing(sheet.plan(), tile)?);
        let window = subject
            .area
            .grown(i32::from(plan.short_side()).min(4).max(i32::from(plan.short_side()) / 2));
        let tiles: Vec<_> = Tiling::new(sheet, seed).around(&pins).tiles(window).collect();
        let mut sources = vec![CellPos::default(); window.area() as usize];
        for placed in &tiles {
            placed
                .area
                .intersection(window)
                .cells()
                .for_each(|pos| sources[window.index_of(pos)] = placed.source_of(&plan, pos));
        }
        Ok(Self { subject, tiles, plan, world: draw(level, window, &sources), sources })
    }

    /// What is on show.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The shape of its tileset.
    pub fn plan(&self) -> &TilePlan {
        &self.plan
    }

    /// Shows the level as it is now.
    pub fn refresh(&mut self, level: &World) {
        self.world = draw(level, self.world.bounds(), &self.sources);
    }

    /// What an input on the canvas does to the level.
    pub fn translate(&self, input: &Input) -> Result<Input, InputError> {
        let (mut changed, window) = (self.world.clone(), self.world.bounds());
        changed.apply(input)?;
        let [old, new] = [&self.world, &changed].map(|world| world.map(window));
        let cells = self.sources.iter().zip(old.cells().iter().zip(new.cells()));
        let runs = cells.filter(|(_, (old, new))| old != new).map(|(&start, (_, &material))| Run {
            start,
            length: 1,
            material,
        });
        Ok(Input::paste(runs, PaintMode::Replace))
    }
}

fn draw(level: &World, window: CellRect, sources: &[CellPos]) -> World {
    let map = Map::new(
        window,
        sources.iter().map(|&pos| level.cell(pos).unwrap_or_default().material).collect(),
    );
    World::from_map(&map, level.materials().clone(), 0)
        .expect("it is small, and no colour is rigid")
}
