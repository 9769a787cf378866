//! Follows a cell back through time.
//!
//! The recording is taken a second at a time, latest first. Each second is run again under the
//! tracer, and its swaps are undone for the one cell. So memory does not grow with the past.

use siltworks::{CellPos, Input, MaterialId, Swaps, Tick, World};

use super::story::{Cause, Contact, Leg, Story, StoryStep};
use super::{DebugError, Debugger};
use crate::recording::{Moment, Player, TimedInput, last_due};
use crate::timeline::Timeline;

impl Debugger {
    /// The past of the cell that is at `pos` at the playhead, which is left anywhere.
    pub fn why(&self, timeline: &mut Timeline, pos: CellPos) -> Result<Story, DebugError> {
        self.trace_back(timeline, pos, usize::MAX)
    }

    /// [`Story::last_change`], without looking further back than that.
    pub fn last_change(
        &self,
        timeline: &mut Timeline,
        pos: CellPos,
    ) -> Result<Option<Tick>, DebugError> {
        Ok(self.trace_back(timeline, pos, 1)?.last_change())
    }

    fn trace_back(
        &self,
        timeline: &mut Timeline,
        pos: CellPos,
        enough: usize,
    ) -> Result<Story, DebugError> {
        let material = timeline
            .world()
            .cell(pos)
            .ok_or(DebugError::NoSuchCell(pos, timeline.world().bounds()))?
            .material;
        let (asked, beginning) = (timeline.moment(), timeline.seal().beginning());
        let mut trail = Trail { material, pos, steps: Vec::new(), has_origin: false };
        let mut end = asked;
        while !trail.has_origin && trail.steps.len() < enough {
            if end == beginning {
                trail.originate(end.tick, Cause::Start);
                break;
            }
            let start = timeline.recording().arrival_at(last_due(end.tick - 1)).max(beginning);
            let debugger = self.stuck_at(asked.tick - end.tick, asked.tick - beginning.tick);
            debugger.seek(timeline, start)?;
            let player = Player { world: timeline.world().clone(), inputs_applied: start.inputs };
            let events = debugger.trace(player.clone(), timeline.recording().inputs(), end)?;
            trail.undo(&events, player, timeline.recording().inputs());
            end = start;
        }
        trail.steps.reverse();
        Ok(Story { material, steps: trail.steps })
    }

    fn trace(
        &self,
        mut player: Player,
        inputs: &[TimedInput],
        end: Moment,
    ) -> Result<Vec<(Moment, Event)>, DebugError> {
        let mut events = Vec::new();
        while player.moment() < end {
            self.report(0, 1)?;
            let event = match player.due(inputs) {
                Some(TimedInput { input: Input::Paint { shape, .. }, .. }) => {
                    let cells = shape.cells_within(player.world.bounds());
                    let mut replaced: Vec<_> =
                        cells.map(|pos| (pos, material_at(&player.world, pos))).collect();
                    player.apply_one(inputs);
                    replaced.retain(|&(pos, was)| material_at(&player.world, pos) != was);
                    replaced.shrink_to_fit();
                    Event::Input(replaced)
                }
                None => Event::Step(player.world.step_traced()),
            };
            events.push((player.moment(), event));
        }
        Ok(events)
    }
}

fn material_at(world: &World, pos: CellPos) -> MaterialId {
    world.cell(pos).unwrap_or_default().material
}

enum Event {
    /// The cells that it replaced, and what they were.
    Input(Vec<(CellPos, MaterialId)>),
    Step(Vec<Swaps>),
}

/// A story being told backward.
struct Trail {
    material: MaterialId,
    /// Where the cell was before all the steps so far.
    pos: CellPos,
    steps: Vec<StoryStep>,
    has_origin: bool,
}

impl Trail {
    fn originate(&mut self, tick: Tick, cause: Cause) {
        self.steps.push(StoryStep { tick, pos: self.pos, cause });
        self.has_origin = true;
    }

    /// Goes back through some events, given the player from before them.
    fn undo(&mut self, events: &[(Moment, Event)], player: Player, inputs: &[TimedInput]) {
        let mut ticks = Vec::new();
        let mut origin = None;
        for (after, event) in events.iter().rev() {
            match event {
                Event::Step(swaps) => ticks.push(undo_step(*after, swaps, &mut self.pos)),
                Event::Input(replaced) => {
                    if let Some(&(_, was)) = replaced.iter().find(|(pos, _)| *pos == self.pos) {
                        origin = Some((after.tick, Cause::Input { index: after.inputs - 1, was }));
                        break;
                    }
                }
            }
        }
        let has_rested = ticks.iter().all(|tick| tick.legs.is_empty());
        if !has_rested || origin.is_some() || material_at(&player.world, self.pos) != self.material
        {
            look_at(&mut ticks, player, inputs);
        }
        for TracedTick { after, to, was, legs, .. } in ticks {
            if let Some(was) = was.filter(|&was| was != self.material) {
                self.pos = to;
                return self.originate(after.tick, Cause::Unexplained { was });
            }
            if !legs.is_empty() {
                self.steps.push(StoryStep { tick: after.tick, pos: to, cause: Cause::Moved(legs) });
            }
        }
        if let Some((tick, cause)) = origin {
            self.originate(tick, cause);
        }
    }
}

/// What one step did to the cell.
struct TracedTick {
    after: Moment,
    from: CellPos,
    to: CellPos,
    /// What the cell was made of before, once that has been looked at.
    was: Option<MaterialId>,
    legs: Vec<Leg>,
}

/// Takes `pos` from after a step to before it.
fn undo_step(after: Moment, swaps: &[Swaps], pos: &mut CellPos) -> TracedTick {
    let other_of = |(from, to), pos| if pos == from { to } else { from };
    let (to, mut legs) = (*pos, Vec::new());
    for (index, swap) in swaps.iter().enumerate().rev() {
        let Some(pair) = swap.pair_at(*pos) else { continue };
        let is_mover = *pos == pair.1;
        *pos = other_of(pair, *pos);
        let follow =
            |pos, later: &Swaps| later.pair_at(pos).map_or(pos, |pair| other_of(pair, pos));
        let other = Contact {
            pos: swaps[index + 1..].iter().fold(*pos, follow),
            material: MaterialId::EMPTY,
        };
        legs.insert(0, Leg { rule: swap.rule, is_mover, other });
    }
    TracedTick { after, from: *pos, to, was: None, legs }
}

/// Swaps name only places, so the steps are taken once more to see what was there.
fn look_at(latest_first: &mut [TracedTick], mut player: Player, inputs: &[TimedInput]) {
    for tick in latest_first.iter_mut().rev() {
        player.play_to(inputs, Moment { tick: tick.after.tick - 1, ..tick.after });
        tick.was = Some(material_at(&player.world, tick.from));
        player.world.step();
        tick.legs
            .iter_mut()
            .for_each(|leg| leg.other.material = material_at(&player.world, leg.other.pos));
    }
}
