//! The chain of causes behind a harm.
//!
//! The past is traced a second at a time, latest first, as for `why`. But where `why` keeps to one
//! cell, an inquest goes over to whatever lit that cell, made it, or stopped holding it back.

use std::collections::BTreeSet;

use siltworks::{
    BodyEvent, BodyId, CellPos, Change, Contact, Event, Exit, Harm, Hazard, How, Kind, Launch,
    MaterialId, Materials, News, Rule, Shape, Tick, World,
};

use super::story::Cause;
use super::subject::{Holder, Subject};
use super::trail::Traced;
use super::verdict::{BlastEffect, BlastSource, Clause, Inquest, Testimony};
use super::{DebugError, Debugger};
use crate::recording::{Player, Recording};
use crate::timeline::Timeline;

/// How far before the harm it looks.
const HORIZON_TICKS: u64 = 30 * Tick::PER_SECOND;
/// A body that moved is taken to have done so for damage that is no older than this.
const DAMAGE_TICKS: u64 = 5 * Tick::PER_SECOND;
/// The most times that it turns from a cell to what held that back, and to a blast.
const MAX_BARRIERS: usize = 4;
const MAX_BLASTS: usize = 256;
/// The most cells that are searched for the source of a pulse.
const MAX_CIRCUIT: usize = 1 << 20;

/// What is being looked for.
enum Lead {
    /// What moved or made a cell. It has every place that the cell was yet to pass.
    Cell(Subject, Vec<CellPos>),
    /// The end of a cell that went off.
    Explosive(Contact),
    /// The end of a cell of terrain that was in the way.
    Barrier(Contact),
    /// The damage to a body that was in the way, before a tick.
    Body(BodyId, Contact, Tick),
}

impl Lead {
    fn cell(Contact { pos, material }: Contact) -> Self {
        Self::Cell(Subject { material, pos, holder: Holder::Grid }, Vec::new())
    }
}

struct Search {
    lead: Option<Lead>,
    barriers: usize,
    blasts: usize,
    materials: Materials,
    testimony: Vec<Testimony>,
}

impl Debugger {
    /// All of a recording's [`News`], in order.
    pub fn news(&self, recording: &Recording) -> Result<Vec<News>, DebugError> {
        let (mut player, mut news) = (Player::new(recording, &self.executor)?, Vec::new());
        for done in 1..=recording.ticks() {
            self.report(done, recording.ticks())?;
            player
                .play_to(recording.inputs(), recording.arrival_at(recording.start().tick() + done));
            news.extend(player.world.news());
        }
        Ok(news)
    }

    /// What led to a harm on the current branch, within half a minute before it. The playhead is left anywhere.
    pub fn inquest(&self, timeline: &mut Timeline, harm: Harm) -> Result<Inquest, DebugError> {
        let recording = timeline.seal();
        let (materials, beginning) = (recording.materials().clone(), recording.beginning());
        let mut search =
            Search { lead: None, barriers: 0, blasts: 0, materials, testimony: Vec::new() };
        let mut end = recording.arrival_at(harm.tick);
        if let Some(by) = harm.by.filter(|_| recording.check_tick(harm.tick).is_ok()) {
            self.seek(timeline, end)?;
            search.begin(timeline.world(), harm.hazard, by);
        }
        while search.lead.is_some() && end > beginning && harm.tick - end.tick < HORIZON_TICKS {
            let (player, traced) =
                self.stuck_at(harm.tick - end.tick, HORIZON_TICKS).trace_second(timeline, end)?;
            search.undo(&traced);
            while search.find_barrier(&player.world, end.tick) {
                search.undo(&traced);
            }
            end = player.moment();
        }
        if let Some(Lead::Body(_, barrier, seen)) = search.lead {
            search.testify(seen, barrier, Clause::GaveWay(None));
        }
        Ok(Inquest::new(harm, &search.testimony, &search.materials))
    }
}

impl Search {
    fn begin(&mut self, world: &World, hazard: Hazard, by: Contact) {
        match hazard {
            Hazard::Shock => source_of_pulses(world, by.pos)
                .into_iter()
                .for_each(|it| self.testify(world.tick(), it, Clause::Pulsed)),
            Hazard::Blast => self.lead = Some(Lead::Explosive(by)),
            _ => self.lead = Some(Lead::Cell(Subject::at(world, by.pos), Vec::new())),
        }
    }

    fn testify(&mut self, tick: Tick, cell: Contact, clause: Clause) {
        self.testimony.push(Testimony { tick, cell, clause });
    }

