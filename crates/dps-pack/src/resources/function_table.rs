//! Which functions and function tags there are, by index, and whether each loads.

use std::sync::Arc;

use dps_diagnostic::{Diagnostic, DiagnosticCode, Fault};
use dps_game::{Id, Registry};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Kind;
use crate::strays::Strays;

/// A function's place in its [`FunctionTable`]. Replacing the function keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(u32);

impl FunctionId {
    /// Stands for any typed command.
    pub const TYPED: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionTagId(u32);

#[derive(Clone, Debug)]
pub enum FunctionEntry {
    /// Its id is known, so that calls to it can be lowered, and its text is still to come.
    Declared,
    Loaded {
        is_macro: bool,
    },
    /// It has a file, which does not load.
    Broken(Arc<Rejection>),
}

/// Why a function that has a file does not load.
#[derive(Debug, Default)]
pub struct Rejection {
    /// The first of its problems.
    pub problems: Vec<Diagnostic>,
    /// How many more there are.
    pub unlisted: usize,
}

impl Rejection {
    /// Keeps the problem that `explain` gives, or only counts it if there are `most` already.
    pub fn add(&mut self, most: usize, explain: impl FnOnce() -> Diagnostic) {
        if self.problems.len() < most { self.problems.push(explain()) } else { self.unlisted += 1 }
    }

    /// Each problem that was kept, with the number of unlisted ones that follow it.
    pub fn entries(&self) -> impl Iterator<Item = (&Diagnostic, usize)> {
        let followers = std::iter::repeat_n(0, self.problems.len().saturating_sub(1)).chain([self.unlisted]);
        self.problems.iter().zip(followers)
    }
}

#[derive(Clone, Debug, Default)]
pub struct FunctionTable {
    /// A function's index is one more than its place here.
    entries: Arc<IndexMap<Id, FunctionEntry, FxBuildHasher>>,
    /// `None` for a tag that has a file and was dropped.
    tags: IndexMap<Id, Option<Box<[FunctionId]>>, FxBuildHasher>,
    strays: Arc<Strays>,
}

impl FunctionTable {
    pub(crate) fn new(strays: Arc<Strays>) -> Self {
        Self { strays, ..Self::default() }
    }

    pub fn declare(&mut self, id: Id) -> FunctionId {
        let entry = Arc::make_mut(&mut self.entries).entry(id);
        let index = FunctionId(entry.index() as u32 + 1);
        entry.or_insert(FunctionEntry::Declared);
        index
    }

    pub(crate) fn define(&mut self, function: FunctionId, entry: FunctionEntry) {
        Arc::make_mut(&mut self.entries)[function.index() - 1] = entry;
    }

    pub(crate) fn set_tag(&mut self, id: Id, members: Option<Box<[FunctionId]>>) {
        self.tags.insert(id, members);
    }

    pub fn find(&self, id: &Id) -> Option<FunctionId> {
        self.entries.get_index_of(id).map(|place| FunctionId(place as u32 + 1))
    }

    /// As [`find`](Self::find), with the error of a command that names a function which does not exist.
    pub fn require(&self, id: &Id) -> Result<FunctionId, Box<Fault>> {
        self.find(id).ok_or_else(|| self.unknown_lazily(id).into())
    }

    pub fn find_tag(&self, id: &Id) -> Option<FunctionTagId> {
        self.tags.get_index_of(id).map(|place| FunctionTagId(place as u32))
    }

    #[inline]
    fn entry(&self, function: FunctionId) -> Option<(&Id, &FunctionEntry)> {
        self.entries.get_index(function.index().wrapping_sub(1))
    }

    pub fn id_of(&self, function: FunctionId) -> Option<&Id> {
        self.entry(function).map(|(id, _)| id)
    }

    pub fn is_loaded(&self, function: FunctionId) -> bool {
        matches!(self.entry(function), Some((_, FunctionEntry::Loaded { .. })))
    }

