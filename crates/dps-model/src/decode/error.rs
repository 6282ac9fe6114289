//! Why a structure could not be decoded, and where in it.

use std::fmt;

use dps_nbt::{Span, SyntaxError};
use dps_source::json::{Flaw, Path, Step};

use crate::UnknownId;

/// The result of decoding.
pub type Result<T, E = DecodeError> = std::result::Result<T, E>;

/// A value that the game would refuse. One pointer wide.
///
/// The path is collected while the error travels outwards, so decoding valid data pays nothing for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError(Box<Detail>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    /// Innermost step first.
    steps: Vec<Step>,
    message: String,
    hint: Option<String>,
}

impl DecodeError {
    /// An error about the value being decoded.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Detail { steps: Vec::new(), message: message.into(), hint: None }))
    }

    /// Adds advice on how to fix the value.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Records that the faulty value lies inside the field `name`.
    #[must_use]
    pub fn in_field(mut self, name: &str) -> Self {
        self.0.steps.push(Step::Key(name.into()));
        self
    }

    /// Records that the faulty value lies inside the element at `index`.
    #[must_use]
    pub fn in_element(mut self, index: usize) -> Self {
        self.0.steps.push(Step::Index(index));
        self
    }

    /// The way to the faulty value, such as `pools[0].rolls`. Empty for the root.
    pub fn path(&self) -> Path {
        Path(self.0.steps.iter().rev().cloned().collect())
    }

    /// What is wrong, without the path.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Advice on how to fix it, such as a "did you mean".
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The same error, placed on the command argument that held the value.
    pub fn at(self, span: Span) -> SyntaxError {
        let error = SyntaxError::new(span, self.to_string());
        match self.0.hint {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The most bytes of a path that are shown, from its end.
        const SHOWN: usize = 200;

        let path = self.path().to_string();
        match path.ceil_char_boundary(path.len().saturating_sub(SHOWN)) {
            _ if self.0.steps.is_empty() => {}
            0 => write!(formatter, "in `{path}`: ")?,
            start => write!(formatter, "in `…{}`: ", &path[start..])?,
        }
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for DecodeError {}

impl From<DecodeError> for Flaw {
    fn from(error: DecodeError) -> Self {
        Self { path: error.path(), message: error.0.message, hint: error.0.hint }
    }
}

/// A string inside a structure may hold syntax of its own: a selector, a path or SNBT.
impl From<SyntaxError> for DecodeError {
    fn from(error: SyntaxError) -> Self {
        let mut converted = Self::new(error.message());
        converted.0.hint = error.hint().map(str::to_owned);
        converted
    }
}

/// The error for a `word` that is none of `candidates`, with the closest one as a hint.
#[cold]
pub fn unknown<'a>(what: &str, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> DecodeError {
    let error = DecodeError::new(format!("unknown {what} `{word}`"));
    match dps_nbt::closest(word, candidates) {
        Some(closest) => error.with_hint(format!("did you mean `{closest}`?")),
        None => error,
    }
}

impl From<UnknownId> for DecodeError {
    fn from(unknown: UnknownId) -> Self {
        let error = Self::new(unknown.to_string());
        match unknown.hint() {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }
}
