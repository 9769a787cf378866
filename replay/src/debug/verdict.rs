//! What an inquest found, and the words for it.

use std::fmt;

use siltworks::{CellPos, Change, Contact, Harm, How, Kind, MaterialId, Materials, Tick};

/// What led to a harm, the latest cause first. It is displayed as one phrase, such as "lava, which fell
/// when a plank burnt through".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inquest {
    /// The harm itself, and then each cause.
    pub links: Vec<Link>,
}

/// One cause in an [`Inquest`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// When.
    pub tick: Tick,
    /// Where, unless no cell did it.
    pub pos: Option<CellPos>,
    /// Words that go on from those of the link before.
    pub text: String,
}

/// How a cell had a part in what was found before it.
#[derive(Clone, Copy)]
pub(super) enum Clause {
    /// It set that alight, or gave it off as it burnt.
    Lit,
    Overheated,
    /// It stopped holding that back: by this change, or by moving.
    GaveWay(Option<Change>),
    Reacted,
    Emitted,
    /// It exploded, or else a bomb or an input did.
    Blasted(BlastEffect, BlastSource),
    Pulsed,
    Made(How),
    /// That was of this material before.
    Was,
}

#[derive(Clone, Copy)]
pub(super) enum BlastEffect {
    Lit,
    Threw,
    Left,
    Broke,
}

#[derive(Clone, Copy)]
pub(super) enum BlastSource {
    Cell,
    Bomb,
    Input,
}

#[derive(Clone, Copy)]
pub(super) struct Testimony {
    pub(super) tick: Tick,
    pub(super) cell: Contact,
    pub(super) clause: Clause,
}

impl Inquest {
    /// The harm alone, before any cause is known.
    pub fn of(harm: Harm, materials: &Materials) -> Self {
        Self {
            links: vec![Link {
                tick: harm.tick,
                pos: harm.by.map(|it| it.pos),
                text: harm.describe(materials),
            }],
        }
    }

    pub(super) fn new(harm: Harm, testimony: &[Testimony], materials: &Materials) -> Self {
        let Self { mut links } = Self::of(harm, materials);
        let mut named = Vec::from_iter(harm.by.map(|it| it.material));
        for (nth, it) in testimony.iter().enumerate() {
            // A fire passes through hundreds of cells, and so do acid and a row of blasts. Each material is named
            // once, and a flame only if it began it.
            let (material, next) =
                (it.cell.material, testimony.get(nth + 1).map(|next| next.clause));
            let is_passing = match (it.clause, next) {
                (Clause::Lit, Some(Clause::Lit)) => {
                    named.contains(&material) || is_flame(material, materials)
                }
                (Clause::Lit, Some(_)) => named.last() == Some(&material),
                (
                    Clause::Lit
                    | Clause::Reacted
                    | Clause::Was
                    | Clause::Blasted(_, BlastSource::Cell),
                    _,
                ) => named.contains(&material),
                _ => false,
            };
            let text =
                it.describe(named.last().is_some_and(|&it| is_flame(it, materials)), materials);
            if !is_passing && links.iter().all(|it| it.text != text) {
                links.push(Link { tick: it.tick, pos: Some(it.cell.pos), text });
                named.push(material);
            }
        }
        Self { links }
    }
}

impl fmt::Display for Inquest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.links.iter().map(|it| &*it.text).collect::<Vec<_>>().join(", "))
    }
}

/// Or an ember.
fn is_flame(material: MaterialId, materials: &Materials) -> bool {
    matches!(materials[material].kind, Kind::Gas | Kind::Powder)
        && materials[material].chemistry.ignites
}

impl Testimony {
    fn describe(&self, is_of_flame: bool, materials: &Materials) -> String {
        let material = &materials[self.cell.material];
        let name = material.in_prose();
        match self.clause {
            Clause::Lit => {
                let burning = if material.chemistry.fuel.is_some() { "burning " } else { "" };
                format!(
                    "{} {burning}{name}",
                    if is_of_flame { "given off by" } else { "set alight by" }
                )
            }
            Clause::Overheated => "which caught fire from the heat".to_owned(),
            Clause::GaveWay(change) => {
                let barrier =
                    if material.kind == Kind::Rigid { material.as_a_piece() } else { name };
                let is_burnt = |by: Contact| materials[by.material].chemistry.ignites;
                let fate = match change.map(|it| (it.how, it.by)) {
                    Some((How::BurntOut, _)) => "burnt through",
                    Some((How::Reacted, by)) if by.is_some_and(is_burnt) => "burnt through",
                    Some((How::Reacted, _)) => "was eaten through",
                    Some((How::Heated, _)) => "melted",
                    Some((How::Dug, _)) => "was dug away",
                    Some((How::Painted, _)) => "was painted over",
                    Some((How::Blasted, _)) => "was broken",
                    _ => "gave way",
                };
                format!("which fell when {barrier} {fate}")
            }
            Clause::Reacted => format!("on contact with {name}"),
            Clause::Emitted => format!("which came from a {name}"),
            Clause::Blasted(effect, source) => {
                let effect = match effect {
                    BlastEffect::Lit => "set off by",
                    BlastEffect::Threw => "thrown by",
                    BlastEffect::Left => "left by",
                    BlastEffect::Broke => "by",
                };
                match source {
                    BlastSource::Cell => format!("{effect} a blast of {name}"),
                    BlastSource::Bomb => format!("{effect} a bomb"),
                    BlastSource::Input => format!("{effect} a blast from a tool or a script"),
                }
            }
            Clause::Pulsed => format!("from a {name}"),
            Clause::Made(How::Sprayed) => "which you sprayed".to_owned(),
            Clause::Made(How::Shed) => "given off by somebody on fire".to_owned(),
            Clause::Made(_) => "which was painted there".to_owned(),
            Clause::Was => format!("which had been {name}"),
        }
    }
}
