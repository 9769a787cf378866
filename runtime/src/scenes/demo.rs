//! The demo: a cavern in which everything is about to pour.

use crate::inputs::Shape;
use crate::materials::{MaterialId, Materials, MaterialsError};
use crate::random::{self, Dice, Purpose};
use crate::space::{CellPos, CellRect, Tick};

pub(super) const BOUNDS: CellRect = CellRect::sized(WIDTH as u32, HEIGHT as u32);
const WIDTH: i32 = 896;
const HEIGHT: i32 = 576;

/// The demo's cells, stretched over `bounds`.
pub(super) fn cells(
    bounds: CellRect,
    materials: &Materials,
    seed: u64,
) -> Result<impl Fn(CellPos) -> MaterialId + use<>, MaterialsError> {
    let dice = Dice::new(seed, Tick(0), Purpose::Scene);
    let mut canvas = Canvas { names: vec!["empty"; BOUNDS.area() as usize], dice };
    for part in [cavern, cisterns, hourglass, volcano] {
        part(&mut canvas);
    }
    let mut cells = Vec::new();
    for run in canvas.names.chunk_by(|a, b| a == b) {
        cells.resize(cells.len() + run.len(), materials.id(run[0])?);
    }
    Ok(move |pos: CellPos| {
        let x = (pos.x - bounds.min.x) * WIDTH / bounds.width() as i32;
        let y = (pos.y - bounds.min.y) * HEIGHT / bounds.height() as i32;
        cells[(y * WIDTH + x) as usize]
    })
}

fn cavern(canvas: &mut Canvas) {
    for CellPos { x, y } in BOUNDS.cells() {
        let ripple = canvas.noise(x, 31, 10) + canvas.noise(x, 9, 4);
        let ceiling = 8 + canvas.noise(x, 110, 26) + ripple;
        let basin = (150 - (x - 190).abs()).clamp(0, 84) * 3 / 4;
        let ground = 462 + basin + canvas.noise(x, 130, 16) + ripple / 2;
        let sides = (x.min(WIDTH - 1 - x) - canvas.noise(y, 47, 14) - canvas.noise(y, 11, 4)) < 5;
        let depth = y - ground;
        let seam = (y + canvas.noise(x, 90, 40) + ripple) % 44 < 9;
        let name = match depth {
            _ if sides || y < ceiling => ["stone", "basalt"][usize::from(seam)],
            ..0 if y > 492 => "water",
            ..0 => "empty",
            0..3 if basin < 8 && x < 650 => "grass",
            0..7 if basin >= 8 => "sand",
            _ if depth < 12 + ripple && x < 650 => "soil",
            _ => ["stone", "basalt"][usize::from(seam)],
        };
        canvas.set(CellPos::new(x, y), name);
    }
}

/// Water spills down a flight of troughs into the lake, and oil follows it.
fn cisterns(canvas: &mut Canvas) {
    canvas.rect("brick", [34, 62], [204, 186]);
    canvas.rect("water", [41, 62], [197, 179]);
    canvas.rect("oil", [41, 62], [197, 84]);
    canvas.rect("empty", [41, 60], [197, 66]);
    canvas.rect("water", [198, 177], [204, 179]);
    canvas.line("wood", &[[186, 206], [200, 232], [268, 232], [280, 216]], 3);
    canvas.line("wood", &[[318, 250], [304, 286], [214, 304]], 3);
    canvas.line("wood", &[[240, 332], [226, 366], [140, 366], [124, 344]], 3);
    canvas.line("wood", &[[72, 384], [84, 408], [168, 424]], 3);
    for (center, radius) in [([150, 520], 7), ([205, 524], 9), ([240, 516], 5)] {
        canvas.line("methane", &[center], radius);
    }
}

