//! Strings that hold a text component as JSON, which is how text was saved before 1.21.5.

use dps_nbt::{JsonTag, Tag};
use dps_source::json::{self, Dialect};

/// One of these says what a text component shows.
const CONTENT_KEYS: [&str; 6] = ["text", "translate", "score", "selector", "keybind", "nbt"];

/// How a string passes for the JSON of a text component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonText {
    /// It is in double quotes, which may be meant as a quotation.
    Quoted,
    /// It is an object or a list, which nobody means to show.
    Structured,
}

impl JsonText {
    /// `None` for a string that is not JSON or not text, such as `[Shop]` or `[1]`.
    pub fn detect(string: &str) -> Option<Self> {
        if !string.trim_start().starts_with(['{', '[', '"']) {
            return None;
        }
        match Tag::from(json::parse::<JsonTag>(string, &Dialect::STANDARD).ok()?) {
            Tag::String(_) => Some(Self::Quoted),
            value => is_text(&value).then_some(Self::Structured),
        }
    }
}

fn is_text(value: &Tag) -> bool {
    match value {
        Tag::String(_) => true,
        Tag::Compound(members) => CONTENT_KEYS.iter().any(|key| members.contains_key(key)),
        _ => value.element(0).is_some() && value.elements().into_iter().flatten().all(|part| is_text(&part)),
    }
}
