//! Playback, tools, and opening and saving.

use std::path::PathBuf;

use egui::{Button, vec2};
use siltworks::Scene;

use crate::command::{Action, Command};
use crate::session::{Direction, Session};
use crate::theme;
use crate::view::Tool;

/// What a saved replay covers: its label, and the seconds up to the playhead.
const SPANS: [(&str, Option<u64>); 4] = [
    ("Whole session", None),
    ("Last 10 s", Some(10)),
    ("Last minute", Some(60)),
    ("Last 5 minutes", Some(300)),
];

#[derive(Default)]
pub(crate) struct Toolbar {
    note: String,
    span: usize,
    /// The path being typed, while the editor asks for one.
    to_open: Option<String>,
}

impl Toolbar {
    pub(crate) fn ask_to_open(&mut self) {
        self.to_open = Some(String::new());
    }

    pub(crate) fn save_replay(&mut self, session: &Session) -> anyhow::Result<PathBuf> {
        let ticks =
            SPANS[self.span].1.map_or(session.extent(), |seconds| session.last_seconds(seconds));
        session.save_replay(ticks, &self.note).inspect(|_| self.note.clear())
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        session: &Session,
        tool: Tool,
        commands: &mut Vec<Command>,
    ) {
        let frame =
            egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(10, 6));
        egui::Panel::top("toolbar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(egui::RichText::new("Siltworks").size(16.0).color(theme::ACCENT));
                Action::AskToOpen.button(
                    ui,
                    Button::new("Open"),
                    "Open a scene or a replay",
                    commands,
                );
                ui.separator();
                show_transport(ui, session.playback.direction, commands);
                ui.separator();
                Action::UseBrush.button(
                    ui,
                    Button::selectable(tool == Tool::Brush, "Brush"),
                    "Paint",
                    commands,
                );
                let hand = Button::selectable(tool == Tool::Hand, "Hand");
                Action::UseHand.button(ui, hand, "Make, join, drag and throw bodies", commands);
                let why = Button::selectable(tool == Tool::Why, "Ask why");
                Action::UseWhy.button(ui, why, "Click a cell to see its past", commands);
                Action::FitView.button(
                    ui,
                    Button::new("Fit view"),
                    "Show the whole world",
                    commands,
                );
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    self.show_saving(ui, commands)
                });
            });
        });
        self.show_opening(ui.ctx(), commands);
    }

    fn show_saving(&mut self, ui: &mut egui::Ui, commands: &mut Vec<Command>) {
        Action::SaveReplay.button(
            ui,
            Button::new("Save replay"),
            "Save a file to attach to a bug report",
            commands,
        );
        egui::ComboBox::from_id_salt("span")
            .show_index(ui, &mut self.span, SPANS.len(), |index| SPANS[index].0);
        let note = egui::TextEdit::singleline(&mut self.note)
            .hint_text("A note for the replay")
            .desired_width(240.0);
        if super::was_entered(&ui.add(note)) {
            commands.push(Command::Do(Action::SaveReplay));
        }
    }

    fn show_opening(&mut self, context: &egui::Context, commands: &mut Vec<Command>) {
        let dropped = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        commands.extend(dropped.map(Command::Open));
        let Some(path) = &mut self.to_open else { return };
        let modal = egui::Modal::new(egui::Id::unique("open")).show(context, |ui| {
            ui.label("The path of a scene file, a map, a saved world or a replay:");
            let field = ui.add(egui::TextEdit::singleline(path).desired_width(440.0));
            ui.weak("Enter opens it. You can also drop a file on the window.");
            let is_entered = super::was_entered(&field);
            field.request_focus();
            ui.separator();
            let scene = choose_scene(ui).map(Scene::name);
            scene.or(is_entered.then(|| path.trim())).map(PathBuf::from)
        });
        if modal.inner.is_some() || modal.should_close() {
            self.to_open = None;
        }
        commands.extend(modal.inner.map(Command::Open));
    }
}

fn choose_scene(ui: &mut egui::Ui) -> Option<Scene> {
    let mut chosen = None;
    egui::Grid::new("scenes").show(ui, |ui| {
        for scene in Scene::ALL {
            chosen = chosen.or(ui.link(scene.name()).clicked().then_some(scene));
            ui.weak(scene.summary());
            ui.end_row();
        }
    });
    chosen
}

fn show_transport(ui: &mut egui::Ui, direction: Option<Direction>, commands: &mut Vec<Command>) {
    let wide = |label| Button::new(label).min_size(vec2(66.0, 0.0));
    let rewind = wide("⏪ Rewind").selected(direction == Some(Direction::Backward));
    Action::PlayBackward.button(ui, rewind, "Play backward", commands);
    Action::StepBack.button(ui, wide("⏮ Back"), "Go back by one tick", commands);
    let label = if direction.is_some() { "⏸ Pause" } else { "▶ Play" };
    Action::TogglePlay.button(ui, wide(label), "Play or pause", commands);
    Action::Step.button(ui, wide("⏭ Step"), "Go on by one tick", commands);
}
