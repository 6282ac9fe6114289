//! The words in text whose use cannot be told.

use rustc_hash::FxHashSet;

use crate::summary::Summary;

/// A macro could make a name of any of these, so none is taken to be missing or unused.
pub(crate) struct Words<'a>(FxHashSet<&'a str>);

impl<'a> Words<'a> {
    pub(super) fn new(files: &[&'a Summary]) -> Self {
        let is_gap = |letter: char| !letter.is_alphanumeric() && !"_-.:/#$+".contains(letter);
        Self(files.iter().flat_map(|file| file.facts.loose_text.split(is_gap)).collect())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains(name) || name.strip_prefix("minecraft:").is_some_and(|path| self.0.contains(path))
    }
}
