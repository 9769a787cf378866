//! From an empty folder to a painted tileset.

use std::fs;

use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use siltworks::{Rgb, Sheet};
use siltworks_replay::{Source, read_sheet, write_sheet};

use crate::window::{CTRL, Window};

fn new_tileset() -> Window {
    let mut window = Window::open();
    window.menu("File", "New tileset…");
    window.click("Create…");
    window.replace(window.path("caves").to_str().unwrap());
    window.wait_for("unpainted tiles: 10");
    window
}

fn carved(window: &Window) -> usize {
    let sheet = read_sheet(&window.path("caves.png")).unwrap();
    sheet
        .plan()
        .all_tiles()
        .filter(|&tile| sheet.rows_of(tile).flatten().any(|it| *it == Rgb([0; 3])))
        .count()
}

fn click_preview(window: &mut Window, button: PointerButton, right: f32) {
    let at = window.harness.get_by_label("Preview view").rect().center() + vec2(right, 0.0);
    window.drag_with(button, Default::default(), &[at]);
}

#[test]
fn a_stroke_across_a_seam_reaches_the_checks_and_the_file_and_is_undone() {
    let mut window = new_tileset();
    window.stroke(&[[3, 16], [14, 16]]);
    window.wait_for("unpainted tiles: 8");
    window.press_with(CTRL, Key::S);
    assert_eq!(carved(&window), 2);
    window.click("Paint crate");
    window.stroke(&[[30, 16]]);
    let crates = |window: &Window| {
        window.timeline().world().count_cells()
            [window.world().materials().id("crate").unwrap().index()]
    };
    assert_eq!(crates(&window), 1);
    (0..2).for_each(|_| window.press_with(CTRL, Key::Z));
    window.wait_for("unpainted tiles: 10");
}

#[test]
fn a_click_in_the_preview_opens_a_tile_and_another_places_it_by_hand() {
    let mut window = new_tileset();
    let first = window.world().bounds();
    click_preview(&mut window, PointerButton::Primary, 60.0);
    assert_ne!(window.world().bounds(), first, "a standing tile lies there");
    window.click("Place");
    click_preview(&mut window, PointerButton::Primary, 60.0);
    window.press_with(CTRL, Key::S);
    let pins = |window: &Window| {
        Source::of_biome(&window.path("caves.toml"), None)
            .unwrap()
            .tileset()
            .unwrap()
            .biome()
            .pins
            .iter()
            .count()
    };
    assert_eq!(pins(&window), 1);
    click_preview(&mut window, PointerButton::Secondary, 60.0);
    window.press_with(CTRL, Key::S);
    assert_eq!(pins(&window), 0);
}

#[test]
fn files_that_are_changed_outside_reload_and_a_finding_leads_to_its_pixel() {
    let mut window = new_tileset();
    let blank = read_sheet(&window.path("caves.png")).unwrap();
    let (last, mut pixels) =
        (blank.plan().area_of(blank.plan().all_tiles().last().unwrap()), blank.pixels().to_vec());
    pixels[blank.bounds().index_of(last.middle())] = Rgb([1, 2, 3]);
    write_sheet(&Sheet::read(blank.bounds().width(), pixels).unwrap(), &window.path("caves.png"))
        .unwrap();
    window.wait_for("unknown colours: 1");
    window.click(&format!("#010203 at {} counts as wall", last.middle()));
    assert_eq!(window.material_at([56, 16]), "unmapped-010203");

    let text = fs::read_to_string(window.path("caves.toml")).unwrap();
    fs::write(window.path("caves.toml"), text + "[[marker]]\nname = \"nest\"\nkey = \"#010203\"\n")
        .unwrap();
    window.wait_for("No unknown colours");
    assert!(window.material_at([56, 16]) == "nest" && window.shows("Paint nest"));
}

#[test]
fn a_bare_sheet_gets_a_biome_and_its_preview_opens_as_a_level() {
    let window = new_tileset();
    fs::remove_file(window.path("caves.toml")).unwrap();
    let mut window = window.restart(&["caves.png"]);
    window.click("Open as a tileset");
    window.wait_for("unpainted tiles");
    window.click("Open as a level");
    assert!(
        window.count("stone") > 2_000_000
            && window.shows("Minimap")
            && window.shows("Painting sand")
    );
}
