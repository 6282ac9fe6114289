//! Regular expressions as `java.util.regex` reads them, which is how the game and the test mods do.
//!
//! A pattern is translated into one for `fancy_regex` that leaves nothing to that library's own defaults.

mod class;
mod escape;
mod properties;
mod translate;

use std::fmt;

use fancy_regex::{Regex, RegexBuilder};

use self::translate::{TextKind, translate};

/// How often one search may backtrack by default. Only look-around, back-references and atomic groups do.
const MAX_BACKTRACKS: usize = 1_000_000;

/// A regular expression in Java's syntax and with Java's meaning. It displays as it was written.
///
/// `\b` is ASCII, as it is from Java 19 on. Unlike in Java, a back-reference under `(?i)` ignores the case of letters
/// outside ASCII even without `(?u)`.
#[derive(Clone, Debug)]
pub struct JavaPattern {
    source: String,
    for_plain_text: Regex,
    /// Java's anchors take slow look-around to spell out in full. `None` if the pattern has none of those.
    for_any_text: Option<Regex>,
}

/// Why a [`JavaPattern`] gives no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatternError {
    /// Java refuses it, for this reason.
    Invalid(String),
    /// Java takes it, but it has this, which cannot be translated.
    Unsupported(String),
    /// The search backtracked more often than it may.
    TooSlow,
}

impl JavaPattern {
    /// Compiles `source`, as `Pattern.compile` does.
    pub fn new(source: &str) -> Result<Self, PatternError> {
        Self::with_backtrack_limit(source, MAX_BACKTRACKS)
    }

    /// The same, with another bound on the work of one search.
    pub fn with_backtrack_limit(source: &str, limit: usize) -> Result<Self, PatternError> {
        let compile = |translation: &str| {
            let unsupported = |error| PatternError::Unsupported(format!("this form of pattern ({error})"));
            RegexBuilder::new(translation).backtrack_limit(limit).build().map_err(unsupported)
        };
        let (plain, general) = (translate(source, TextKind::Plain)?, translate(source, TextKind::Any)?);
        Ok(Self {
            source: source.to_owned(),
            for_plain_text: compile(&plain)?,
            for_any_text: (general != plain).then(|| compile(&general)).transpose()?,
        })
    }

    /// Whether it matches anywhere in `text`, as `Matcher.find` says.
    pub fn is_found_in(&self, text: &str) -> Result<bool, PatternError> {
        let regex = self.for_any_text.as_ref().filter(|_| TextKind::of(text) == TextKind::Any);
        regex.unwrap_or(&self.for_plain_text).is_match(text).map_err(|_| PatternError::TooSlow)
    }
}

impl fmt::Display for JavaPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(reason) => write!(f, "the pattern is not valid: {reason}"),
            Self::Unsupported(what) => write!(f, "the sandbox does not model {what}"),
            Self::TooSlow => f.write_str("the pattern backtracks more often than the sandbox allows"),
        }
    }
}

impl std::error::Error for PatternError {}
