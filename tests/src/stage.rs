//! A world for a test to act on, in the test's own coordinates.

use std::ops::Range;

use siltworks::{
    Blast, Body, Cell, CellPos, CellRect, Input, JointKind, MaterialId, Materials, Shape, Velocity,
    World,
};

/// Where a stage lies against the chunk grid, and its seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) origin: CellPos,
    pub(crate) seed: u64,
    /// Whether its materials only move.
    is_inert: bool,
}

/// Aligned, just off each border, negative, and far away.
pub(crate) fn settings() -> impl Iterator<Item = Setting> {
    let origins = [(0, 0), (1, 63), (31, 33), (-97, -130), (500_000_013, -700_000_050)];
    (0..).zip(origins).map(|(seed, (x, y))| Setting {
        origin: CellPos::new(x, y),
        seed,
        is_inert: false,
    })
}

/// For the motion of materials that would age or react.
pub(crate) fn inert_settings() -> impl Iterator<Item = Setting> {
    settings().map(|setting| Setting { is_inert: true, ..setting })
}

/// The letters that small scenes are drawn with.
const LEGEND: [(char, &str); 8] = [
    ('.', "empty"),
    ('#', "wall"),
    ('s', "sand"),
    ('n', "salt"),
    ('w', "water"),
    ('o', "oil"),
    ('^', "smoke"),
    ('"', "steam"),
];

pub(crate) struct Stage {
    pub(crate) world: World,
    pub(crate) origin: CellPos,
}

impl Stage {
    pub(crate) fn new(setting: Setting, width: i32, height: i32) -> Self {
        Self::filled(setting, width, height, |_, _| "empty")
    }

    pub(crate) fn filled(
        setting: Setting,
        width: i32,
        height: i32,
        name_at: impl FnMut(i32, i32) -> &'static str,
    ) -> Self {
        let builtin = Materials::builtin();
        Self::of(
            if setting.is_inert { builtin.inert() } else { builtin },
            setting,
            width,
            height,
            name_at,
        )
    }

    pub(crate) fn of(
        materials: Materials,
        Setting { origin, seed, .. }: Setting,
        width: i32,
        height: i32,
        mut name_at: impl FnMut(i32, i32) -> &'static str,
    ) -> Self {
        let builder = World::builder(CellRect::at(origin, width as u32, height as u32)).seed(seed);
        let (names, builder) = (materials.clone(), builder.materials(materials));
        let world = builder
            .build_with(|pos| names.id(name_at(pos.x - origin.x, pos.y - origin.y)).unwrap());
        Self { world: world.unwrap(), origin }
    }

    pub(crate) fn drawn(setting: Setting, picture: &str) -> Self {
        let rows: Vec<Vec<char>> =
            picture.split_whitespace().map(|row| row.chars().collect()).collect();
        Self::filled(setting, rows[0].len() as i32, rows.len() as i32, |x, y| {
            LEGEND.iter().find(|(letter, _)| *letter == rows[y as usize][x as usize]).unwrap().1
        })
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, picture: &str) {
        let letter = |x, y| LEGEND.iter().find(|(_, name)| *name == self.at(x, y)).unwrap().0;
        let shown: Vec<String> =
            self.ys().map(|y| self.xs().map(|x| letter(x, y)).collect()).collect();
        let expected: Vec<_> = picture.split_whitespace().collect();
        assert!(shown == expected, "the stage shows:\n{}", shown.join("\n"));
    }

    pub(crate) fn xs(&self) -> Range<i32> {
        0..self.world.bounds().width() as i32
    }

    pub(crate) fn ys(&self) -> Range<i32> {
        0..self.world.bounds().height() as i32
    }

    pub(crate) fn pos(&self, x: i32, y: i32) -> CellPos {
        CellPos::new(self.origin.x + x, self.origin.y + y)
    }

    pub(crate) fn id(&self, name: &str) -> MaterialId {
        self.world.materials().id(name).unwrap()
    }

    pub(crate) fn at(&self, x: i32, y: i32) -> &str {
        &self.world.materials()[self.cell(x, y).material].name
    }

    pub(crate) fn cell(&self, x: i32, y: i32) -> Cell {
        self.world.cell(self.pos(x, y)).unwrap()
    }

    /// In the grid and in the air.
    pub(crate) fn count(&self, name: &str) -> u64 {
        self.world.count_cells()[self.id(name).index()]
    }

    pub(crate) fn burning(&self) -> usize {
        self.world.bounds().cells().filter(|&pos| self.world.cell(pos).unwrap().is_burning).count()
    }

