//! A cell's past, and the words for it.

use siltworks::{
    BodyId, CellPos, Change, Contact, How, Launch, MaterialId, Materials, Rule, Tick, Transit,
};

/// Where a cell came from, what it has been, and how it got to where it is. An empty cell has one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    /// What it is made of at the end.
    pub material: MaterialId,
    /// Its origin first, then one step for each tick on which it moved or changed.
    pub steps: Vec<StoryStep>,
}

/// One tick of a [`Story`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryStep {
    /// Which.
    pub tick: Tick,
    /// The cell's place after it.
    pub pos: CellPos,
    /// What the cell is made of after it.
    pub material: MaterialId,
    /// What happened, in order.
    pub causes: Vec<Cause>,
}

/// What made, moved or changed a cell. Another cell is given by its place after the same tick, so
/// that its own story can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It was there when the recording began.
    Start,
    /// It changed, and no rule or input accounts for that: a bug.
    Unexplained {
        /// What it was before.
        was: MaterialId,
    },
    /// It traded places.
    Moved(Leg),
    /// It changed where it was.
    Changed {
        /// How.
        change: Change,
        /// The place in the recording's inputs of the one that did it, if one did.
        input: Option<usize>,
    },
    /// It left the grid as a particle.
    Thrown(Launch),
    /// It moved as a particle.
    Flew,
    /// It came back into the grid.
    Landed,
    /// It is the empty place that a particle of this material left.
    LeftBehind(MaterialId),
    /// It became a part of a body.
    Joined(BodyId),
    /// Its body moved.
    Carried(BodyId),
    /// Its part of the first body became the second.
    BrokeOff([BodyId; 2]),
    /// It stopped being a part of a body.
    Left(BodyId),
    /// It is the empty place that a body left.
    Uncovered(BodyId),
    /// Its region came into the live area, or left it.
    Streamed(Transit),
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

/// Steps in a row that are told in the same words.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// The tick of the first.
    pub since: Tick,
    /// The last.
    pub last: StoryStep,
    /// As [`StoryStep::describe`] has it.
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
        let told: Vec<_> = self.steps.iter().map(|step| (step, step.describe(materials))).collect();
        let chapter = |steps: &[(&StoryStep, String)]| {
            let (last, text) = &steps[steps.len() - 1];
            Chapter { since: steps[0].0.tick, last: StoryStep::clone(last), text: text.clone() }
        };
        told.chunk_by(|a, b| a.1 == b.1).map(chapter).collect()
    }

    /// The last tick on which the cell's present place changed.
    pub fn last_change(&self) -> Option<Tick> {
        self.steps.last().filter(|step| step.causes != [Cause::Start]).map(|step| step.tick)
    }
}

impl StoryStep {
    /// In a few words, such as "slid, then made way for sand".
    pub fn describe(&self, materials: &Materials) -> String {
        let mut words: Vec<_> = self.causes.iter().map(|cause| cause.describe(materials)).collect();
        words.dedup();
        words.join(", then ")
    }

    /// The cells of matter that it traded places with, or that changed it.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let others = self.causes.iter().filter_map(|cause| match cause {
            Cause::Moved(leg) => Some(leg.other),
            Cause::Changed { change, .. } => change.by,
            _ => None,
        });
        others.filter(|other| other.material != MaterialId::EMPTY)
    }
}

