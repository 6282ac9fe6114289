//! Why a text is not JSON.

use crate::{Lines, Span};

/// The first place at which a text is not JSON of its dialect. One pointer wide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(Box<(Span, ErrorKind)>);

/// What is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ErrorKind {
    #[error("expected a JSON value")]
    ExpectedValue,
    #[error("expected a key in double quotes")]
    ExpectedKey,
    #[error("expected `:`")]
    ExpectedColon,
    #[error("expected `,` or `{0}`")]
    ExpectedCommaOr(char),
    #[error("trailing comma")]
    TrailingComma,
    #[error("unexpected text after the JSON value")]
    TrailingText,
    #[error("this {0} is not closed")]
    Unclosed(&'static str),
    #[error("comments are not allowed")]
    Comment,
    #[error("a line break or other control character in a string must be escaped")]
    ControlCharacter,
    #[error("invalid escape sequence")]
    InvalidEscape,
    #[error("this is half of a surrogate pair")]
    LoneSurrogate,
    #[error("{0} is not a finite number")]
    NotFinite(String),
    #[error("`null` is not allowed here")]
    Null,
    #[error("the key `{0}` is given a second time")]
    RepeatedKey(String),
    #[error("the JSON is nested more than {0} deep")]
    TooDeep(u16),
}

impl Error {
    #[cold]
    pub(super) fn new(start: usize, end: usize, kind: ErrorKind) -> Self {
        Self(Box::new((Span::new(start, end), kind)))
    }

    /// The text at fault.
    pub fn span(&self) -> Span {
        self.0.0
    }

    /// What is wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.1
    }

    /// What is wrong and where in `text`, for a message that has no other way to give a place.
    pub fn describe(&self, text: &str) -> String {
        match Lines::new(text).place(self.span()) {
            Some(place) => format!("{self} at line {} column {}", place.line, place.column),
            None => self.to_string(),
        }
    }
}
