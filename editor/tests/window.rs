//! The real window. These need an X display, xdotool and ImageMagick, so they run only on request:
//! `xvfb-run -s "-screen 0 1280x720x24" cargo test --test window -- --ignored`
#![cfg(test)]

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::thread::sleep;
use std::time::Duration;

use siltworks::{
    Blast, CellPos, CellRect, Executor, Input, Materials, Painter, Scene, View, World,
};
use siltworks_replay::{Debugger, Recording, read_map, write_map};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// In a folder, which also gets its data. Dropping it kills it.
fn start(folder: &Path, args: &[&str]) -> Running {
    let mut editor = Command::new(env!("CARGO_BIN_EXE_silt-editor"));
    Running(editor.args(args).args(["--data", "data"]).current_dir(folder).spawn().unwrap())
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
    let _editor = start(folder.path(), &["a.world"]);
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
    let editor = start(replays.path(), &["dam", "--replays", "."]);
    wait_for(|| (pixels_of("water") > 10_000).then_some(()));
    let before = pixels_of("sand");

    // Zoomed to whole pixels, a stroke of sand.
    output(
        "xdotool search --name Siltworks windowfocus mousemove 700 200 sleep 0.5 click --repeat 5 4 sleep 0.5",
    );
    output(
        "xdotool key space sleep 0.5 mousedown 1 sleep 0.3 mousemove 900 240 sleep 0.3 mouseup 1",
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
#[ignore = "needs a display"]
fn work_that_was_painted_before_a_kill_is_recovered() {
    let _screen = SCREEN.lock();
    let folder = tempfile::tempdir().unwrap();
    let (path, stone) =
        (folder.path().join("level.png"), Materials::builtin().id("stone").unwrap());
    let floor = |pos: CellPos| if pos.y > 80 { stone } else { Default::default() };
    write_map(&World::builder(CellRect::sized(200, 100)).build_with(floor).unwrap(), &path)
        .unwrap();
    let sand_in_file = || {
        let world = read_map(&path, Materials::builtin(), 0).unwrap();
        world.count_cells()[world.materials().id("sand").unwrap().index()]
    };
    let park = || output("xdotool mousemove 0 0 search --name Siltworks windowfocus sleep 0.5");

    let editor = start(folder.path(), &["level.png"]);
    wait_for(|| (pixels_of("stone") > 10_000).then_some(()));
    park();
    output(
        "xdotool mousemove 500 300 sleep 0.3 mousedown 1 sleep 0.3 mousemove 700 340 sleep 0.3 mouseup 1 sleep 3",
    );
    park();
    let painted = pixels_of("sand");
    drop(editor);
    assert!(painted > 5000 && sand_in_file() == 0);

    let _editor = start(folder.path(), &[]);
    wait_for(|| {
        park();
        output("xdotool key Return sleep 1");
        (pixels_of("sand") == painted).then_some(())
    });
    output("xdotool key ctrl+s");
    wait_for(|| (sand_in_file() > 500).then_some(()));
    wait_for(|| {
        folder.path().join("data/recovery").read_dir().unwrap().next().is_none().then_some(())
    });
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_gives_the_headless_command() {
    let ran = Command::new(env!("CARGO_BIN_EXE_silt-editor"))
        .args(["--data", "unused"])
        .env_clear()
        .output()
        .unwrap();
    let message = String::from_utf8(ran.stderr).unwrap();
    assert_eq!(ran.status.code(), Some(2));
    for part in ["no display", "cargo run --release --bin silt --", "silt run demo"] {
        assert!(message.contains(part), "{message}");
    }
}
