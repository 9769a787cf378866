//! The palette and the material panel.

use std::fs;

use egui::Key;
use egui_kittest::kittest::Queryable;
use siltworks::{Executor, Input, Material};
use siltworks_replay::Debugger;

use crate::window::{CTRL, Window};

const SYRUP: &str = "# Sweets.\r\n[[material]]\r\nname = 'syrup'\r\ninherits = 'water'\r\nkey = '#b5651d'\r\nDensity = 1350 # heavy\r\n";

fn with_syrup() -> Window {
    let mut window = Window::open();
    fs::write(window.path("süß.toml"), SYRUP).unwrap();
    window.drop_file("süß.toml");
    window.choose("syrup");
    window
}

fn material<'a>(window: &'a Window, name: &str) -> &'a Material {
    &window.world().materials()[window.world().materials().id(name).unwrap()]
}

#[test]
fn the_palette_lists_by_category_and_finds_by_name_or_tag() {
    let mut window = Window::open();
    let lists = |window: &Window, name| {
        window.harness.query_by_role_and_label(egui::Role::RadioButton, name).is_some()
    };
    window.click("Gas");
    assert!(lists(&window, "methane") && !lists(&window, "stone"));
    window.click("Find a material");
    window.send(egui::Event::Text("Wet".into()));
    assert!(lists(&window, "water") && !lists(&window, "methane"));
    window.click("water");
    assert!(window.shows("Painting water") && window.shows("With lava"));
}

#[test]
fn a_property_takes_effect_at_once_is_saved_in_place_and_can_be_undone() {
    let mut window = with_syrup();
    window.click("Density");
    window.replace("900");
    assert_eq!(material(&window, "syrup").density, 900.0);
    window.click("Save materials");
    assert_eq!(
        fs::read_to_string(window.path("süß.toml")).unwrap(),
        SYRUP.replace("1350", "900.0")
    );

    let slider = window.harness.get_by_role_and_label(egui::Role::Slider, "Viscosity").rect();
    window.drag(slider.left_center() + egui::vec2(20.0, 0.0), slider.right_center());
    assert_eq!(material(&window, "syrup").viscosity, 1.0);
    window.press_with(CTRL, Key::Z);
    assert_eq!(
        (material(&window, "syrup").viscosity, material(&window, "syrup").density),
        (0.0, 900.0)
    );
}

#[test]
fn a_new_material_is_given_a_reaction_that_then_runs() {
    let mut window = Window::open();
    window.choose("stone");
    window.click("New…");
    window.enter("chalk");
    window.click("Add a reaction");
    window.click_last("ash");
    window.click("Second");
    window.replace("water oil");
    window.harness.get_all_by_label("  becomes").next().unwrap().click();
    window.frames(3);
    window.click_last("ash");
    window.block("chalk", [[0, 90], [199, 99]]);
    window.block("oil", [[0, 80], [199, 89]]);
    window.play(60);
    assert!(window.count("ash") > 100);

    window.harness.get_by_label("Remove").click_accesskit();
    window.click("⏹ Stop");
    window.play(60);
    assert_eq!(window.count("ash"), 0);
}

#[test]
fn a_file_changed_outside_is_a_recorded_input_and_a_wrong_one_leaves_the_last_good() {
    let mut window = with_syrup();
    window.stroke(&[[50, 20]]);
    window.play(10);
    fs::write(window.path("süß.toml"), &SYRUP[..SYRUP.find("b565").unwrap()]).unwrap();
    window.wait_for("süß.toml: line 5");
    assert_eq!(material(&window, "syrup").density, 1350.0);

    fs::write(window.path("new"), SYRUP.replace("1350", "500")).unwrap();
    fs::rename(window.path("new"), window.path("süß.toml")).unwrap();
    window.wait_until(|window| material(window, "syrup").density == 500.0);
    window.play(10);
    window.press(Key::F9);
    let replay = window.saved("session.replay");
    assert!(matches!(replay.inputs()[2].input, Input::Redefine(_)) && !window.shows("line 5"));
    assert_eq!(Debugger::new(Executor::default()).verify(&replay), Ok(None));
}

#[test]
fn looking_at_every_field_of_every_material_changes_none() {
    let mut window = Window::open();
    for section in ["Electricity", "Strength", "Fire", "Temperature and age", "Look"] {
        window.click(section);
    }
    for material in siltworks::Materials::builtin().list() {
        window.choose(&material.name);
        assert!(window.shows(&format!("Editing {}", material.name)), "{}", material.name);
    }
    assert!(
        !window.session().document().is_dirty()
            && window.timeline().recording().inputs().is_empty()
    );
}

#[test]
fn saving_takes_what_is_still_being_typed_and_a_change_outside_waits_for_unsaved_ones() {
    let mut window = with_syrup();
    window.click("Tags");
    window.send(egui::Event::Text(" sticky".into()));
    window.press_with(CTRL, Key::S);
    window.press(Key::Enter);
    assert!(fs::read_to_string(window.path("süß.toml")).unwrap().contains("\"sticky\""));

    window.click("Density");
    window.replace("900");
    fs::write(window.path("süß.toml"), SYRUP).unwrap();
    window.wait_for("was changed elsewhere");
    assert_eq!(material(&window, "syrup").density, 900.0);
    window.click("Load the file");
    assert!(material(&window, "syrup").density == 1350.0 && !window.shows("was changed elsewhere"));
}
