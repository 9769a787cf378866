//! Asks for the name of a new stamp or material.

use std::path::PathBuf;

use siltworks::{Material, Materials};
use siltworks_replay::{MaterialEdit, Step};

use crate::command::{Command, FileCommand};
use crate::{theme, widgets};

pub(crate) struct Naming {
    subject: Subject,
    name: String,
}

enum Subject {
    /// In this folder.
    Stamp(PathBuf),
    /// A child of one of these.
    Material(Box<Material>, Materials),
}

impl Naming {
    pub(crate) fn stamp(folder: PathBuf) -> Self {
        Self { subject: Subject::Stamp(folder), name: String::new() }
    }

    pub(crate) fn material(parent: Material, materials: Materials) -> Self {
        Self { subject: Subject::Material(parent.into(), materials), name: String::new() }
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, commands: &mut Vec<Command>) {
        ui.set_width(360.0);
        ui.heading(match &self.subject {
            Subject::Stamp(_) => "A new stamp".to_owned(),
            Subject::Material(parent, _) => format!("A new material like {}", parent.name),
        });
        super::keep_focus(&widgets::field(ui, &mut self.name, "Its name"), "", &mut false);
        let name = self.name.trim().to_lowercase().replace(' ', "_");
        let is_taken = match &self.subject {
            Subject::Stamp(folder) => folder.join(format!("{name}.png")).exists(),
            Subject::Material(_, materials) => materials.named(&name).is_some(),
        };
        let is_word = name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        let fault = (!is_word)
            .then_some("Use letters, digits, _ and -.")
            .or(is_taken.then_some("That name is taken."));
        ui.colored_label(theme::ERROR, fault.unwrap_or_default());
        if super::buttons(ui, &["Create"], !name.is_empty() && fault.is_none()).is_none() {
            return;
        }
        match &self.subject {
            Subject::Stamp(folder) => {
                commands.push(FileCommand::SaveStamp(folder.join(format!("{name}.png"))).into())
            }
            Subject::Material(parent, materials) => {
                let fields = [
                    ("inherits", parent.name.clone()),
                    ("key", materials.free_key(parent.key).to_string()),
                ];
                let edit = MaterialEdit::Material(
                    name.clone(),
                    fields.map(|(field, it)| (field, it.into())).into(),
                );
                commands.extend([
                    Command::EditMaterials(Step::new("New material"), edit),
                    Command::Choose(name),
                ]);
            }
        }
    }
}
