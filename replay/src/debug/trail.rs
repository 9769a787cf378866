//! Undoes traced events for one cell.

use siltworks::{
    BodyEvent, BodyId, CellPos, Change, Contact, Event, Exit, How, MaterialId, ParticleId, Tick,
    Transit, World,
};

use super::story::{Cause, Leg, Story, StoryStep};
use crate::recording::{Moment, Player, TimedInput};

/// One step or one input.
pub(super) struct Traced {
    pub(super) before: Moment,
    pub(super) after: Moment,
    pub(super) events: Vec<Event>,
}

/// The cell that is being followed, at some moment.
#[derive(Clone, Copy)]
struct Subject {
    material: MaterialId,
    /// Outside the grid, where it was last seen.
    pos: CellPos,
    holder: Holder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Grid,
    Particle(ParticleId),
    /// With the cell's home.
    Body(BodyId, CellPos),
}

impl Subject {
    /// Why it cannot have been where the events lead back to, if it cannot.
    fn surprise(self, world: &World) -> Option<Cause> {
        let was = material_at(world, self.pos);
        match world.body_at(self.pos) {
            _ if self.holder != Holder::Grid || world.cell(self.pos).is_none() => None,
            _ if was != self.material => Some(Cause::Unexplained { was }),
            body => body.map(|body| Cause::Uncovered(body.id())),
        }
    }

