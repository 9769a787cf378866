//! What the tracer reports. The rules keep it only when asked to, and never read it.

use super::{Cause, ParticleId};
use crate::bodies::{BodyId, Placement};
use crate::cells::{Grid, Parcel};
use crate::materials::{MaterialId, Temperature};
use crate::motion::Swaps;
use crate::space::{CellPos, RegionPos};

/// One thing that happened to matter. In their order, the events of a step or an input repeat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Cells traded places.
    Swaps(Swaps),
    /// A cell changed where it was.
    Change(Change),
    /// A cell left the grid as a particle, and its place became empty.
    Lift(ParticleId, Contact, Launch),
    /// A particle moved to here.
    Fly(ParticleId, CellPos),
    /// A particle entered the grid in an empty place.
    Land(ParticleId, Contact),
    /// Something happened to a body. To all other events, a cell that shows a body is empty.
    Body(BodyId, BodyEvent),
    /// A region came into the live area, or left it.
    Region(RegionPos, Transit),
}

/// How a region comes or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transit {
    /// It is live for the first time.
    Generated,
    /// It is no longer live, and waits as it is.
    Stored,
    /// It is live again.
    Loaded,
}

impl Transit {
    /// What the ledger books it under.
    pub const fn cause(self) -> Cause {
        match self {
            Self::Generated => Cause::Generation,
            Self::Stored => Cause::Storing,
            Self::Loaded => Cause::Loading,
        }
    }
}

/// What happened to a body. Its cells are given by their homes: where they were when it took them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyEvent {
    /// A cell left the grid for it.
    Took(Contact),
    /// It was stamped here.
    Carried(Placement),
    /// It was a part of this body until now, and lies as that did.
    BrokeOff(BodyId, Placement),
    /// One of its cells changed.
    Changed(CellPos, Change),
    /// One of its cells left it.
    Left(CellPos, Exit),
}

/// Where a cell went when it left a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Into the grid.
    Grid(Contact),
    /// Into the air, as a particle that starts here.
    Air(ParticleId, CellPos),
}

/// What threw a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    /// An impact beside it, or its own.
    Splash,
    /// An explosion.
    Blast,
    /// The burning cell that gave it off.
    Fire,
    /// [`Input::Throw`](crate::Input::Throw).
    Input,
    /// A particle landed in its place.
    Displaced,
    /// A body that ran into it.
    Body,
    /// The character.
    Actor,
}

/// A cell, by its place and its material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Contact {
    /// Where it is.
    pub pos: CellPos,
    /// What it is made of.
    pub material: MaterialId,
}

impl Grid {
    #[inline]
    pub(crate) fn contact(&self, pos: CellPos) -> Contact {
        Contact { pos, material: self.slot(pos).material() }
    }
}

/// A cell that turned into another material, caught fire or went out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// Where.
    pub pos: CellPos,
    /// Its material before.
    pub was: MaterialId,
    /// Its material after.
    pub became: MaterialId,
    /// Its temperature before.
    pub temperature: Temperature,
    /// By which rule.
    pub how: How,
    /// The other cell that took part, as it was before.
    pub by: Option<Contact>,
}

impl Change {
    #[inline]
    pub(super) fn of(
        old: Parcel,
        pos: CellPos,
        became: MaterialId,
        how: How,
        by: Option<Contact>,
    ) -> Self {
        Self { pos, was: old.material(), became, temperature: old.vitals.temperature, how, by }
    }
}

/// The rule behind a [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// An input put it there.
    Painted,
    /// An input dug it out, or the character did.
    Dug,
    /// The character made it.
    Sprayed,
    /// It is a flame from a burning actor.
    Shed,
    /// It took part in a reaction.
    Reacted,
    /// Its lifetime ran out.
    Expired,
    /// It is a gas, and a landing particle cut its lifetime short.
    Snuffed,
    /// It passed its upper temperature.
    Heated,
    /// It passed its lower temperature.
    Cooled,
    /// It caught fire, from a flame or from its own heat.
    Ignited,
    /// It is a flame or an ember from a burning cell.
    Kindled,
    /// It went out for lack of air.
    Smothered,
    /// It was put out, or was used up in putting a fire out.
    Quenched,
    /// It burnt to its end.
    BurntOut,
    /// An explosion broke it, set it alight or left it.
    Blasted,
    /// It was in a piece of a body too small to last, or in one that was crushed.
    Crumbled,
}

impl How {
    /// What the ledger books it under.
    pub const fn cause(self) -> Cause {
        match self {
            Self::Painted | Self::Sprayed => Cause::Brush,
            Self::Dug => Cause::Dig,
            Self::Reacted => Cause::Reaction,
            Self::Expired | Self::Snuffed => Cause::Lifetime,
            Self::Heated | Self::Cooled => Cause::Heat,
            Self::Ignited
            | Self::Kindled
            | Self::Shed
            | Self::Smothered
            | Self::Quenched
            | Self::BurntOut => Cause::Fire,
            Self::Blasted => Cause::Explosion,
            Self::Crumbled => Cause::Body,
        }
    }
}
