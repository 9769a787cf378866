//! Bodies that have moved are stamped into the grid anew.
//!
//! All leave their old places before any takes its new one, so that a falling stack stays whole.

use super::wake::Move;
use super::{BodyEvent, Event, Matter};
use crate::bodies::{Body, BodyId, Stamp};
use crate::geometry::Mask;

impl Matter<'_> {
    /// Each new stamp's `shown` is what it may claim. It gets that, less what others hold.
    pub(crate) fn restamp(&mut self, stamps: Vec<(BodyId, Stamp)>) {
        puffin::profile_scope!("restamp");
        let moves: Vec<_> =
            stamps.into_iter().map(|(id, stamp)| self.lift_stamp(id, stamp)).collect();
        for moved in &moves {
            self.press_stamp(moved);
        }
        self.carry_particles(&moves);
    }

    /// Stirs a cell for a body, so that a world whose chunks all sleep has no body awake.
    pub(crate) fn keep_awake(&mut self, id: BodyId) {
        self.grid.stir(self.grid.area().nearest(self.bodies[id].bounds().middle()));
    }

    fn lift_stamp(&mut self, id: BodyId, new: Stamp) -> Move {
        self.read_back(id);
        let old = self.bodies.replace_stamp(id, new);
        let new = &self.bodies[id].stamp;
        for (start, lanes) in old.shown.words() {
            self.grid.erase(self.simd, start, lanes & !new.shown.word(start));
        }
        // What a hollow holds is no terrain, so that has changed too.
        for hollow in old.hollow.iter().chain(&new.hollow) {
            self.grid.stir_rect(hollow.rect());
        }
        Move { id, old }
    }

    fn press_stamp(&mut self, moved: &Move) {
        let (Move { id, old }, mut intruders) = (moved, Vec::new());
        let new = &self.bodies[*id].stamp;
        let shown = new.shown.map(|start, claimed| {
            let entered = claimed & !old.shown.word(start);
            let swept = (entered | new.held(start) & !old.footprint.word(start)) & !old.held(start);
            if entered | swept == 0 {
                return claimed;
            }
            let there = self.grid.sorts(self.simd, start, entered | swept);
            intruders.extend(Mask::cells_of(start, swept & there.mobile()));
            claimed & !(entered & there.solid)
        });
        self.make_way(moved, intruders);
        self.carry_cargo(moved);
        self.bodies.edit(*id).stamp.shown = shown;

        let Body { block, stamp, .. } = &self.bodies[*id];
        for (start, lanes) in stamp.shown.words() {
            let walk = stamp.placement.along_row(start, block.rect());
            let vitals = (!block.is_inert()).then_some(|lane| block.all_vitals()[walk.index(lane)]);
            self.grid.stamp(start, lanes, |lane| block.codes()[walk.index(lane)], vitals.as_ref());
        }
        self.note(Event::Body(*id, BodyEvent::Carried(stamp.placement)));
    }
}
