//! A tileset as a document.

use std::fs;
use std::path::PathBuf;

use siltworks::{Shape, Tile};
use siltworks_replay::{Document, RecoveryFile, Source, Step, TileCanvas, read_sheet};
use tempfile::TempDir;

use super::*;

struct Bench {
    folder: TempDir,
    document: Document,
}

impl Bench {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.png"), sheet(|_, _| WHITE)).unwrap();
        fs::write(folder.path().join("a.toml"), format!("# Mine\nsheet = \"a.png\"\n{STONE_BAND}"))
            .unwrap();
        let document =
            Document::of_tileset(Source::of_biome(&folder.path().join("a.toml"), None).unwrap())
                .unwrap();
        Self { folder, document }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn sheet(&self) -> Sheet {
        self.document
            .source()
            .tileset()
            .unwrap()
            .painted(self.document.timeline.world())
            .unwrap()
            .biomes()[0]
            .sheet
            .clone()
    }

    fn first_tile(&self) -> Tile {
        self.sheet().plan().all_tiles().next().unwrap()
    }

    /// Two pixels on each side of the first tile's left edge.
    fn carve(&mut self) {
        let canvas =
            TileCanvas::new(&self.sheet(), self.document.timeline.world(), self.first_tile(), 0)
                .unwrap();
        let stroke = Shape::Stroke { from: CellPos::new(-2, 3), to: CellPos::new(1, 3), radius: 0 };
        let input = canvas.translate(&Input::paint(stroke, Default::default())).unwrap();
        self.document.edit(Step::new("Brush"), input).unwrap();
    }

    fn save(&mut self) {
        let save = self.document.plan_save(&self.path("a.toml")).unwrap();
        assert_eq!(save.losses, [""; 0]);
        self.document.save(&save).unwrap();
    }
}

/// The black pixels of each tile that has any.
fn carved(sheet: &Sheet) -> Vec<usize> {
    let counts = sheet
        .plan()
        .all_tiles()
        .map(|tile| sheet.rows_of(tile).flatten().filter(|it| **it == BLACK).count());
    counts.filter(|&count| count > 0).collect()
}

#[test]
fn a_stroke_over_a_seam_paints_both_tiles_and_nothing_else_in_the_file() {
    let mut bench = Bench::new();
    let blank = bench.sheet();
    bench.carve();
    bench.save();
    let saved = read_sheet(&bench.path("a.png")).unwrap();
    assert_eq!((carved(&saved), bench.document.is_dirty()), (vec![2, 2], false));
    assert_eq!(saved.pixels().iter().zip(blank.pixels()).filter(|(a, b)| a != b).count(), 4);
    bench.document.undo();
    assert_eq!(bench.sheet(), blank);
}

#[test]
fn strokes_and_placed_tiles_outlast_growing_a_crash_and_a_save() {
    let mut bench = Bench::new();
    bench.carve();
    bench.document.pin([4, 0], Some(bench.first_tile())).unwrap();
    assert!(bench.document.pin([3, 0], Some(bench.first_tile())).is_err());
    let plan = TilePlan::new(Constraint::Edge, 8, &[2, 1, 1, 1, 1, 2], [1, 2]).unwrap();
    bench.document = bench.document.grown(plan).unwrap();

    let autosave = RecoveryFile::create(&bench.path("recovery"), "a").unwrap();
    autosave.write(&bench.document.autosave()).unwrap();
    fs::rename(bench.path("a.toml"), bench.path("gone.toml")).unwrap();
    bench.document = autosave.read(&Executor::default()).unwrap();
    bench.save();
    let source = Source::of_biome(&bench.path("a.toml"), None).unwrap();
    let biome = source.tileset().unwrap().biome();
    assert_eq!(
        (*biome.sheet.plan(), carved(&biome.sheet), biome.pins.has([4, 0])),
        (plan, vec![2; 4], true)
    );
    assert!(fs::read_to_string(bench.path("a.toml")).unwrap().starts_with("# Mine\n"));
}

#[test]
fn a_biome_that_is_changed_outside_reloads_under_unsaved_strokes_but_a_sheet_does_not() {
    let mut bench = Bench::new();
    bench.carve();
    let text = fs::read_to_string(bench.path("a.toml")).unwrap();
    bench.document.pin([4, 0], Some(bench.first_tile())).unwrap();
    fs::write(bench.path("a.toml"), format!("{text}oops")).unwrap();
    assert!(bench.document.reload_biome().is_err());
    fs::write(
        bench.path("a.toml"),
        format!("{text}[[marker]]\nname = \"nest\"\nkey = \"#123456\""),
    )
    .unwrap();
    assert!(bench.document.reload_biome().unwrap() && carved(&bench.sheet()) == [2, 2]);
    assert!(bench.document.source().tileset().unwrap().biome().pins.has([4, 0]));
    bench.document.undo();
    assert!(
        carved(&bench.sheet()).is_empty()
            && bench.document.timeline.world().materials().named("nest").is_some()
    );
    bench.document.redo();

    fs::write(bench.path("a.png"), sheet(|_, _| key("sand"))).unwrap();
    assert!(!bench.document.reload_biome().unwrap() && carved(&bench.sheet()) == [2, 2]);
    assert_eq!(bench.document.plan_save(&bench.path("a.toml")).unwrap().losses.len(), 1);
}
