//! A material as it was typed, before inheritance fills it in.

use std::ops::Range;

use super::{Names, fields};
use crate::materials::{Kind, Look, Material};
use crate::text::{Mistake, Table, Value, closest_name, value};

const MAX_TAGS: usize = 64;

pub(super) struct Draft<'a> {
    pub(super) name: String,
    /// The built-in table first, if there is one.
    tables: Vec<Table<'a>>,
    /// Whether the last table is in the file being read.
    is_typed_here: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(name: String) -> Self {
        Self { name, tables: Vec::new(), is_typed_here: false }
    }

    pub(super) fn amend(&mut self, table: Table<'a>) {
        self.tables.push(table);
        self.is_typed_here = true;
    }

    /// Forgets where it was typed, so that another file can amend it.
    pub(super) fn detach(&mut self) {
        self.is_typed_here = false;
    }

    pub(super) fn get(&self, field: &str) -> Option<&'a Value<'a>> {
        self.tables.iter().rev().find_map(|table| table.get(field))
    }

    /// Where a field stands in the file being read.
    pub(super) fn span_of(&self, field: &str) -> Option<Range<usize>> {
        self.tables.last().filter(|_| self.is_typed_here)?.get(field).map(Value::span)
    }

    /// The best place to show a mistake in `field`.
    pub(super) fn place(&self, field: &str) -> Range<usize> {
        self.span_of(field).or_else(|| self.span_of("name")).unwrap_or(0..0)
    }

    fn mistake(&self, field: &str, text: &str) -> Mistake {
        Mistake::new(self.place(field), format!("`{}` {text}", self.name))
    }

    pub(super) fn complete(
        &self,
        parent: Option<&Material>,
        names: Names<'_>,
    ) -> Result<Material, Mistake> {
        let mut material = self.blank(parent, names)?;
        for (nth, table) in (1..).zip(&self.tables) {
            let is_typed_here = self.is_typed_here && nth == self.tables.len();
            for &(field, value) in &table.fields {
                // A built-in table can fail only for what the file being read took from under it.
                fields::set(&mut material, field, value, names).map_err(
                    |mistake| match mistake {
                        _ if is_typed_here => mistake,
                        _ => self
                            .mistake(field, &format!("inherits no `{field}` to change any more")),
                    },
                )?;
            }
        }
        for tag in self.get("tags").map_or(&[][..], value::items) {
            material.tags.push(value::word(tag)?);
        }
        material.tags.sort();
        material.tags.dedup();
        if material.tags.len() > MAX_TAGS {
            return Err(
                self.mistake("tags", &format!("has more than {MAX_TAGS} tags; remove some"))
            );
        }
        Ok(material)
    }

    /// What its fields are laid over. Colours are never inherited: they tell a child apart.
    fn blank(&self, parent: Option<&Material>, names: Names<'_>) -> Result<Material, Mistake> {
        let kind = self.get("kind").map(fields::kind).transpose()?;
        let kind = kind.or(parent.map(|parent| parent.kind)).ok_or_else(|| {
            let others = names.0.keys().map(String::as_str).filter(|&name| name != self.name);
            let slip =
                closest_name(&self.name, others).map(|name| format!(", or did you mean `{name}`?"));
            let text = "has no `kind`; add one (solid, rigid, powder, liquid, gas) or `inherits`";
            self.mistake("name", &format!("{text}{}", slip.unwrap_or_default()))
        })?;
        let key = fields::color(self.get("key").ok_or_else(|| {
            self.mistake("name", "has no `key`; add the colour for maps, such as key = \"#c2a35d\"")
        })?)?;
        let name = self.name.clone();
        match parent {
            Some(parent) => {
                let look = Look { color: key, fades_to: None, ..parent.look };
                Ok(Material { name, kind, key, look, ..parent.clone() })
            }
            None if matches!(kind, Kind::Empty | Kind::Solid) || self.get("density").is_some() => {
                Ok(Material::new(name, kind, key))
            }
            None => Err(self.mistake("name", "has no `density`; add one (water's is 1000)")),
        }
    }
}
