//! The `filter` section of `pack.mcmeta`, which hides files of the packs below.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{JavaPattern, PatternError};

/// How often one test may backtrack before it counts as no match.
const MAX_BACKTRACKS: usize = 10_000;

#[derive(Debug, Default, Deserialize)]
#[serde(expecting = "an object with a `block` list")]
pub(crate) struct FilterSection {
    block: Vec<Pattern>,
}

/// A part that is left out matches everything.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with `namespace` or `path`")]
struct Pattern {
    #[serde(default)]
    namespace: String,
    #[serde(default)]
    path: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    namespaces: Vec<JavaPattern>,
    paths: Vec<JavaPattern>,
}

impl Filter {
    pub(crate) fn compile(section: &FilterSection) -> Result<Self, PatternError> {
        Ok(Self {
            namespaces: compile_each(section.block.iter().map(|pattern| &pattern.namespace))?,
            paths: compile_each(section.block.iter().map(|pattern| &pattern.path))?,
        })
    }

    /// Whether a file is hidden. `path` is all that follows the namespace, such as `recipe/cake.json`.
    ///
    /// As in the game, a pattern may match anywhere in the text, and the namespace and the path need not be
    /// matched by the same entry.
    pub(crate) fn hides(&self, namespace: &str, path: &str) -> bool {
        let any_finds = |patterns: &[JavaPattern], text| {
            patterns.iter().any(|pattern| pattern.is_found_in(text).unwrap_or(false))
        };
        any_finds(&self.namespaces, namespace) && any_finds(&self.paths, path)
    }
}

/// Entries often repeat a namespace, which then need be tested only once.
fn compile_each<'a>(patterns: impl Iterator<Item = &'a String>) -> Result<Vec<JavaPattern>, PatternError> {
    let distinct: BTreeSet<_> = patterns.collect();
    distinct.into_iter().map(|pattern| JavaPattern::with_backtrack_limit(pattern, MAX_BACKTRACKS)).collect()
}
