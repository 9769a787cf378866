//! The editor, driven by its widgets' labels. Needs no display.
#![cfg(test)]

use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use siltworks::{CellPos, CellRect, Executor, MaterialId, Tick, World};
use siltworks_editor::{Editor, Session, Settings};
use siltworks_replay::{Debugger, MarkKind, Opened, Recording, Timeline};
use tempfile::TempDir;

struct Window {
    harness: Harness<'static, Editor>,
    replays: TempDir,
}

impl Window {
    /// An empty world of 200 by 100 cells, paused.
    fn open() -> Self {
        Self::open_on(Executor::default())
    }

    fn open_on(executor: Executor) -> Self {
        let replays = TempDir::new().unwrap();
        let world = World::builder(CellRect::sized(200, 100)).build().unwrap();
        let settings =
            Settings { executor, replay_folder: replays.path().into(), history_bytes: 1 << 20 };
        let session = Session::new(Opened::Level(world.into()), settings).unwrap();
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

    fn choose(&mut self, material: &str) {
        self.click("Find a material");
        self.enter(&material.to_uppercase());
        self.click(material);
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

    fn timeline(&self) -> &Timeline {
        self.harness.state().session().timeline()
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run_steps(3);
    }

    fn play(&mut self, frames: usize) {
        self.press(Key::Space);
        self.harness.run_steps(frames);
        self.press(Key::Space);
    }

    /// Drops sand from the middle, and lets it land.
    fn drop_sand(&mut self) {
        self.play(20);
        self.click("World view");
        self.play(100);
    }

    fn enter(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.into()));
        self.harness.run_steps(2);
        self.press(Key::Enter);
    }

    /// Runs frames until a search has shown some text.
    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let shows = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.harness.step();
            self.harness.query_all_by_label_contains(text).next().is_some()
        });
        assert!(shows, "{text:?} never showed");
        self.harness.run_steps(5);
    }

    fn saved(&self, ending: &str) -> Recording {
        let mut paths = self.replays.path().read_dir().unwrap().map(|file| file.unwrap().path());
        Recording::load(&paths.find(|path| path.to_string_lossy().ends_with(ending)).unwrap())
            .unwrap()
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
    std::thread::sleep(std::time::Duration::from_millis(600));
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
    window.choose("stone");
    let middle = window.middle();
    window.drag(middle - vec2(200.0, 0.0), middle + vec2(200.0, 0.0));
    let stone = window.world().materials().id("stone").unwrap();
    assert!((45..155).all(|x| window.world().cell(CellPos::new(x, 50)).unwrap().material == stone));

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

    let replay = window.saved("session.replay");
    assert!(window.count("water") > 0 && replay.end().tick > Tick(70));
    assert_eq!(replay.checkpoints().last().unwrap().hash, window.world().hash());
    assert_eq!(Debugger::new(Executor::default()).verify(&replay), Ok(None));
}

#[test]
fn the_playhead_goes_back_by_scrubbing_stepping_and_rewinding() {
    let mut window = Window::open();
    window.drop_sand();
    let (end, hash) = (window.world().tick(), window.world().hash());
    window.click("Playhead");
    let middle = window.world().tick();
    assert!(middle.0.abs_diff(end.0 / 2) <= 1);
    window.click("⏮ Back");
    assert_eq!(window.world().tick() + 1, middle);
    window.click("⏪ Rewind");
    window.harness.run_steps(100);
    assert_eq!((window.world().tick(), window.count("sand")), (Tick(0), 0));
    window.press(Key::End);
    assert_eq!(window.world().hash(), hash);
}

#[test]
fn a_loop_plays_its_range_again_and_again() {
    let mut window = Window::open();
    window.drop_sand();
    let head = window.timeline().head();
    window.click("Loop");
    window.play(300);
    assert!(window.timeline().head() == head && window.world().tick() < head.tick);
}

#[test]
fn painting_in_the_past_forks_and_diff_finds_where() {
    let mut window = Window::open();
    window.drop_sand();
    window.click("Playhead");
    let fork = window.world().tick();
    window.choose("stone");
    window.click("World view");
    window.play(10);
    assert_eq!(window.timeline().branches().len(), 2);
    for label in ["Diff", "branch 1", "Compare"] {
        window.click(label);
    }
    window.wait_for(&format!("137 cells differ at tick {fork}"));
    assert_eq!(window.world().tick(), fork);
}