    fn undo(&mut self, second: &[Traced]) {
        for traced in second.iter().rev() {
            let mut left = traced.events.len();
            while let Some(lead) = self.lead.take_if(|_| left > 0) {
                left -= 1;
                let was_explosive = matches!(lead, Lead::Explosive(_));
                self.lead = self.follow(lead, traced.events[left], traced);
                // A cell's end may be noted after the blast that it made.
                if !was_explosive && matches!(self.lead, Some(Lead::Explosive(_))) {
                    left = traced.events.len();
                    self.blasts += 1;
                    self.lead.take_if(|_| self.blasts > MAX_BLASTS);
                }
            }
        }
    }

    /// Turns to the first solid on the cell's way in a world from before it passed, and says whether there was one.
    fn find_barrier(&mut self, world: &World, latest: Tick) -> bool {
        let Some(Lead::Cell(subject, way)) = &self.lead else { return false };
        let solid = |&pos: &CellPos| {
            let (material, body) =
                (world.cell(pos)?.material, world.body_at(pos).map(|it| it.id()));
            let is_own = matches!(subject.holder, Holder::Body(id, _) if Some(id) == body)
                || pos == subject.pos;
            (self.materials[material].kind.is_solid() && !is_own)
                .then_some((Contact { pos, material }, body))
        };
        let is_heavy = self.materials[subject.material].kind != Kind::Gas;
        let Some((barrier, body)) =
            way.iter().rev().filter(|_| is_heavy && self.barriers < MAX_BARRIERS).find_map(solid)
        else {
            return false;
        };
        self.barriers += 1;
        self.lead = Some(body.map_or(Lead::Barrier(barrier), |id| Lead::Body(id, barrier, latest)));
        true
    }

    /// Gives the lead from before an event.
    fn follow(&mut self, lead: Lead, event: Event, traced: &Traced) -> Option<Lead> {
        let change = match event {
            Event::Change(change) | Event::Body(_, BodyEvent::Changed(_, change)) => Some(change),
            _ => None,
        };
        let ends = |cell: Contact| {
            change.filter(|it| (it.pos, it.was) == (cell.pos, cell.material) && it.became != it.was)
        };
        let breach = match (&lead, event) {
            (Lead::Barrier(cell), _) => ends(*cell),
            (Lead::Body(id, ..), Event::Body(damaged, event)) if damaged == *id => {
                damage_by(event, traced)
            }
            _ => None,
        };
        if let Some(change) = breach {
            return self.breach(change, traced);
        }
        let tick = traced.after.tick;
        match (lead, event) {
            (Lead::Cell(subject, way), _) => {
                // A cell that is known only by its place may be a body's.
                let in_grid =
                    change.filter(|_| subject.holder == Holder::Grid).map_or(event, Event::Change);
                self.follow_cell(subject, way, in_grid, traced)
            }
            (Lead::Explosive(cell), _) => match ends(cell) {
                Some(change) if change.how == How::Reacted => self.turn_to_agent(change, traced),
                Some(_) => Some(Lead::cell(cell)),
                None => Some(Lead::Explosive(cell)),
            },
            (Lead::Body(id, cell, seen), Event::Body(piece, BodyEvent::BrokeOff(whole, _)))
                if piece == id =>
            {
                Some(Lead::Body(whole, cell, seen))
            }
            (Lead::Barrier(cell), Event::Body(_, BodyEvent::Took(taken))) if taken == cell => {
                self.testify(tick, cell, Clause::GaveWay(None));
                None
            }
            (Lead::Body(_, cell, seen), _) if seen - tick > DAMAGE_TICKS => {
                self.testify(seen, cell, Clause::GaveWay(None));
                None
            }
            (lead, _) => Some(lead),
        }
    }

    fn breach(&mut self, change: Change, traced: &Traced) -> Option<Lead> {
        let cell = Contact { pos: change.pos, material: change.was };
        self.testify(traced.after.tick, cell, Clause::GaveWay(Some(change)));
        match change.how {
            How::BurntOut => Some(Lead::cell(cell)),
            How::Reacted => self.turn_to_agent(change, traced),
            How::Blasted => self.turn_to_blast(BlastEffect::Broke, change, traced),
            _ => None,
        }
    }

    fn turn_to_agent(&mut self, change: Change, traced: &Traced) -> Option<Lead> {
        let (tick, own) = (traced.after.tick, Contact { pos: change.pos, material: change.was });
        let Some(by) = change.by else {
            self.testify(tick, own, Clause::Overheated);
            return None;
        };
        let clause = match change.how {
            How::Reacted if change.was == MaterialId::EMPTY => Clause::Emitted,
            How::Reacted if !self.materials[by.material].chemistry.ignites => Clause::Reacted,
            _ => Clause::Lit,
        };
        self.testify(tick, by, clause);
        (!matches!(clause, Clause::Emitted)).then(|| Lead::cell(by))
    }

