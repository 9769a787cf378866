use super::Crew;
use crate::materials::Materials;
use crate::random::{Dice, Purpose};
use crate::space::Tick;

/// What every job of a tick may read.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) materials: &'a Materials,
    pub(crate) seed: u64,
    pub(crate) tick: Tick,
    pub(crate) crew: Crew,
    pub(crate) traced: bool,
}

impl Context<'_> {
    pub(crate) fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.tick, purpose)
    }
}
