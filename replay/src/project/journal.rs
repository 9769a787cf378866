//! The list of edits that undo and redo walk. An edit is two places on the timeline.

use siltworks::{Input, InputError};

use super::MaterialFile;
use crate::timeline::{Place, Timeline};

/// So many of the branches that were undone or stopped stay in the timeline's list.
const ABANDONED_KEPT: usize = 8;

/// What an input is to the list of edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// What the edit is called in a menu.
    pub name: &'static str,
    /// Whether it is undone along with the input before it, as the parts of a stroke are.
    pub continues: bool,
}

impl Step {
    /// The first input of an edit.
    pub const fn new(name: &'static str) -> Self {
        Self { name, continues: false }
    }
}

/// What an input does to the authored level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// It changes the level, if that is where the playhead is.
    Changes,
    /// The same, but the level's files would not differ.
    Refreshes,
    /// It makes a level of the world at the playhead.
    Keeps,
}

/// Who makes an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    /// What was undone can no longer be redone.
    User,
    /// It brings the materials or the focus up to date, and leaves what was undone to be redone.
    Upkeep,
}

/// What sent the playhead back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Undo,
    Stop,
}

/// The authored level at some time.
#[derive(Clone, Copy)]
pub(super) struct Version {
    pub(super) place: Place,
    /// The same for two versions only if their files would be.
    pub(super) revision: u64,
}

pub(super) struct Edit {
    pub(super) name: &'static str,
    before: Place,
    after: Place,
    /// After it.
    version: Version,
    /// Before it and after it, if it changed that.
    pub(super) material_file: Option<[MaterialFile; 2]>,
    author: Author,
    /// Whether it was put in ahead of undone edits, which do not follow on from it.
    is_detour: bool,
}

impl Edit {
    /// Undo and redo pass over any other.
    fn is_the_users(&self) -> bool {
        self.author == Author::User || self.material_file.is_some()
    }

    pub(super) fn is_of_cells(&self) -> bool {
        self.author == Author::User && self.material_file.is_none()
    }

    fn is_of_a_run(&self) -> bool {
        self.after != self.version.place
    }
}

pub(super) struct Journal {
    edits: Vec<Edit>,
    /// The rest are undone.
    done: usize,
    origin: Version,
    last_revision: u64,
    /// Whether the last edit can be continued.
    is_open: bool,
    /// Set while what lies ahead of the playhead is not wanted.
    turn: Option<Turn>,
    /// The numbers of the branches that were left so, oldest first.
    abandoned: Vec<usize>,
}

impl Journal {
    /// The level is the first tick of the timeline.
    pub(super) fn new(timeline: &Timeline) -> Self {
        let moment = timeline.recording().moment_at(timeline.recording().start().tick());
        Self {
            edits: Vec::new(),
            done: 0,
            origin: Version { place: Place { moment, ..timeline.place() }, revision: 0 },
            last_revision: 0,
            is_open: false,
            turn: None,
            abandoned: Vec::new(),
        }
    }

    pub(super) fn version(&self) -> Version {
        self.edits[..self.done].last().map_or(self.origin, |edit| edit.version)
    }

    /// The places in the list of the edits that an undo and a redo would reach.
    fn reach(&self) -> [Option<usize>; 2] {
        let (done, undone) = self.edits.split_at(self.done);
        let next = undone.iter().position(Edit::is_the_users).map(|nth| self.done + nth);
        [done.iter().rposition(Edit::is_the_users), next]
    }

    pub(super) fn undo_and_redo(&self) -> [Option<&'static str>; 2] {
        self.reach().map(|index| Some(self.edits[index?].name))
    }

    /// The edits that were made since the playhead left the level.
    pub(super) fn edits_of_run(&self) -> &[Edit] {
        let done = &self.edits[..self.done];
        &done[done.iter().rposition(|edit| !edit.is_of_a_run()).map_or(0, |last| last + 1)..]
    }