    fn turn_to_blast(
        &mut self,
        effect: BlastEffect,
        change: Change,
        traced: &Traced,
    ) -> Option<Lead> {
        let source = match (change.by, traced.input()) {
            (Some(_), _) => BlastSource::Cell,
            (None, Some(_)) => BlastSource::Input,
            (None, None) => BlastSource::Bomb,
        };
        let cell = change.by.unwrap_or(Contact { pos: change.pos, material: change.was });
        self.testify(traced.after.tick, cell, Clause::Blasted(effect, source));
        change.by.map(Lead::Explosive)
    }

    fn follow_cell(
        &mut self,
        mut subject: Subject,
        mut way: Vec<CellPos>,
        event: Event,
        traced: &Traced,
    ) -> Option<Lead> {
        let (after, tick) =
            (Contact { pos: subject.pos, material: subject.material }, traced.after.tick);
        let Some(undone) = subject.undo(event, &[], traced.input()) else {
            return Some(Lead::Cell(subject, way));
        };
        match undone.cause {
            Cause::Moved(leg) if leg.rule == Rule::Pressure => way.push(after.pos),
            Cause::Moved(_) | Cause::Flew | Cause::Carried(_) => {
                let line = Shape::Stroke { from: after.pos, to: subject.pos, radius: 0 };
                way.extend(line.cells_within(line.bounds()));
            }
            Cause::Thrown(Launch::Blast) => {
                let near = changes(traced).filter(|it| it.how == How::Blasted).min_by_key(|it| {
                    it.pos.x.abs_diff(after.pos.x) + it.pos.y.abs_diff(after.pos.y)
                });
                return self.turn_to_blast(BlastEffect::Threw, near?, traced);
            }
            Cause::BrokeOff([whole, _]) => {
                return Some(Lead::Body(whole, after, tick));
            }
            Cause::Changed { change, .. } => match change.how {
                How::Blasted if change.was == change.became => {
                    return self.turn_to_blast(BlastEffect::Lit, change, traced);
                }
                How::Blasted => return self.turn_to_blast(BlastEffect::Left, change, traced),
                How::Ignited | How::Kindled | How::Reacted => {
                    return self.turn_to_agent(change, traced);
                }
                How::Painted | How::Sprayed | How::Shed => {
                    self.testify(tick, after, Clause::Made(change.how))
                }
                How::BurntOut => {
                    self.testify(tick, Contact { material: change.was, ..after }, Clause::Lit)
                }
                _ if change.was != change.became => {
                    self.testify(tick, Contact { material: change.was, ..after }, Clause::Was)
                }
                _ => {}
            },
            _ => {}
        }
        (!undone.is_origin).then_some(Lead::Cell(subject, way))
    }
}

/// The change that took a cell from a body, or made another material of it.
fn damage_by(event: BodyEvent, traced: &Traced) -> Option<Change> {
    let change = match event {
        BodyEvent::Changed(_, change) => change,
        BodyEvent::Left(_, Exit::Grid(cell)) => {
            changes(traced).find(|it| (it.pos, it.was) == (cell.pos, cell.material))?
        }
        _ => return None,
    };
    (change.became != change.was && change.how != How::Crumbled).then_some(change)
}

fn changes(traced: &Traced) -> impl Iterator<Item = Change> {
    traced
        .events
        .iter()
        .filter_map(|event| if let Event::Change(change) = *event { Some(change) } else { None })
}

/// The nearest cell that sends pulses, along the conductors that a cell is one of.
fn source_of_pulses(world: &World, start: CellPos) -> Option<Contact> {
    let (mut seen, mut queue, mut next) = (BTreeSet::from([start]), vec![start], 0);
    while let Some(&pos) = queue.get(next).filter(|_| next < MAX_CIRCUIT) {
        next += 1;
        let material = world.cell(pos).unwrap_or_default().material;
        let chemistry = &world.materials()[material].chemistry;
        if chemistry.pulses > 0 {
            return Some(Contact { pos, material });
        }
        let beside =
            [[0, -1], [-1, 0], [1, 0], [0, 1]].map(|[right, down]| pos.offset(right, down));
        queue.extend(beside.into_iter().filter(|&it| chemistry.conducts > 0 && seen.insert(it)));
    }
    None
}
