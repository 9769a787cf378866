//! What panels and keys can ask for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};
use siltworks::{CellPos, Input, Pass, Tick};
use siltworks_replay::{Mark, Timeline};

/// Carried out at the end of the frame.
pub(crate) enum Command {
    Apply(Input),
    Do(Action),
    /// Pauses there.
    Seek(Tick),
    SetSpeed(f64),
    Loop(Option<RangeInclusive<Tick>>),
    SwitchBranch(usize),
    RerunFromKeyframe,
    Mark(Mark),
    Unmark(Mark),
    CheckEveryTick(bool),
    /// Shows the next tick as it is after this pass.
    ShowPass(Option<Pass>),
    /// Goes to a tick, and asks for the past of a cell there.
    Why(Tick, CellPos),
    /// Takes over the history of a copy that has played the whole branch.
    Learn(Box<Timeline>),
    Open(PathBuf),
    /// Tells of a file that a search wrote.
    Saved(PathBuf),
}

/// A command with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    TogglePlay,
    PlayBackward,
    Step,
    StepBack,
    GoToStart,
    GoToEnd,
    SaveReplay,
    AskToOpen,
    FitView,
    UseBrush,
    UseHand,
    UseWhy,
    SmallerBrush,
    LargerBrush,
}

/// egui ignores an extra Shift, so a key with it comes before the same key without.
const KEYS: [(Action, Modifiers, Key); 15] = [
    (Action::PlayBackward, Modifiers::SHIFT, Key::Space),
    (Action::TogglePlay, Modifiers::NONE, Key::Space),
    (Action::Step, Modifiers::NONE, Key::Period),
    (Action::StepBack, Modifiers::NONE, Key::Comma),
    (Action::GoToStart, Modifiers::NONE, Key::Home),
    (Action::GoToEnd, Modifiers::NONE, Key::End),
    (Action::SaveReplay, Modifiers::NONE, Key::F9),
    (Action::SaveReplay, Modifiers::COMMAND, Key::S),
    (Action::AskToOpen, Modifiers::COMMAND, Key::O),
    (Action::FitView, Modifiers::NONE, Key::F),
    (Action::UseBrush, Modifiers::NONE, Key::B),
    (Action::UseHand, Modifiers::NONE, Key::H),
    (Action::UseWhy, Modifiers::NONE, Key::W),
    (Action::SmallerBrush, Modifiers::NONE, Key::OpenBracket),
    (Action::LargerBrush, Modifiers::NONE, Key::CloseBracket),
];

impl Action {
    /// Takes this frame's key presses, unless they are meant for a text field.
    pub(crate) fn read_keys(context: &egui::Context, commands: &mut Vec<Command>) {
        let typing = context.text_edit_focused();
        for (action, modifiers, key) in KEYS {
            if !typing || modifiers.command || key == Key::F9 {
                let presses =
                    context.input_mut(|input| input.count_and_consume_key(modifiers, key));
                commands.extend((0..presses).map(|_| Command::Do(action)));
            }
        }
    }

    /// A button for it, whose tooltip names its key.
    pub(crate) fn button(
        self,
        ui: &mut egui::Ui,
        button: egui::Button<'_>,
        hint: &str,
        commands: &mut Vec<Command>,
    ) {
        let keys = KEYS.iter().filter(|(action, ..)| *action == self);
        let keys: Vec<_> = keys
            .map(|&(_, modifiers, key)| {
                ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key))
            })
            .collect();
        if ui.add(button).on_hover_text(format!("{hint} ({})", keys.join(" or "))).clicked() {
            commands.push(Command::Do(self));
        }
    }
}
