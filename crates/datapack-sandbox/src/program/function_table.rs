//! Every function and function tag, by index.

use std::sync::Arc;

use dps_game::Id;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Function;
use super::function::Rejection;
use crate::outcome::{Failure, Fallible, Fault};
use crate::{Diagnostic, DiagnosticCode};

/// A function's place in its [`FunctionTable`]. Replacing the function keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FunctionId(u32);

impl FunctionId {
    /// Stands for any typed command.
    pub(crate) const TYPED: Self = Self(0);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FunctionTagId(u32);

#[derive(Clone, Debug)]
pub(crate) enum FunctionEntry {
    /// Its id is known, so that calls to it can be lowered, and its text is still to come.
    Declared,
    Loaded(Arc<Function>),
    /// It has a file, which does not load.
    Broken(Arc<Rejection>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FunctionTable {
    /// A function's index is one more than its place here.
    entries: IndexMap<Id, FunctionEntry, FxBuildHasher>,
    /// `None` for a tag that has a file and was dropped.
    tags: IndexMap<Id, Option<Box<[FunctionId]>>, FxBuildHasher>,
}

impl FunctionTable {
    pub(crate) fn declare(&mut self, id: Id) -> FunctionId {
        let entry = self.entries.entry(id);
        let index = FunctionId(entry.index() as u32 + 1);
        entry.or_insert(FunctionEntry::Declared);
        index
    }

    pub(crate) fn define(&mut self, function: FunctionId, entry: FunctionEntry) {
        self.entries[function.index() - 1] = entry;
    }

    pub(crate) fn set_tag(&mut self, id: Id, members: Option<Box<[FunctionId]>>) {
        self.tags.insert(id, members);
    }

    pub(crate) fn find(&self, id: &Id) -> Option<FunctionId> {
        self.entries.get_index_of(id).map(|place| FunctionId(place as u32 + 1))
    }

    pub(crate) fn find_tag(&self, id: &Id) -> Option<FunctionTagId> {
        self.tags.get_index_of(id).map(|place| FunctionTagId(place as u32))
    }

    #[inline]
    fn entry(&self, function: FunctionId) -> Option<(&Id, &FunctionEntry)> {
        self.entries.get_index(function.index().wrapping_sub(1))
    }

    #[inline]
    pub(crate) fn get(&self, function: FunctionId) -> Option<&Function> {
        match self.entry(function)? {
            (_, FunctionEntry::Loaded(function)) => Some(function),
            _ => None,
        }
    }

    /// A function that can start with no arguments.
    #[inline]
    pub(crate) fn callable(&self, function: FunctionId) -> Option<&Function> {
        self.get(function).filter(|function| !function.is_macro())
    }

    /// The function, or the error of a command that calls one which did not load.
    #[inline]
    pub(crate) fn loaded(&self, function: FunctionId) -> Fallible<&Function> {
        self.get(function).ok_or_else(|| self.not_loaded(function))
    }

    /// Why a function that has a file did not load.
    pub(crate) fn problem(&self, function: FunctionId) -> Option<&Diagnostic> {
        self.rejection(function)?.problems.first()
    }

    pub(super) fn rejection(&self, function: FunctionId) -> Option<&Rejection> {
        match self.entry(function)? {
            (_, FunctionEntry::Broken(rejection)) => Some(rejection),
            _ => None,
        }
    }

    /// Why each function that did not load did not, in the order they were declared.
    pub(super) fn rejections(&self) -> impl Iterator<Item = &Rejection> {
        (1..=self.entries.len() as u32).filter_map(|index| self.rejection(FunctionId(index)))
    }

    /// The loaded functions, in the order they were declared.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Function> {
        (1..=self.entries.len() as u32).filter_map(|index| self.get(FunctionId(index)))
    }

    pub(crate) fn tag_ids(&self) -> impl Iterator<Item = &Id> {
        self.tags.keys()
    }

    #[inline]
    pub(crate) fn members(&self, tag: FunctionTagId) -> Fallible<&[FunctionId]> {
        match self.tags.get_index(tag.0 as usize) {
            Some((_, Some(members))) => Ok(members),
            Some((id, None)) => Err(dropped_tag(id)),
            None => Ok(&[]),
        }
    }

    /// The members of a tag such as `#minecraft:tick`: none if it is absent or was dropped.
    pub(crate) fn tagged(&self, id: &Id) -> &[FunctionId] {
        self.tags.get(id).and_then(Option::as_deref).unwrap_or_default()
    }

    #[cold]
    pub(crate) fn unknown(&self, id: &Id) -> Fault {
        Fault::unknown(
            DiagnosticCode::UnknownFunction,
            "function",
            id.as_str(),
            neighbours(id, self.entries.keys()),
        )
    }

    #[cold]
    pub(crate) fn unknown_tag(&self, id: &Id) -> Fault {
        let fault = Fault::unknown(
            DiagnosticCode::UnknownFunction,
            "function tag",
            id.as_str(),
            neighbours(id, self.tags.keys()),
        );
        fault.about(&format!("#{id}"))
    }

    #[cold]
    fn not_loaded(&self, function: FunctionId) -> Failure {
        let name = self.entry(function).map_or("", |(id, _)| id.as_str());
        let code = self.problem(function).map_or(DiagnosticCode::Syntax, |problem| problem.code);
        let fault = Fault::new(code, format_args!("the function `{name}` did not load")).about(name);
        self.problem(function).into_iter().fold(fault, Fault::with_hint).into()
    }
}

/// The ids worth comparing with a misspelt `id`. A pack may probe for absent functions on every tick, so they are few.
fn neighbours<'a>(id: &'a Id, ids: impl Iterator<Item = &'a Id>) -> impl Iterator<Item = &'a str> {
    const MAX_COMPARED: usize = 64;
    let text = id.as_str().as_bytes();
    let (start, end) = text.split_at(text.len() / 2);
    ids.map(Id::as_str)
        .filter(move |known| known.len().abs_diff(text.len()) <= 3)
        .filter(move |known| known.as_bytes().starts_with(start) || known.as_bytes().ends_with(end))
        .take(MAX_COMPARED)
}

#[cold]
fn dropped_tag(id: &Id) -> Failure {
    let message =
        format!("the tag `#{id}` was dropped, because it names a function that is missing or did not load");
    Fault::new(DiagnosticCode::BrokenTag, message).about(&format!("#{id}")).into()
}
