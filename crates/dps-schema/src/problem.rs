//! What a value can have against its schema.

use std::fmt;

use dps_source::json::Path;

/// What comes of a problem in the game, the least grave first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// It is passed over, which may well be meant.
    Harmless,
    /// It is passed over, which is almost surely not meant.
    Ignored,
    /// The whole value is refused.
    Refused,
}

/// One thing that is wrong with a value.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The way to the value at fault.
    pub path: Path,
    /// Whether the fault is in the last key of the path, and not in its value.
    pub is_in_key: bool,
    /// What comes of it.
    pub effect: Effect,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub hint: Option<String>,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.0[..] {
            [] => formatter.write_str(&self.message),
            _ => write!(formatter, "{} (at `{}`)", self.message, self.path),
        }
    }
}

/// The problems of one value.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The first [`MAX_PER_FILE`](dps_source::MAX_PER_FILE) of each effect.
    pub problems: Vec<Problem>,
    /// How many more there are.
    pub unlisted: usize,
}

impl Report {
    /// The first problem for which the game refuses the value.
    pub fn refusal(self) -> Option<Problem> {
        self.problems.into_iter().find(|problem| problem.effect == Effect::Refused)
    }
}
