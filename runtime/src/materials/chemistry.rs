//! How a material changes, by itself or under heat, flame and blast.

use super::{Chance, Product, Temperature};

/// All that can change a cell of one material, reactions aside. The default is inert.
#[derive(Clone, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Chemistry {
    /// Only a greater power breaks or throws it. Default: 40 for a solid, else 0.
    pub durability: u8,
    /// What a blast breaks a solid into, and a body crumbles into. Default: nothing.
    pub debris: Product,
    /// Whether a piece of this solid falls as a body once it is cut off from all other solids.
    pub collapses: bool,
    /// What its cells start at, and return to. Default: 20 °C.
    pub temperature: Temperature,
    /// How well heat passes through it, from 0 to 1. Default: 0.1.
    pub conductivity: f32,
    /// How firmly it returns to its temperature, from 0 to 1. Default: 1 if it has one of its own,
    /// else 0.
    pub recovery: Option<f32>,
    /// What it turns into above some temperature.
    pub heated: Option<Threshold>,
    /// What it turns into below some temperature.
    pub cooled: Option<Threshold>,
    /// What it turns into in time.
    pub lifetime: Option<Lifetime>,
    /// How it burns.
    pub fuel: Option<Fuel>,
    /// Whether it sets fire to the fuel that it touches.
    pub ignites: bool,
    /// If it puts fires out, what that turns it into.
    pub quenches: Option<Product>,
    /// Whether a fire can breathe through it, as it can through gas, and an actor walk through it.
    pub porous: bool,
    /// How many cells an electric pulse travels in it. Default: 0.
    pub conducts: u16,
    /// Ticks between the pulses that it sends into conductors. Default: 0, for none.
    pub pulses: u16,
    /// The points of health that it takes in a second from an actor who is all in it. Default: 0.
    pub corrodes: u16,
}

impl Chemistry {
    /// The durability that nothing breaks, and that no tag in a reaction matches.
    pub const INDESTRUCTIBLE: u8 = 100;
}

impl Default for Chemistry {
    fn default() -> Self {
        Self {
            durability: 0,
            debris: Product::default(),
            collapses: false,
            temperature: Temperature::ROOM,
            conductivity: 0.1,
            recovery: None,
            heated: None,
            cooled: None,
            lifetime: None,
            fuel: None,
            ignites: false,
            quenches: None,
            porous: false,
            conducts: 0,
            pulses: 0,
            corrodes: 0,
        }
    }
}

/// A melting, boiling, freezing or dew point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Threshold {
    /// The last temperature that the material stands.
    pub limit: Temperature,
    /// What it becomes past that.
    pub into: Product,
}

/// How long a cell lasts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Lifetime {
    /// On average, from 1 to [`Self::MAX_TICKS`].
    pub ticks: u32,
    /// What it becomes then.
    pub into: Product,
}

impl Lifetime {
    /// Over four hours.
    pub const MAX_TICKS: u32 = 1_000_000;
    /// A cell that lasts this long, or longer, may sleep while it ages.
    pub const SLOW_TICKS: u32 = 512;
}

/// How a material burns. A burning cell stays what it is until it has burnt out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Fuel {
    /// The chance per tick that a cell catches fire from a burning one. From a flame it is
    /// five times that.
    pub catches: Chance,
    /// Above this it needs no flame.
    pub ignites_above: Temperature,
    /// How long a cell burns, and what it leaves.
    pub burn: Lifetime,
    /// What a burning cell's temperature goes to.
    pub temperature: Temperature,
    /// What a burning cell puts in each empty cell beside it, per tick.
    pub flames: Product,
    /// What it throws into the air, per tick.
    pub embers: Product,
    /// Whether it burns only where it touches air.
    pub needs_air: bool,
    /// What may go off where a cell burns out.
    pub explosion: Option<(Blast, Chance)>,
}

/// The size of an explosion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Blast {
    /// In cells, up to [`Self::MAX_RADIUS`].
    pub radius: u16,
    /// At its middle, falling to nothing at its radius. Up to [`Chemistry::INDESTRUCTIBLE`].
    pub power: u8,
}

impl Blast {
    /// The largest.
    pub const MAX_RADIUS: u16 = 256;

    /// Whether it is within the limits.
    pub fn is_possible(self) -> bool {
        self.radius <= Self::MAX_RADIUS && self.power <= Chemistry::INDESTRUCTIBLE
    }
}
