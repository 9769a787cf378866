use super::course::Course;
use super::{Controls, Harm, Incident, Species, Walk};
use crate::materials::{Material, MaterialId, Materials};
use crate::matter::Velocity;
use crate::space::{CellPos, CellRect, Tick};

/// Health is kept in these parts of a point, so that a tick's damage is the points lost in a second.
pub(super) const POINT: u32 = Tick::PER_SECOND as u32;
/// For how long the character can levitate.
pub(super) const LIFT_TICKS: u16 = 200;
/// A hazard that hurts again within so many ticks is no news.
const STREAK_TICKS: u8 = 90;
/// An actor shows a hurt for so many.
const FLINCH_TICKS: u8 = 5;

/// Tells an actor from the others of its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct ActorId(pub u32);

/// The character, or a creature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Actor {
    pub(super) id: ActorId,
    pub(super) species: Species,
    /// Of the middle of its lowest row.
    pub(super) course: Course,
    pub(super) controls: Controls,
    pub(super) facing: Walk,
    pub(super) health: u32,
    pub(super) breath_ticks: u16,
    pub(super) lift_ticks: u16,
    pub(super) stain: Option<Stain>,
    /// What set it alight, while it burns.
    pub(super) fire: Option<Harm>,
    last_harm: Option<Harm>,
    /// What is left of the last harm's streak.
    streak_ticks: u8,
    /// A bit for each hazard that has been told of in that streak.
    streak_hazards: u8,
    /// Since it last stood.
    pub(super) airborne_ticks: u8,
    /// Until its next deed.
    pub(super) busy_ticks: u8,
    /// Until another body can hurt it.
    pub(super) dazed_ticks: u8,
    pub(super) dead_ticks: u16,
    pub(super) is_swimming: bool,
    pub(super) is_levitating: bool,
}

/// A liquid that clings to an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Stain {
    /// Which.
    pub material: MaterialId,
    /// Until it has dried, up to [`Self::MAX_TICKS`].
    pub ticks: u16,
}

/// What a stain does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StainKind {
    /// Its liquid quenches or conducts. Flames hurt less, and shocks more.
    Wet,
    /// Its liquid is a fuel, and a flame sets it alight.
    Oily,
    /// It only shows.
    Smeared,
}

impl Stain {
    /// For one who is soaked.
    pub const MAX_TICKS: u16 = 1200;

    /// How much is left, from 0 to 1.
    pub fn share(self) -> f32 {
        f32::from(self.ticks) / f32::from(Self::MAX_TICKS)
    }
}

impl StainKind {
    /// That of a liquid.
    pub fn of(liquid: &Material) -> Self {
        match &liquid.chemistry {
            it if it.fuel.is_some() => Self::Oily,
            it if it.quenches.is_some() || it.conducts > 0 => Self::Wet,
            _ => Self::Smeared,
        }
    }
}

impl Actor {
    /// No creature is made while so many actors are live.
    pub const MAX_COUNT: usize = 4096;

    pub(super) fn new(id: ActorId, species: Species, foot: CellPos) -> Self {
        Self {
            id,
            species,
            course: Course::new(foot, Velocity::default()),
            controls: Controls::default(),
            facing: if species == Species::Character || id.0.is_multiple_of(2) {
                Walk::Right
            } else {
                Walk::Left
            },
            health: u32::from(species.build().health) * POINT,
            breath_ticks: species.build().breath_ticks,
            lift_ticks: LIFT_TICKS,
            stain: None,
            fire: None,
            last_harm: None,
            streak_ticks: 0,
            streak_hazards: 0,
            airborne_ticks: u8::MAX,
            busy_ticks: 0,
            dazed_ticks: 0,
            dead_ticks: 0,
            is_swimming: false,
            is_levitating: false,
        }
    }

    /// Which it is.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// What it is.
    pub fn species(&self) -> Species {
        self.species
    }

    /// The middle of its lowest row.
    pub fn foot(&self) -> CellPos {
        self.course.pos
    }

    /// Its box.
    pub fn rect(&self) -> CellRect {
        self.species.rect_at(self.foot())
    }

    /// Where its deeds start from.
    pub fn hand(&self) -> CellPos {
        self.foot().offset(0, -(self.rect().height() as i32) * 2 / 3)
    }

    /// How it is moving.
    pub fn velocity(&self) -> Velocity {
        self.course.velocity
    }

    /// What it was last told, or has decided.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// The way that it looks.
    pub fn facing(&self) -> Walk {
        self.facing
    }

    /// In whole points, and 0 only when it is dead. The character starts with 100.
    pub fn health(&self) -> u32 {
        self.health.div_ceil(POINT)
    }

    /// How much air it has left, from 0 to 1.
    pub fn breath(&self) -> f32 {
        f32::from(self.breath_ticks) / f32::from(self.species.build().breath_ticks)
    }

    /// How much levitation it has left, from 0 to 1.
    pub fn lift(&self) -> f32 {
        f32::from(self.lift_ticks) / f32::from(LIFT_TICKS)
    }

    /// What clings to it.
    pub fn stain(&self) -> Option<Stain> {
        self.stain
    }

    /// Whether its stain is on fire.
    pub fn is_burning(&self) -> bool {
        self.fire.is_some()
    }

    /// Whether it has the ground under its feet.
    pub fn is_standing(&self) -> bool {
        self.airborne_ticks == 0
    }

    /// Whether it is deep enough in a liquid to swim.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// Whether it is rising by itself, through the air.
    pub fn is_levitating(&self) -> bool {
        self.is_levitating
    }

    /// What is hurting it at this moment.
    pub fn pain(&self) -> Option<Harm> {
        self.last_harm.filter(|_| self.streak_ticks > STREAK_TICKS - FLINCH_TICKS)
    }

    /// What killed it, if it is dead.
    pub fn death(&self) -> Option<Harm> {
        self.last_harm.filter(|_| self.health == 0)
    }

    /// A rectangle around its picture, standing or lying.
    pub(crate) fn figure(&self) -> CellRect {
        let rect = self.rect();
        rect.grown(if self.health == 0 { rect.longer_side() as i32 / 2 } else { 3 })
    }

    pub(super) fn is_character(&self) -> bool {
        self.species == Species::Character
    }

    pub(super) fn grow_older(&mut self) {
        for ticks in [&mut self.streak_ticks, &mut self.busy_ticks, &mut self.dazed_ticks] {
            *ticks = ticks.saturating_sub(1);
        }
        if self.health == 0 {
            self.controls = Controls::default();
            self.dead_ticks = self.dead_ticks.saturating_add(u16::from(!self.is_character()));
        }
    }

    /// Gives what there is to tell of it.
    pub(super) fn suffer(&mut self, harm: Harm, damage: u32) -> Option<Incident> {
        (self.health > 0 && damage > 0).then_some(())?;
        let (told, bit) =
            (if self.streak_ticks > 0 { self.streak_hazards } else { 0 }, 1 << harm.hazard as u8);
        self.streak_hazards = told | bit;
        (self.health, self.last_harm, self.streak_ticks) =
            (self.health.saturating_sub(damage), Some(harm), STREAK_TICKS);
        if self.health == 0 {
            Some(Incident::Died(harm))
        } else {
            (told & bit == 0).then_some(Incident::Hurt(harm))
        }
    }

    pub(super) fn fits(&self, materials: &Materials) -> bool {
        let harms = [self.fire, self.last_harm].map(|harm| Some(harm?.by?.material));
        let mut named = [self.stain.map(|it| it.material), self.controls.material()]
            .into_iter()
            .chain(harms)
            .flatten();
        named.all(|id| materials.get(id).is_some())
    }
}
