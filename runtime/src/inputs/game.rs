use std::collections::BTreeMap;
use std::sync::Arc;

/// What a game puts in a recording for itself. No rule of the world reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum GameInput {
    /// Something that the game's logic was told, as text. It changes nothing.
    Command(String),
    /// Gives a field of the [`GameState`] a value, or removes it.
    Set {
        /// Of the field.
        name: String,
        /// As text.
        value: Option<String>,
    },
}

/// A game's own state, as named fields of text. It is in a world's snapshots, keyframes and hash.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct GameState(#[rkyv(with = rkyv::with::Unshare)] Arc<BTreeMap<String, String>>);

impl GameInput {
    /// The most text in one.
    pub const MAX_BYTES: usize = 1 << 20;

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Command(text) => text.len(),
            Self::Set { name, value } => name.len() + value.as_ref().map_or(0, String::len),
        }
    }

    pub(super) fn describe(&self) -> String {
        let short =
            |text: &str| text.chars().take(60).filter(|it| !it.is_control()).collect::<String>();
        match self {
            Self::Command(text) => format!("tell the game {}", short(text)),
            Self::Set { name, value } => format!(
                "set the game's {} to {}",
                short(name),
                short(value.as_deref().unwrap_or("nothing"))
            ),
        }
    }
}

impl GameState {
    /// The value of a field.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Each field's name and value, in the order of the names.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    pub(crate) fn apply(&mut self, input: &GameInput) {
        match input.clone() {
            GameInput::Set { name, value: Some(value) } => {
                _ = Arc::make_mut(&mut self.0).insert(name, value)
            }
            GameInput::Set { name, value: None } => _ = Arc::make_mut(&mut self.0).remove(&name),
            GameInput::Command(_) => {}
        }
    }

    /// The memory that it takes if `other` is kept anyway.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let is_shared = other.is_some_and(|it| Arc::ptr_eq(&self.0, &it.0));
        if is_shared {
            0
        } else {
            self.fields().map(|(name, value)| name.len() + value.len()).sum()
        }
    }
}
