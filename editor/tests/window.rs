//! The real window. These need an X display, xdotool and ImageMagick, so they run only on request:
//! `xvfb-run -s "-screen 0 1280x720x24" cargo test --test window -- --ignored`
#![cfg(test)]

use std::collections::BTreeSet;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::thread::sleep;
use std::time::Duration;

use siltworks::{
    Blast, CellPos, CellRect, Executor, Input, Materials, Painter, Scene, View, World,
};
use siltworks_replay::{Debugger, Recording};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn output(line: &str) -> Vec<u8> {
    let mut words = line.split_whitespace();
    Command::new(words.next().unwrap()).args(words).output().unwrap().stdout
}

#[track_caller]
fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..300).map(|_| sleep(Duration::from_millis(200)));
    attempts.find_map(|()| attempt()).expect("it did not happen within a minute")
}

/// Only one test at a time can have the screen.
static SCREEN: Mutex<()> = Mutex::new(());
const SCREEN_SIZE: CellRect = CellRect::sized(1280, 720);

fn screenshot() -> Vec<[u8; 3]> {
    output("import -window root -depth 8 rgb:-").as_chunks().0.to_vec()
}

/// A device may round a colour the other way.
fn is_alike(a: [u8; 3], b: [u8; 3]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 1)
}

/// The pixels on the screen that have one of a material's colours in the software renderer.
fn pixels_of(material: &str) -> usize {
    let (materials, bounds) = (Materials::builtin(), CellRect::sized(32, 32));
    let id = materials.id(material).unwrap();
    let world = World::builder(bounds).build_with(|_| id).unwrap();
    let colors: BTreeSet<_> =
        Painter::new(&materials, View::Lit).render(&world, bounds).into_iter().collect();
    screenshot()
        .into_iter()
        .filter(|&pixel| colors.iter().any(|&color| is_alike(color, pixel)))
        .count()
}

#[test]
#[ignore = "needs a display"]
fn the_window_shows_what_a_png_does_in_every_cell() {
    let _screen = SCREEN.lock();
    // Four of the editor's pages meet in it.
    let bounds = CellRect::at(CellPos::new(-131, 953), 224, 144);
    let mut world = Scene::Bridge.build_sized(bounds, Materials::builtin(), 0).unwrap();
    let blast = Blast { radius: 16, power: 95 };
    world.apply(&Input::Explode { center: bounds.min.offset(112, 34), blast }).unwrap();
    (0..40).for_each(|_| world.step());
    let picture = Painter::new(world.materials(), View::Lit).render(&world, bounds);

    let folder = tempfile::tempdir().unwrap();
    Recording::of(&world).save(&folder.path().join("a.world")).unwrap();
    let mut editor = Command::new(env!("CARGO_BIN_EXE_silt-editor"));
    let _editor = Running(editor.arg("a.world").current_dir(&folder).spawn().unwrap());
    wait_for(|| {
        // Until the editor has connected, the server puts the pointer back over the world each time.
        output("xdotool mousemove 0 0");
        let screen = screenshot();
        let shows = |zoom: i32, corner: CellPos| {
            bounds.cells().zip(&picture).all(|(pos, &color)| {
                let pixel =
                    corner.offset((pos.x - bounds.min.x) * zoom, (pos.y - bounds.min.y) * zoom);
                SCREEN_SIZE.contains(pixel) && is_alike(screen[SCREEN_SIZE.index_of(pixel)], color)
            })
        };
        SCREEN_SIZE.cells().find(|&corner| (2..5).any(|zoom| shows(zoom, corner)))
    });
}

#[test]
#[ignore = "needs a display"]
fn a_session_painted_in_the_window_shows_and_verifies() {
    let _screen = SCREEN.lock();
    let replays = tempfile::tempdir().unwrap();
    let mut editor = Command::new(env!("CARGO_BIN_EXE_silt-editor"));
    let editor = Running(editor.arg("dam").arg("--replays").arg(replays.path()).spawn().unwrap());
    wait_for(|| (pixels_of("water") > 10_000).then_some(()));
    let before = pixels_of("sand");

    // Zoomed to whole pixels, a stroke of sand.
    output(
        "xdotool search --name Siltworks windowfocus mousemove 700 120 sleep 0.5 click --repeat 5 4 sleep 0.5",
    );
    output(
        "xdotool key space sleep 0.5 mousedown 1 sleep 0.3 mousemove 900 160 sleep 0.3 mouseup 1",
    );
    wait_for(|| (pixels_of("sand") > before + 3000).then_some(()));
    output("xdotool key space sleep 2 key F9");

    sleep(Duration::from_secs(2));
    drop(editor);

    let files = || replays.path().read_dir().unwrap().flatten();
    let replay = wait_for(|| files().find_map(|file| Recording::load(&file.path()).ok()));
    assert!(replay.inputs().len() >= 2 && replay.end().tick > replay.inputs()[0].tick);
    for threads in [1, 2, 8] {
        assert_eq!(
            Debugger::new(Executor::with_threads(threads).unwrap()).verify(&replay),
            Ok(None)
        );
    }

    // The editor was killed, and its flight recorder's log holds the session too.
    let log = replays.path().join("unsaved").read_dir().unwrap().next().unwrap().unwrap();
    let log = Recording::load(&log.path()).unwrap();
    assert!(log.is_truncated() && log.inputs() == replay.inputs());
    assert_eq!(Debugger::new(Executor::default()).verify(&log), Ok(None));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_gives_the_headless_command() {
    let ran = Command::new(env!("CARGO_BIN_EXE_silt-editor")).env_clear().output().unwrap();
    let message = String::from_utf8(ran.stderr).unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(message.contains("no display") && message.contains("silt -- run demo"), "{message}");
}
