//! What panels and keys can ask for.

use egui::{Key, KeyboardShortcut, Modifiers};
use siltworks::Input;

/// Carried out at the end of the frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Apply(Input),
    Do(Action),
}

/// A command with a button and a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    TogglePlay,
    Step,
    SaveReplay,
    FitView,
    SmallerBrush,
    LargerBrush,
}

impl Action {
    const ALL: [Self; 6] = [
        Self::TogglePlay,
        Self::Step,
        Self::SaveReplay,
        Self::FitView,
        Self::SmallerBrush,
        Self::LargerBrush,
    ];

    fn shortcut(self) -> KeyboardShortcut {
        let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
        match self {
            Self::TogglePlay => plain(Key::Space),
            Self::Step => plain(Key::Period),
            Self::SaveReplay => KeyboardShortcut::new(Modifiers::COMMAND, Key::S),
            Self::FitView => plain(Key::F),
            Self::SmallerBrush => plain(Key::OpenBracket),
            Self::LargerBrush => plain(Key::CloseBracket),
        }
    }

    /// Takes this frame's key presses, unless they are meant for a text field.
    pub(crate) fn read_keys(context: &egui::Context, commands: &mut Vec<Command>) {
        let typing = context.text_edit_focused();
        for action in Self::ALL {
            let KeyboardShortcut { modifiers, logical_key } = action.shortcut();
            if !typing || modifiers.command {
                let presses =
                    context.input_mut(|input| input.count_and_consume_key(modifiers, logical_key));
                commands.extend(std::iter::repeat_n(Command::Do(action), presses));
            }
        }
    }

    /// A button for it, whose tooltip names its key.
    pub(crate) fn button(
        self,
        ui: &mut egui::Ui,
        label: &str,
        hint: &str,
        commands: &mut Vec<Command>,
    ) {
        let key = ui.ctx().format_shortcut(&self.shortcut());
        let button = egui::Button::new(label).min_size(egui::vec2(72.0, 0.0));
        if ui.add(button).on_hover_text(format!("{hint} ({key})")).clicked() {
            commands.push(Command::Do(self));
        }
    }
}
