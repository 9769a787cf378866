//! A world's character and creatures, its news, and the state of its game.

use super::World;
use crate::actors::{Actor, Actors, Bomb, Hazard, News, Species};
use crate::inputs::GameState;
use crate::matter::Matter;
use crate::space::{CellPos, Tick};

impl World {
    /// The character, alive or dead, once one has been summoned.
    pub fn character(&self) -> Option<&Actor> {
        self.actors.character()
    }

    /// The creatures and the character, as far as they are live.
    pub fn actors(&self) -> &[Actor] {
        self.actors.live()
    }

    /// Those that have yet to go off.
    pub fn bombs(&self) -> &[Bomb] {
        &self.actors.bombs
    }

    /// What happened in the last step, and by the inputs just before it.
    pub fn news(&self) -> &[News] {
        &self.actors.bulletin.latest
    }

    /// The last 64 pieces of news that are of the character or of a death, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &News> + ExactSizeIterator {
        self.actors.bulletin.log.iter()
    }

    /// What a game has set with [`Input::Game`](crate::Input::Game).
    pub fn game_state(&self) -> &GameState {
        &self.game
    }

    /// For what makes and changes no cell, and so has nothing to tell the tracer.
    pub(super) fn with_actors(&mut self, work: impl FnOnce(&mut Actors, &mut Matter<'_>)) {
        let mut actors = std::mem::take(&mut *self.actors);
        work(&mut actors, &mut self.lend(None, &mut Vec::new()).0);
        *self.actors = actors;
    }

    pub(super) fn summon(&mut self, species: Species, foot: CellPos) {
        let tick = self.tick;
        self.with_actors(|actors, matter| actors.summon(species, foot, matter, tick));
    }

    /// Follows a move of the live area, or the character's arrival.
    pub(super) fn people_live_area(&mut self) {
        self.actors.follow(self.grid.area());
        let Some(landscape) = self.landscape().cloned() else { return };
        for region in self.live_area().regions() {
            if self.actors.claim(region) {
                for marker in landscape.markers(self.seed, region.rect()) {
                    marker
                        .spawn
                        .into_iter()
                        .for_each(|name| self.summon(Species::spawned_by(name), marker.pos));
                }
            }
        }
    }

    /// `unprompted` is the hazard of one that no cell set off.
    pub(super) fn feel_blasts(&mut self, tick: Tick, unprompted: Hazard) {
        for detonation in std::mem::take(&mut self.gone_off) {
            let hazard = detonation.by.map_or(unprompted, |_| Hazard::Blast);
            self.with_actors(|actors, matter| actors.feel(detonation, hazard, matter, tick));
        }
    }
}
