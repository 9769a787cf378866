//! What a change leaves behind, by chance.

use std::fmt;

use super::MaterialId;
use crate::random;

/// A probability, in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Chance(pub(crate) u32);

impl Chance {
    /// 0.
    pub const NEVER: Self = Self(0);
    /// 1.
    pub const ALWAYS: Self = Self(1_000_000);

    /// The nearest one to a share from 0 to 1.
    pub fn new(share: f32) -> Self {
        Self((share.clamp(0.0, 1.0) * Self::ALWAYS.0 as f32).round() as u32)
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ALWAYS.0)
    }

    /// The chance that comes true once in so many tries, which must not be 0.
    pub(crate) const fn one_in(tries: u32) -> Self {
        Self(Self::ALWAYS.0 / tries)
    }

    /// Whether it comes true for 32 random bits.
    pub(crate) fn hits(self, roll: u32) -> bool {
        random::below(Self::ALWAYS.0, roll) < self.0
    }

    /// Summed over some tries, in 65,536ths, and never rounded down to nothing.
    #[inline(always)]
    pub(crate) fn summed_over(self, tries: u32) -> u32 {
        (u64::from(self.0 * tries) << 16).div_ceil(Self::ALWAYS.0.into()) as u32
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", f64::from(self.0) / 1e4)
    }
}

/// What one cell becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Outcome {
    /// It stays what it is.
    Same,
    /// It turns into this.
    Into(MaterialId),
}

/// Outcomes with their shares, which add up to 1 at most. The rest is `empty`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Product(pub Vec<(Outcome, Chance)>);

impl From<Outcome> for Product {
    fn from(outcome: Outcome) -> Self {
        Self(vec![(outcome, Chance::ALWAYS)])
    }
}

impl Product {
    /// The most outcomes in one.
    pub const MAX_OUTCOMES: usize = 16;

    /// The sum of the shares.
    pub fn total(&self) -> Chance {
        Chance(self.0.iter().fold(0, |sum, (_, share)| sum.saturating_add(share.0)))
    }

    /// What a cell of `material` becomes for 32 random bits.
    pub(crate) fn pick(&self, material: MaterialId, roll: u32) -> MaterialId {
        self.at(material, random::below(Chance::ALWAYS.0, roll))
    }

    /// As [`Self::pick`], given that it is one of the listed outcomes.
    pub(crate) fn pick_listed(&self, material: MaterialId, roll: u32) -> MaterialId {
        self.at(material, random::below(self.total().0, roll))
    }

    fn at(&self, material: MaterialId, mut millionths: u32) -> MaterialId {
        for &(outcome, share) in &self.0 {
            match (millionths.checked_sub(share.0), outcome) {
                (Some(rest), _) => millionths = rest,
                (None, Outcome::Same) => return material,
                (None, Outcome::Into(other)) => return other,
            }
        }
        MaterialId::EMPTY
    }
}