    /// Whether a function has macro lines, or the error of a command that calls one which did not load.
    pub fn is_macro(&self, function: FunctionId) -> Result<bool, Box<Fault>> {
        match self.entry(function) {
            Some((_, &FunctionEntry::Loaded { is_macro })) => Ok(is_macro),
            _ => Err(self.not_loaded(function)),
        }
    }

    /// Why a function that has a file did not load.
    pub fn problem(&self, function: FunctionId) -> Option<&Diagnostic> {
        self.rejection(function)?.problems.first()
    }

    pub fn rejection(&self, function: FunctionId) -> Option<&Rejection> {
        match self.entry(function)? {
            (_, FunctionEntry::Broken(rejection)) => Some(rejection),
            _ => None,
        }
    }

    /// Why each function that did not load did not, in the order they were declared.
    pub(crate) fn rejections(&self) -> impl Iterator<Item = &Rejection> {
        (1..=self.entries.len() as u32).filter_map(|index| self.rejection(FunctionId(index)))
    }

    pub fn tag_ids(&self) -> impl Iterator<Item = &Id> {
        self.tags.keys()
    }

    #[inline]
    pub fn members(&self, tag: FunctionTagId) -> Result<&[FunctionId], Box<Fault>> {
        match self.tags.get_index(tag.0 as usize) {
            Some((_, Some(members))) => Ok(members),
            Some((id, None)) => Err(dropped_tag(id)),
            None => Ok(&[]),
        }
    }

    /// The members of a tag such as `#minecraft:tick`: none if it is absent or was dropped.
    pub fn tagged(&self, id: &Id) -> &[FunctionId] {
        self.tags.get(id).and_then(Option::as_deref).unwrap_or_default()
    }

    #[cold]
    pub fn unknown(&self, id: &Id) -> Fault {
        let fault = self.unknown_lazily(id);
        Fault { hint: fault.unplaced().hint, late_hint: None, ..fault }
    }

    /// The same for a line that may run on every tick, with a hint that is only looked for if it is read.
    #[cold]
    fn unknown_lazily(&self, id: &Id) -> Fault {
        let (entries, strays, wanted) = (self.entries.clone(), self.strays.clone(), id.clone());
        Fault::unknown_with(DiagnosticCode::UnknownFunction, "function", id.as_str(), move |name| {
            let stray = strays.hint(&Kind::FUNCTION, &wanted);
            stray.or_else(|| Fault::suggestion(name, neighbours(&wanted, entries.keys())))
        })
    }

    #[cold]
    pub fn unknown_tag(&self, id: &Id) -> Fault {
        let fault = Fault::unknown(
            DiagnosticCode::UnknownFunction,
            "function tag",
            id.as_str(),
            neighbours(id, self.tags.keys()),
        );
        self.stray(id, true).into_iter().fold(fault, Fault::with_hint).about(&format!("#{id}"))
    }

    /// The hint about a misplaced file that was meant to be this function or tag.
    pub fn stray(&self, id: &Id, is_tag: bool) -> Option<String> {
        self.strays.hint(&if is_tag { Kind::Tag(Registry::Function) } else { Kind::FUNCTION }, id)
    }

    #[cold]
    pub fn not_loaded(&self, function: FunctionId) -> Box<Fault> {
        let name = self.entry(function).map_or("", |(id, _)| id.as_str());
        let code = self.problem(function).map_or(DiagnosticCode::Syntax, |problem| problem.code);
        let fault = Fault::new(code, format_args!("the function `{name}` did not load")).about(name);
        self.problem(function).into_iter().fold(fault, Fault::with_hint).into()
    }
}

/// The ids worth comparing with a misspelt `id`. A pack may probe for absent tags on every tick, so they are few.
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
fn dropped_tag(id: &Id) -> Box<Fault> {
    let message =
        format!("the tag `#{id}` was dropped, because it names a function that is missing or did not load");
    Fault::new(DiagnosticCode::BrokenTag, message).about(&format!("#{id}")).into()
}
