//! An endless level.

use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::window::{CTRL, Window};

fn depths() -> Window {
    let mut window = Window::open().restart(&[]);
    window.click("depths");
    window.press(Key::S);
    window
}

fn travel(window: &mut Window, points: f32) {
    let at = window.harness.get_by_label("Minimap").rect().center() + vec2(points, 0.0);
    window.drag_with(PointerButton::Primary, Default::default(), &[at]);
    window.frames(4);
}

#[test]
fn the_live_area_follows_the_view_and_undo_brings_both_back_to_the_edit() {
    let mut window = depths();
    let (start, gold) = (window.world().bounds(), window.count("gold"));
    window.choose("gold");
    window.drag(window.middle(), window.middle());
    travel(&mut window, 70.0);
    assert!(!window.world().bounds().meets(start) && window.world().stored_regions().count() == 12);

    window.press_with(CTRL, Key::Z);
    window.frames(20);
    assert_eq!((window.world().bounds(), window.count("gold")), (start, gold));
    assert!(!window.session().document().is_dirty());
}

#[test]
fn an_endless_level_is_saved_as_a_world_with_what_it_has_left_behind() {
    let mut window = depths();
    window.choose("wax");
    window.drag(window.middle(), window.middle());
    travel(&mut window, 70.0);
    window.press_with(CTRL, Key::S);
    window.replace(window.path("trip").to_str().unwrap());

    let mut window = window.restart(&["trip.world"]);
    assert_eq!(window.count("wax"), 0);
    travel(&mut window, -80.0);
    assert_eq!(window.material_at([1024, 768]), "wax");
}

#[test]
fn a_selection_cannot_be_moved_out_of_the_live_area() {
    let mut window = depths();
    let before = window.world().count_cells();
    window.press_with(CTRL, Key::A);
    window.drag(window.middle(), window.middle() + vec2(30.0, 0.0));
    window.press(Key::Enter);
    assert!(window.shows("would be lost") && window.world().count_cells() == before);
}
