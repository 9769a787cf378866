//! Makes chunks of a map quickly, and finds what is in chunks.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::planes::Planes;
use super::{CellCode, Chunk, Parcel, Row, Vitals, all_equal, set_bits};
use crate::map::Map;
use crate::materials::{MaterialId, Materials, Texture};
use crate::random::Dice;
use crate::space::{CellPos, ChunkPos};

/// A texture's shades repeat after so many cells. Bricks, cobbles and plates all fit it.
const PERIOD: i32 = 480;
const FADE: i32 = 24;
/// A chunk's row may start at any place in the period.
type Shades = [u8; PERIOD as usize + 64];

/// The shades of the 64 cells from a place, each in the bits that it has in the high byte of a code.
fn shades(texture: Texture, start: CellPos) -> &'static [u8] {
    static TABLES: [OnceLock<Vec<Shades>>; Texture::ALL.len()] = [const { OnceLock::new() }; _];
    let table = TABLES[texture as usize].get_or_init(|| {
        let shade = |x, y| texture.shade(CellPos::new(x, y), Dice::FIXED.fork(0).roll(x, y) as u8);
        // Toward the end of the period it fades into what comes before the start, so that no seam shows.
        let faded = |at: i32, shade: &dyn Fn(i32) -> u8| match at - (PERIOD - FADE) {
            ..=0 => shade(at),
            way => {
                ((i32::from(shade(at)) * (FADE - way)
                    + i32::from(shade(at - PERIOD)) * way
                    + FADE / 2)
                    / FADE) as u8
            }
        };
        let shade = |x, y| {
            if texture == Texture::Speckled {
                shade(x, y)
            } else {
                faded(y, &|y| faded(x, &|x| shade(x, y)))
            }
        };
        let bits = |x, y| CellCode::new(MaterialId::EMPTY, shade(x % PERIOD, y)).0.to_le_bytes()[1];
        (0..PERIOD).map(|y| std::array::from_fn(|x| bits(x as i32, y))).collect()
    });
    &table[start.y.rem_euclid(PERIOD) as usize][start.x.rem_euclid(PERIOD) as usize..][..64]
}

/// The columns that are of one material, as bytes of all ones.
#[inline]
fn lanes_of(material: MaterialId, row: &[MaterialId; 64]) -> [u8; 64] {
    row.map(|it| if it == material { u8::MAX } else { 0 })
}

#[inline]
fn add(plane: &mut [u8; 64], lanes: &[u8; 64], byte: impl Fn(usize) -> u8) {
    (0..64).for_each(|x| plane[x] |= lanes[x] & byte(x));
}

impl Chunk {
    /// From a map that covers it. It goes a material of a row at a time, so a cell costs next to nothing.
    pub(crate) fn from_map(pos: ChunkPos, map: &Map, materials: &Materials) -> Self {
        let mut chunk = Self::from_rows(bytemuck::zeroed_box());
        for y in 0..64 {
            let start = pos.cell(0, y);
            let row: &[_; 64] = map.cells()[map.bounds().index_of(start)..]
                .first_chunk()
                .expect("it covers the chunk");
            let mut done = lanes_of(MaterialId::EMPTY, row);
            while let Some(first) = done.iter().position(|&lane| lane == 0) {
                let (material, lanes) = (row[first], lanes_of(row[first], row));
                let Parcel { slot, vitals } = Parcel::plain(materials, material);
                let shades = shades(materials.physics(material).texture, start);
                let Row(Planes(planes)) = chunk.stir(y, 0);
                planes
                    .iter_mut()
                    .zip(slot.bytes())
                    .for_each(|(plane, byte)| add(plane, &lanes, |_| byte));
                add(&mut planes[super::row::CODE_HIGH], &lanes, |x| shades[x]);
                if vitals != Vitals::default() {
                    let planes = chunk.stir_vitals(y, 0).0.0.iter_mut();
                    planes
                        .zip(vitals.bytes())
                        .for_each(|(plane, byte)| add(plane, &lanes, |_| byte));
                }
                add(&mut done, &lanes, |_| u8::MAX);
            }
        }
        chunk
    }

    /// The first cell of each run of any of some materials.
    pub(crate) fn run_starts(&self, pos: ChunkPos, materials: &[MaterialId]) -> Vec<CellPos> {
        let mut starts = Vec::new();
        dispatch!(Level::new(), simd => for (y, row) in self.rows().iter().enumerate() {
            for &material in materials {
                let lanes = row.materials(simd).made_of(material).to_bitmask();
                starts.extend(set_bits(lanes & !(lanes << 1)).map(|x| pos.cell(x, y)));
            }
        });
        starts
    }
}

/// The cells of each of so many materials, by id. The edge counts as empty, and stamps as what they show.
pub(crate) fn count<'a>(chunks: impl Iterator<Item = &'a Chunk>, materials: usize) -> Vec<u64> {
    // Neighbours are often alike, and bumping one counter over and over would stall.
    let mut tallies = vec![[0_u64; 4]; materials];
    for row in chunks.flat_map(Chunk::rows) {
        let materials = row.codes().map(CellCode::material);
        if all_equal(&materials) {
            tallies[materials[0].index()][0] += 64;
        } else {
            for (column, material) in materials.iter().enumerate() {
                tallies[material.index()][column % 4] += 1;
            }
        }
    }
    tallies.iter().map(|tally| tally.iter().sum()).collect()
}