impl Cause {
    fn describe(&self, materials: &Materials) -> String {
        let name = |id: MaterialId| &materials[id].name;
        match *self {
            Self::Start => "there when recording began".to_owned(),
            Self::Unexplained { was } => {
                format!("was {}, and changed by no rule or input", name(was))
            }
            Self::Moved(leg) => leg.describe(name(leg.other.material)),
            Self::Changed { change, input } => describe_change(change, input, materials),
            Self::Thrown(Launch::Splash) => "splashed up".to_owned(),
            Self::Thrown(Launch::Blast) => "thrown by a blast".to_owned(),
            Self::Thrown(Launch::Fire) => "thrown by the fire".to_owned(),
            Self::Thrown(Launch::Input) => "thrown by an input".to_owned(),
            Self::Thrown(Launch::Displaced) => "pushed out by a landing particle".to_owned(),
            Self::Thrown(Launch::Actor) => "thrown by the character".to_owned(),
            Self::Thrown(Launch::Body) => "thrown by a body".to_owned(),
            Self::Joined(body) => format!("became part of {body}"),
            Self::Carried(body) => format!("moved with {body}"),
            Self::BrokeOff([whole, piece]) => format!("broke off {whole} in {piece}"),
            Self::Left(body) => format!("came away from {body}"),
            Self::Uncovered(body) => format!("left behind by {body}"),
            Self::Streamed(Transit::Generated) => "generated with its region".to_owned(),
            Self::Streamed(Transit::Stored) => "stored with its region".to_owned(),
            Self::Streamed(Transit::Loaded) => "loaded with its region".to_owned(),
            Self::Flew => "flew".to_owned(),
            Self::Landed => "landed".to_owned(),
            Self::LeftBehind(thrown) => format!("left when {} was thrown", name(thrown)),
        }
    }
}

fn describe_change(change: Change, input: Option<usize>, materials: &Materials) -> String {
    let Change { temperature, how, .. } = change;
    let (is_new, is_same) = (change.was == MaterialId::EMPTY, change.was == change.became);
    let was = &materials[change.was].name;
    let became =
        if change.became == MaterialId::EMPTY { "nothing" } else { &materials[change.became].name };
    let by = match (change.by, input) {
        (Some(other), _) => materials[other.material].name.clone(),
        (None, Some(index)) => format!("input {}", index + 1),
        (None, None) if how == How::Dug => "the character".to_owned(),
        (None, None) if how == How::Blasted => "a bomb".to_owned(),
        (None, None) => format!("its own heat, at {temperature}"),
    };
    match how {
        How::Painted => format!("painted over {was} by {by}"),
        How::Dug => format!("{was} dug out by {by}"),
        How::Sprayed => "sprayed by the character".to_owned(),
        How::Shed => "given off by a burning actor".to_owned(),
        How::Reacted if is_new => format!("made by {by}"),
        How::Reacted if change.by.is_some_and(|other| other.material == MaterialId::EMPTY) => {
            format!("{was} in the open turned to {became}")
        }
        How::Reacted => format!("{was} reacted with {by}, leaving {became}"),
        How::Expired => format!("{was} came to the end of its life, leaving {became}"),
        How::Snuffed => format!("{was} snuffed by a landing particle, leaving {became}"),
        How::Heated | How::Cooled => format!("{was} turned to {became} at {temperature}"),
        How::Ignited => format!("caught fire from {by}"),
        How::Kindled => format!("given off by burning {by}"),
        How::Smothered => "went out for lack of air".to_owned(),
        How::Quenched if is_same => format!("put out by {by}"),
        How::Quenched => format!("{was} put out burning {by}, leaving {became}"),
        How::BurntOut => format!("{was} burnt out, leaving {became}"),
        How::Crumbled => format!("{was} crumbled to {became}"),
        How::Blasted if is_same => format!("set alight by the blast of {by}"),
        How::Blasted if is_new => format!("left by the blast of {by}"),
        How::Blasted => format!("{was} broken by the blast of {by}, leaving {became}"),
    }
}

impl Leg {
    fn describe(&self, other: &str) -> String {
        let is_alone = self.other.material == MaterialId::EMPTY;
        // Gas only wanders into an empty cell, so which of the two moved is told by their matter.
        let is_mover = if self.rule == Rule::Wander { is_alone } else { self.is_mover };
        let (alone, among_matter) = match self.rule {
            _ if !is_mover => return format!("made way for {other}"),
            Rule::Body => ("was moved by a body", "was moved by a body past"),
            Rule::Wading => ("was pushed back by the character", "was pushed back past"),
            Rule::Flow => ("flowed", "flowed into"),
            Rule::Fall => ("fell", "sank through"),
            Rule::Rise => ("rose", "rose through"),
            Rule::Slide => ("slid", "slid through"),
            Rule::Wander => ("wandered", "wandered into"),
            Rule::Pressure => ("pressed to a lower surface", "pressed past"),
        };
        if is_alone { alone.to_owned() } else { format!("{among_matter} {other}") }
    }
}
