//! Pictures as matter.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use siltworks::{CellRect, Materials};
use siltworks_replay::{FileError, Picture};

const SAND: [u8; 4] = [0xd8, 0xba, 0x60, 255];
const WATER: [u8; 4] = [0x30, 0x80, 0xe4, 255];
const CLEAR: [u8; 4] = [200, 0, 0, 0];

fn read(bytes: &[u8]) -> Result<Picture, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    Picture::read(file.path())
}

fn names(picture: &Picture, bounds: CellRect, except: &str) -> Vec<String> {
    let materials = Materials::builtin();
    let map = picture.to_map(bounds, &materials, |id| materials[id].name != except);
    map.cells().iter().map(|&id| materials[id].name.clone()).collect()
}

#[test]
fn each_cell_takes_the_nearest_allowed_material_at_any_scale() {
    let picture = Picture::from_rgba(3, 1, [SAND, CLEAR, WATER].as_flattened()).unwrap();
    assert_eq!(names(&picture, picture.bounds(), ""), ["sand", "empty", "water"]);
    assert_eq!(names(&picture, picture.bounds_at_width(1), ""), ["empty"]);
    assert_eq!(names(&picture, picture.bounds_at_width(6), "")[6..9], ["sand", "sand", "empty"]);
    assert!(!["sand", "empty"].contains(&&*names(&picture, picture.bounds(), "sand")[0]));
}

/// Sand on the left and water on the right.
fn jpeg(exif: &[u8]) -> Vec<u8> {
    let pixels =
        (0..32 * 16).flat_map(|nth| if nth % 32 < 16 { SAND } else { WATER }.into_iter().take(3));
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.write_image(&pixels.collect::<Vec<_>>(), 32, 16, ExtendedColorType::Rgb8).unwrap();
    bytes
}

#[test]
fn a_jpeg_is_turned_as_its_camera_says() {
    assert_eq!(names(&read(&jpeg(&[])).unwrap(), CellRect::sized(2, 1), ""), ["sand", "water"]);
    let clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let turned = read(&jpeg(clockwise)).unwrap();
    assert_eq!(names(&turned, turned.bounds_at_width(1), ""), ["sand", "water"]);
}

#[test]
fn a_jpeg_cut_short_is_refused_or_whole() {
    let (bytes, whole) = (jpeg(&[]), read(&jpeg(&[])).unwrap());
    for end in 0..bytes.len() {
        assert!(
            read(&bytes[..end]).ok().is_none_or(|picture| picture == whole),
            "at {end} of {}",
            bytes.len()
        );
    }
}

/// Its flags, its depth in groups, and its pixels unless it is a group.
type Layer = (u16, u16, Option<[[u8; 4]; 3]>);

/// A sprite of three pixels.
fn aseprite(layers: &[Layer]) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let sized =
        |kind: u16, body: Vec<u8>| [words(&[body.len() as u16 + 6, 0, kind]), body].concat();
    let mut chunks = Vec::new();
    for (nth, &(flags, depth, pixels)) in (0..).zip(layers) {
        chunks.push(sized(
            0x2004,
            words(&[flags, pixels.is_none().into(), depth, 0, 0, 0, 255, 0, 0]),
        ));
        let head = [words(&[nth, 0, 0]), vec![255], vec![0; 9], words(&[3, 1])].concat();
        chunks.extend(pixels.map(|it| sized(0x2005, [&head, it.as_flattened()].concat())));
    }
    let count = chunks.len() as u16;
    let frame = sized(0xf1fa, [words(&[count, 100, 0, count, 0]), chunks.concat()].concat());
    let mut header = words(&[1, 3, 1, 32, 1]);
    header.resize(122, 0);
    sized(0xa5e0, [header, frame].concat())
}

fn layered_sprite() -> Vec<u8> {
    aseprite(&[
        (1, 0, Some([SAND, SAND, CLEAR])),
        (1, 0, None),
        (1, 1, Some([CLEAR, WATER, CLEAR])),
        (0, 0, None),
        (1, 1, Some([WATER; 3])),
        (0, 0, Some([WATER; 3])),
        (1 | 64, 0, Some([WATER; 3])),
    ])
}

#[test]
fn an_aseprite_file_shows_no_hidden_layer_group_or_reference() {
    let picture = read(&layered_sprite()).unwrap();
    assert_eq!(names(&picture, picture.bounds(), ""), ["sand", "water", "empty"]);
}

#[test]
fn a_damaged_aseprite_file_gives_a_picture_or_an_error() {
    let bytes = layered_sprite();
    assert!((0..bytes.len()).all(|end| read(&bytes[..end]).is_err()));
    let damaged = (0..bytes.len()).flat_map(|at| [0, 1, 2, 7, 0x20].map(|byte| (at, byte)));
    let refused = damaged
        .filter(|&(at, byte)| read(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat()).is_err());
    assert!(refused.count() > 100);
}

#[test]
fn another_format_is_named_as_the_cause() {
    assert!(
        read(b"GIF89a....").unwrap_err().to_string().contains("not a PNG, a JPEG or an Aseprite")
    );
}
