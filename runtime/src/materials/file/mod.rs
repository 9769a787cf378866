//! Reads a material file: its tables, laid over the built-in ones, with inheritance resolved.

mod draft;
pub(crate) mod fields;
mod names;
mod reaction;

use std::collections::BTreeMap;

use draft::Draft;
pub(crate) use names::Names;

use super::{Material, MaterialId, Materials, MaterialsError, Reaction};
use crate::text::{self, Mistake, Table, TextError, Value, value};

pub(super) const BUILTIN: &str = include_str!("../../../assets/materials.toml");
const TOP_LEVEL: &[&str] = &["material", "reaction", "builtin"];

pub(super) fn read(typed: &str) -> Result<Materials, TextError> {
    text::read(typed, |root| {
        let compiled = text::read(BUILTIN, |builtin| {
            let builtin = Table::new(builtin, TOP_LEVEL)?;
            Ok(Table::new(root, TOP_LEVEL).and_then(|root| compile(&builtin, &root)))
        });
        compiled.expect("the built-in file is tested")
    })
}

/// Reaction tables in some other file.
pub(crate) fn read_reactions(
    tables: &[Value<'_>],
    materials: &Materials,
) -> Result<Vec<Reaction>, Mistake> {
    Ok(reaction::read_all(&[], tables, materials.list(), materials.names())?.1)
}

fn compile(builtin: &Table<'_>, file: &Table<'_>) -> Result<Materials, Mistake> {
    let (materials, reactions) = (builtin.array("material")?, builtin.array("reaction")?);
    let (materials, reactions) = match file.or("builtin", Some(true), value::flag)? {
        true => (materials, reactions),
        false => (&materials[..1], &[][..]),
    };
    let (mut drafts, mut ids) = (Vec::new(), BTreeMap::new());
    lay_over(&mut drafts, &mut ids, materials)?;
    drafts.iter_mut().for_each(Draft::detach);
    lay_over(&mut drafts, &mut ids, file.array("material")?)?;

    let names = Names(&ids);
    let list = inherit(&drafts, names)?;
    let (spans, reactions) = reaction::read_all(reactions, file.array("reaction")?, &list, names)?;
    Materials::new(list, reactions).map_err(|error| {
        let span = match error {
            MaterialsError::RepeatedKey { index, first, .. } => {
                drafts[index].span_of("key").unwrap_or_else(|| drafts[first].place("key"))
            }
            MaterialsError::TooManyDensities { index, .. } => drafts[index].place("density"),
            MaterialsError::MisplacedEmpty { index } => drafts[index].place("kind"),
            MaterialsError::WouldNotLast { index, field, .. } => {
                let table = field.split_once('.').map_or(field, |(table, _)| table);
                drafts[index].span_of("temperature").unwrap_or_else(|| drafts[index].place(table))
            }
            MaterialsError::ReactionOfNothing { index } => spans[index].clone(),
            _ => 0..0,
        };
        Mistake::new(span, error.to_string())
    })
}

fn lay_over<'a>(
    drafts: &mut Vec<Draft<'a>>,
    ids: &mut BTreeMap<String, MaterialId>,
    tables: &'a [Value<'a>],
) -> Result<(), Mistake> {
    for table in tables {
        let table = Table::new(table, fields::MATERIAL)?;
        let (name, span) = table.required("name", |name| Ok((names::new(name)?, name.span())))?;
        let index = ids.entry(name.clone()).or_insert_with(|| {
            drafts.push(Draft::new(name.clone()));
            MaterialId(drafts.len() as u16 - 1)
        });
        let index = index.index();
        if drafts[index].span_of("name").is_some() {
            return Err(Mistake::new(
                span,
                MaterialsError::RepeatedName { index, name }.to_string(),
            ));
        }
        if index == Materials::MAX {
            return Err(Mistake::new(span, MaterialsError::TooMany.to_string()));
        }
        drafts[index].amend(table);
    }
    Ok(())
}

/// Completes every draft, parents first, in whatever order they were written.
fn inherit(drafts: &[Draft<'_>], names: Names<'_>) -> Result<Vec<Material>, Mistake> {
    let parent_of = |draft: &Draft<'_>| {
        draft.get("inherits").map(|parent| Ok(names.material(parent)?.index())).transpose()
    };
    let parents: Vec<_> = drafts.iter().map(parent_of).collect::<Result<_, _>>()?;
    let mut done: Vec<Option<Material>> = vec![None; drafts.len()];
    for first in 0..drafts.len() {
        let line: Vec<usize> = std::iter::successors(Some(first), |&index| parents[index])
            .take_while(|&index| done[index].is_none())
            .take(drafts.len() + 1)
            .collect();
        if line.len() > drafts.len() {
            let in_circle = line.iter().rev().map(|&index| &drafts[index]);
            let mut typed_here = in_circle.filter(|draft| draft.span_of("inherits").is_some());
            let draft = typed_here.next().unwrap_or(&drafts[first]);
            let message = format!("`{}` inherits from itself; break the circle", draft.name);
            return Err(Mistake::new(draft.place("inherits"), message));
        }
        for &index in line.iter().rev() {
            let parent = parents[index].and_then(|parent| done[parent].as_ref());
            done[index] = Some(drafts[index].complete(parent, names)?);
        }
    }
    Ok(done.into_iter().flatten().collect())
}
