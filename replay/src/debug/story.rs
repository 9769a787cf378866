//! A cell's past, and the words for it.

use siltworks::{CellPos, MaterialId, Materials, Rule, Tick};

/// Where a cell came from and how it got to where it is. An empty cell has one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    /// What it is made of.
    pub material: MaterialId,
    /// Its origin first, then one step for each tick on which it moved.
    pub steps: Vec<StoryStep>,
}

/// One tick of a [`Story`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryStep {
    /// Which.
    pub tick: Tick,
    /// The cell's place after it.
    pub pos: CellPos,
    /// What happened.
    pub cause: Cause,
}

/// What made or moved a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It was there when the recording began.
    Start,
    /// An input made it.
    Input {
        /// Its place in the recording's inputs.
        index: usize,
        /// What was there before.
        was: MaterialId,
    },
    /// It changed, and no rule or input accounts for that: a bug.
    Unexplained {
        /// What it was before.
        was: MaterialId,
    },
    /// It traded places, once for each leg.
    Moved(Vec<Leg>),
}

/// One swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The rule that made it.
    pub rule: Rule,
    /// Whether the rule acted for this cell, and not for the other.
    pub is_mover: bool,
    /// The cell that it traded places with.
    pub other: Contact,
}

/// Another cell, whose own story can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// Its place after the same tick.
    pub pos: CellPos,
    /// What it is made of.
    pub material: MaterialId,
}

/// Steps in a row that are told in the same words.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// The tick of the first.
    pub since: Tick,
    /// The last.
    pub last: StoryStep,
    /// As [`Cause::describe`] has it.
    pub text: String,
}

impl Chapter {
    /// Such as `12` or `12-40`.
    pub fn ticks(&self) -> String {
        if self.since == self.last.tick {
            self.since.to_string()
        } else {
            format!("{}-{}", self.since, self.last.tick)
        }
    }
}

impl Story {
    /// The steps, with those that read alike joined.
    pub fn chapters(&self, materials: &Materials) -> Vec<Chapter> {
        let told: Vec<_> =
            self.steps.iter().map(|step| (step, step.cause.describe(materials))).collect();
        let chapter = |steps: &[(&StoryStep, String)]| {
            let (last, text) = &steps[steps.len() - 1];
            Chapter { since: steps[0].0.tick, last: StoryStep::clone(last), text: text.clone() }
        };
        told.chunk_by(|a, b| a.1 == b.1).map(chapter).collect()
    }

    /// The last tick on which the cell's present place changed, which is when it got there.
    pub fn last_change(&self) -> Option<Tick> {
        self.steps.last().filter(|step| step.cause != Cause::Start).map(|step| step.tick)
    }
}

impl Cause {
    /// In a few words, such as "slid, then made way for sand".
    pub fn describe(&self, materials: &Materials) -> String {
        let name = |id: MaterialId| &materials[id].name;
        match self {
            Self::Start => "there when recording began".to_owned(),
            Self::Input { index, was } => {
                format!("painted over {} by input {}", name(*was), index + 1)
            }
            Self::Unexplained { was } => {
                format!("was {}, and changed by no rule or input", name(*was))
            }
            Self::Moved(legs) => {
                let mut words: Vec<_> =
                    legs.iter().map(|leg| leg.describe(name(leg.other.material))).collect();
                words.dedup();
                words.join(", then ")
            }
        }
    }

    /// The cells of matter that it traded places with.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let legs = if let Self::Moved(legs) = self { &legs[..] } else { &[] };
        legs.iter().map(|leg| leg.other).filter(|other| other.material != MaterialId::EMPTY)
    }
}

impl Leg {
    fn describe(&self, other: &str) -> String {
        let is_alone = self.other.material == MaterialId::EMPTY;
        // Gas only wanders into an empty cell, so which of the two moved is told by their matter.
        let is_mover = if self.rule == Rule::Wander { is_alone } else { self.is_mover };
        let (alone, among_matter) = match self.rule {
            _ if !is_mover => return format!("made way for {other}"),
            Rule::Flow => ("flowed", "flowed into"),
            Rule::Fall => ("fell", "sank through"),
            Rule::Rise => ("rose", "rose through"),
            Rule::Slide => ("slid", "slid through"),
            Rule::Wander => ("wandered", "wandered into"),
        };
        if is_alone { alone.to_owned() } else { format!("{among_matter} {other}") }
    }
}