    pub(crate) fn apply(&mut self, input: &Input) {
        self.world.apply(input).unwrap();
    }

    pub(crate) fn explode(&mut self, (x, y): (i32, i32), radius: u16, power: u8) {
        self.apply(&Input::Explode { center: self.pos(x, y), blast: Blast { radius, power } });
    }

    pub(crate) fn fill(&mut self, name: &str, xs: Range<i32>, ys: Range<i32>) {
        self.apply(&Input::paint(self.rect(xs, ys), self.id(name)));
    }

    pub(crate) fn rect(&self, xs: Range<i32>, ys: Range<i32>) -> CellRect {
        CellRect { min: self.pos(xs.start, ys.start), end: self.pos(xs.end, ys.end) }
    }

    pub(crate) fn spawn(&mut self, name: &str, xs: Range<i32>, ys: Range<i32>) {
        let (shape, material) = (self.rect(xs, ys).into(), self.id(name));
        self.apply(&Input::Spawn { shape, material, velocity: Velocity::default() });
    }

    /// Gives the body at a place a velocity, in cells per tick.
    pub(crate) fn hurl(&mut self, (x, y): (i32, i32), velocity: [f32; 2]) {
        let shape = Shape::disc(self.pos(x, y), 0);
        let [x, y] = velocity.map(|it| (it * Velocity::CELL as f32) as i16);
        self.apply(&Input::Throw { shape, velocity: Velocity { x, y } });
    }

    pub(crate) fn join(&mut self, kind: JointKind, from: (i32, i32), to: (i32, i32)) {
        self.apply(&Input::Join { kind, from: self.pos(from.0, from.1), to: self.pos(to.0, to.1) });
    }

    /// Counted in the order of their ids.
    pub(crate) fn body(&self, nth: usize) -> &Body {
        self.world.bodies().nth(nth).unwrap()
    }

    pub(crate) fn center(&self, nth: usize) -> [f64; 2] {
        let center = self.body(nth).center();
        [center.x - f64::from(self.origin.x), center.y - f64::from(self.origin.y)]
    }

    pub(crate) fn stroke(&mut self, name: &str, from: (i32, i32), to: (i32, i32)) {
        let (from, to) = (self.pos(from.0, from.1), self.pos(to.0, to.1));
        self.world
            .apply(&Input::paint(Shape::Stroke { from, to, radius: 0 }, self.id(name)))
            .unwrap();
    }

    pub(crate) fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.world.step());
    }

    /// Runs until something holds, which must be by the given tick, and gives the tick.
    #[track_caller]
    pub(crate) fn run_until(&mut self, tick: u64, mut holds: impl FnMut(&Self) -> bool) -> u64 {
        while !holds(self) {
            assert!(self.world.tick().0 < tick, "not so by tick {tick}");
            self.world.step();
        }
        self.world.tick().0
    }

    /// Runs until every chunk sleeps, which must be by the given tick.
    #[track_caller]
    pub(crate) fn settle_by(&mut self, tick: u64) {
        self.run_until(tick, |stage| stage.world.awake_chunks().count() == 0);
    }

    /// The x and y of every cell of a material, row by row.
    pub(crate) fn places(&self, name: &str) -> Vec<(i32, i32)> {
        let (id, bounds) = (self.id(name), self.world.bounds());
        let cells = bounds.cells().zip(self.world.codes(bounds));
        let found = cells.filter(|(_, code)| code.material() == id);
        found.map(|(pos, _)| (pos.x - self.origin.x, pos.y - self.origin.y)).collect()
    }

    /// The cells of a material in each column.
    pub(crate) fn heights(&self, name: &str) -> Vec<i32> {
        let mut heights = vec![0; self.xs().len()];
        self.places(name).iter().for_each(|&(x, _)| heights[x as usize] += 1);
        heights
    }

    /// The rows between the highest and the lowest top of a material's columns.
    pub(crate) fn level_gap(&self, name: &str) -> i32 {
        let mut tops = vec![self.ys().end; self.xs().len()];
        self.places(name).iter().rev().for_each(|&(x, y)| tops[x as usize] = y);
        tops.iter().max().unwrap() - tops.iter().min().unwrap()
    }
}

/// A fixed scatter of numbers below 100.
pub(crate) fn percent(x: i32, y: i32) -> u64 {
    let spread = (x as u64 * 7919 + y as u64 * 104_729).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) % 100
}
