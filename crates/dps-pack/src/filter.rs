//! The `filter` section of `pack.mcmeta`, which hides files of the packs below.

use std::collections::BTreeMap;

use crate::{JavaPattern, PatternError};

/// How often one test may backtrack before it counts as no match.
const MAX_BACKTRACKS: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub(crate) namespaces: Patterns,
    pub(crate) paths: Patterns,
}

/// By their text. Entries often repeat a namespace, which then need be tested only once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns(BTreeMap<String, JavaPattern>);

impl Filter {
    /// Whether a file is hidden. `path` is all that follows the namespace, such as `recipe/cake.json`.
    ///
    /// As in the game, a pattern may match anywhere in the text, and the namespace and the path need not be
    /// matched by the same entry.
    pub(crate) fn hides(&self, namespace: &str, path: &str) -> bool {
        self.namespaces.are_found_in(namespace) && self.paths.are_found_in(path)
    }
}

impl Patterns {
    pub(crate) fn add(&mut self, pattern: &str) -> Result<(), PatternError> {
        if !self.0.contains_key(pattern) {
            self.0.insert(pattern.to_owned(), JavaPattern::with_backtrack_limit(pattern, MAX_BACKTRACKS)?);
        }
        Ok(())
    }

    fn are_found_in(&self, text: &str) -> bool {
        self.0.values().any(|pattern| pattern.is_found_in(text).unwrap_or(false))
    }
}