#[test]
fn bisect_goes_to_the_tick_and_why_tells_of_a_cell_there() {
    let mut window = Window::open();
    window.drop_sand();
    window.click("Search");
    window.harness.get_by_role_and_label(egui::Role::TextInput, "Expression").click();
    window.enter("count(sand) > 0");
    window.wait_for("It first holds at tick");
    let painted = window.timeline().recording().inputs()[0].tick;
    assert_eq!(window.world().tick(), painted);
    window.click("Shrink");
    window.wait_for("down to 1 and");

    for label in ["⏭ Step", "⏭ Step", "Ask why", "World view"] {
        window.click(label);
    }
    window.wait_for("painted over empty by input 1");
    window.harness.get_by_label("fell");
    window.click("Go back to the last change here");
    window.wait_for(&format!("tick {} ", painted + 1));
}

#[test]
fn a_tick_can_be_shown_pass_by_pass_without_being_taken() {
    let mut window = Window::open();
    window.click("World view");
    let before = window.world().hash();
    window.click("Passes");
    window.click("after fall");
    window.harness.get_by_label_contains("Jobs, boxed: 1\n");
    assert!(window.world().hash() != before && window.timeline().world().hash() == before);
}

#[test]
fn one_key_saves_the_last_seconds_with_a_note() {
    let mut window = Window::open();
    window.play(700);
    window.click("Bookmark");
    window.harness.get_by_value("Whole session").click();
    window.harness.run_steps(2);
    window.click("Last 10 s");
    window.harness.get_all_by_role(egui::Role::TextInput).next().unwrap().click();
    window.harness.event(egui::Event::Text("it leaks".into()));
    window.press(Key::F9);
    let replay = window.saved("session.replay");
    let notes: Vec<_> = replay.marks().iter().map(|mark| mark.text.as_str()).collect();
    assert_eq!(
        (replay.ticks(), replay.end().tick, notes),
        (600, window.world().tick(), vec!["", "it leaks"])
    );
}

#[test]
fn a_broken_invariant_and_a_panic_each_pause_and_save_a_replay() {
    let mut window =
        Window::open_on(Executor::default().with_fault(|tamper| match tamper.world().tick() {
            Tick(30) => tamper.set_unbooked(CellPos::new(0, 0), MaterialId(1)),
            Tick(80) => panic!("boom"),
            _ => {}
        }));
    window.click("▶ Play");
    window.wait_for("An invariant broke");
    assert_eq!(window.saved("broken.replay").marks()[0].kind, MarkKind::Violation);
    window.click("▶ Play");
    window.wait_for("panicked: boom");
    assert_eq!(
        (window.saved("panic.replay").end().tick, window.world().tick()),
        (Tick(79), Tick(79))
    );
}

#[test]
fn edits_made_while_paused_reach_the_flight_log() {
    let mut window = Window::open();
    window.click("World view");
    std::thread::sleep(std::time::Duration::from_millis(600));
    window.harness.step();
    let log = window.replays.path().join("unsaved").read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(Recording::load(&log.path()).unwrap().inputs().len(), 1);
}

#[test]
fn the_brush_also_blasts_heats_and_digs() {
    let mut window = Window::open();
    window.choose("stone");
    window.click("World view");
    window.click("Heat");
    window.click("World view");
    assert_eq!(window.world().cell(CellPos::new(100, 50)).unwrap().temperature.celsius(), 60.0);
    window.click("Blast");
    window.click("World view");
    assert!((1..137).contains(&window.count("stone")) && window.count("gravel") > 0);
    window.click("Dig");
    window.click("World view");
    assert_eq!((window.count("stone"), window.timeline().recording().inputs().len()), (0, 4));
}

#[test]
fn a_builtin_scene_opens_with_a_click_and_plays_its_script() {
    let mut window = Window::open();
    window.click("Open");
    window.wait_for("a wooden bridge");
    window.click("bridge");
    window.harness.run_steps(40);
    assert!(window.count("lava") > 0 && window.timeline().recording().inputs().len() == 1);
}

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
    window.click("Find a material");
    (0..5).for_each(|_| window.press(Key::Backspace));
    window.enter("plank");
    window.click("plank");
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
