//! Maps as image editors save them.

use png::{BitDepth, ColorType};
use siltworks::{Materials, Scene, World};
use siltworks_replay::{FileError, read_map, write_map};

const SAND: [u8; 3] = [0xdc, 0xb8, 0x63];
const WATER: [u8; 3] = [0x2f, 0x7f, 0xe0];

/// A PNG of one row of three pixels.
fn png(
    color: ColorType,
    depth: BitDepth,
    data: &[u8],
    extra: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    extra(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn open(bytes: &[u8]) -> Result<World, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    read_map(file.path(), Materials::builtin(), 0)
}

fn names(bytes: &[u8]) -> Vec<String> {
    let world = open(bytes).unwrap();
    world
        .codes(world.bounds())
        .iter()
        .map(|code| world.materials()[code.material()].name.clone())
        .collect()
}

#[test]
fn every_colour_type_and_profile_gives_the_same_cells() {
    let rgb = [SAND, [0; 3], WATER].concat();
    let rgba = [&SAND[..], &[1], &[9, 9, 9, 0], &WATER, &[255]].concat();
    let widened = |data: &[u8]| data.iter().flat_map(|&byte| [byte; 2]).collect::<Vec<_>>();
    for bytes in [
        png(ColorType::Rgb, BitDepth::Eight, &rgb, |_| {}),
        png(ColorType::Rgb, BitDepth::Eight, &rgb, |png| {
            png.set_source_gamma(png::ScaledFloat::new(1.0))
        }),
        png(ColorType::Rgb, BitDepth::Sixteen, &widened(&rgb), |_| {}),
        png(ColorType::Rgba, BitDepth::Eight, &rgba, |_| {}),
        png(ColorType::Rgba, BitDepth::Sixteen, &widened(&rgba), |_| {}),
        png(ColorType::Indexed, BitDepth::Two, &[0b01_00_10_00], |png| {
            png.set_palette([[255; 3], SAND, WATER].concat());
            png.set_trns(vec![0]);
        }),
    ] {
        assert_eq!(names(&bytes), ["sand", "empty", "water"]);
    }
    assert_eq!(names(&png(ColorType::Grayscale, BitDepth::One, &[0], |_| {})), ["empty"; 3]);
}

#[test]
fn an_unknown_colour_is_named_with_its_place_and_the_nearest_material() {
    let bytes =
        png(ColorType::Rgb, BitDepth::Eight, &[SAND, [0x2f, 0x7f, 0xe1], [1; 3]].concat(), |_| {});
    let message = open(&bytes).unwrap_err().to_string();
    assert!(message.contains("#2f7fe1 at 1,0") && message.contains("`water`"), "{message}");
}

#[test]
fn a_map_cut_short_anywhere_is_refused() {
    let bytes = png(ColorType::Rgb, BitDepth::Eight, &[SAND; 3].concat(), |_| {});
    assert!((0..bytes.len()).all(|end| open(&bytes[..end]).is_err()));
}

#[test]
fn an_oversized_map_is_refused_by_its_header() {
    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, 100_000, 100_000).write_header().unwrap());
    assert!(open(&bytes).unwrap_err().to_string().contains("100000x100000"));
}

#[test]
fn a_written_map_reads_back_as_the_same_world() {
    let world = Scene::Demo.build(Materials::builtin(), 0).unwrap().world;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.png");
    write_map(&world, &path).unwrap();
    assert_eq!(read_map(&path, Materials::builtin(), 0).unwrap().hash(), world.hash());
}
