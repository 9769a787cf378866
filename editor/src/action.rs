//! Everything that has a name and perhaps a key. The menus, the command palette, the shortcut sheet
//! and the keyboard all read this one table.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::command::Command;
use crate::dock::Tab;
use crate::level::OpenLevel;
use crate::play;
use crate::tools::{Tool, Transform};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    New,
    NewTileset,
    Open,
    Import,
    LoadMaterials,
    Save,
    SaveAs,
    SaveMaterials,
    Revert,
    Export(Export),
    SaveReplay,
    Close,
    Quit,
    Edit(EditAction),
    Run(RunAction),
    PlayTest,
    Use(Tool),
    /// The brush, by this many steps.
    Resize(i16),
    FitView,
    /// By this many steps.
    Zoom(i8),
    Workspace(Workspace),
    ResetLayout,
    Show(Tab),
    NextLevel,
    Welcome,
    Commands,
    Shortcuts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EditAction {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    PutDown,
    Deselect,
    Transform(Transform),
    MakeStamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunAction {
    TogglePlay,
    PlayBackward,
    Step,
    StepBack,
    GoToStart,
    GoToEnd,
    Stop,
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Map,
    Picture,
    Gif,
    Profile,
}

pub(crate) struct Entry {
    pub(crate) action: Action,
    pub(crate) label: &'static str,
    keys: &'static [(Modifiers, Key)],
}

const fn entry(action: Action, label: &'static str, keys: &'static [(Modifiers, Key)]) -> Entry {
    Entry { action, label, keys }
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Each menu's entries, in groups.
#[rustfmt::skip]
pub(crate) const MENUS: [(&str, &[&[Entry]]); 6] = {
    use Action::{Edit, Run, Use};
    use EditAction as E;
    use RunAction as R;
    [
        ("File", &[
            &[
                entry(Action::New, "New level…", &[(CTRL, Key::N)]),
                entry(Action::NewTileset, "New tileset…", &[]),
                entry(Action::Open, "Open…", &[(CTRL, Key::O)]),
                entry(Action::Import, "Import a picture…", &[(CTRL, Key::I)]),
                entry(Action::LoadMaterials, "Use a material file…", &[]),
            ],
            &[
                entry(Action::Save, "Save", &[(CTRL, Key::S)]),
                entry(Action::SaveAs, "Save as…", &[(CTRL_SHIFT, Key::S)]),
                entry(Action::SaveMaterials, "Save the materials", &[]),
                entry(Action::Revert, "Revert to saved", &[]),
            ],
            &[
                entry(Action::Export(Export::Map), "Export a map…", &[]),
                entry(Action::Export(Export::Picture), "Export a picture…", &[(CTRL, Key::E)]),
                entry(Action::Export(Export::Gif), "Export a GIF…", &[]),
                entry(Action::Export(Export::Profile), "Export the profile…", &[]),
                entry(Action::SaveReplay, "Save a replay", &[(PLAIN, Key::F9)]),
            ],
            &[
                entry(Action::Close, "Close", &[(CTRL, Key::W)]),
                entry(Action::Quit, "Quit", &[(CTRL, Key::Q)]),
            ],
        ]),
        ("Edit", &[
            &[
                entry(Edit(E::Undo), "Undo", &[(CTRL, Key::Z)]),
                entry(Edit(E::Redo), "Redo", &[(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)]),
            ],
            &[
                entry(Edit(E::Cut), "Cut", &[(CTRL, Key::X)]),
                entry(Edit(E::Copy), "Copy", &[(CTRL, Key::C)]),
                entry(Edit(E::Paste), "Paste", &[(CTRL, Key::V)]),
                entry(Edit(E::Delete), "Delete", &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
            ],
            &[
                entry(Edit(E::SelectAll), "Select all", &[(CTRL, Key::A)]),
                entry(Edit(E::PutDown), "Put down and deselect", &[(PLAIN, Key::Enter), (CTRL, Key::D)]),
                entry(Edit(E::Deselect), "Cancel the selection", &[(PLAIN, Key::Escape)]),
            ],
            &[
                entry(Edit(E::Transform(Transform::Mirror)), "Flip horizontally", &[(SHIFT, Key::H)]),
                entry(Edit(E::Transform(Transform::Flip)), "Flip vertically", &[(SHIFT, Key::V)]),
                entry(Edit(E::Transform(Transform::Turn)), "Rotate clockwise", &[(SHIFT, Key::R)]),
                entry(Edit(E::MakeStamp), "Save as a stamp…", &[(CTRL, Key::B)]),
            ],
        ]),
        ("Tools", &[
            &[
                entry(Use(Tool::Brush), "Brush", &[(PLAIN, Key::B)]),
                entry(Use(Tool::Eraser), "Eraser", &[(PLAIN, Key::E)]),
                entry(Use(Tool::Line), "Line", &[(PLAIN, Key::L)]),
                entry(Use(Tool::Rectangle), "Rectangle", &[(PLAIN, Key::U), (PLAIN, Key::R)]),
                entry(Use(Tool::Ellipse), "Ellipse", &[(PLAIN, Key::O), (SHIFT, Key::U)]),
                entry(Use(Tool::Fill), "Fill", &[(PLAIN, Key::G)]),
                entry(Use(Tool::Picker), "Picker", &[(PLAIN, Key::I)]),
                entry(Use(Tool::Select), "Select", &[(PLAIN, Key::M)]),
            ],
            &[
                entry(Use(Tool::Heat), "Heat", &[(PLAIN, Key::T)]),
                entry(Use(Tool::Cool), "Cool", &[(SHIFT, Key::T)]),
                entry(Use(Tool::Spark), "Spark", &[(PLAIN, Key::K)]),
                entry(Use(Tool::Blast), "Blast", &[(PLAIN, Key::X)]),
                entry(Use(Tool::Dig), "Dig", &[(PLAIN, Key::D)]),
            ],
            &[
                entry(Use(Tool::Hand), "Hand", &[(PLAIN, Key::H)]),
                entry(Use(Tool::Why), "Ask why", &[(PLAIN, Key::W)]),
            ],
            &[
                entry(Action::Resize(-1), "Smaller brush", &[(PLAIN, Key::OpenBracket)]),
                entry(Action::Resize(1), "Larger brush", &[(PLAIN, Key::CloseBracket)]),
            ],
        ]),
        ("Run", &[
            &[
                entry(Run(R::TogglePlay), "Play or pause", &[(PLAIN, Key::Space)]),
                entry(Action::PlayTest, "Play-test, or go back to editing", &[(PLAIN, Key::P)]),
                entry(Run(R::Stop), "Stop, and go back to the level", &[(PLAIN, Key::S)]),
                entry(Run(R::Keep), "Keep the result as the level", &[(CTRL, Key::Enter)]),
            ],
            &[
                entry(Run(R::Step), "One tick on", &[(PLAIN, Key::Period)]),
                entry(Run(R::StepBack), "One tick back", &[(PLAIN, Key::Comma)]),
                entry(Run(R::PlayBackward), "Play backward", &[(SHIFT, Key::Space)]),
                entry(Run(R::GoToStart), "Go to the start", &[(PLAIN, Key::Home)]),
                entry(Run(R::GoToEnd), "Go to the end", &[(PLAIN, Key::End)]),
            ],
        ]),
        ("View", &[
            &[
                entry(Action::FitView, "Fit the world", &[(PLAIN, Key::F)]),
                entry(Action::Zoom(1), "Zoom in", &[(PLAIN, Key::Plus), (PLAIN, Key::Equals)]),
                entry(Action::Zoom(-1), "Zoom out", &[(PLAIN, Key::Minus)]),
                entry(Action::NextLevel, "Next level", &[(CTRL, Key::Tab)]),
            ],
            &[
                entry(Action::Workspace(Workspace::Design), "Design workspace", &[(CTRL, Key::Num1)]),
                entry(Action::Workspace(Workspace::Debug), "Debug workspace", &[(CTRL, Key::Num2)]),
                entry(Action::Workspace(Workspace::Review), "Review workspace", &[(CTRL, Key::Num3)]),
                entry(Action::ResetLayout, "Reset the layout", &[]),
            ],
        ]),
        ("Help", &[&[
            entry(Action::Commands, "Find a command…", &[(CTRL, Key::P), (CTRL, Key::K)]),
            entry(Action::Shortcuts, "Shortcuts", &[(PLAIN, Key::F1)]),
            entry(Action::Welcome, "Welcome screen", &[]),
        ]]),
    ]
};

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

impl Entry {
    /// As the platform writes them, the usual one first.
    pub(crate) fn keys(&self, context: &egui::Context) -> Vec<String> {
        let name = |&(modifiers, key): &(Modifiers, Key)| {
            let text = context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
            let is_bracket = matches!(key, Key::OpenBracket | Key::CloseBracket);
            if is_bracket { text.replace(key.name(), key.symbol_or_name()) } else { text }
        };
        self.keys.iter().map(name).collect()
    }
}

impl Action {
    /// Whether it would do anything, given the level that is in front.
    pub(crate) fn is_possible(self, level: Option<&OpenLevel>) -> bool {
        use EditAction as E;
        let Some(OpenLevel { session, selection, play, .. }) = level else {
            return matches!(
                self,
                Self::New
                    | Self::NewTileset
                    | Self::Open
                    | Self::Import
                    | Self::Quit
                    | Self::NextLevel
                    | Self::Workspace(_)
                    | Self::Commands
                    | Self::Shortcuts
            );
        };
        let (document, source) = (session.document(), session.document().source());
        let is_tileset = source.tileset().is_some();
        match self {
            Self::Show(tab) => tab.suits(is_tileset),
            Self::Use(_) | Self::Edit(_) | Self::Resize(_) | Self::FitView if play.is_some() => {
                false
            }
            Self::Use(tool) if is_tileset => tool.draws(),
            Self::Run(action) if is_tileset => action == RunAction::TogglePlay,
            Self::PlayTest
            | Self::SaveAs
            | Self::LoadMaterials
            | Self::Export(_)
            | Self::SaveReplay
            | Self::Workspace(_) => !is_tileset,
            Self::Edit(E::Undo) => selection.is_floating() || document.undo_and_redo()[0].is_some(),
            Self::Edit(E::Redo) => document.undo_and_redo()[1].is_some(),
            Self::Edit(E::Paste | E::SelectAll) => true,
            Self::Edit(_) => selection.area().is_some(),
            Self::Run(RunAction::Stop | RunAction::Keep) => {
                !document.is_at_level() || document.has_edited_run()
            }
            Self::SaveMaterials => source.has_unsaved_materials(),
            Self::Revert => source.path().is_some(),
            _ => true,
        }
    }

    /// Takes this frame's key presses, unless they are meant for a text field.
    pub(crate) fn read_keys(context: &egui::Context, level: Option<&OpenLevel>) -> Vec<Command> {
        let mut commands = Vec::new();
        let (is_typing, is_playing) =
            (context.text_edit_focused(), level.is_some_and(|it| it.play.is_some()));
        let is_for_field = |modifiers: Modifiers, key| match modifiers.command {
            true => {
                matches!(key, Key::Z | Key::Y | Key::A | Key::K | Key::W | Key::X | Key::C | Key::V)
            }
            false => !matches!(key, Key::F1 | Key::F9),
        };
        let mut take = |event: &egui::Event| {
            let action = match *event {
                egui::Event::Key { key, modifiers, .. }
                    if is_playing && !modifiers.command && play::is_play_key(key) =>
                {
                    None
                }
                egui::Event::Key { key: Key::Escape, pressed: true, .. }
                    if is_playing && !is_typing =>
                {
                    Some(Self::PlayTest)
                }
                egui::Event::Key { key, pressed: true, modifiers, .. }
                    if !(is_typing && is_for_field(modifiers, key)) =>
                {
                    Self::of_key(modifiers, key)
                }
                _ if is_typing => None,
                egui::Event::Cut => Some(Self::Edit(EditAction::Cut)),
                egui::Event::Copy => Some(Self::Edit(EditAction::Copy)),
                egui::Event::Paste(ref text) => {
                    commands.push(Command::Paste(text.clone()));
                    None
                }
                _ => None,
            };
            // A key must still close a menu, and be there for what the key before it makes possible.
            let is_taken = action.is_some_and(|it| it.is_possible(level));
            commands.extend(action.map(Command::Do));
            is_taken
        };
        context.input_mut(|input| input.events.retain(|event| !take(event)));
        if is_typing && !commands.is_empty() {
            // So that what is half typed is taken, and then saved.
            context.memory_mut(egui::Memory::stop_text_input);
        }
        commands
    }

    /// Some keyboards need Shift or Alt for a sign, so those count only where they make a difference.
    fn of_key(pressed: Modifiers, key: Key) -> Option<Self> {
        let bindings =
            entries().flat_map(|entry| entry.keys.iter().map(|keys| (entry.action, keys)));
        let matching = bindings.filter(|(_, it)| it.1 == key && pressed.matches_logically(it.0));
        matching.max_by_key(|(_, (modifiers, _))| modifiers.shift).map(|(action, _)| action)
    }

    fn entry(self) -> Option<&'static Entry> {
        entries().find(|entry| entry.action == self)
    }

    pub(crate) fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.label.trim_end_matches('…'))
    }

    /// Its label and its keys.
    pub(crate) fn hint(self, context: &egui::Context) -> String {
        let label = self.label();
        match self.entry().map(|entry| entry.keys(context).join(" or ")).unwrap_or_default() {
            keys if keys.is_empty() => label.to_owned(),
            keys => format!("{label} ({keys})"),
        }
    }

    /// A button for it, whose tooltip names its key.
    pub(crate) fn button(
        self,
        ui: &mut egui::Ui,
        button: egui::Button<'_>,
        level: Option<&OpenLevel>,
        commands: &mut Vec<Command>,
    ) {
        let response = ui.add_enabled(self.is_possible(level), button);
        if response.on_hover_ui(|ui| drop(ui.label(self.hint(ui.ctx())))).clicked() {
            commands.push(self.into());
        }
    }
}
