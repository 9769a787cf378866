//! The first frame of an Aseprite file, as Aseprite shows it.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use siltworks::{CellRect, World};

use super::Picture;
use crate::files::Problem;

/// A picture to trace from, which an export leaves out. The loader's own constant for it is wrong.
const REFERENCE_LAYER: u16 = 0x40;
/// In all the cels of the frame together.
const MAX_PIXELS: u64 = 1 << 28;

const UNKNOWN_LAYER: Problem =
    Problem::Aseprite("it has a tilemap or another special layer; convert that to a plain one");

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&0xa5e0_u16.to_le_bytes())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Problem> {
    const DAMAGED: Problem = Problem::Aseprite("it is damaged or cut short; save it again");
    check(&parse_raw_file(bytes).map_err(|_| DAMAGED)?)?;
    let mut sprite = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    let [width, height] = <[u16; 2]>::from(sprite.size()).map(u32::from);
    World::check_bounds(CellRect::sized(width, height))?;

    let layers = &sprite.file.layers;
    let is_background = |it: &LayerChunk<'_>| it.flags.contains(LayerFlags::BACKGROUND);
    let (shown, frame) = (shown(layers), sprite.frames.first().ok_or(DAMAGED)?);
    let has_background = layers.iter().zip(&shown).any(|(it, &shows)| shows && is_background(it));
    // The loader would panic at a cel that does not decode.
    for cel in &frame.cels {
        let mut pixels = vec![0; 4 * usize::from(cel.size.0) * usize::from(cel.size.1)];
        sprite.load_image(cel.image_index, &mut pixels).map_err(|_| DAMAGED)?;
    }
    for (layer, cel) in sprite.layers.iter_mut().zip(&sprite.file.frames[0].cels) {
        let opacity = cel.as_ref().map_or(0, |cel| cel.opacity);
        layer.opacity = (u16::from(layer.opacity) * u16::from(opacity) / 255) as u8;
    }
    // On a background layer the transparent index is a colour like any other.
    let backdrop = (sprite.file.palette.as_ref().filter(|_| has_background))
        .map(|palette| palette.colors[usize::from(sprite.file.header.transparent_index)])
        .map_or([0; 4], |color| [color.red, color.green, color.blue, u8::MAX]);
    let mut samples = backdrop.repeat((width * height) as usize);
    sprite.render_frame(0, &mut samples, &LayerSelection::Mask(shown)).map_err(|_| DAMAGED)?;
    Picture::from_rgba(width, height, &samples)
}

/// For each layer. One in a hidden group is hidden too.
fn shown(layers: &[LayerChunk<'_>]) -> Vec<bool> {
    let mut groups = Vec::new();
    let shows = |layer: &LayerChunk<'_>| {
        groups.truncate(layer.child_level.into());
        let shows = groups.last() != Some(&false)
            && layer.flags.contains(LayerFlags::VISIBLE)
            && layer.flags.bits() & REFERENCE_LAYER == 0;
        groups.push(shows);
        shows
    };
    layers.iter().map(shows).collect()
}

/// What the loader takes on trust, or does not do.
fn check(file: &RawFile<'_>) -> Result<(), Problem> {
    let chunks = file.frames.iter().flat_map(|frame| &frame.chunks);
    let mut layers = 0;
    for chunk in chunks {
        let Chunk::Layer(layer) = chunk else { continue };
        layers += 1;
        let is_plain = matches!(layer.layer_type, LayerType::Normal | LayerType::Group);
        if !is_plain || matches!(layer.blend_mode, BlendMode::Unknown(_)) {
            return Err(UNKNOWN_LAYER);
        }
    }
    let mut pixels = 0;
    for (nth, cel) in
        (0..).zip(&file.frames).flat_map(|(nth, it)| it.cels().map(move |cel| (nth, cel)))
    {
        let image = match &cel.content {
            _ if usize::from(cel.layer_index) >= layers => {
                return Err(Problem::Aseprite("a cel is on no layer; save it again"));
            }
            CelContent::Image(image) => image,
            CelContent::LinkedCel { .. } if nth > 0 => continue,
            _ => return Err(UNKNOWN_LAYER),
        };
        let area = u64::from(image.width) * u64::from(image.height);
        let depth = match file.header.color_depth {
            ColorDepth::Rgba => 4,
            ColorDepth::Grayscale => 2,
            _ => 1,
        };
        pixels += if nth == 0 { area } else { 0 };
        if pixels > MAX_PIXELS || !image.compressed && image.data.len() as u64 != area * depth {
            return Err(Problem::Aseprite("its cels are too large; flatten it, or export a PNG"));
        }
    }
    Ok(())
}
