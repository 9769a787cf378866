//! The character, the creatures and their bombs.
//!
//! An actor is a box that moves among the cells. It is not in the grid, so no rule of the cells knows
//! of it, and all that it does to them goes through `Matter`. What hurts or stains it follows from what
//! a material does, and never from its name.

mod actor;
mod bomb;
mod controls;
mod course;
mod deeds;
mod hazards;
mod impacts;
mod news;
mod obstacles;
mod roaming;
mod species;
mod stride;

use std::sync::Arc;

pub use actor::{Actor, ActorId, Stain, StainKind};
pub use bomb::Bomb;
pub use controls::{Controls, Deed, Walk};
pub(crate) use news::Bulletin;
pub use news::{Harm, Hazard, Incident, News, Who};
pub(crate) use obstacles::Obstacles;
pub use obstacles::Sweep;
pub use species::Species;

use crate::cells::Area;
use crate::materials::Materials;
use crate::matter::{Detonation, Matter};
use crate::space::{CellPos, CellRect, PLANE, RegionPos, Tick};

/// A dead creature lies for so many ticks.
const CORPSE_TICKS: u16 = 240;
/// How far from its place an actor that has no room there is put down, in cells.
const ELBOW_ROOM: i32 = 48;

#[derive(Clone, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Actors {
    /// Those in the live area, in the order in which they take their turns.
    live: Vec<Actor>,
    /// The rest, which wait as they are.
    #[rkyv(with = rkyv::with::Unshare)]
    away: Arc<Vec<Actor>>,
    pub(crate) bombs: Vec<Bomb>,
    /// The regions whose spawn points have been used, in order.
    #[rkyv(with = rkyv::with::Unshare)]
    peopled: Arc<Vec<RegionPos>>,
    last_id: u32,
    pub(crate) bulletin: Bulletin,
}

/// One actor's part of a tick.
struct Turn<'a, 'm> {
    actor: &'a mut Actor,
    matter: &'a mut Matter<'m>,
    bulletin: &'a mut Bulletin,
    /// The one that it leads to.
    tick: Tick,
}

impl Turn<'_, '_> {
    /// Its death is the last that is told of it.
    fn tell(&mut self, incident: Incident) {
        if self.actor.health > 0 || matches!(incident, Incident::Died(_)) {
            self.bulletin.tell(News::of(self.actor, self.tick, incident));
        }
    }

    fn hurt(&mut self, harm: Harm, damage: u32) {
        if let Some(incident) = self.actor.suffer(harm, damage) {
            self.tell(incident);
        }
    }
}

impl Actors {
    pub(crate) fn live(&self) -> &[Actor] {
        &self.live
    }

    pub(crate) fn character(&self) -> Option<&Actor> {
        self.live.iter().chain(&*self.away).find(|it| it.is_character())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.live.is_empty() && self.away.is_empty() && self.bombs.is_empty()
    }

    /// A rectangle around the picture of each actor and bomb.
    pub(crate) fn figures(&self) -> impl Iterator<Item = CellRect> {
        self.live.iter().map(Actor::figure).chain(self.bombs.iter().map(Bomb::rect))
    }

    /// Puts an actor in the nearest place that has room for it. There is one character at most.
    pub(crate) fn summon(
        &mut self,
        species: Species,
        foot: CellPos,
        matter: &mut Matter<'_>,
        tick: Tick,
    ) {
        let is_character = species == Species::Character;
        if !matter.grid.contains(foot) || self.live.len() >= Actor::MAX_COUNT && !is_character {
            return;
        }
        let rect = species.rect_at(foot);
        let room = matter.obstacles().room_near(rect, ELBOW_ROOM);
        // The character can dig itself out.
        let Some([right, down]) = room.or(is_character.then_some([0, 0])) else { return };
        self.last_id = self.last_id.wrapping_add(1);
        let actor = Actor::new(ActorId(self.last_id), species, foot.offset(right, down));
        if is_character {
            self.remove_character(matter);
        }
        matter.grid.stir_rect(actor.figure());
        self.bulletin.tell(News::of(&actor, tick, Incident::Arrived));
        self.live.push(actor);
    }

