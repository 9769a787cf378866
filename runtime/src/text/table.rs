use std::ops::Range;

use super::value::expected;
use super::{Mistake, Value};

/// A table whose keys are all known, under their names in lower case.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub(crate) span: Range<usize>,
    pub(crate) fields: Vec<(&'static str, &'a Value<'a>)>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(value: &'a Value<'a>, known: &[&'static str]) -> Result<Self, Mistake> {
        Self::read(value, known, true)
    }

    /// Some of the fields of a table whose other keys are for another reader to check.
    pub(crate) fn part(value: &'a Value<'a>, wanted: &[&'static str]) -> Result<Self, Mistake> {
        Self::read(value, wanted, false)
    }

    fn read(value: &'a Value<'a>, known: &[&'static str], is_whole: bool) -> Result<Self, Mistake> {
        let not_a_table = || expected(&format!("a table, as in {{ {} = ... }}", known[0]), value);
        let mut table = Self { span: value.span(), fields: Vec::new() };
        for (key, value) in value.get_ref().as_table().ok_or_else(not_a_table)? {
            let typed = key.get_ref();
            let field = match known.iter().find(|field| field.eq_ignore_ascii_case(typed)) {
                Some(field) => field,
                None if is_whole => {
                    return Err(Mistake::unknown(key.span(), "field", typed, known));
                }
                None => continue,
            };
            if table.get(field).is_some() {
                let message = format!("`{field}` is spelled in two ways; keep to one");
                return Err(Mistake::new(key.span(), message));
            }
            table.fields.push((field, value));
        }
        Ok(table)
    }

    pub(crate) fn get(&self, field: &str) -> Option<&'a Value<'a>> {
        self.fields.iter().find(|(name, _)| *name == field).map(|&(_, value)| value)
    }

    pub(crate) fn optional<T>(
        &self,
        field: &str,
        parse: impl FnOnce(&'a Value<'a>) -> Result<T, Mistake>,
    ) -> Result<Option<T>, Mistake> {
        self.get(field).map(parse).transpose()
    }

    /// A field that may be left out only if there is a `fallback`.
    pub(crate) fn or<T>(
        &self,
        field: &str,
        fallback: Option<T>,
        parse: impl FnOnce(&'a Value<'a>) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let missing = || Mistake::new(self.span.clone(), format!("this has no `{field}`; add one"));
        self.optional(field, parse)?.or(fallback).ok_or_else(missing)
    }

    pub(crate) fn required<T>(
        &self,
        field: &str,
        parse: impl FnOnce(&'a Value<'a>) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        self.or(field, None, parse)
    }

    /// The `[[field]]` tables, up to a limit.
    pub(crate) fn tables(
        &self,
        field: &str,
        known: &[&'static str],
        limit: usize,
    ) -> Result<Vec<Self>, Mistake> {
        let tables = self.array(field)?;
        match tables.get(limit) {
            Some(extra) => Err(expected(&format!("{limit} of `{field}` at most"), extra)),
            None => tables.iter().map(|table| Self::new(table, known)).collect(),
        }
    }

    /// The same, unread.
    pub(crate) fn array(&self, field: &str) -> Result<&'a [Value<'a>], Mistake> {
        let Some(value) = self.get(field) else { return Ok(&[]) };
        let array = value.get_ref().as_array().map(|array| &array[..]);
        array.ok_or_else(|| expected(&format!("[[{field}]], in double brackets"), value))
    }
}
