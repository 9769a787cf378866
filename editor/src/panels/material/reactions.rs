//! What a material reacts with.

use egui::Ui;
use siltworks::{Chance, Direction, MaterialId, Materials, Outcome, Reaction, Reagent};
use siltworks_replay::{ListedReaction, MaterialEdit, MaterialFile, Setting};

use super::form::{Form, choose, text_field};
use crate::theme;

#[derive(Default)]
pub(super) struct Reactions {
    /// A file, and its reactions. Listing them reads its text.
    listed: Option<(MaterialFile, Vec<ListedReaction>)>,
}

impl Reactions {
    /// Without a file, it lists those of the world's materials.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        file: Option<&MaterialFile>,
        of_world: &Materials,
    ) -> Option<MaterialEdit> {
        self.listed.take_if(|(listed, _)| Some(&*listed) != file);
        let unlisted: Vec<_>;
        let (materials, listed) = match file {
            Some(file) => (
                file.materials(),
                &self.listed.get_or_insert_with(|| (file.clone(), file.reactions())).1,
            ),
            None => {
                unlisted =
                    of_world.reactions().iter().cloned().map(ListedReaction::Builtin).collect();
                (of_world, &unlisted)
            }
        };
        let id = materials.named(name)?;
        let section =
            egui::CollapsingHeader::new("Reactions").default_open(true).show_unindented(ui, |ui| {
                let mut edit = show_adding(ui, id, materials);
                for (nth, reaction) in
                    listed.iter().enumerate().filter(|(_, it)| involves(it, id, materials))
                {
                    let card = egui::Frame::new()
                        .stroke((1.0, theme::LINE))
                        .corner_radius(3)
                        .inner_margin(5);
                    let card = ui.push_id(nth, |ui| {
                        card.show(ui, |ui| show_one(ui, reaction, id, materials)).inner
                    });
                    edit = card.inner.or(edit);
                }
                edit
            });
        section.body_returned.flatten()
    }
}

fn involves(listed: &ListedReaction, id: MaterialId, materials: &Materials) -> bool {
    match listed {
        ListedReaction::Typed(_, it) | ListedReaction::Builtin(it) => {
            it.inputs.iter().any(|it| it.matches(id))
        }
        ListedReaction::TurnedOff(_, inputs) => {
            inputs.split(' ').any(|term| match term.strip_prefix('#') {
                Some(tag) => {
                    materials[id].kind.name() == tag
                        || materials[id].tags.iter().any(|it| it == tag)
                }
                None => materials[id].name == term,
            })
        }
    }
}

fn alone(id: MaterialId, materials: &Materials) -> Reagent {
    Reagent { label: materials[id].name.clone(), materials: vec![id] }
}

/// The new reaction changes nothing until it is given outputs.
fn show_adding(ui: &mut Ui, id: MaterialId, materials: &Materials) -> Option<MaterialEdit> {
    let partners = std::iter::once_with(|| {
        let mut all: Vec<_> = materials.iter().map(|(id, it)| (it.name.as_str(), id)).collect();
        all.sort_unstable();
        all
    });
    let partner = choose(ui, "Add a reaction", "Add a reaction with…", partners.flatten())?;
    let inputs = [id, partner].map(|id| alone(id, materials));
    let reaction = Reaction::new(inputs, [Outcome::Same; 2].map(Into::into));
    Some(MaterialEdit::AddReaction(Reaction { chance: Chance::new(0.1), ..reaction }))
}

fn show_one(
    ui: &mut Ui,
    listed: &ListedReaction,
    id: MaterialId,
    materials: &Materials,
) -> Option<MaterialEdit> {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 3.0;
    match listed {
        ListedReaction::Builtin(reaction) => {
            // It is shown, changed and turned off for this material alone, whatever tag chose it.
            let (own, mut reaction) =
                (usize::from(!reaction.inputs[0].matches(id)), reaction.clone());
            reaction.inputs[own] = alone(id, materials);
            let [.., notes] = materials.describe_reaction(&reaction);
            ui.strong(format!("With {}", reaction.inputs[1 - own].label));
            for (side, subject) in [(own, materials[id].name.as_str()), (1 - own, "the other")] {
                if reaction.outputs[side] != Outcome::Same.into() {
                    let product = materials.describe_product(&reaction.outputs[side]);
                    ui.label(format!(
                        "{subject} becomes {}",
                        product.replace("% same", "% unchanged")
                    ));
                }
            }
            let buttons = ui.horizontal_wrapped(|ui| {
                ui.weak(format!("per tick {notes}"));
                let change =
                    ui.small_button("Change").on_hover_text("Copy it into your material file");
                let off = || Reaction::never(reaction.inputs.clone());
                ui.small_button("Turn off")
                    .clicked()
                    .then(off)
                    .or(change.clicked().then(|| reaction.clone()))
            });
            buttons.inner.map(MaterialEdit::AddReaction)
        }
        ListedReaction::TurnedOff(nth, inputs) => {
            ui.weak(format!("{inputs}: the built-in reactions are off"));
            ui.small_button("Turn on").clicked().then_some(MaterialEdit::RemoveReaction(*nth))
        }
        ListedReaction::Typed(nth, reaction) => {
            let mut changes = Vec::new();
            show_fields(&mut Form { ui, materials, changes: &mut changes }, reaction);
            let change =
                changes.pop().map(|(field, value)| MaterialEdit::Reaction(*nth, field, value));
            ui.small_button("Remove")
                .clicked()
                .then_some(MaterialEdit::RemoveReaction(*nth))
                .or(change)
        }
    }
}

fn show_fields(form: &mut Form<'_>, reaction: &Reaction) {
    const NAMES: &str = "Names and #tags, with spaces between them. A ! leaves one out";
    let rows = [
        [("First", "inputs", NAMES), ("  becomes", "outputs", "What the first turns into")],
        [("Second", "inputs", NAMES), ("  turns into", "outputs", "What the second turns into")],
    ];
    for (side, [input, output]) in rows.into_iter().enumerate() {
        let mut terms = reaction.inputs.each_ref().map(Reagent::terms);
        if let Some(typed) = form.row(input, |ui| text_field(ui, terms[side], input.0)) {
            terms[side] = &typed;
            form.set(input, Some(MaterialFile::inputs(terms)));
        }
        let mut outputs = reaction.outputs.clone();
        if let Some(product) = form.edited_product(output, &outputs[side]) {
            outputs[side] = product;
            form.set(
                output,
                Some(
                    outputs
                        .iter()
                        .map(|it| MaterialFile::product(it, form.materials))
                        .collect::<Setting>(),
                ),
            );
        }
    }
    form.chance(("Chance", "chance", "Per tick, for each touching pair"), reaction.chance);
    egui::CollapsingHeader::new("Conditions and heat").show_unindented(form.ui, |ui| {
        let form = &mut Form { ui, materials: form.materials, changes: form.changes };
        let directions = Direction::ALL.map(Direction::name);
        form.choice(
            ("Direction", "direction", "Where the second lies from the first"),
            reaction.direction.name(),
            directions,
        );
        form.celsius(("Hotter than", "hotter_than", "Of the first"), reaction.temperatures[0]);
        form.celsius(("Colder than", "colder_than", "Of the first"), reaction.temperatures[1]);
        form.flag(
            ("Needs air", "needs_air", "The second must touch an empty cell"),
            reaction.needs_air,
        );
        form.whole(("Adds", "heat", "Degrees added to both"), reaction.heat, -2000..=2000, " °C");
        reaction.explosion.into_iter().for_each(|blast| form.blast("explosion", blast, None));
    });
}