    pub(crate) fn control(&mut self, controls: Controls) {
        if let Some(character) = self.live.iter_mut().find(|it| it.is_character()) {
            character.controls = controls;
        }
    }

    pub(crate) fn dismiss(&mut self, matter: &mut Matter<'_>) {
        self.remove_character(matter);
        self.bombs.drain(..).for_each(|bomb| matter.grid.stir_rect(bomb.rect()));
        self.bulletin.log.clear();
    }

    fn remove_character(&mut self, matter: &mut Matter<'_>) {
        self.live
            .extract_if(.., |it| it.is_character())
            .for_each(|old| matter.grid.stir_rect(old.figure()));
        Arc::make_mut(&mut self.away).retain(|it| !it.is_character());
    }

    /// Wakes those that are in an area and puts the rest away.
    pub(crate) fn follow(&mut self, area: &Area) {
        let is_live = |actor: &Actor| area.contains(actor.foot());
        if !self.live.iter().all(is_live) || self.away.iter().any(is_live) {
            let away = Arc::make_mut(&mut self.away);
            away.extend(self.live.extract_if(.., |it| !is_live(it)));
            self.live.extend(away.extract_if(.., |it| is_live(it)));
        }
    }

    /// Says whether a region is due to get its creatures, which it is once, when there is a character.
    pub(crate) fn claim(&mut self, region: RegionPos) -> bool {
        let place =
            self.peopled.binary_search(&region).err().filter(|_| self.character().is_some());
        place.map(|place| Arc::make_mut(&mut self.peopled).insert(place, region)).is_some()
    }

    /// The pass that leads to `tick`.
    pub(crate) fn act(&mut self, matter: &mut Matter<'_>, tick: Tick) {
        puffin::profile_scope!("actors");
        for actor in &mut self.live {
            let before = actor.clone();
            let mut turn = Turn { actor, matter, bulletin: &mut self.bulletin, tick };
            turn.actor.grow_older();
            turn.roam();
            turn.take_blows();
            turn.stride();
            self.bombs.extend(turn.do_deed());
            turn.face_hazards();
            if *actor != before {
                matter.grid.stir_rect(before.figure().union(actor.figure()));
            }
        }
        self.live.retain(|it| it.is_character() || it.dead_ticks < CORPSE_TICKS);
        self.bombs.retain_mut(|bomb| bomb.fly(matter));
    }

    /// Tells of a blast, which hurts and throws those that it reaches.
    pub(crate) fn feel(
        &mut self,
        detonation: Detonation,
        hazard: Hazard,
        matter: &mut Matter<'_>,
        tick: Tick,
    ) {
        let incident = Incident::Blast(detonation.blast);
        self.bulletin.tell(News { tick, pos: detonation.center, who: None, incident });
        for actor in &mut self.live {
            Turn { actor, matter, bulletin: &mut self.bulletin, tick }
                .feel_blast(detonation, hazard);
        }
    }

    /// Whether a world could have them.
    pub(crate) fn are_possible(&self, materials: &Materials) -> bool {
        let near_plane = PLANE.grown(ELBOW_ROOM);
        self.live
            .iter()
            .chain(&*self.away)
            .all(|it| near_plane.contains(it.foot()) && it.fits(materials))
            && self.bombs.iter().all(|it| near_plane.contains(it.pos()))
            && self.bulletin.fits(materials)
    }

    /// The memory that they take if `other` is kept anyway.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let shares_away = other.is_some_and(|it| Arc::ptr_eq(&self.away, &it.away));
        size_of_val(&self.live[..])
            + self.bulletin.bytes()
            + if shares_away { 0 } else { size_of_val(&self.away[..]) }
    }
}
