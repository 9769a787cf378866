use super::Dialog;
use crate::command::Command;

/// Some choices, each with what it does. Enter takes the first.
pub(crate) struct Question {
    title: String,
    text: String,
    choices: Vec<(&'static str, Vec<Command>)>,
}

impl Question {
    pub(crate) fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), choices: Vec::new() }
    }

    pub(crate) fn choice(
        mut self,
        label: &'static str,
        commands: impl IntoIterator<Item = Command>,
    ) -> Self {
        self.choices.push((label, commands.into_iter().collect()));
        self
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, commands: &mut Vec<Command>) {
        ui.set_width(420.0);
        ui.heading(&self.title);
        ui.label(&self.text);
        let labels: Vec<_> = self.choices.iter().map(|&(label, _)| label).collect();
        if let Some(nth) = super::buttons(ui, &labels, true) {
            commands.append(&mut self.choices[nth].1);
        }
    }
}

impl From<Question> for Dialog {
    fn from(question: Question) -> Self {
        Self::Question(question)
    }
}
