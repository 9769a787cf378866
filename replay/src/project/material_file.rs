//! A material file that is being edited.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use siltworks::{
    Blast, Chance, Direction, Input, Materials, MaterialsError, Outcome, Product, Reaction,
    Reagent, Temperature, World,
};
use toml_edit::InlineTable;
/// The value of a field in a material file.
pub use toml_edit::Value as Setting;

use super::typed;
use crate::files::Problem;

const BLANK: &str = "# Adds to the built-in materials.\nbuiltin = true\n";

/// A material file's text, and what that defines. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialFile {
    pub(super) path: Option<PathBuf>,
    pub(super) text: Arc<str>,
    materials: Materials,
}

/// One change to a material file. Fields are as the file has them, such as `fuel.ticks`.
#[derive(Clone, Debug)]
pub enum MaterialEdit {
    /// Sets fields of the material with this name, which may be built in or new.
    Material(String, Vec<(&'static str, Setting)>),
    /// Sets a field of the file's nth reaction.
    Reaction(usize, &'static str, Setting),
    /// Removes the file's nth reaction.
    RemoveReaction(usize),
    /// Adds a reaction of the file's materials, in place of any built-in one for the same pairs.
    AddReaction(Reaction),
}

/// A reaction, and where it comes from.
#[derive(Clone, Debug)]
pub enum ListedReaction {
    /// The file's nth.
    Typed(usize, Reaction),
    /// The file's nth, which only turns the built-in ones off for these inputs, given as typed.
    TurnedOff(usize, String),
    /// It is in no file of the user's.
    Builtin(Reaction),
}

impl Default for MaterialFile {
    /// One that changes nothing, and has not been saved.
    fn default() -> Self {
        Self { path: None, text: BLANK.into(), materials: Materials::builtin() }
    }
}

impl MaterialFile {
    pub(super) fn new(path: Option<PathBuf>, text: &str) -> Result<Self, Problem> {
        Ok(Self { path, materials: Materials::from_toml(text)?, text: text.into() })
    }

    /// Where it is kept, once it is.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What it defines.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Redefines a world's materials, unless they follow it already.
    pub(crate) fn bring_up_to_date(
        &self,
        world: &mut Cow<'_, World>,
    ) -> Result<(), MaterialsError> {
        let materials = world.materials().updated_from(&self.materials)?;
        if materials != *world.materials() {
            world.to_mut().apply(&Input::Redefine(materials)).expect("an update keeps every id");
        }
        Ok(())
    }

    pub(super) fn is_blank(&self) -> bool {
        &*self.text == BLANK
    }

    /// Its own reactions, then the built-in ones that they leave.
    pub fn reactions(&self) -> Vec<ListedReaction> {
        let mut file: toml_edit::DocumentMut = self.text.parse().unwrap_or_default();
        let mut compiled = self.materials.reactions().iter().cloned();
        let tables = typed::tables(&mut file, "reaction").into_iter().enumerate();
        let typed = tables.filter_map(|(nth, table)| {
            let chance = typed::get(table, "chance");
            let chance =
                chance.and_then(|it| it.as_float().or(it.as_integer().map(|it| it as f64)));
            Some(match chance.is_some_and(|it| Chance::new(it as f32) == Chance::NEVER) {
                true => ListedReaction::TurnedOff(nth, words(typed::get(table, "inputs")?, " + ")),
                false => ListedReaction::Typed(nth, compiled.next()?),
            })
        });
        let mut listed: Vec<_> = typed.collect();
        listed.extend(compiled.map(ListedReaction::Builtin));
        listed
    }

    /// The file after a change, if that leaves it without a mistake.
    pub fn edited(&self, edit: MaterialEdit) -> Result<Self, Problem> {
        let text = typed::rewrite(&self.text, |root| match edit {
            MaterialEdit::Material(name, fields) => {
                let is_it = |table: &&mut dyn toml_edit::TableLike| {
                    let typed = typed::get(&**table, "name").and_then(Setting::as_str);
                    typed.is_some_and(|typed| typed.to_lowercase() == name)
                };
                if !typed::tables(root, "material").iter().any(is_it) {
                    typed::push(root, "material", InlineTable::from_iter([("name", &name)]));
                }
                for table in typed::tables(root, "material").into_iter().filter(is_it) {
                    fields
                        .iter()
                        .for_each(|(field, value)| typed::set(table, field, value.clone()));
                }
            }
            MaterialEdit::Reaction(nth, field, value) => {
                if let Some(table) = typed::tables(root, "reaction").into_iter().nth(nth) {
                    typed::set(table, field, value);
                }
            }
            MaterialEdit::RemoveReaction(nth) => {
                typed::retain(root, "reaction", (0..).map(|other| other != nth))
            }
            MaterialEdit::AddReaction(reaction) => {
                if !reaction.is_unconditional() {
                    let off = Reaction::never(reaction.inputs.clone());
                    typed::push(root, "reaction", self.reaction_table(&off));
                }
                typed::push(root, "reaction", self.reaction_table(&reaction));
            }
        })?;
        Self::new(self.path.clone(), &text)
    }

    fn reaction_table(&self, reaction: &Reaction) -> InlineTable {
        let Reaction { inputs, outputs, chance, direction, heat, .. } = reaction;
        let plain = Reaction::new(inputs.clone(), outputs.clone());
        let celsius = |nth: usize| {
            let limit: Temperature = reaction.temperatures[nth];
            (limit != plain.temperatures[nth]).then(|| (limit.celsius() as i64).into())
        };
        let products = outputs.iter().map(|it| Self::product(it, &self.materials));
        let fields = [
            ("inputs", Some(Self::inputs(inputs.each_ref().map(Reagent::terms)))),
            ("outputs", (*chance > Chance::NEVER).then(|| products.collect())),
            ("chance", Some(chance.share().into())),
            ("direction", (*direction != Direction::Any).then(|| direction.name().into())),
            ("hotter_than", celsius(0)),
            ("colder_than", celsius(1)),
            ("needs_air", reaction.needs_air.then(|| true.into())),
            ("heat", (*heat != 0).then(|| i64::from(*heat).into())),
            ("explosion", reaction.explosion.map(|blast| Self::blast(blast, None))),
        ];
        fields.into_iter().filter_map(|(field, value)| Some((field, value?))).collect()
    }

    /// A reaction's `inputs`, from each side's names and tags with spaces between them.
    pub fn inputs(sides: [&str; 2]) -> Setting {
        let side = |terms: &str| match terms.split_whitespace().collect::<Vec<_>>()[..] {
            [only] => Setting::from(only),
            ref several => several.iter().copied().collect(),
        };
        sides.map(side).into_iter().collect()
    }

    /// An `explosion`, as a file has it.
    pub fn blast(Blast { radius, power }: Blast, chance: Option<Chance>) -> Setting {
        let size = [("radius", i64::from(radius)), ("power", power.into())];
        let size = size.into_iter().map(|(field, number)| (field, Setting::from(number)));
        size.chain(chance.map(|chance| ("chance", chance.share().into()))).collect()
    }

    /// A product of these materials, as a file has it.
    pub fn product(product: &Product, materials: &Materials) -> Setting {
        match product.0[..] {
            [] => "empty".into(),
            [(outcome, Chance::ALWAYS)] => materials.outcome_name(outcome).into(),
            ref shares => {
                let share = |&(outcome, share): &(Outcome, Chance)| {
                    (materials.outcome_name(outcome), share.share())
                };
                shares.iter().map(share).collect()
            }
        }
    }
}

fn words(value: &Setting, separator: &str) -> String {
    match value.as_array() {
        Some(list) => list.iter().map(|it| words(it, " ")).collect::<Vec<_>>().join(separator),
        None => value.as_str().unwrap_or_default().to_lowercase(),
    }
}
