//! The timeline, the debugger's panels and the flight recorder.

use egui::{Key, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use siltworks::{CellPos, Executor, MaterialId, Tick};
use siltworks_replay::{Debugger, MarkKind, Recording};

use crate::window::Window;

fn debugging() -> Window {
    let mut window = Window::open();
    window.click("Debug");
    window
}

/// Drops sand from the middle, and lets it land.
fn drop_sand(window: &mut Window) {
    window.play(20);
    window.click("World view");
    window.play(100);
}

#[test]
fn a_paused_editor_is_idle_and_steps_one_tick_at_a_time() {
    let mut window = debugging();
    window.click("World view");
    window.play(5);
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
fn a_saved_session_verifies() {
    let mut window = debugging();
    window.choose("water");
    window.click("▶ Play");
    let middle = window.middle();
    window.drag(middle, middle + vec2(80.0, -60.0));
    window.harness.run_steps(70);
    window.click("⏸ Pause");
    window.harness.key_press(Key::F9);
    window.harness.run_steps(2);
    window.harness.get_by_label_contains("Saved ");

    let replay = window.saved("session.replay");
    assert!(window.count("water") > 0 && replay.end().tick > Tick(70));
    assert_eq!(replay.checkpoints().last().unwrap().hash, window.world().hash());
    assert_eq!(Debugger::new(Executor::default()).verify(&replay), Ok(None));
}

#[test]
fn the_playhead_goes_back_by_scrubbing_stepping_and_rewinding() {
    let mut window = debugging();
    drop_sand(&mut window);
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
    let mut window = debugging();
    drop_sand(&mut window);
    let head = window.timeline().head();
    window.click("Loop");
    window.play(300);
    assert!(window.timeline().head() == head && window.world().tick() < head.tick);
}

#[test]
fn painting_in_the_past_forks_and_diff_finds_where() {
    let mut window = debugging();
    drop_sand(&mut window);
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
    let mut window = debugging();
    drop_sand(&mut window);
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
    let mut window = debugging();
    window.click("World view");
    let before = window.world().hash();
    window.click("Passes");
    window.click("after fall");
    window.harness.get_by_label_contains("Jobs, boxed: 1\n");
    assert!(window.world().hash() != before && window.timeline().world().hash() == before);
}

#[test]
fn one_key_saves_the_last_seconds_with_a_note() {
    let mut window = debugging();
    window.play(700);
    window.click("Bookmark");
    window.click("Review");
    window.harness.get_by_value("Whole session").click();
    window.harness.run_steps(2);
    window.click("Last 10 s");
    window.click("A note for the replay");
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
fn edits_made_while_a_run_is_paused_reach_the_flight_log() {
    let mut window = debugging();
    window.play(5);
    window.click("World view");
    std::thread::sleep(std::time::Duration::from_millis(600));
    window.harness.step();
    let log = window.path("replays/unsaved").read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(Recording::load(&log.path()).unwrap().inputs().len(), 1);
}

#[test]
fn the_inspector_tells_of_a_cell_its_body_and_its_chunk_and_the_ledger_of_its_cause() {
    let mut window = debugging();
    window.click("Hand");
    window.stroke(&[[70, 20], [79, 29]]);
    window.play(1);
    window.harness.hover_at(window.at([75, 25]));
    window.frames(3);
    for text in
        ["plank at 75,25", "20.0 °C", "In body 1", "100, mass", "In chunk 1,0", "Dirty rect"]
    {
        assert!(window.shows(text), "{text}");
    }
    window.command("show ledger");
    window.click("Count the cells");
    assert!(
        window.shows("    brush")
            && window.shows("     +100")
            && window.shows("every material added up")
    );
}

#[test]
fn a_slow_tick_can_be_picked_and_exported_with_the_names_of_its_scopes() {
    let mut window = debugging();
    window.play(300);
    window.command("show profiler");
    window
        .harness
        .get_all_by_label_contains(" ms")
        .find(|it| it.accesskit_node().label().is_some_and(|it| it.starts_with("tick ")))
        .unwrap()
        .click();
    window.frames(3);
    window.click("Export…");
    window.press(Key::Enter);
    let profile =
        puffin::FrameView::read(&mut &std::fs::read(window.path("blank.puffin")).unwrap()[..])
            .unwrap();
    assert!(
        profile.scope_collection().fetch_by_name("tick").is_some()
            && profile.recent_frames().count() > 100
    );
}
