//! Keyframes in memory, under a budget.

use std::collections::BTreeMap;

use siltworks::{Keyframe, Tick, World};

use crate::recording::{CHECKPOINT_TICKS, Moment};

/// Keyframes may lie twice as far apart this many ticks from the playhead as they do beside it.
const THINNING_TICKS: u64 = 120 * Tick::PER_SECOND;

#[derive(Clone)]
pub(super) struct History {
    entries: BTreeMap<Moment, Entry>,
    pub(super) budget_bytes: usize,
}

#[derive(Clone)]
struct Entry {
    keyframe: Keyframe,
    /// Beyond the entry before it.
    bytes: usize,
    purpose: Purpose,
}

/// The ticks between keyframes, and between those of a trail, for a world that is slow to step.
pub(super) const DENSE_TICKS: [u64; 2] = [CHECKPOINT_TICKS / 2, 3];
/// The same for any other.
pub(super) const SPARSE_TICKS: [u64; 2] = [CHECKPOINT_TICKS, 6];

/// What a keyframe is kept for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// For as long as there is room.
    Lasting,
    /// A seek leaves it, so that stepping back from there is quick. It goes when the playhead moves on.
    Trail,
}

impl History {
    pub(super) fn new(budget_bytes: usize) -> Self {
        Self { entries: BTreeMap::new(), budget_bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.entries.values().map(|entry| entry.bytes).sum()
    }

    pub(super) fn moments(&self) -> impl Iterator<Item = Moment> {
        self.entries.keys().copied()
    }

    pub(super) fn at_or_before(&self, moment: Moment) -> Option<(Moment, &Keyframe)> {
        self.entries.range(..=moment).next_back().map(|(&moment, entry)| (moment, &entry.keyframe))
    }

    /// Keeps the world's present state, and makes room for it.
    pub(super) fn keep(&mut self, moment: Moment, world: &World, purpose: Purpose) {
        if self.budget_bytes > 0 && !self.entries.contains_key(&moment) {
            let keyframe = world.keyframe(self.at_or_before(moment).map(|(_, earlier)| earlier));
            self.insert(moment, keyframe, purpose);
        }
    }

    pub(super) fn insert(&mut self, moment: Moment, keyframe: Keyframe, purpose: Purpose) {
        self.remove(|other, entry| {
            entry.purpose == Purpose::Trail
                && other.tick.0.abs_diff(moment.tick.0) >= CHECKPOINT_TICKS
        });
        self.entries.insert(moment, Entry { keyframe, bytes: 0, purpose });
        self.weigh_around(moment);
        self.thin(moment.tick);
    }

    pub(super) fn retain(&mut self, keep: impl Fn(Moment) -> bool) {
        self.remove(|&moment, _| !keep(moment));
    }

    fn remove(&mut self, goes: impl Fn(&Moment, &mut Entry) -> bool) {
        let removed: Vec<_> = self.entries.extract_if(.., goes).collect();
        removed.iter().for_each(|(moment, _)| self.weigh_around(*moment));
    }

    /// Drops the keyframes that are missed least: those close to others and far from the playhead.
    /// Those of its own second go last, however close they lie, since stepping back needs them.
    pub(super) fn thin(&mut self, playhead: Tick) {
        while self.bytes() > self.budget_bytes {
            let moments: Vec<_> = self.moments().collect();
            let loss = |&index: &usize| {
                let before = index.checked_sub(1).map_or(Tick(0), |index| moments[index].tick);
                let after = moments
                    .get(index + 1)
                    .map_or(moments[index].tick + CHECKPOINT_TICKS, |next| next.tick);
                let distance = moments[index].tick.0.abs_diff(playhead.0);
                let gap = (after - before).saturating_mul(1 << 20) / (THINNING_TICKS + distance);
                (distance < CHECKPOINT_TICKS, gap)
            };
            let least = (0..moments.len()).min_by_key(loss).map(|index| moments[index]);
            self.retain(|moment| Some(moment) != least);
        }
    }

    /// Weighs again the two entries that an addition or a removal affects.
    fn weigh_around(&mut self, moment: Moment) {
        let mut earlier =
            self.entries.range(..moment).next_back().map(|(_, entry)| entry.keyframe.clone());
        for (_, entry) in self.entries.range_mut(moment..).take(2) {
            entry.bytes = entry.keyframe.bytes_beyond(earlier.as_ref());
            earlier = Some(entry.keyframe.clone());
        }
    }
}
