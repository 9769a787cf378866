//! The keys and buttons of a play-test.

use egui::{Key, PointerButton};
use siltworks::{Actor, Controls, Deed, MaterialId, Walk};

use crate::view::Canvas;

const LEFT: &[Key] = &[Key::A, Key::ArrowLeft];
const RIGHT: &[Key] = &[Key::D, Key::ArrowRight];
const RISE: &[Key] = &[Key::W, Key::ArrowUp, Key::Space];
const SINK: &[Key] = &[Key::S, Key::ArrowDown];
const BOMB: &[Key] = &[Key::Q];
const KICK: &[Key] = &[Key::F];
const EXAMINE: Key = Key::E;

/// Each deed, and how it is asked for.
pub(crate) const HELP: [(&str, &str); 9] = [
    ("Walk", "A D"),
    ("Jump, levitate", "W"),
    ("Dive", "S"),
    ("Dig", "Left"),
    ("Spray", "Right"),
    ("Bomb", "Q"),
    ("Kick", "F"),
    ("Examine", "E"),
    ("Back to editing", "P"),
];

/// Whether a play-test has a use for a key, so that it is no shortcut then.
pub(crate) fn is_play_key(key: Key) -> bool {
    [LEFT, RIGHT, RISE, SINK, BOMB, KICK, &[EXAMINE]].iter().any(|keys| keys.contains(&key))
}

/// Whether keys are meant for the world, and not for a field or a dialog.
pub(super) fn are_free(context: &egui::Context) -> bool {
    !context.text_edit_focused()
        && context.memory(|it| it.top_modal_layer().is_none())
        && !context.input(|it| it.modifiers.command)
}

pub(super) fn examines(context: &egui::Context) -> bool {
    let is_it = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key: EXAMINE, pressed: true, repeat: false, .. })
    };
    are_free(context) && context.input(|input| input.events.iter().any(is_it))
}

pub(super) fn controls(canvas: &Canvas, character: &Actor, spray: MaterialId) -> Controls {
    let (response, are_free) = (&canvas.response, are_free(&canvas.response.ctx));
    let is_on_view = response.is_pointer_button_down_on() || response.hovered();
    response.ctx.input(|input| {
        // A tap may begin and end within one frame.
        let held = |keys: &[Key]| {
            are_free && keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key))
        };
        let clicked = |button: PointerButton| {
            are_free
                && is_on_view
                && (input.pointer.button_down(button) || input.pointer.button_pressed(button))
        };
        let deeds = [
            (held(KICK), Deed::Kick),
            (held(BOMB), Deed::Bomb),
            (clicked(PointerButton::Primary), Deed::Dig),
            (clicked(PointerButton::Secondary), Deed::Spray(spray)),
        ];
        let deed = deeds.into_iter().find_map(|(is_asked, deed)| is_asked.then_some(deed));
        let target = input
            .pointer
            .latest_pos()
            .filter(|_| deed.is_some_and(|it| it != Deed::Kick))
            .map(|it| canvas.lens.cell_at(it));
        let toward = |to: i32, from: i32| to.saturating_sub(from).clamp(-4096, 4096) as i16;
        let hand = character.hand();
        Controls {
            walk: Walk::toward(i32::from(held(RIGHT)) - i32::from(held(LEFT))),
            rise: held(RISE),
            sink: held(SINK),
            deed,
            aim: target.map_or([0; 2], |it| [toward(it.x, hand.x), toward(it.y, hand.y)]),
        }
    })
}
