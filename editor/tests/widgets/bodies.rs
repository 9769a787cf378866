//! The hand, and the overlays on bodies.

use egui::{Key, vec2};

use crate::window::Window;

#[test]
fn the_hand_spawns_a_box_and_hangs_it_on_a_rope_and_the_overlays_count_its_shape() {
    let mut window = Window::open();
    let middle = window.middle();
    window.press(Key::H);
    window.click("Box");
    window.drag(middle, middle + vec2(60.0, 30.0));
    window.click("Rope");
    window.drag(middle + vec2(30.0, 6.0), middle + vec2(30.0, -60.0));
    window.play(90);
    let body = window.world().bodies().next().unwrap();
    assert!(
        body.cell_count() > 100 && body.center().y < 65.0 && window.world().joints().len() == 1
    );

    window.command("show bodies");
    for (layer, count) in [
        ("Triangles", "count: 2"),
        ("Raw contours", "vertices: 4"),
        ("Sleeping bodies", "count: 1"),
    ] {
        window.click(layer);
        window.wait_for(count);
        window.click(layer);
    }
    window.click("Unjoin");
    window.drag(middle + vec2(20.0, -70.0), middle + vec2(40.0, -50.0));
    window.play(90);
    window.click("Contacts");
    window.wait_for("count: 2");
}

#[test]
fn a_body_can_be_dragged_and_thrown() {
    let mut window = Window::open();
    let start = window.middle() - vec2(200.0, 0.0);
    window.press(Key::H);
    window.click("Ball");
    window.drag(start, start);
    window.click("Drag");
    window.harness.hover_at(start);
    window.harness.drag_at(start);
    window.press(Key::Space);
    for frame in 0..20 {
        window.harness.hover_at(start + vec2(8.0, -3.0) * frame as f32);
        window.harness.step();
    }
    window.harness.drop_at(start + vec2(160.0, -60.0));
    window.harness.run_steps(2);
    let body = window.world().bodies().next().unwrap();
    assert!(
        body.velocity()[0] > 60.0 && body.center().y < 45.0,
        "{:?}",
        (body.velocity(), body.center())
    );
    assert_eq!(window.world().joints().len(), 0);
}

#[test]
fn a_stroke_of_a_rigid_material_is_one_body_and_so_is_a_selection() {
    let mut window = Window::open();
    let middle = window.middle();
    window.choose("stone");
    window.drag(middle + vec2(100.0, 0.0), middle + vec2(200.0, 0.0));
    window.choose("plank");
    window.press(Key::Space);
    window.harness.hover_at(middle);
    window.harness.drag_at(middle);
    for frame in 0..30 {
        window.harness.hover_at(middle - vec2(6.0, 1.0) * frame as f32);
        window.harness.step();
    }
    window.harness.drop_at(middle - vec2(180.0, 30.0));
    window.harness.run_steps(4);
    assert_eq!(window.world().bodies().len(), 1);

    window.press(Key::H);
    window.click("Loosen");
    window.drag(middle + vec2(60.0, -50.0), middle + vec2(250.0, 50.0));
    assert_eq!(window.world().bodies().len(), 2);
}

#[test]
fn a_joint_that_touches_no_body_says_so() {
    let mut window = Window::open();
    window.click("Hand");
    window.click("Rope");
    window.stroke(&[[20, 20], [40, 40]]);
    assert!(window.shows("a joint needs a body") && !window.session().document().is_dirty());
}
