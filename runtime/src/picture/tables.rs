//! The colours of materials, of their states, and of what lies behind them.

use std::sync::LazyLock;

use super::texel::State;
use super::{Layer, Painter, View};
use crate::cells::CellCode;
use crate::materials::{Kind, Material, Materials, Rgb};
use crate::random::{Dice, NOISE_RANGE};

const SIDE: i32 = Painter::TABLE_SIDE as i32;

/// Colours with their opacities, at rising places on some scale.
type Ramp = [(f32, u32, f32)];

/// By °C.
const INCANDESCENCE: &Ramp = &[
    (-150.0, 0xdcf0ff, 0.55),
    (-10.0, 0xdcf0ff, 0.0),
    (260.0, 0x700800, 0.0),
    (520.0, 0xb81800, 0.5),
    (850.0, 0xff5a0a, 0.8),
    (1250.0, 0xffb040, 0.92),
    (1750.0, 0xfff4d0, 1.0),
];
/// By °C.
const HEAT_SCALE: &Ramp = &[
    (-200.0, 0xe0ffff, 1.0),
    (-10.0, 0x2f7cff, 0.9),
    (20.0, 0x38306c, 0.0),
    (36.0, 0x5a1c8c, 0.8),
    (100.0, 0xb02a80, 0.95),
    (300.0, 0xf0482c, 1.0),
    (700.0, 0xffa01c, 1.0),
    (1200.0, 0xffec70, 1.0),
    (1750.0, 0xffffff, 1.0),
];
/// By how far a cell has burnt.
const BURN: &Ramp = &[(0.0, 0xffc850, 0.9), (0.4, 0xff7414, 0.9), (1.0, 0x9c1c06, 0.9)];
/// By a pulse's phase.
const PULSE: &Ramp = &[(1.0, 0x3c78ff, 0.6), (2.0, 0x8cd2ff, 0.9), (3.0, 0xffffff, 1.0)];
/// From the cracks in the far wall to its nearest stones.
const BACKDROP: &Ramp = &[(0.0, 0x090b12, 1.0), (1.0, 0x262b3a, 1.0)];

/// From the mortar to the palest brick.
const BRICKS: &Ramp = &[(0.0, 0x26202a, 1.0), (4.0, 0x40343a, 1.0)];
/// By row, from the zenith down to the horizon.
const DUSK: &Ramp = &[
    (0.0, 0x161c3c, 1.0),
    (60.0, 0x2c3664, 1.0),
    (110.0, 0x5c5080, 1.0),
    (138.0, 0xa86c78, 1.0),
    (156.0, 0xe09c70, 1.0),
];

pub(super) fn materials(materials: &Materials, view: View) -> Vec<Layer> {
    let mut table = vec![[0.0; 4]; Painter::TABLE];
    for (id, material) in materials.iter() {
        for shade in 0..CellCode::SHADES {
            let color = color(material, f32::from(shade) / f32::from(CellCode::SHADES - 1));
            let grey = 0.09 * (color[0] + color[1] + color[2]);
            table[usize::from(CellCode::new(id, shade).0)] = match view {
                View::Lit => color,
                View::Heat => [grey, grey, grey, color[3]],
            };
        }
    }
    table
}

/// `along` runs from the darkest shade to the lightest, or from the first age to the last.
fn color(material: &Material, along: f32) -> Layer {
    let look = &material.look;
    match look.fades_to.filter(|_| material.chemistry.lifetime.is_some()) {
        Some(last) => {
            let thinning = if material.kind == Kind::Gas { 0.8 * along * along } else { 0.0 };
            layer(look.color.mixed(last, along), look.opacity * (1.0 - thinning))
        }
        None => {
            let brightness = 1.0 + look.grain * (2.0 * along - 1.0);
            let shaded = look.color.0.map(|channel| (f32::from(channel) * brightness + 0.5) as u8);
            layer(Rgb(shaded), look.opacity)
        }
    }
}

pub(super) fn states(view: View) -> Vec<Layer> {
    let color = |State { celsius, is_radiant, burnt, phase, paint }| match (view, paint, burnt) {
        (View::Heat, ..) => heat_scale(celsius),
        (_, Some(paint), _) => layer(paint, 1.0),
        _ if phase > 0 => sample(PULSE, phase as f32),
        (.., Some(burnt)) => sample(BURN, burnt),
        _ if is_radiant => [0.0; 4],
        _ => sample(INCANDESCENCE, celsius),
    };
    (0..=u16::MAX).map(State::new).map(color).collect()
}

pub(super) fn heat_scale(celsius: f32) -> Layer {
    sample(HEAT_SCALE, celsius)
}

/// They are the same for all materials and views.
pub(super) static BACKDROPS: LazyLock<Vec<Layer>> =
    LazyLock::new(|| [rock(), bricks(), sky()].concat());

/// A dim wall of rock that tiles.
fn rock() -> Vec<Layer> {
    let rock = |x, y| {
        let noise = |squash: i32, period| {
            let noise = Dice::FIXED.tiling_noise([x, y * squash], period, SIDE / period);
            noise as f32 / NOISE_RANGE as f32
        };
        let height = 0.5 * noise(2, 64) + 0.3 * noise(2, 16) + 0.2 * noise(1, 4);
        sample(BACKDROP, (height * 6.0).round() / 6.0)
    };
    table_of(rock)
}

/// The far wall of a building, which tiles too.
fn bricks() -> Vec<Layer> {
    let brick = |x: i32, y: i32| {
        let x = (x + y / 4 % 2 * 4) % SIDE;
        let tone =
            if x % 8 == 0 || y % 4 == 0 { 0 } else { 2 + Dice::FIXED.roll(x / 8, y / 4) % 3 };
        sample(BRICKS, tone as f32)
    };
    table_of(brick)
}

/// An evening sky that tiles from side to side, with stars and far hills.
fn sky() -> Vec<Layer> {
    let color = |x, y| {
        let swell = |row, period| Dice::FIXED.tiling_noise([x, row], period, SIDE / period);
        match y {
            _ if y > 153 - (3 * swell(0, 64) + swell(64, 16)) / 70 => {
                layer(Rgb([0x6c, 0x50, 0x68]), 1.0)
            }
            1..90 if Dice::FIXED.roll(x, y).is_multiple_of(900) => {
                layer(Rgb([0x70, 0x78, 0xa8]), 1.0)
            }
            _ => sample(DUSK, y as f32),
        }
    };
    table_of(color)
}

fn table_of(color_at: impl Fn(i32, i32) -> Layer) -> Vec<Layer> {
    (0..SIDE * SIDE).map(|index| color_at(index % SIDE, index / SIDE)).collect()
}

fn sample(ramp: &Ramp, at: f32) -> Layer {
    let next = ramp.partition_point(|&(place, ..)| place < at).clamp(1, ramp.len() - 1);
    let [(start, from, thin), (end, to, thick)] = [ramp[next - 1], ramp[next]];
    let along = ((at - start) / (end - start)).clamp(0.0, 1.0);
    let [from, to] = [from, to].map(u32::to_be_bytes).map(|[_, rgb @ ..]| Rgb(rgb));
    layer(from.mixed(to, along), thin + (thick - thin) * along)
}

fn layer(Rgb(color): Rgb, opacity: f32) -> Layer {
    let [red, green, blue] = color.map(|channel| fast_srgb8::srgb8_to_f32(channel) * opacity);
    [red, green, blue, opacity]
}
