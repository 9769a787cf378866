//! The `[[reaction]]` tables.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Names, fields};
use crate::materials::{
    Chance, Chemistry, Direction, Kind, Material, MaterialId, Outcome, Reaction, Reagent,
};
use crate::text::value::{self, choice, flag, pair, whole};
use crate::text::{Mistake, Table, Value};

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "inputs", "outputs", "chance", "direction", "hotter_than", "colder_than", "needs_air", "heat",
    "explosion",
];
const MAX_TERMS: usize = 64;

/// The file's reactions with their places, then the built-in ones whose inputs it does not repeat.
pub(super) fn read_all(
    builtin: &[Value<'_>],
    typed: &[Value<'_>],
    materials: &[Material],
    names: Names<'_>,
) -> Result<(Vec<Range<usize>>, Vec<Reaction>), Mistake> {
    if let Some(extra) = typed.get(Reaction::MAX - builtin.len()) {
        return Err(Mistake::new(extra.span(), format!("more than {} reactions", Reaction::MAX)));
    }
    let reader = Reader::new(materials, names);
    let mut all = Vec::new();
    for table in typed {
        all.push((table.span(), reader.reaction(table)?));
    }
    let labels =
        |reaction: &Reaction| BTreeSet::from(reaction.inputs.clone().map(|reagent| reagent.label));
    let replaced: BTreeSet<_> = all.iter().map(|(_, reaction)| labels(reaction)).collect();
    // A built-in one fails if the file has left one of its tags without a material.
    let kept = builtin.iter().filter_map(|table| reader.reaction(table).ok());
    all.extend(kept.filter(|kept| !replaced.contains(&labels(kept))).map(|kept| (0..0, kept)));
    Ok(all.into_iter().filter(|(_, reaction)| reaction.chance > Chance::NEVER).unzip())
}

struct Reader<'a> {
    names: Names<'a>,
    /// A kind counts as a tag.
    tagged: BTreeMap<&'a str, Vec<MaterialId>>,
}

impl<'a> Reader<'a> {
    fn new(materials: &'a [Material], names: Names<'a>) -> Self {
        let mut tagged: BTreeMap<_, _> =
            Kind::ALL[1..].iter().map(|kind| (kind.name(), Vec::new())).collect();
        for (id, material) in (0..).map(MaterialId).zip(materials).skip(1) {
            for tag in material.tags.iter().map(String::as_str).chain([material.kind.name()]) {
                let can_change = material.chemistry.durability < Chemistry::INDESTRUCTIBLE;
                tagged.entry(tag).or_default().extend(can_change.then_some(id));
            }
        }
        Self { names, tagged }
    }

    fn reaction(&self, typed: &Value<'_>) -> Result<Reaction, Mistake> {
        let table = Table::new(typed, FIELDS)?;
        let inputs = table.required("inputs", |inputs| {
            pair(inputs, r##"["salt", "#wet"]"##, |input| self.reagent(input))
        })?;
        let chance = table.or("chance", Some(Chance::ALWAYS), fields::chance)?;
        let unchanged = (chance == Chance::NEVER).then(|| [Outcome::Same; 2].map(Into::into));
        let outputs = table.or("outputs", unchanged, |outputs| {
            pair(outputs, r#"["steam", "same"]"#, |output| self.names.product(output))
        })?;
        let plain = Reaction::new(inputs, outputs);
        let [least, most] = plain.temperatures.map(Some);
        let temperatures = [
            table.or("hotter_than", least, fields::celsius)?,
            table.or("colder_than", most, fields::celsius)?,
        ];
        if let Some(colder) = table.get("colder_than").filter(|_| !temperatures.is_sorted()) {
            return Err(value::expected("a temperature above `hotter_than`", colder));
        }
        let direction = |typed| choice(typed, "direction", &Direction::ALL, Direction::name);
        let blast = |typed| fields::blast(&Table::new(typed, &["radius", "power"])?);
        Ok(Reaction {
            chance,
            direction: table.or("direction", Some(plain.direction), direction)?,
            temperatures,
            needs_air: table.or("needs_air", Some(false), flag)?,
            heat: table.or("heat", Some(0), |heat| whole(heat, -2000..=2000))?,
            explosion: table.optional("explosion", blast)?,
            ..plain
        })
    }

    /// A term, or a list of them. A term is a name or a `#tag`, and `!` before it leaves those out.
    fn reagent(&self, typed: &Value<'_>) -> Result<Reagent, Mistake> {
        let (mut chosen, mut left_out, mut terms) = (Vec::new(), Vec::new(), BTreeSet::new());
        if value::items(typed).len() > MAX_TERMS {
            return Err(value::expected(&format!("{MAX_TERMS} names at most; use a tag"), typed));
        }
        for item in value::items(typed) {
            let term = value::string(item)?.to_lowercase();
            let (set, word) =
                term.strip_prefix('!').map_or((&mut chosen, &*term), |word| (&mut left_out, word));
            match word.strip_prefix('#') {
                Some(tag) => set.extend(self.tagged.get(tag).ok_or_else(|| {
                    let known: Vec<_> = self.tagged.keys().copied().collect();
                    Mistake::unknown(item.span(), "tag", tag, &known)
                })?),
                None if !self.names.0.contains_key(word) && self.tagged.contains_key(word) => {
                    let message = format!("`{word}` is a tag; write \"#{word}\"");
                    return Err(Mistake::new(item.span(), message));
                }
                None => set.push(self.names.find(word, item)?),
            }
            terms.insert((term.starts_with('!'), term));
        }
        chosen.sort();
        chosen.dedup();
        left_out.sort();
        chosen.retain(|id| left_out.binary_search(id).is_err());
        if chosen.is_empty() {
            return Err(Mistake::new(typed.span(), "no material matches this; name one"));
        }
        let terms: Vec<_> = terms.into_iter().map(|(_, term)| term).collect();
        Ok(Reagent { label: terms.join(" "), materials: chosen })
    }
}
