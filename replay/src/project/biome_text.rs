//! Writes and rewrites biome files.

use std::path::Path;

use siltworks::{Materials, Rgb, Sheet, Tile};
use toml_edit::{Array, InlineTable, TableLike, TomlError, Value};

use super::source::full_path;
use super::typed;
use crate::files::{FileError, disk};

/// The open floor of stb's own sheets.
const STB_OPEN: Rgb = Rgb([0xa7, 0xcc, 0xcc]);
/// So many of a sheet's unknown colours become markers. Any others are left for the checks to list.
const MOST_MARKERS: usize = 64;

/// Writes a biome to start from: grey and white are stone, and each other colour of the sheet that is no
/// material's key is a marker.
pub fn write_starter_biome(sheet: &Sheet, sheet_path: &Path, path: &Path) -> Result<(), FileError> {
    let name = Value::from(typed::path_from(&full_path(path), &full_path(sheet_path)));
    let mut text = format!(
        "sheet = {name}\n# The cells along a side of one pixel.\nscale = 10\n\n\
         # Black is open. Greys from this density up to white are ground.\n\
         [[band]]\nmaterial = \"stone\"\nfrom = 0.45\n\n\
         [[vein]]\nmaterial = \"coal\"\nfrom = 0.7\nshare = 0.06\n\n\
         [[color]]\nkey = \"{STB_OPEN}\"\nmaterial = \"empty\"\n\n\
         [[marker]]\nname = \"crate\"\nkey = \"#ff00ff\"\n\
         choices = [{{ body = \"plank\", size = 12, weight = 3 }}, {{ weight = 1 }}]\n"
    );
    let materials = Materials::builtin();
    let is_unknown = |color: Rgb| {
        color.grey().is_none()
            && materials.with_key(color).is_none()
            && ![STB_OPEN, Rgb([255, 0, 255])].contains(&color)
    };
    for (color, nth) in sheet.find_colors(is_unknown).into_keys().zip(1..=MOST_MARKERS) {
        text += &format!("\n[[marker]]\nname = \"marker-{nth}\"\nkey = \"{color}\"\n");
    }
    disk::replace(path, text.as_bytes())
}

/// With the `[[tile]]` of a slot replaced or removed.
pub(super) fn with_pin(
    text: &str,
    first: [i32; 2],
    tile: Option<Tile>,
) -> Result<String, TomlError> {
    let is_elsewhere = |table: &mut dyn TableLike| {
        let at = typed::get(table, "at").and_then(Value::as_array);
        !at.is_some_and(|at| at.iter().filter_map(Value::as_integer).eq(first.map(i64::from)))
    };
    typed::rewrite(text, |root| {
        let kept: Vec<_> = typed::tables(root, "tile").into_iter().map(is_elsewhere).collect();
        typed::retain(root, "tile", kept);
        if let Some(Tile { colors, variant, .. }) = tile {
            let lists = [
                ("at", &first[..]),
                ("colors", &colors.map(i32::from)),
                ("variant", &variant.map(i32::from)),
            ];
            let list = |numbers: &[i32]| {
                Value::from(numbers.iter().copied().map(i64::from).collect::<Array>())
            };
            typed::push(
                root,
                "tile",
                InlineTable::from_iter(lists.map(|(field, numbers)| (field, list(numbers)))),
            );
        }
    })
}
