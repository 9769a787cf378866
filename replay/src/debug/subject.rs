//! One cell, taken back through traced events.

use siltworks::{
    BodyEvent, BodyId, CellPos, Change, Contact, Event, Exit, How, MaterialId, ParticleId, Transit,
    World,
};

use super::story::{Cause, Leg};

/// The cell that is being followed, at some moment.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) material: MaterialId,
    /// Outside the grid, where it was last seen.
    pub(super) pos: CellPos,
    pub(super) holder: Holder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Grid,
    Particle(ParticleId),
    /// With the cell's home.
    Body(BodyId, CellPos),
}

/// What an event did to it.
pub(super) struct Undone {
    pub(super) cause: Cause,
    pub(super) is_origin: bool,
    /// Whether the material of the cell that it traded places with has yet to be looked up.
    pub(super) is_unseen: bool,
}

impl Subject {
    /// The cell at a place or, if that is empty, a particle that is passing it.
    pub(super) fn at(world: &World, pos: CellPos) -> Self {
        let in_grid = world.cell(pos).unwrap_or_default().material;
        let passing =
            world.particles().iter().rfind(|it| it.pos() == pos && in_grid == MaterialId::EMPTY);
        let material = passing.map_or(in_grid, |particle| particle.material());
        let in_body =
            world.body_at(pos).map(|body| Holder::Body(body.id(), body.placement().home(pos)));
        let holder = in_body.or(passing.map(|particle| Holder::Particle(particle.id())));
        Self { material, pos, holder: holder.unwrap_or(Holder::Grid) }
    }

    /// Why it cannot have been where the events lead back to, if it cannot.
    pub(super) fn surprise(self, world: &World) -> Option<Cause> {
        let was = material_at(world, self.pos);
        match world.body_at(self.pos) {
            _ if self.holder != Holder::Grid || world.cell(self.pos).is_none() => None,
            _ if was != self.material => Some(Cause::Unexplained { was }),
            body => body.map(|body| Cause::Uncovered(body.id())),
        }
    }

    /// Undoes an event, if the cell had any part in it. Other cells are given by their places after the `later` ones.
    pub(super) fn undo(
        &mut self,
        event: Event,
        later: &[Event],
        input: Option<usize>,
    ) -> Option<Undone> {
        let (mut is_origin, mut is_unseen) = (false, false);
        let (is_at, is_it) = (
            |pos| self.holder == Holder::Grid && self.pos == pos,
            |id| self.holder == Holder::Particle(id),
        );
        let cause = match event {
            Event::Swaps(swaps) => {
                let (from, to) = swaps.pair_at(self.pos).filter(|_| is_at(self.pos))?;
                let is_mover = self.pos == to;
                self.pos = if is_mover { from } else { to };
                let (pos, material) = follow(self.pos, later);
                is_unseen = material.is_none();
                let other = Contact { pos, material: material.unwrap_or_default() };
                Cause::Moved(Leg { rule: swaps.rule, is_mover, other })
            }
            Event::Change(change) if is_at(change.pos) => {
                is_origin = change.how == How::Painted || change.was == MaterialId::EMPTY;
                self.material = change.was;
                let by = change.by.map(|by| Contact { pos: follow(by.pos, later).0, ..by });
                Cause::Changed { change: Change { by, ..change }, input }
            }
            Event::Lift(_, cell, _) if is_at(cell.pos) => {
                (is_origin, self.material) = (true, cell.material);
                Cause::LeftBehind(cell.material)
            }
            Event::Land(id, cell) if is_at(cell.pos) => {
                self.holder = Holder::Particle(id);
                Cause::Landed
            }
            Event::Fly(id, pos) if is_it(id) => {
                self.pos = pos;
                Cause::Flew
            }
            Event::Lift(id, cell, launch) if is_it(id) => {
                (self.pos, self.holder) = (cell.pos, Holder::Grid);
                Cause::Thrown(launch)
            }
            Event::Region(region, transit)
                if self.holder == Holder::Grid && self.pos.region() == region =>
            {
                is_origin = transit == Transit::Generated;
                Cause::Streamed(transit)
            }
            Event::Body(body, event) => {
                let cause = self.undo_in_body(body, event, input)?;
                is_origin = matches!(
                    cause,
                    Cause::Uncovered(_)
                        | Cause::Changed { change: Change { how: How::Painted, .. }, .. }
                );
                cause
            }
            _ => return None,
        };
        Some(Undone { cause, is_origin, is_unseen })
    }

    fn undo_in_body(
        &mut self,
        body: BodyId,
        event: BodyEvent,
        input: Option<usize>,
    ) -> Option<Cause> {
        let home = match self.holder {
            Holder::Body(id, home) if id == body => Some(home),
            _ => None,
        };
        let is_at = |cell: Contact| self.holder == Holder::Grid && self.pos == cell.pos;
        let (cause, pos, holder) = match (event, home) {
            (BodyEvent::Took(cell), _) if is_at(cell) => {
                (Cause::Uncovered(body), cell.pos, Holder::Grid)
            }
            (BodyEvent::Took(cell), Some(home)) if cell.pos == home => {
                (Cause::Joined(body), home, Holder::Grid)
            }
            (BodyEvent::Carried(placement), Some(home)) => {
                (Cause::Carried(body), placement.place(home), self.holder)
            }
            (BodyEvent::BrokeOff(whole, placement), Some(home)) => {
                (Cause::BrokeOff([whole, body]), placement.place(home), Holder::Body(whole, home))
            }
            (BodyEvent::Changed(changed, change), Some(home)) if changed == home => {
                self.material = change.was;
                (Cause::Changed { change, input }, change.pos, self.holder)
            }
            (BodyEvent::Left(home, Exit::Grid(cell)), _) if is_at(cell) => {
                (Cause::Left(body), cell.pos, Holder::Body(body, home))
            }
            (BodyEvent::Left(home, Exit::Air(id, pos)), _)
                if self.holder == Holder::Particle(id) =>
            {
                (Cause::Left(body), pos, Holder::Body(body, home))
            }
            _ => return None,
        };
        (self.pos, self.holder) = (pos, holder);
        Some(cause)
    }
}

/// Where a cell is after some events, and what it was made of if one of them tells.
fn follow(mut pos: CellPos, events: &[Event]) -> (CellPos, Option<MaterialId>) {
    let mut material = None;
    for event in events {
        match *event {
            Event::Swaps(swaps) => {
                pos = swaps
                    .pair_at(pos)
                    .map_or(pos, |(from, to)| if pos == from { to } else { from });
            }
            Event::Change(change) if change.pos == pos => material = material.or(Some(change.was)),
            Event::Lift(_, cell, _) if cell.pos == pos => {
                material = material.or(Some(cell.material))
            }
            Event::Land(_, cell) if cell.pos == pos => {
                material = material.or(Some(MaterialId::EMPTY))
            }
            _ => {}
        }
    }
    (pos, material)
}

/// To the events of the grid, a cell that shows a body is empty.
pub(super) fn material_at(world: &World, pos: CellPos) -> MaterialId {
    world.cell(pos).filter(|_| world.body_at(pos).is_none()).unwrap_or_default().material
}