    /// Undoes an event of a body, and gives the cause if the cell had any part in it.
    fn undo(&mut self, body: BodyId, event: BodyEvent, input: Option<usize>) -> Option<Cause> {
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

/// A story being told backward.
pub(super) struct Trail {
    asked: Contact,
    /// As it was before all the steps so far.
    subject: Subject,
    /// The latest first.
    steps: Vec<StoryStep>,
    pub(super) has_origin: bool,
}

/// What one [`Traced`] did to the cell.
struct Passage<'a> {
    traced: &'a Traced,
    before: Subject,
    after: Subject,
    /// The latest first, each with whether the other cell's material has yet to be looked up.
    causes: Vec<(Cause, bool)>,
    is_origin: bool,
    /// The origin that the world before it shows, and that no event tells of.
    surprise: Option<Cause>,
}

impl Trail {
    /// Follows the cell at a place or, if that is empty, a particle that is passing it.
    pub(super) fn new(world: &World, pos: CellPos) -> Self {
        let in_grid = world.cell(pos).unwrap_or_default().material;
        let passing =
            world.particles().iter().rfind(|it| it.pos() == pos && in_grid == MaterialId::EMPTY);
        let material = passing.map_or(in_grid, |particle| particle.material());
        let in_body =
            world.body_at(pos).map(|body| Holder::Body(body.id(), body.placement().home(pos)));
        let holder = in_body.or(passing.map(|particle| Holder::Particle(particle.id())));
        let subject = Subject { material, pos, holder: holder.unwrap_or(Holder::Grid) };
        Self { asked: Contact { pos, material }, subject, steps: Vec::new(), has_origin: false }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn into_story(mut self) -> Story {
        self.steps.reverse();
        // A body's cell may be shown beside the place of its middle.
        self.steps.last_mut().into_iter().for_each(|last| last.pos = self.asked.pos);
        Story { material: self.asked.material, steps: self.steps }
    }

    /// Ends at the recording's first state.
    pub(super) fn reach_start(&mut self, world: &World) {
        let pos = match self.subject.holder {
            Holder::Grid => None,
            Holder::Particle(id) => {
                world.particles().iter().find(|it| it.id() == id).map(|it| it.pos())
            }
            Holder::Body(id, home) => world.body(id).map(|body| body.placement().place(home)),
        };
        self.subject.pos = pos.unwrap_or(self.subject.pos);
        self.prepend(world.tick(), self.subject, vec![Cause::Start]);
        self.has_origin = true;
    }

    /// Goes back through some steps and inputs, given the player from before them.
    pub(super) fn undo(&mut self, traced: &[Traced], player: Player, inputs: &[TimedInput]) {
        let mut passages: Vec<Passage<'_>> = Vec::new();
        for traced in traced.iter().rev() {
            if passages.last().is_none_or(|later| !later.is_origin) {
                passages.push(Passage::undo(traced, &mut self.subject));
            }
        }
        let has_rested = passages.iter().all(|passage| passage.causes.is_empty());
        // No event says which empty cells a body passes over.
        let has_bodies =
            || traced.iter().flat_map(|it| &it.events).any(|it| matches!(it, Event::Body(..)));
        let may_be_covered = self.subject.material == MaterialId::EMPTY && has_bodies();
        if !has_rested || may_be_covered || self.subject.surprise(&player.world).is_some() {
            look_at(&mut passages, player, inputs);
        }
        for Passage { traced, after, causes, is_origin, surprise, .. } in passages {
            let causes = causes.into_iter().rev().map(|(cause, _)| cause);
            let causes = causes.filter(|_| !matches!(surprise, Some(Cause::Unexplained { .. })));
            self.prepend(traced.after.tick, after, surprise.into_iter().chain(causes).collect());
            self.has_origin = is_origin || surprise.is_some();
            if self.has_origin {
                return;
            }
        }
    }

    fn prepend(&mut self, tick: Tick, Subject { pos, material, .. }: Subject, causes: Vec<Cause>) {
        match self.steps.last_mut() {
            Some(later) if later.tick == tick => drop(later.causes.splice(..0, causes)),
            _ if causes.is_empty() => {}
            _ => self.steps.push(StoryStep { tick, pos, material, causes }),
        }
    }
}

impl<'a> Passage<'a> {
    /// Takes `subject` from after the events to before them, or to its origin among them.
    fn undo(traced: &'a Traced, subject: &mut Subject) -> Self {
        let (mut after, mut causes, mut is_origin) = (*subject, Vec::new(), false);
        let input = (traced.before.tick == traced.after.tick).then_some(traced.before.inputs);
        for (index, event) in traced.events.iter().enumerate().rev() {
            let (later, mut is_unseen) = (&traced.events[index + 1..], false);
            let (is_at, is_it) = (
                |pos| subject.holder == Holder::Grid && subject.pos == pos,
                |id| subject.holder == Holder::Particle(id),
            );
            let cause = match *event {
                Event::Swaps(swaps) => {
                    let Some((from, to)) =
                        swaps.pair_at(subject.pos).filter(|_| is_at(subject.pos))
                    else {
                        continue;
                    };
                    let is_mover = subject.pos == to;
                    subject.pos = if is_mover { from } else { to };
                    let (pos, material) = follow(subject.pos, later);
                    is_unseen = material.is_none();
                    let other = Contact { pos, material: material.unwrap_or_default() };
                    Cause::Moved(Leg { rule: swaps.rule, is_mover, other })
                }
                Event::Change(change) if is_at(change.pos) => {
                    is_origin = change.how == How::Painted || change.was == MaterialId::EMPTY;
                    subject.material = change.was;
                    let by = change.by.map(|by| Contact { pos: follow(by.pos, later).0, ..by });
                    Cause::Changed { change: Change { by, ..change }, input }
                }
                Event::Lift(_, cell, _) if is_at(cell.pos) => {
                    (is_origin, subject.material) = (true, cell.material);
                    Cause::LeftBehind(cell.material)
                }
                Event::Land(id, cell) if is_at(cell.pos) => {
                    subject.holder = Holder::Particle(id);
                    Cause::Landed
                }
                Event::Fly(id, pos) if is_it(id) => {
                    subject.pos = pos;
                    Cause::Flew
                }
                Event::Lift(id, cell, launch) if is_it(id) => {
                    (subject.pos, subject.holder) = (cell.pos, Holder::Grid);
                    Cause::Thrown(launch)
                }
                Event::Region(region, transit)
                    if subject.holder == Holder::Grid && subject.pos.region() == region =>
                {
                    is_origin = transit == Transit::Generated;
                    Cause::Streamed(transit)
                }
                Event::Body(body, event) => {
                    let Some(cause) = subject.undo(body, event, input) else { continue };
                    is_origin = matches!(
                        cause,
                        Cause::Uncovered(_)
                            | Cause::Changed { change: Change { how: How::Painted, .. }, .. }
                    );
                    cause
                }
                _ => continue,
            };
            if causes.is_empty() && after.holder != Holder::Grid {
                after.pos = subject.pos;
            }
            causes.push((cause, is_unseen));
            if is_origin {
                break;
            }
        }
        Self { traced, before: *subject, after, causes, is_origin, surprise: None }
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

/// Swaps name only places, so the steps are taken once more to see what was there.
fn look_at(latest_first: &mut [Passage<'_>], mut player: Player, inputs: &[TimedInput]) {
    for passage in latest_first.iter_mut().rev() {
        player.play_to(inputs, passage.traced.before);
        passage.surprise = passage.before.surprise(&player.world).filter(|_| !passage.is_origin);
        player.play_to(inputs, passage.traced.after);
        for (cause, is_unseen) in &mut passage.causes {
            if let (Cause::Moved(Leg { other, .. }), true) = (cause, is_unseen) {
                other.material = material_at(&player.world, other.pos);
            }
        }
    }
}

/// To the events of the grid, a cell that shows a body is empty.
fn material_at(world: &World, pos: CellPos) -> MaterialId {
    world.cell(pos).filter(|_| world.body_at(pos).is_none()).unwrap_or_default().material
}
