//! The `[[reaction]]` tables.

use std::cell::Cell;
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
/// In all of a file's reactions: 250 for each input of the most that there can be.
const MAX_MATCHED: usize = 1 << 21;

/// The file's reactions with their places, then the built-in ones for the pairs that they leave.
pub(super) fn read_all(
    builtin: &[Value<'_>],
    typed: &[Value<'_>],
    materials: &[Material],
    names: Names<'_>,
) -> Result<(Vec<Range<usize>>, Vec<Reaction>), Mistake> {
    if let Some(extra) = typed.get(Reaction::MAX - builtin.len()) {
        return Err(too_many(extra.span()));
    }
    let reader = Reader::new(materials, names);
    // A built-in one fails if the file has left one of its tags without a material.
    let mut kept: Vec<_> = builtin.iter().filter_map(|table| reader.reaction(table).ok()).collect();
    let mut all = Vec::new();
    for table in typed {
        all.push((table.span(), reader.reaction(table)?));
    }
    for (span, reaction) in all.iter().filter(|(_, reaction)| reaction.is_unconditional()) {
        let [first, second] = &reaction.inputs;
        for covered in [[first, second], [second, first]] {
            kept = kept.into_iter().flat_map(|builtin| without(builtin, covered)).collect();
        }
        if kept.len() + all.len() > Reaction::MAX {
            return Err(too_many(span.clone()));
        }
    }
    all.extend(kept.into_iter().map(|kept| (0..0, kept)));
    Ok(all.into_iter().filter(|(_, reaction)| reaction.chance > Chance::NEVER).unzip())
}

fn too_many(span: Range<usize>) -> Mistake {
    Mistake::new(span, format!("more than {} reactions", Reaction::MAX))
}

/// What is left of a reaction without some pairs: up to two reactions.
fn without(reaction: Reaction, covered: [&Reagent; 2]) -> Vec<Reaction> {
    let overlaps =
        |side: usize| covered[side].materials.iter().any(|&id| reaction.inputs[side].matches(id));
    if !(overlaps(0) && overlaps(1)) {
        return vec![reaction];
    }
    let part = |side: usize, is_covered: bool| {
        let Reagent { label, materials } = &reaction.inputs[side];
        let part: Vec<_> = materials
            .iter()
            .copied()
            .filter(|&id| covered[side].matches(id) == is_covered)
            .collect();
        let is_new_part = part.len() < materials.len() && !label.starts_with(Reagent::PART);
        Reagent {
            label: format!("{}{label}", if is_new_part { Reagent::PART } else { "" }),
            materials: part,
        }
    };
    let parts = [[part(0, false), reaction.inputs[1].clone()], [part(0, true), part(1, false)]];
    let filled =
        parts.into_iter().filter(|inputs| inputs.iter().all(|it| !it.materials.is_empty()));
    filled.map(|inputs| Reaction { inputs, ..reaction.clone() }).collect()
}

struct Reader<'a> {
    names: Names<'a>,
    /// A kind counts as a tag.
    tagged: BTreeMap<&'a str, Vec<MaterialId>>,
    /// The materials that names and tags have stood for so far.
    matched: Cell<usize>,
}

impl<'a> Reader<'a> {
    fn new(materials: &'a [Material], names: Names<'a>) -> Self {
        let mut tagged: BTreeMap<_, _> =
            Kind::ALL[1..].iter().map(|kind| (kind.name(), Vec::new())).collect();
        for (id, material) in (0..).map(MaterialId).zip(materials).skip(1) {
            let kinds = [material.kind, Kind::Solid].map(Kind::name);
            let kinds = &kinds[..1 + usize::from(material.kind == Kind::Rigid)];
            for tag in material.tags.iter().map(String::as_str).chain(kinds.iter().copied()) {
                let can_change = material.chemistry.durability < Chemistry::INDESTRUCTIBLE;
                tagged.entry(tag).or_default().extend(can_change.then_some(id));
            }
        }
        Self { names, tagged, matched: Cell::new(0) }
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
        self.matched.update(|matched| matched + chosen.len() + left_out.len());
        if self.matched.get() > MAX_MATCHED {
            let message = format!(
                "the reactions' tags stand for more than {MAX_MATCHED} materials in all; use narrower ones"
            );
            return Err(Mistake::new(typed.span(), message));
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
