//! What a game, or a player, is told of.

use std::collections::VecDeque;

use super::{Actor, ActorId, Species, StainKind};
use crate::materials::{Blast, Kind, MaterialId, Materials};
use crate::matter::Contact;
use crate::space::{CellPos, Tick};

/// The log keeps so many entries.
const LOG_LENGTH: usize = 64;

/// Something that happened in a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct News {
    /// The first tick on which it shows.
    pub tick: Tick,
    /// Where.
    pub pos: CellPos,
    /// To whom, if to an actor.
    pub who: Option<Who>,
    /// What.
    pub incident: Incident,
}

/// An actor, which may be gone by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Who {
    /// Which it is.
    pub id: ActorId,
    /// What it is.
    pub species: Species,
}

/// What [`News`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Incident {
    /// Something exploded.
    Blast(Blast),
    /// It came into the world.
    Arrived,
    /// A liquid took the place of any other stain.
    Stained(MaterialId),
    /// Its stain dried, or burnt away.
    Dried,
    /// Its stain, of this liquid, caught fire.
    CaughtFire(MaterialId),
    /// This liquid put it out.
    PutOut(MaterialId),
    /// It threw a bomb.
    ThrewBomb,
    /// It kicked a body of this material.
    Kicked(MaterialId),
    /// Something began to hurt it.
    Hurt(Harm),
    /// Something killed it.
    Died(Harm),
}

/// What hurt an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Harm {
    /// How.
    pub hazard: Hazard,
    /// The cell that did it. A bomb has none, nor has the blast of an input.
    pub by: Option<Contact>,
    /// When that cell was there.
    pub tick: Tick,
}

/// A way to be hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Hazard {
    /// A flame, a burning or a searing cell, or a stain that one of those set alight.
    Fire,
    /// A liquid that is hot enough to set things alight, such as lava.
    Melt,
    /// A material that corrodes, such as acid.
    Corrosion,
    /// An electric pulse.
    Shock,
    /// Lack of air, in a liquid, a powder or a solid.
    Drowning,
    /// One of the character's bombs.
    Bomb,
    /// Any other explosion.
    Blast,
    /// A body that fell or flew into it.
    Blow,
}

impl Harm {
    /// In a few words, such as "lava" or "a shock through water".
    pub fn describe(self, materials: &Materials) -> String {
        let Some(material) = self.by.map(|by| &materials[by.material]) else {
            return if self.hazard == Hazard::Bomb { "a bomb" } else { "a blast" }.to_owned();
        };
        let name = material.in_prose();
        match self.hazard {
            Hazard::Fire if material.chemistry.fuel.is_some() => format!("burning {name}"),
            Hazard::Fire if !material.chemistry.ignites => format!("the heat of {name}"),
            Hazard::Fire | Hazard::Melt | Hazard::Corrosion => name,
            Hazard::Shock => format!("a shock through {name}"),
            Hazard::Drowning if material.kind != Kind::Liquid => {
                format!("lack of air under {name}")
            }
            Hazard::Drowning => format!("drowning in {name}"),
            Hazard::Bomb | Hazard::Blast => format!("the blast of {name}"),
            Hazard::Blow => format!("a blow from {}", material.as_a_piece()),
        }
    }
}

impl News {
    pub(super) fn of(actor: &Actor, tick: Tick, incident: Incident) -> Self {
        Self {
            tick,
            pos: actor.foot(),
            who: Some(Who { id: actor.id, species: actor.species }),
            incident,
        }
    }

    /// As a sentence, in which the character is "you".
    pub fn describe(&self, materials: &Materials) -> String {
        let (who, was) = match self.who.map(|who| who.species) {
            None => ("Something".to_owned(), "was"),
            Some(Species::Character) => ("You".to_owned(), "were"),
            Some(Species::Imp) => ("An imp".to_owned(), "was"),
            Some(species) => (format!("A {species}"), "was"),
        };
        let name = |id: MaterialId| materials[id].in_prose();
        let what = match self.incident {
            Incident::Blast(_) => "exploded".to_owned(),
            Incident::Arrived => "arrived".to_owned(),
            Incident::Stained(liquid) => match StainKind::of(&materials[liquid]) {
                StainKind::Wet => format!("{was} drenched in {}", name(liquid)),
                StainKind::Oily => format!("{was} soaked in flammable {}", name(liquid)),
                StainKind::Smeared => format!("{was} smeared with {}", name(liquid)),
            },
            Incident::Dried => "dried off".to_owned(),
            Incident::CaughtFire(liquid) => {
                format!("caught fire, being soaked in {}", name(liquid))
            }
            Incident::PutOut(liquid) => format!("{was} put out by {}", name(liquid)),
            Incident::ThrewBomb => "threw a bomb".to_owned(),
            Incident::Kicked(material) => format!("kicked {}", materials[material].as_a_piece()),
            Incident::Hurt(Harm { hazard: Hazard::Drowning, .. }) => "ran out of air".to_owned(),
            Incident::Hurt(harm) => format!("{was} hurt by {}", harm.describe(materials)),
            Incident::Died(harm) => format!("{was} killed by {}", harm.describe(materials)),
        };
        format!("{who} {what}.")
    }

    /// Whether it is worth a line in a log: all that befalls the character is, and the death of any creature.
    pub fn is_for_log(&self) -> bool {
        matches!(self.incident, Incident::Died(_))
            || self.who.is_some_and(|it| it.species == Species::Character)
    }

    fn material(&self) -> Option<MaterialId> {
        match self.incident {
            Incident::Stained(it)
            | Incident::CaughtFire(it)
            | Incident::PutOut(it)
            | Incident::Kicked(it) => Some(it),
            Incident::Hurt(harm) | Incident::Died(harm) => harm.by.map(|by| by.material),
            _ => None,
        }
    }
}

/// It is state, so that a game that acts on news does the same after a rewind.
#[derive(Clone, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Bulletin {
    /// Since the last step ended.
    gathering: Vec<News>,
    /// Of the last step, and of the inputs before it.
    pub(crate) latest: Vec<News>,
    pub(crate) log: VecDeque<News>,
}

impl Bulletin {
    pub(super) fn tell(&mut self, news: News) {
        self.gathering.push(news);
        if news.is_for_log() {
            self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH - 1));
            self.log.push_back(news);
        }
    }

    pub(crate) fn publish(&mut self) {
        self.latest = std::mem::take(&mut self.gathering);
    }

    pub(super) fn fits(&self, materials: &Materials) -> bool {
        let all = self.gathering.iter().chain(&self.latest).chain(&self.log);
        all.filter_map(News::material).all(|id| materials.get(id).is_some())
    }

    pub(super) fn bytes(&self) -> usize {
        (self.gathering.len() + self.latest.len() + self.log.len()) * size_of::<News>()
    }
}
