//! Conditions on a world, such as `count(water in 10,20..200,90) < 50 and not broken`.

mod parse;
mod probe;

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use siltworks::{CellPos, CellRect, MaterialsError};

pub(crate) use probe::Probe;

/// A condition that holds on some ticks and not on others. docs/command-line.md has the grammar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    text: String,
    tree: Node<Test>,
}

/// Why some text is not an expression, or not one about this world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum ExpressionError {
    #[error("at character {column}: expected {expected}")]
    Syntax { column: usize, expected: String },
    #[error(
        "an expression may be {} bytes long and {} brackets deep",
        parse::MAX_LENGTH,
        parse::MAX_DEPTH
    )]
    TooLarge,
    #[error(transparent)]
    Material(#[from] MaterialsError),
    #[error("{what} is outside the world, which is {bounds}")]
    Outside { what: String, bounds: CellRect },
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node<T> {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    Leaf(T),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Test {
    Broken,
    CellIs(CellPos, String),
    /// The orderings of quantity and number that make it true.
    Compare(Quantity, &'static [Ordering], u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Quantity {
    Count(String, Option<CellRect>),
    Tick,
    AwakeChunks,
    Particles,
    Bodies,
    Joints,
    MaxBodySpeed,
    Health,
    Creatures,
    /// A field of the game's state.
    Game(String),
}

impl Expression {
    /// Holds when any invariant is broken.
    pub fn broken() -> Self {
        Self { text: "broken".to_owned(), tree: Node::Leaf(Test::Broken) }
    }
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        Ok(Self { text: text.trim().to_owned(), tree: parse::parse(&text.to_lowercase())? })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
