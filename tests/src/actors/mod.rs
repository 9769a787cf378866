//! The character and the creatures.

mod creatures;
mod deeds;
mod hazards;
mod inquests;
pub(crate) mod journey;
mod moving;

use siltworks::{Actor, Controls, Deed, Hazard, Incident, Input, Species, Walk};

use crate::stage::{Setting, Stage};

/// The row above the floor of an [`arena`].
const FOOT: i32 = 139;
const RIGHT: Controls = Controls { walk: Some(Walk::Right), ..IDLE };
const IDLE: Controls = Controls { walk: None, rise: false, sink: false, deed: None, aim: [0; 2] };

/// A room of 240 by 160 cells, with a floor of wall.
fn arena(setting: Setting) -> Stage {
    Stage::filled(setting, 240, 160, |_, y| if y > FOOT { "wall" } else { "empty" })
}

fn doing(deed: Deed, aim: [i16; 2]) -> Controls {
    Controls { deed: Some(deed), aim, ..IDLE }
}

impl Stage {
    fn summon(&mut self, species: Species, x: i32, y: i32) {
        self.apply(&Input::Summon { species, foot: self.pos(x, y) });
    }

    fn enter(&mut self, x: i32) {
        self.summon(Species::Character, x, FOOT);
    }

    fn steer(&mut self, controls: Controls, ticks: u64) {
        self.apply(&Input::Control(controls));
        self.run(ticks);
    }

    fn character(&self) -> &Actor {
        self.world.character().unwrap()
    }

    fn foot(&self) -> (i32, i32) {
        (self.character().foot().x - self.origin.x, self.character().foot().y - self.origin.y)
    }

    fn has_logged(&self, is_it: impl Fn(Incident) -> bool) -> bool {
        self.world.log().any(|news| is_it(news.incident))
    }

    /// Runs until the first actor is dead, and gives how, with the log's last line.
    #[track_caller]
    fn await_death(&mut self, tick: u64) -> (Hazard, String) {
        self.run_until(tick, |stage| stage.world.actors()[0].death().is_some());
        let last = self.world.log().rfind(|it| matches!(it.incident, Incident::Died(_))).unwrap();
        (self.world.actors()[0].death().unwrap().hazard, last.describe(self.world.materials()))
    }
}