    /// Applies an input, and gives the edit that it is now a part of.
    pub(super) fn record(
        &mut self,
        timeline: &mut Timeline,
        Step { name, continues }: Step,
        input: Input,
        (author, effect): (Author, Effect),
    ) -> Result<&mut Edit, InputError> {
        input.check(timeline.world().materials())?;
        let (mut version, before) = (self.version(), timeline.place());
        let is_at_level = timeline.is_at(version.place);
        let is_like = |last: &Edit| last.name == name && last.is_of_a_run() != is_at_level;
        let continues =
            continues && self.is_open && self.edits[..self.done].last().is_some_and(is_like);
        // Nothing is ever undone to just before a move of the focus, and there may be many of those.
        if !continues && !matches!(input, Input::Focus(_)) {
            timeline.keep_keyframe();
        }
        if is_at_level || self.turn.is_some() {
            self.abandon_future(timeline);
        }
        timeline.apply(input)?;

        let after = timeline.place();
        if is_at_level || effect == Effect::Keeps {
            self.last_revision += 1;
            let revision =
                if effect == Effect::Refreshes { version.revision } else { self.last_revision };
            version = Version { place: after, revision };
        }
        if author == Author::User && self.done < self.edits.len() {
            self.edits.truncate(self.done);
            self.edits.iter_mut().for_each(|edit| edit.is_detour = false);
        }
        if continues {
            let begun = &mut self.edits[self.done - 1];
            (begun.after, begun.version) = (after, version);
        } else {
            let is_detour = self.done < self.edits.len();
            self.edits.insert(
                self.done,
                Edit { name, before, after, version, material_file: None, author, is_detour },
            );
            self.done += 1;
        }
        self.is_open = true;
        Ok(&mut self.edits[self.done - 1])
    }

    /// Goes to just before the last edit, and gives that.
    pub(super) fn undo(&mut self, timeline: &mut Timeline) -> Option<&Edit> {
        self.done = self.reach()[0]?;
        self.go_to(timeline, self.edits[self.done].before, Turn::Undo);
        self.edits.get(self.done)
    }

    /// Goes to just after the edit that was last undone, and gives that.
    pub(super) fn redo(&mut self, timeline: &mut Timeline) -> Option<&Edit> {
        let next = self.reach()[1]?;
        self.done = next - self.edits.extract_if(..next, |edit| edit.is_detour).count() + 1;
        self.go_to(timeline, self.edits[self.done - 1].after, Turn::Undo);
        self.edits.get(self.done - 1)
    }

    /// Goes to just after the last edit.
    pub(super) fn resume(&mut self, timeline: &mut Timeline) {
        if let Some(last) = self.edits[..self.done].last() {
            self.go_to(timeline, last.after, Turn::Undo);
        }
    }

    /// Goes back to the level. The edits of the run can be redone.
    pub(super) fn stop(&mut self, timeline: &mut Timeline) {
        self.done -= self.edits_of_run().len();
        self.go_to(timeline, self.version().place, Turn::Stop);
    }

    fn go_to(&mut self, timeline: &mut Timeline, place: Place, turn: Turn) {
        timeline.keep_keyframe();
        timeline.go_to(place);
        (self.is_open, self.turn) = (false, Some(turn));
    }

    /// A step must not do again what was undone.
    pub(super) fn before_step(&mut self, timeline: &mut Timeline) {
        let has_turned_back = self.turn.take().is_some();
        self.leave(timeline, |_| has_turned_back);
    }

    /// A seek may show a run that was stopped, but no edit that was undone.
    pub(super) fn before_seek(&mut self, timeline: &mut Timeline) {
        let was_undone = self.turn.take() == Some(Turn::Undo);
        self.is_open = false;
        self.leave(timeline, |undone| was_undone || !undone.is_of_a_run());
    }

    fn leave(&mut self, timeline: &mut Timeline, is_unwanted: impl Fn(&Edit) -> bool) {
        if timeline.is_at(self.version().place) {
            timeline.keep_keyframe();
        }
        if self
            .edits
            .get(self.done)
            .is_some_and(|next| is_unwanted(next) && timeline.passes(next.after))
        {
            self.abandon_future(timeline);
        }
    }

    fn abandon_future(&mut self, timeline: &mut Timeline) {
        let branch = timeline.branch().number();
        timeline.fork_unless_recording();
        if timeline.branch().number() != branch && !self.abandoned.contains(&branch) {
            self.abandoned.push(branch);
            self.discard_old_branches(timeline);
        }
        self.turn = None;
    }

    /// One stays if an edit lies on a part of it that the current branch does not share.
    fn discard_old_branches(&mut self, timeline: &mut Timeline) {
        let current = timeline.branch().number();
        let old_ones = ..self.abandoned.len().saturating_sub(ABANDONED_KEPT);
        let is_spare = |&mut old: &mut usize| {
            let (shared, mut is_in_use) = (timeline.shared_with(old), false);
            let places = self.edits.iter_mut();
            let places =
                places.flat_map(|it| [&mut it.before, &mut it.after, &mut it.version.place]);
            for place in places.chain([&mut self.origin.place]).filter(|it| it.branch == old) {
                match Some(place.moment) <= shared {
                    true => place.branch = current,
                    false => is_in_use = true,
                }
            }
            !is_in_use
        };
        let spare: Vec<_> = self.abandoned.extract_if(old_ones, is_spare).collect();
        spare.into_iter().for_each(|old| timeline.discard(old));
    }
}
