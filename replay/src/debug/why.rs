//! Follows a cell back through time.
//!
//! The recording is taken a second at a time, latest first. Each second is run again under the
//! tracer, and its events are undone for the one cell. So memory does not grow with the past.

use siltworks::{CellPos, Tick};

use super::story::Story;
use super::trail::{Traced, Trail};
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
            let start = timeline.recording().arrival_at(last_due(end.tick - 1)).max(beginning);
            let debugger = self.stuck_at(asked.tick - end.tick, asked.tick - beginning.tick);
            debugger.seek(timeline, start)?;
            let player = Player { world: timeline.world().clone(), inputs_applied: start.inputs };
            let traced = debugger.trace(player.clone(), timeline.recording().inputs(), end)?;
            trail.undo(&traced, player, timeline.recording().inputs());
            end = start;
        }
        Ok(trail.into_story())
    }

    fn trace(
        &self,
        mut player: Player,
        inputs: &[TimedInput],
        end: Moment,
    ) -> Result<Vec<Traced>, DebugError> {
        let mut traced = Vec::new();
        while player.moment() < end {
            self.report(0, 1)?;
            let (before, events) = (player.moment(), player.advance_traced(inputs));
            traced.push(Traced { before, after: player.moment(), events });
        }
        Ok(traced)
    }
}
