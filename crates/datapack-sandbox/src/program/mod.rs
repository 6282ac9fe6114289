//! The loaded packs: immutable while anything runs, and shared between the forks of a sandbox.

mod data;
mod function;
mod function_table;
mod level;
mod lint;
mod load;
mod pack_list;
pub(crate) mod problems;
mod resources;
mod templates;

use std::sync::{Arc, OnceLock};

use dps_game::Id;
use dps_model::Registries;
use dps_pack::{Index, MissingEntry};
use dps_syntax::Grammar;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

pub(crate) use self::data::{PackData, Table};
pub(crate) use self::function::{Body, Function, FunctionLine, TypedCommand, syntax_diagnostic};
pub(crate) use self::function_table::{FunctionId, FunctionTable, FunctionTagId};
use self::level::LevelData;
pub(crate) use self::load::SourceText;
pub(crate) use self::pack_list::{PackId, PackList};
pub use self::resources::{Behavior, MissingReference, ResourceEntry, ResourceSummary, ResourceType};
use self::templates::Templates;
use crate::Diagnostic;
use crate::text::Translations;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) registries: Registries,
    /// The same, for parsing whose errors nobody may read.
    pub(crate) terse_registries: Registries,
    /// What a pack's functions may contain.
    pub(crate) function_grammar: Grammar,
    /// What the caller may type, which includes the commands that only an operator has.
    pub(crate) typed_grammar: Grammar,
    pub(crate) functions: FunctionTable,
    pub(crate) data: Arc<PackData>,
    pub(crate) level: Arc<LevelData>,
    templates: Arc<Templates>,
    pub(crate) packs: PackList,
    pub(crate) index: Arc<Index>,
    pub(crate) translations: Arc<Translations>,
    /// The functions that the caller gave, in the order given.
    sources: IndexMap<Id, SourceText>,
    /// What is wrong with the files other than functions and their tags.
    problems: Vec<Diagnostic>,
    function_problems: Vec<Diagnostic>,
    function_tags: FunctionTagReport,
    summary: OnceLock<ResourceSummary>,
}

/// What resolving the function tags found. It is kept apart, because adding a function can mend a tag.
#[derive(Clone, Debug, Default)]
struct FunctionTagReport {
    /// Every function that some tag lists, whether or not it exists.
    listed: FxHashSet<Id>,
    missing: Vec<MissingEntry>,
    problems: Vec<Diagnostic>,
}

impl Program {
    /// Where among the caller's function sources the one with this id comes.
    pub(crate) fn source_position(&self, id: &Id) -> Option<usize> {
        self.sources.get_index_of(id)
    }

    /// What loading found wrong.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().chain(&self.function_problems).chain(&self.function_tags.problems)
    }
}
