//! Follows a cell back through time.
//!
//! The recording is taken a second at a time, latest first. Each second is run again under the
//! tracer, and its events are undone for the one cell. So memory does not grow with the past.

use siltworks::{CellPos, Tick};

use super::story::Story;
use super::trail::{Traced, Trail};
use super::{DebugError, Debugger};
use crate::recording::{Moment, Player, last_due};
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
        if timeline.world().cell(pos).is_none() {
            return Err(DebugError::NoSuchCell(pos, timeline.world().bounds()));
        }
        let mut trail = Trail::new(timeline.world(), pos);
        let (asked, beginning) = (timeline.moment(), timeline.seal().beginning());
        let mut end = asked;
        while !trail.has_origin && trail.len() < enough {
            if end == beginning {
                trail.reach_start(timeline.world());
                break;
            }
            let debugger = self.stuck_at(asked.tick - end.tick, asked.tick - beginning.tick);
            let (player, traced) = debugger.trace_second(timeline, end)?;
            end = player.moment();
            trail.undo(&traced, player, timeline.recording().inputs());
        }
        Ok(trail.into_story())
    }

    /// All that happened in the second, or the part of one, that leads to `end`, and the player from before it.
    pub(super) fn trace_second(
        &self,
        timeline: &mut Timeline,
        end: Moment,
    ) -> Result<(Player, Vec<Traced>), DebugError> {
        let start = timeline
            .recording()
            .arrival_at(last_due(end.tick - 1))
            .max(timeline.recording().beginning());
        self.seek(timeline, start)?;
        let before = Player { world: timeline.world().clone(), inputs_applied: start.inputs };
        let (mut player, inputs) = (before.clone(), timeline.recording().inputs());
        let mut traced = Vec::new();
        while player.moment() < end {
            self.report(0, 1)?;
            let (before, events) = (player.moment(), player.advance_traced(inputs));
            traced.push(Traced { before, after: player.moment(), events });
        }
        Ok((before, traced))
    }
}
