//! Tells a cell's story backward, a step or an input at a time.

use siltworks::{CellPos, Contact, Event, MaterialId, Tick, World};

use super::story::{Cause, Leg, Story, StoryStep};
use super::subject::{Holder, Subject, material_at};
use crate::recording::{Moment, Player, TimedInput};

/// One step or one input.
pub(super) struct Traced {
    pub(super) before: Moment,
    pub(super) after: Moment,
    pub(super) events: Vec<Event>,
}

impl Traced {
    /// Its place among the recording's inputs, if it is one.
    pub(super) fn input(&self) -> Option<usize> {
        (self.before.tick == self.after.tick).then_some(self.before.inputs)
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
    pub(super) fn new(world: &World, pos: CellPos) -> Self {
        let subject = Subject::at(world, pos);
        Self {
            asked: Contact { pos, material: subject.material },
            subject,
            steps: Vec::new(),
            has_origin: false,
        }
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
        let input = traced.input();
        for (index, event) in traced.events.iter().enumerate().rev() {
            let Some(undone) = subject.undo(*event, &traced.events[index + 1..], input) else {
                continue;
            };
            is_origin = undone.is_origin;
            if causes.is_empty() && after.holder != Holder::Grid {
                after.pos = subject.pos;
            }
            causes.push((undone.cause, undone.is_unseen));
            if is_origin {
                break;
            }
        }
        Self { traced, before: *subject, after, causes, is_origin, surprise: None }
    }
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