fn hourglass(canvas: &mut Canvas) {
    const MIDDLE: i32 = 478;
    const NECK: i32 = 222;
    const BULB: i32 = 150;
    let layers = ["sand", "salt", "sand", "rust", "sand", "gravel", "sand", "salt"];
    for y in NECK - BULB..NECK + BULB {
        let from_neck = (y - NECK).abs();
        let half_width = 2 + from_neck * (2 * 120 - from_neck) / 170 * from_neck.min(24) / 24;
        for x in MIDDLE - half_width - 4..=MIDDLE + half_width + 4 {
            let layer = (y + canvas.noise(x, 37, 9)) / 13;
            let name = match y - NECK {
                _ if (x - MIDDLE).abs() > half_width => "glass",
                -128..0 => layers[layer as usize % layers.len()],
                _ => "empty",
            };
            canvas.set(CellPos::new(x, y), name);
        }
    }
    for y in [NECK - BULB - 4, NECK + BULB + 4] {
        canvas.line("wood", &[[MIDDLE - 102, y], [MIDDLE + 102, y]], 4);
    }
    for x in [MIDDLE - 98, MIDDLE + 98] {
        canvas.line("wood", &[[x, NECK - BULB], [x, 484]], 2);
    }
}

/// Lava creeps from a crucible down the rocks, and smoke climbs past it.
fn volcano(canvas: &mut Canvas) {
    canvas.line("basalt", &[[716, 96], [728, 156], [770, 176], [880, 170]], 8);
    canvas.fill("lava", [726, 104], [880, 172], |x, y| {
        y - 96 < (x - 716) * 5 && y - 156 < (x - 728) / 2
    });
    canvas.line("lava", &[[748, 156], [740, 172]], 3);
    canvas.line("basalt", &[[700, 226], [742, 244], [800, 258]], 7);
    canvas.line("basalt", &[[884, 290], [820, 322], [752, 336]], 7);
    canvas.line("basalt", &[[690, 372], [716, 392], [776, 404]], 6);
    canvas.line("basalt", &[[660, 480], [668, 440]], 9);
    canvas.fill("smoke", [680, 414], [880, 470], |x, y| (x + y) % 2 == 0 && x % 3 != 0);
    canvas.fill("steam", [596, 380], [650, 460], |x, y| (x + y) % 2 == 0);
}

struct Canvas {
    names: Vec<&'static str>,
    dice: Dice,
}

impl Canvas {
    fn at(&mut self, pos: CellPos) -> &mut &'static str {
        &mut self.names[(pos.y * WIDTH + pos.x) as usize]
    }

    fn set(&mut self, pos: CellPos, name: &'static str) {
        *self.at(pos) = name;
    }

    fn rect(&mut self, name: &'static str, min: [i32; 2], max: [i32; 2]) {
        corners(min, max).cells().for_each(|pos| self.set(pos, name));
    }

    /// Fills the empty cells of a rectangle that `wanted` accepts.
    fn fill(
        &mut self,
        name: &'static str,
        min: [i32; 2],
        max: [i32; 2],
        wanted: fn(i32, i32) -> bool,
    ) {
        for pos in corners(min, max).cells() {
            if *self.at(pos) == "empty" && wanted(pos.x, pos.y) {
                self.set(pos, name);
            }
        }
    }

    fn line(&mut self, name: &'static str, points: &[[i32; 2]], radius: u16) {
        let points = || points.iter().map(|&[x, y]| CellPos::new(x, y));
        for (from, to) in points().take(1).chain(points()).zip(points()) {
            Shape::Stroke { from, to, radius }
                .cells_within(BOUNDS)
                .for_each(|pos| self.set(pos, name));
        }
    }

    /// A random height below `amplitude` every `period` cells, joined by straight lines.
    fn noise(&self, at: i32, period: i32, amplitude: u32) -> i32 {
        let height = |knot| random::below(amplitude, self.dice.roll(knot, period) as u32) as i32;
        let (knot, along) = (at / period, at % period);
        (height(knot) * (period - along) + height(knot + 1) * along) / period
    }
}

fn corners([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> CellRect {
    CellRect::spanning(CellPos::new(left, top), CellPos::new(right, bottom))
}
