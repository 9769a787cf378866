//! The play-test, and the ruins.

use egui::{Event, Key};
use siltworks::{Actor, Executor, StainKind};
use siltworks_replay::Debugger;

use crate::window::Window;

impl Window {
    fn hold(&mut self, key: Key, frames: usize) {
        for pressed in [true, false] {
            self.send(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Default::default(),
            });
            self.frames(if pressed { frames } else { 2 });
        }
    }

    fn drop_in(&mut self, cell: [i32; 2]) {
        self.send(Event::PointerMoved(self.at(cell)));
        self.press(Key::P);
    }

    fn character(&self) -> &Actor {
        self.world().character().unwrap()
    }
}

#[test]
fn one_key_starts_a_play_test_at_the_pointer_and_one_ends_it_with_the_level_as_it_was() {
    let mut window = Window::open();
    window.block("sandstone", [[0, 60], [120, 90]]);
    let (level, title) = (window.world().hash(), window.session().document().undo_and_redo());
    window.drop_in([40, 50]);
    assert_eq!(window.character().foot().x, 40);
    window.hold(Key::D, 20);
    assert!(window.character().foot().x > 50);
    let sandstone = window.count("sandstone");
    window.drag(window.middle() + egui::vec2(0.0, 60.0), window.middle() + egui::vec2(0.0, 90.0));
    window.hold(Key::S, 3);
    assert!(window.count("sandstone") < sandstone && window.shows("Back to editing"));

    window.press(Key::F9);
    let replay = window.saved("session.replay");
    assert_eq!(Debugger::new(Executor::with_threads(3).unwrap()).verify(&replay), Ok(None));
    window.press(Key::P);
    assert_eq!(
        (window.world().hash(), window.session().document().undo_and_redo()),
        (level, title)
    );
}

#[test]
fn a_death_is_explained_and_can_be_rewound_or_begun_anew() {
    let mut window = Window::open();
    let bottom = window.world().bounds().end.y - 1;
    window.block("lava", [[0, bottom - 12], [window.world().bounds().end.x - 1, bottom]]);
    window.drop_in([40, 20]);
    window.wait_for("You were killed by lava, which was painted there.");
    window.press(Key::R);
    window.wait_until(|it| it.character().health() == 100);
    let tick = window.world().tick();
    window.frames(5);
    assert_eq!(window.world().tick(), tick);

    window.hold(Key::A, 2);
    window.wait_for("Start anew (N)");
    window.press(Key::N);
    assert!(
        window.world().seed() == 1
            && window.character().health() == 100
            && window.count("lava") > 0
    );
    window.press(Key::P);
    assert!(
        window.world().seed() == 0
            && window.session().document().is_dirty()
            && window.session().document().is_at_level()
    );
}

#[test]
fn the_log_tells_of_a_stain() {
    let mut window = Window::open();
    let bottom = window.world().bounds().end.y - 1;
    window.block("oil", [[0, bottom - 6], [window.world().bounds().end.x - 1, bottom]]);
    window.drop_in([40, bottom - 10]);
    window.command("log");
    window.wait_for("You were soaked in flammable oil.");
    assert_eq!(
        StainKind::of(&window.world().materials()[window.character().stain().unwrap().material]),
        StainKind::Oily
    );
}

#[test]
fn the_ruins_panel_rerolls_the_village_and_the_character_reads_the_statue() {
    let mut window = Window::open().restart(&[]);
    window.click("ruins");
    let name = |window: &Window| window.world().village().unwrap().name().to_owned();
    let first = name(&window);
    assert!(window.shows(&first) && window.shows("people settled here"));
    window.click("Reroll");
    assert!(window.world().seed() == 1 && name(&window) != first && window.shows(&name(&window)));

    window.click("Play-test");
    window.frames(20);
    window.press(Key::E);
    assert!(window.shows("The pedestal reads"));
}
