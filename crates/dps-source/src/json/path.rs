//! The way from the root of a value to one inside it.

use std::fmt;

use serde_json::Value;
use smol_str::SmolStr;

/// One step inwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// To the value of a key.
    Key(SmolStr),
    /// To an element.
    Index(usize),
}

/// Steps, outermost first. It displays as `pools[0].rolls`, and the root as nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Step>);

impl Path {
    /// The path that a JSON pointer such as `/pools/0` means. Every step is a key, which an array takes as an index.
    pub fn from_pointer(pointer: &str) -> Self {
        let key = |part: &str| Step::Key(part.replace("~1", "/").replace("~0", "~").into());
        Self(pointer.split('/').skip(1).map(key).collect())
    }

    /// As a JSON pointer.
    pub fn pointer(&self) -> String {
        let part = |step: &Step| match step {
            Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        };
        self.0.iter().map(part).collect()
    }

    /// The path to the value of `key` in the object at this one.
    #[must_use]
    pub fn key(mut self, key: &str) -> Self {
        self.0.push(Step::Key(key.into()));
        self
    }

    /// The path to an element of the array at this one.
    #[must_use]
    pub fn index(mut self, index: usize) -> Self {
        self.0.push(Step::Index(index));
        self
    }
}

impl Step {
    /// Where this step leads from `value`.
    pub fn follow<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Key(key) => value.get(key.as_str()),
            Self::Index(index) => value.get(index),
        }
    }

    pub(super) fn follow_mut<'a>(&self, value: &'a mut Value) -> Option<&'a mut Value> {
        match self {
            Self::Key(key) => value.get_mut(key.as_str()),
            Self::Index(index) => value.get_mut(index),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if position == 0 => formatter.write_str(key),
            Step::Key(key) => write!(formatter, ".{key}"),
            Step::Index(index) => write!(formatter, "[{index}]"),
        })
    }
}
