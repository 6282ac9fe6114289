//! JSON files, which older versions read less strictly than the standard asks.

use dps_nbt::java;
use dps_source::json::{Build, Dialect, Document, ErrorKind, Grammar};

use crate::problem::{Problem, ProblemCode};

/// What a file may hold. In each, the last value of a repeated key wins, and half a surrogate pair is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// The standard.
    Strict,
    /// [`Grammar::Tolerant`], and any text after the value.
    Tolerant,
    /// [`Grammar::Lenient`].
    Lenient,
}

impl Syntax {
    pub(crate) fn dialect(self) -> Dialect {
        let strict = Dialect { lone_surrogate: Some(java::char_from_unit), ..Dialect::STANDARD };
        match self {
            Self::Strict => strict,
            Self::Tolerant => Dialect { grammar: Grammar::Tolerant, ignores_trailing_text: true, ..strict },
            Self::Lenient => Dialect { grammar: Grammar::Lenient, ..strict },
        }
    }
}

/// Reads a file's value. One that is not JSON gives a problem of the kind `code`.
pub(crate) fn parse<T: Build>(
    document: &Document,
    code: ProblemCode,
    file: impl FnOnce() -> String,
) -> Result<T, Problem> {
    document.parse().map_err(|error| {
        let problem = match error.kind() {
            ErrorKind::TooDeep(_) => Problem::new(ProblemCode::TooLarge, file(), error.to_string()),
            _ => Problem::new(code, file(), format!("invalid JSON: {error}")),
        };
        problem.at(document.place(error.span()))
    })
}
