use std::fmt;

use siltworks::Tick;

/// Something said about a tick. It has no effect on the world.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Mark {
    /// Which tick.
    pub tick: Tick,
    /// Who or what said it.
    pub kind: MarkKind,
    /// For people, except in a [`MarkKind::Condition`].
    pub text: String,
}

/// What a [`Mark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum MarkKind {
    /// A person's note.
    Bookmark,
    /// An invariant was found broken.
    Violation,
    /// The program panicked after this tick.
    Panic,
    /// The [`Expression`](crate::Expression) that a shrunk replay makes come true.
    Condition,
}

impl Mark {
    /// A mark with the text of anything that can be displayed.
    pub fn new(tick: Tick, kind: MarkKind, text: impl fmt::Display) -> Self {
        Self { tick, kind, text: format!("{text}") }
    }
}

impl fmt::Display for MarkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bookmark => "bookmark",
            Self::Violation => "violation",
            Self::Panic => "panic",
            Self::Condition => "condition",
        })
    }
}
