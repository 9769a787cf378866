//! Rewrites a scene file for a level whose cells are now in a map.

use siltworks::Tick;
use toml_edit::{Key, Table, TableLike, TomlError, Value};

use super::typed;

/// What a saved scene file says, besides what was typed in it. The files are paths from its folder.
pub(super) struct Heading {
    pub(super) map: String,
    pub(super) state: Option<String>,
    pub(super) materials: Option<String>,
    pub(super) seed: i64,
    /// The tick of the typed scene that becomes tick 0.
    pub(super) start: Tick,
}

impl Heading {
    /// The map holds the shapes, and what the inputs up to the start did, so those go.
    pub(super) fn write_into(&self, text: &str) -> Result<String, TomlError> {
        typed::rewrite(text, |root| {
            replace_size_by_map(root);
            let files = [("state", &self.state), ("materials", &self.materials)];
            for (field, path) in [("map", &Some(self.map.clone()))].into_iter().chain(files) {
                match path {
                    Some(path) if typed::get(root, field).and_then(Value::as_str) == Some(path) => {
                    }
                    Some(path) => typed::set(root, field, path.into()),
                    None => typed::remove(root, field),
                }
            }
            if whole(root, "seed").unwrap_or(0) != self.seed {
                typed::set(root, "seed", self.seed.into());
            }
            typed::remove(root, "shape");
            let start = self.start.0 as i64;
            let inputs = typed::tables(root, "input").into_iter();
            let is_to_come: Vec<_> = inputs.map(|input| bring_forward(input, start)).collect();
            typed::retain(root, "input", is_to_come);
        })
    }
}

/// Its shapes and its inputs.
pub(super) fn count_tables(text: &str) -> usize {
    let Ok(mut file) = text.parse::<toml_edit::DocumentMut>() else { return 0 };
    ["shape", "input"].map(|field| typed::tables(&mut file, field).len()).iter().sum()
}

/// In its place, and under its comments, which are often the file's heading.
fn replace_size_by_map(root: &mut Table) {
    let size = typed::spelling(root, "size");
    let order: Vec<_> =
        root.iter().map(|(key, _)| if key == size { "map" } else { key }.to_owned()).collect();
    if let Some((key, value)) = root.remove_entry(&size) {
        root.insert_formatted(&Key::new("map").with_leaf_decor(key.leaf_decor().clone()), value);
        let place = |key: &Key| order.iter().position(|it| it == key.get());
        root.sort_values_by(|a, _, b, _| place(a).cmp(&place(b)));
    }
}

/// Counts an input's ticks from `start`, and says whether any is left.
fn bring_forward(input: &mut dyn TableLike, start: i64) -> bool {
    let tick = whole(input, "tick").unwrap_or(0);
    let (every, until) = (whole(input, "every").unwrap_or(1), whole(input, "until"));
    let next = if tick > start { tick } else { tick + ((start - tick) / every + 1) * every };
    for (field, old, new) in
        [("tick", Some(tick), Some(next - start)), ("until", until, until.map(|it| it - start))]
    {
        if let Some(new) = new.filter(|_| new != old) {
            typed::set(input, field, new.into());
        }
    }
    next <= until.unwrap_or(tick)
}

fn whole(table: &dyn TableLike, field: &str) -> Option<i64> {
    typed::get(table, field)?.as_integer()
}
