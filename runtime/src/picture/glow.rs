//! Bloom: the light that fire, lava and sparks cast, gathered in blocks and blurred.

use super::{Layer, Painter, Texel, View};
use crate::space::{CellPos, CellRect};
use crate::world::World;

/// Blocks to each side that light gets to.
const RADIUS: usize = 6;
/// A tight halo and a wide, faint one. Each is blurred across and then down.
const KERNELS: [[f32; RADIUS + 1]; 2] =
    [[0.52, 0.22, 0.02, 0.0, 0.0, 0.0, 0.0], [0.17, 0.157, 0.123, 0.083, 0.047, 0.022, 0.007]];
/// Light is squeezed toward 1, so that a candle shows and a lake of lava does not blind.
const EXPOSURE: f32 = 5.0;
/// How much of the colour of its state a hot, burning or charged cell casts.
const STATE_GLOW: f32 = 0.9;

/// The light on a part of a world, at the middle of each block.
#[derive(Clone, Debug)]
pub struct Glow {
    blocks: CellRect,
    /// Empty if all is dark.
    light: Vec<Layer>,
}

impl Glow {
    /// The side of a block, in cells. Block 0,0 starts at cell 0,0.
    pub const BLOCK: i32 = 8;
    /// A cell changes no pixel further away than this.
    pub const REACH: i32 = (RADIUS as i32 + 2) * Self::BLOCK;

    /// The blocks whose light the pixels of some cells are blended from.
    pub fn blocks_for(cells: CellRect) -> CellRect {
        cells.coarsened(Self::BLOCK).grown(1)
    }

    /// Works out the light for some cells.
    pub fn new(painter: &Painter, world: &World, cells: CellRect) -> Self {
        puffin::profile_scope!("glow");
        let blocks = Self::blocks_for(cells);
        let sources = blocks.grown(RADIUS as i32);
        let cast =
            if painter.view == View::Lit { gather(painter, world, sources) } else { Vec::new() };
        let light = if cast.is_empty() { cast } else { blur(&cast, sources.width() as usize) };
        Self { blocks, light }
    }

    /// The blocks that it covers.
    pub fn blocks(&self) -> CellRect {
        self.blocks
    }

    /// Red, green and blue of each block, row by row, unless all are dark.
    pub fn light(&self) -> Option<&[[f32; 4]]> {
        Some(&self.light[..]).filter(|light| !light.is_empty())
    }

    #[inline]
    pub(super) fn at(&self, pos: CellPos) -> Layer {
        let Some(light) = self.light() else { return [0.0; 4] };
        let pos = pos.offset(-Self::BLOCK / 2, -Self::BLOCK / 2);
        let (first, width) = (self.blocks.index_of(block_of(pos)), self.blocks.width() as usize);
        let along = |at: i32| (at.rem_euclid(Self::BLOCK) as f32 + 0.5) / Self::BLOCK as f32;
        let mix =
            |from: Layer, to: Layer, at| add(add([0.0; 4], from, 1.0 - along(at)), to, along(at));
        let [upper, lower] =
            [first, first + width].map(|left| mix(light[left], light[left + 1], pos.x));
        mix(upper, lower, pos.y)
    }
}

/// What each block casts, or nothing if none does.
fn gather(painter: &Painter, world: &World, blocks: CellRect) -> Vec<Layer> {
    let mut cast = Vec::new();
    world.for_each_light(blocks.magnified(Glow::BLOCK), |pos, texel: Texel| {
        let [matter, state] = painter.layers(texel);
        let glow = painter.materials[texel.material()].look.glow;
        cast.resize(blocks.area() as usize, [0.0; 4]);
        let block = &mut cast[blocks.index_of(block_of(pos))];
        *block = add(add(*block, matter, glow), state, STATE_GLOW);
    });
    cast
}

/// Gives all but a margin of [`RADIUS`] blocks.
fn blur(cast: &[Layer], width: usize) -> Vec<Layer> {
    let inner = width - 2 * RADIUS;
    let mut light = vec![[0.0; 4]; inner * (cast.len() / width - 2 * RADIUS)];
    let spread = |into: &mut [Layer], from: &[Layer], stride: usize, kernel: [f32; RADIUS + 1]| {
        for tap in (0..=2 * RADIUS).filter(|tap| kernel[tap.abs_diff(RADIUS)] > 0.0) {
            let weight = kernel[tap.abs_diff(RADIUS)];
            let pairs = into.as_flattened_mut().iter_mut().zip(from[tap * stride..].as_flattened());
            pairs.for_each(|(sum, light)| *sum += weight * light);
        }
    };
    for kernel in KERNELS {
        let mut across = vec![[0.0; 4]; inner * (cast.len() / width)];
        for (into, from) in across.chunks_mut(inner).zip(cast.chunks(width)) {
            spread(into, from, 1, kernel);
        }
        spread(&mut light, &across, inner, kernel);
    }
    let exposure = EXPOSURE / (Glow::BLOCK * Glow::BLOCK) as f32;
    for light in &mut light {
        let brightest = light[0].max(light[1]).max(light[2]);
        *light = light.map(|channel| channel * exposure / (1.0 + brightest * exposure));
    }
    light
}

#[inline]
fn add(sum: Layer, layer: Layer, weight: f32) -> Layer {
    std::array::from_fn(|channel| sum[channel] + layer[channel] * weight)
}

#[inline]
fn block_of(pos: CellPos) -> CellPos {
    CellPos::new(pos.x.div_euclid(Glow::BLOCK), pos.y.div_euclid(Glow::BLOCK))
}
