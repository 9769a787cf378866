//! Changes a TOML file that someone typed, and leaves its comments, spelling and line ends alone.

use std::path::Path;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, TomlError, Value};

const BOM: char = '\u{feff}';

/// The text after a change to its root table.
pub(super) fn rewrite(
    text: &str,
    change: impl FnOnce(&mut toml_edit::Table),
) -> Result<String, TomlError> {
    let mut document: DocumentMut = text.parse()?;
    change(document.as_table_mut());
    let written = document.to_string().replace("\r\n", "\n");
    let written = if text.contains("\r\n") { written.replace('\n', "\r\n") } else { written };
    Ok(text
        .starts_with(BOM)
        .then_some(BOM)
        .into_iter()
        .chain(written.trim_start_matches(BOM).chars())
        .collect())
}

/// A field's name as it is typed in this table, or as it will be.
pub(super) fn spelling(table: &dyn TableLike, field: &str) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    keys.find(|key| key.eq_ignore_ascii_case(field)).unwrap_or(field).to_owned()
}

pub(super) fn get<'a>(table: &'a dyn TableLike, field: &str) -> Option<&'a Value> {
    table.get(&spelling(table, field))?.as_value()
}

pub(super) fn remove(table: &mut dyn TableLike, field: &str) {
    table.remove(&spelling(table, field));
}

/// Sets a field, or with a dot in its name a field of a table within.
pub(super) fn set(table: &mut dyn TableLike, path: &str, mut value: Value) {
    let (field, rest) =
        path.split_once('.').map_or((path, None), |(field, rest)| (field, Some(rest)));
    let key = spelling(table, field);
    if let Some(rest) = rest {
        if let Some(inner) = table.get_mut(&key).and_then(Item::as_table_like_mut) {
            return set(inner, rest, value);
        }
        let mut inner = InlineTable::new();
        set(&mut inner, rest, value);
        value = inner.into();
    }
    match table.get_mut(&key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => drop(table.insert(&key, value.into())),
    }
}

/// The `[[field]]` tables, be they typed as that or as a list.
pub(super) fn tables<'a>(
    root: &'a mut toml_edit::Table,
    field: &str,
) -> Vec<&'a mut dyn TableLike> {
    match root.get_mut(&spelling(root, field)) {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|it| it as _).collect(),
        Some(Item::Value(Value::Array(list))) => {
            list.iter_mut().filter_map(Value::as_inline_table_mut).map(|it| it as _).collect()
        }
        _ => Vec::new(),
    }
}

/// Adds a `[[field]]` table after the others.
pub(super) fn push(root: &mut toml_edit::Table, field: &str, table: InlineTable) {
    match root.entry(&spelling(root, field)).or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(tables) => tables.push(table.into_table()),
        Item::Value(Value::Array(list)) => list.push(table),
        _ => {}
    }
}

/// Keeps the `[[field]]` tables for which `kept` has `true`.
pub(super) fn retain(
    root: &mut toml_edit::Table,
    field: &str,
    kept: impl IntoIterator<Item = bool>,
) {
    let mut kept = kept.into_iter();
    match root.get_mut(&spelling(root, field)) {
        Some(Item::ArrayOfTables(tables)) => tables.retain(|_| kept.next() == Some(true)),
        Some(Item::Value(Value::Array(list))) => list.retain(|_| kept.next() == Some(true)),
        _ => {}
    }
}

/// How one file names another, given the full paths of both.
pub(super) fn path_from(file: &Path, other: &Path) -> String {
    let relative = file.parent().and_then(|folder| pathdiff::diff_paths(other, folder));
    relative.as_deref().unwrap_or(other).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
