//! The editor, driven by its widgets' labels. Needs no display.
#![cfg(test)]

use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use siltworks::{CellPos, CellRect, Executor, Tick, World};
use siltworks_editor::{Editor, Session};
use siltworks_replay::Recording;
use tempfile::TempDir;

struct Window {
    harness: Harness<'static, Editor>,
    replays: TempDir,
}

impl Window {
    /// An empty world of 200 by 100 cells, paused.
    fn open() -> Self {
        let replays = TempDir::new().unwrap();
        let world = World::builder(CellRect::sized(200, 100)).build().unwrap();
        let session = Session::new(world, replays.path().to_owned());
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(1.0 / 60.0);
        let harness = builder
            .with_accessibility_check(false)
            .build_eframe(|context| Editor::new(context, session));
        let mut window = Self { harness, replays };
        window.click("⏸ Pause");
        window
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(2);
    }

    fn middle(&self) -> Pos2 {
        self.harness.get_by_label("World view").rect().center()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.harness.run_steps(2);
    }

    fn world(&self) -> &World {
        self.harness.state().session().world()
    }

    fn count(&self, material: &str) -> u64 {
        self.world().count_cells()[self.world().materials().id(material).unwrap().index()]
    }
}

#[test]
fn a_paused_editor_is_idle_and_steps_one_tick_at_a_time() {
    let mut window = Window::open();
    let paused_at = window.world().tick();
    window.harness.remove_cursor();
    window.harness.run_steps(60);
    assert_eq!(window.harness.try_run().ok(), Some(1), "it still asks to be repainted");
    window.click("⏭ Step");
    assert_eq!(window.world().tick(), paused_at + 1);
    window.harness.key_press(Key::Space);
    window.harness.run_steps(30);
    assert!(window.world().tick() > paused_at + 20);
}

#[test]
fn a_stroke_paints_the_chosen_material_under_the_pointer() {
    let mut window = Window::open();
    window.click("stone");
    let middle = window.middle();
    window.drag(middle - vec2(200.0, 0.0), middle + vec2(200.0, 0.0));
    let stone = window.world().materials().id("stone").unwrap();
    assert!((55..145).all(|x| window.world().cell(CellPos::new(x, 50)).unwrap().material == stone));

    let painted = window.count("stone");
    window.harness.get_by_label("World view").click_secondary();
    window.harness.run_steps(2);
    assert_eq!(painted - window.count("stone"), 137, "a disc of radius 6 is erased");
}

#[test]
fn a_saved_session_verifies() {
    let mut window = Window::open();
    window.click("water");
    window.click("▶ Play");
    let middle = window.middle();
    window.drag(middle, middle + vec2(80.0, -60.0));
    window.harness.run_steps(70);
    window.click("⏸ Pause");
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.harness.run_steps(2);
    window.harness.get_by_label_contains("Saved ");

    let path = window.replays.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let replay = Recording::load(&path).unwrap();
    assert!(window.count("water") > 0 && replay.end().tick > Tick(70));
    assert_eq!(replay.checkpoints().last().unwrap().hash, window.world().hash());
    assert_eq!(replay.verify(&Executor::default(), |_| {}), Ok(None));
}
