//! The welcome screen, the layouts and the help.

use egui::Key;

use crate::window::Window;

#[test]
fn an_example_opens_from_the_welcome_screen_and_plays_its_script() {
    let mut window = Window::open().restart(&[]);
    assert!(window.shows("a wooden bridge"));
    window.click("bridge");
    window.frames(40);
    assert!(window.count("lava") > 0 && window.timeline().recording().inputs().len() == 1);
}

#[test]
fn a_layout_outlasts_the_window_until_it_is_reset() {
    let mut window = Window::open();
    window.click("Review");
    window.command("show overlays");
    let mut window = window.restart(&["blank.png"]);
    assert!(window.shows("Dirty rects") && window.shows("Playhead"));
    window.menu("View", "Reset the layout");
    assert!(!window.shows("Dirty rects") && window.shows("Playhead"));
    window.click("Design");
    assert!(window.shows("Find a material") && !window.shows("Playhead"));
}

#[test]
fn the_shortcut_sheet_has_the_keys_and_no_key_acts_behind_it_or_in_a_text_field() {
    let mut window = Window::open();
    window.press(Key::F1);
    assert!(window.shows("Ctrl+Shift+S") && window.shows("Middle or Alt+Left"));
    window.press(Key::Space);
    window.press(Key::Escape);
    window.click("Find a material");
    window.press(Key::Space);
    window.frames(10);
    assert!(window.world().tick().0 == 0 && !window.shows("Ctrl+Shift+S"));
}
