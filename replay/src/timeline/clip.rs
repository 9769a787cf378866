//! Cutting a replay to be saved out of a timeline.

use std::sync::Arc;

use siltworks::{Input, Tick, World};

use super::Timeline;
use crate::recording::{Moment, PlayError, Recording, StoredKeyframe, last_due};

/// What a file's states may take together, so that it can be attached to a bug report.
const STORED_STATES_BYTES: usize = 8 << 20;
/// Closer keyframes than this are not worth their size.
const TICKS_PER_STORED_KEYFRAME: u64 = 60 * Tick::PER_SECOND;

impl Timeline {
    /// The ticks from `from` to `to` of the current branch, as a recording that stands alone and
    /// keeps their numbers. It stores its final state and a few others, as far as they fit. If an endless
    /// world has stored much, it takes only the regions that it may come to.
    ///
    /// The playhead is left anywhere.
    pub fn clip(&mut self, from: Tick, to: Tick) -> Result<Recording, PlayError> {
        let whole = self.seal();
        whole.check_tick(from).and_then(|()| whole.check_tick(to))?;
        let first =
            if from == whole.start.tick() { whole.beginning() } else { whole.moment_at(from) };
        let last = whole.moment_at(to.max(from));
        if self.branch().is_loaded() && (first, last) == (self.recording().beginning(), self.head())
        {
            return Ok(self.recording().clone());
        }
        self.recording().check_rules()?;

        self.seek_while(first, |_| true);
        if let Some(divergence) = self.stats.divergence.filter(|found| found.moment <= first) {
            return Err(PlayError::Diverged(divergence.moment.tick));
        }
        let mut start = self.world().snapshot();
        // Then not even one more state fits.
        let is_large = start.bytes() > STORED_STATES_BYTES / 2;
        if is_large {
            let inputs = self.recording().inputs()[first.inputs..last.inputs].iter();
            start = start.pruned(inputs.filter_map(|it| {
                if let Input::Focus(focus) = &it.input { Some(focus) } else { None }
            }));
        }
        let mut clip = self.recording().part(Arc::new(start), first, last);
        clip.keyframes.clear();
        clip.add_checkpoint(self.world(), 0);

        let fitting =
            if is_large { 0 } else { (STORED_STATES_BYTES / clip.start.bytes() - 1) as u64 };
        let count = fitting.min((to - from).div_ceil(TICKS_PER_STORED_KEYFRAME));
        let between = (1..count).map(|nth| from + (to - from) / count * nth);
        let between = between.map(|tick| self.recording().arrival_at(last_due(tick)));
        for stop in between.chain([last]).collect::<Vec<_>>() {
            self.seek_while(stop, |_| true);
            clip.add_checkpoint(self.world(), stop.inputs - first.inputs);
            if count > 0 {
                clip.store_keyframe(
                    self.world(),
                    Moment { inputs: stop.inputs - first.inputs, ..stop },
                );
            }
        }
        Ok(clip)
    }

    /// Seals the recording, and stores the head's state in it if that fits.
    pub fn seal_with_state(&mut self) -> &Recording {
        let here = self.moment();
        if self.seal().end() == here && here != self.recording().beginning() {
            self.branches[self.current].recording_mut().store_keyframe(&self.player.world, here);
        }
        self.recording()
    }
}

impl Recording {
    /// Stores the world if it is as recorded, comes after the other stored states, and fits.
    fn store_keyframe(&mut self, world: &World, moment: Moment) {
        let is_as_recorded =
            self.checkpoint_at(moment).is_some_and(|checkpoint| checkpoint.hash == world.hash());
        let is_latest = self.keyframes.last().is_none_or(|last| last.moment < moment);
        let stored = self.start.bytes()
            + self.keyframes.iter().map(|stored| stored.snapshot.bytes()).sum::<usize>();
        if is_as_recorded && is_latest && stored < STORED_STATES_BYTES {
            let snapshot = Arc::new(world.snapshot());
            if stored + snapshot.bytes() <= STORED_STATES_BYTES {
                self.keyframes.push(StoredKeyframe { moment, snapshot });
            }
        }
    }
}
