//! A `[[material]]` table as it was typed, before inheritance fills it in.

use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::material::{MAX_NAME_LENGTH, is_word};
use super::mistake::Mistake;
use super::{Kind, Material, Rgb};

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

const FIELDS: &[&str] = &[
    "name",
    "inherits",
    "kind",
    "key",
    "color",
    "grain",
    "density",
    "friction",
    "viscosity",
    "tags",
];
const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const DENSITY: RangeInclusive<f32> = 0.001..=1e6;
const MAX_TAGS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) name: String,
    pub(super) inherits: Option<String>,
    kind: Option<Kind>,
    key: Option<Rgb>,
    color: Option<Rgb>,
    grain: Option<f32>,
    density: Option<f32>,
    friction: Option<f32>,
    viscosity: Option<f32>,
    tags: Vec<String>,
    /// Where each field stands in the file being read. Empty if that file leaves it alone.
    spans: Vec<(&'static str, Range<usize>)>,
}

impl Draft {
    /// The name that a table gives.
    pub(super) fn name_in(table: &Value<'_>) -> Result<Spanned<String>, Mistake> {
        let fields = fields(as_table(table)?, FIELDS)?;
        match fields.iter().find(|(field, _)| *field == "name") {
            Some((_, value)) => Ok(Spanned::new(value.span(), word(value)?)),
            None => Err(Mistake::new(table.span(), "this material has no `name`; add one")),
        }
    }

    /// Sets the fields that the table gives, and keeps the rest.
    pub(super) fn amend(&mut self, table: &Value<'_>) -> Result<(), Mistake> {
        for (field, value) in fields(as_table(table)?, FIELDS)? {
            match field {
                "name" => self.name = word(value)?,
                "inherits" => self.inherits = Some(word(value)?),
                "kind" => self.kind = Some(kind(value)?),
                "key" => self.key = Some(color(value)?),
                "color" => self.color = Some(color(value)?),
                "grain" => self.grain = Some(number(value, &SHARE)?),
                "density" => self.density = Some(number(value, &DENSITY)?),
                "friction" => self.friction = Some(number(value, &SHARE)?),
                "viscosity" => self.viscosity = Some(number(value, &SHARE)?),
                _ => self.tags = list(value)?.iter().map(word).collect::<Result<_, _>>()?,
            }
            self.spans.push((field, value.span()));
        }
        Ok(())
    }

    /// Forgets where it was typed, so that another file can amend it.
    pub(super) fn detach(&mut self) {
        self.spans.clear();
    }

    pub(super) fn span_of(&self, field: &str) -> Option<Range<usize>> {
        self.spans.iter().find(|(name, _)| *name == field).map(|(_, span)| span.clone())
    }

    /// The best place to show a mistake in `field`.
    pub(super) fn place(&self, field: &str) -> Range<usize> {
        self.span_of(field).or_else(|| self.span_of("name")).unwrap_or(0..0)
    }

    /// The whole material. Colours are never inherited: they are what tells a child apart.
    pub(super) fn complete(&self, parent: Option<&Material>) -> Result<Material, Mistake> {
        let mistake =
            |field, text: &str| Mistake::new(self.place(field), format!("`{}` {text}", self.name));
        let kind = self.kind.or(parent.map(|parent| parent.kind)).ok_or_else(|| {
            mistake("name", "has no `kind`; add one (solid, powder, liquid, gas) or `inherits`")
        })?;
        let key = self.key.ok_or_else(|| {
            mistake("name", "has no `key`; add the colour for maps, such as key = \"#c2a35d\"")
        })?;
        let density = match (self.density.or(parent.map(|parent| parent.density)), kind) {
            (Some(density), _) => density,
            (None, Kind::Empty) => 0.0,
            (None, Kind::Solid) => 2500.0,
            (None, _) => {
                return Err(mistake("name", "has no `density`; add one (water's is 1000)"));
            }
        };
        let mut tags = [&self.tags[..], parent.map_or(&[], |parent| &parent.tags)].concat();
        tags.sort();
        tags.dedup();
        if tags.len() > MAX_TAGS {
            return Err(mistake("tags", &format!("has more than {MAX_TAGS} tags; remove some")));
        }
        Ok(Material {
            name: self.name.clone(),
            kind,
            key,
            color: self.color.unwrap_or(key),
            grain: self.grain.or(parent.map(|parent| parent.grain)).unwrap_or(0.1),
            density,
            friction: self.friction.or(parent.map(|parent| parent.friction)).unwrap_or(0.0),
            viscosity: self.viscosity.or(parent.map(|parent| parent.viscosity)).unwrap_or(0.0),
            tags,
        })
    }
}

/// A table's entries under their `known` names, whatever letter case they were typed in.
pub(super) fn fields<'a, 'text>(
    table: &'a DeTable<'text>,
    known: &[&'static str],
) -> Result<Vec<(&'static str, &'a Value<'text>)>, Mistake> {
    let mut found: Vec<(&str, &Value<'_>)> = Vec::new();
    for (typed, value) in table {
        let Some(&field) = known.iter().find(|field| field.eq_ignore_ascii_case(typed.get_ref()))
        else {
            return Err(Mistake::unknown(typed.span(), "field", typed.get_ref(), known));
        };
        if found.iter().any(|(earlier, _)| *earlier == field) {
            let message = format!("`{field}` is spelled in two ways; keep to one");
            return Err(Mistake::new(typed.span(), message));
        }
        found.push((field, value));
    }
    Ok(found)
}

pub(super) fn expected(what: &str, value: &Value<'_>) -> Mistake {
    Mistake::new(value.span(), format!("expected {what}"))
}

fn as_table<'a, 'text>(value: &'a Value<'text>) -> Result<&'a DeTable<'text>, Mistake> {
    value.get_ref().as_table().ok_or_else(|| expected("a [[material]] table", value))
}

fn list<'a, 'text>(value: &'a Value<'text>) -> Result<&'a [Value<'text>], Mistake> {
    let items = value.get_ref().as_array().map(|items| &items[..]);
    items.ok_or_else(|| expected("a list, such as [\"flammable\"]", value))
}

fn word(value: &Value<'_>) -> Result<String, Mistake> {
    let word = value.get_ref().as_str().map(str::to_lowercase).filter(|text| is_word(text));
    word.ok_or_else(|| {
        expected(
            &format!("one word in quotes: up to {MAX_NAME_LENGTH} letters, digits, _ or -"),
            value,
        )
    })
}

fn kind(value: &Value<'_>) -> Result<Kind, Mistake> {
    let typed = word(value)?;
    let kind = Kind::ALL.into_iter().find(|kind| kind.name() == typed);
    kind.ok_or_else(|| {
        Mistake::unknown(value.span(), "kind", &typed, &Kind::ALL.map(Kind::name)[1..])
    })
}

fn color(value: &Value<'_>) -> Result<Rgb, Mistake> {
    let color = value.get_ref().as_str().and_then(Rgb::parse);
    color.ok_or_else(|| expected("a colour of six hex digits, such as \"#c2a35d\"", value))
}

fn number(value: &Value<'_>, range: &RangeInclusive<f32>) -> Result<f32, Mistake> {
    let number = match value.get_ref() {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|whole| whole as f32)
        }
        _ => None,
    };
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        expected(
            &format!("a number from {} to {}, without quotes", range.start(), range.end()),
            value,
        )
    })
}
