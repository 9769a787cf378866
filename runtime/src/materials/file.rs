//! Reads a material file: its tables, laid over the built-in ones, with inheritance resolved.

use std::collections::BTreeMap;

use toml::de::DeTable;

use super::draft::{self, Draft, Value};
use super::mistake::{MaterialFileError, Mistake};
use super::{Material, Materials, MaterialsError};

pub(super) const BUILTIN: &str = include_str!("../../assets/materials.toml");

pub(super) fn read(text: &str) -> Result<Materials, MaterialFileError> {
    let root = DeTable::parse(text).map_err(|error| {
        let message = format!("not valid TOML: {}", error.message());
        Mistake::new(error.span().unwrap_or(0..0), message).locate(text)
    })?;
    if root.get_ref().is_empty() {
        return Err(Mistake::new(0..0, "the file is empty; add a [[material]] table").locate(text));
    }
    drafts(root.get_ref()).and_then(|drafts| compile(&drafts)).map_err(|m| m.quote(text))
}

/// The built-in drafts that a file starts from, amended and followed by its own.
fn drafts(root: &DeTable<'_>) -> Result<Vec<Draft>, Mistake> {
    let (keeps_builtin, tables) = top_level(root)?;
    let builtin = DeTable::parse(BUILTIN).expect("the built-in file is tested");
    let (_, builtin) = top_level(builtin.get_ref())?;

    let mut drafts = Vec::new();
    lay_over(&mut drafts, if keeps_builtin { builtin } else { &builtin[..1] })?;
    drafts.iter_mut().for_each(Draft::detach);
    lay_over(&mut drafts, tables)?;
    Ok(drafts)
}

fn top_level<'a, 'text>(root: &'a DeTable<'text>) -> Result<(bool, &'a [Value<'text>]), Mistake> {
    let (mut keeps_builtin, mut tables) = (true, &[][..]);
    for (field, value) in draft::fields(root, &["builtin", "material"])? {
        if field == "builtin" {
            let flag = value.get_ref().as_bool();
            keeps_builtin = flag.ok_or_else(|| draft::expected("true or false", value))?;
        } else {
            let array = value.get_ref().as_array();
            tables =
                array.ok_or_else(|| draft::expected("[[material]], in double brackets", value))?;
        }
    }
    Ok((keeps_builtin, tables))
}

fn index_by_name(drafts: &[Draft]) -> BTreeMap<String, usize> {
    drafts.iter().map(|draft| draft.name.clone()).zip(0..).collect()
}

fn lay_over(drafts: &mut Vec<Draft>, tables: &[Value<'_>]) -> Result<(), Mistake> {
    let mut by_name = index_by_name(drafts);
    for table in tables {
        let name = Draft::name_in(table)?;
        let index = *by_name.entry(name.get_ref().clone()).or_insert_with(|| {
            drafts.push(Draft::default());
            drafts.len() - 1
        });
        if drafts[index].span_of("name").is_some() {
            let error = MaterialsError::RepeatedName { index, name: name.get_ref().clone() };
            return Err(Mistake::new(name.span(), error.to_string()));
        }
        if index == Materials::MAX {
            return Err(Mistake::new(name.span(), MaterialsError::TooMany.to_string()));
        }
        drafts[index].amend(table)?;
    }
    Ok(())
}

fn compile(drafts: &[Draft]) -> Result<Materials, Mistake> {
    Materials::new(inherit(drafts)?).map_err(|error| {
        let span = match error {
            MaterialsError::RepeatedKey { index, first, .. } => {
                drafts[index].span_of("key").unwrap_or_else(|| drafts[first].place("key"))
            }
            MaterialsError::TooManyDensities { index, .. } => drafts[index].place("density"),
            MaterialsError::MisplacedEmpty { index } => drafts[index].place("kind"),
            _ => 0..0,
        };
        Mistake::new(span, error.to_string())
    })
}

/// Completes every draft, parents first, in whatever order they were written.
fn inherit(drafts: &[Draft]) -> Result<Vec<Material>, Mistake> {
    let parents = parents(drafts)?;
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
            done[index] = Some(drafts[index].complete(parent)?);
        }
    }
    Ok(done.into_iter().flatten().collect())
}

fn parents(drafts: &[Draft]) -> Result<Vec<Option<usize>>, Mistake> {
    let by_name = index_by_name(drafts);
    let parent_of = |draft: &Draft| {
        let Some(name) = &draft.inherits else { return Ok(None) };
        by_name.get(name).map(|&index| Some(index)).ok_or_else(|| {
            let known: Vec<&str> = by_name.keys().map(String::as_str).collect();
            Mistake::unknown(draft.place("inherits"), "material", name, &known)
        })
    };
    drafts.iter().map(parent_of).collect()
}
