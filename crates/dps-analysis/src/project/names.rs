//! Which names are made, and which are used without being made.

use dps_diagnostic::DiagnosticCode;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::patterns::Patterns;
use super::spelling;
use crate::facts::holes::{has_hole, is_bare};
use crate::facts::{Role, Spot, SymbolKind};
use crate::summary::{FileKind, Summary};

/// A name at one place.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub(crate) file: &'a Summary,
    pub(crate) spot: Spot,
    pub(crate) role: Role,
    pub(crate) name: &'a str,
}

impl Mention<'_> {
    /// Such as "line 3 of `shop:open`".
    pub(crate) fn place(&self) -> String {
        self.file.place(self.spot)
    }
}

/// A name that is used and does not exist.
pub(crate) struct Missing<'a> {
    pub(crate) first: Mention<'a>,
    pub(crate) places: usize,
    /// Whether a pack needs it, and does not only remove it, exclude it or test for it.
    pub(crate) is_needed: bool,
    pub(crate) near: Option<Near<'a>>,
}

/// A name that is made, and that a missing one may be a slip for.
pub(crate) struct Near<'a> {
    pub(crate) made: Mention<'a>,
    pub(crate) is_used: bool,
}

impl Missing<'_> {
    /// What to add to a message so that it counts the other places.
    pub(crate) fn elsewhere(&self) -> String {
        match self.places - 1 {
            0 => String::new(),
            1 => " (and in 1 other place)".to_owned(),
            others => format!(" (and in {others} other places)"),
        }
    }
}

/// Each name among `uses` that does not exist, once. A use for which a comment allows `code` does not count.
pub(crate) fn missing<'a>(
    code: DiagnosticCode,
    uses: impl Iterator<Item = Mention<'a>>,
    exists: impl Fn(&str) -> bool,
) -> Vec<Missing<'a>> {
    let mut found = IndexMap::<_, _, FxBuildHasher>::default();
    for mention in uses.filter(|it| !has_hole(it.name) && !it.file.allows(code, it.spot.line)) {
        let absent = || {
            (!exists(mention.name)).then_some(Missing {
                first: mention,
                places: 0,
                is_needed: false,
                near: None,
            })
        };
        let Some(missing) = found.entry(mention.name).or_insert_with(absent) else { continue };
        missing.places += 1;
        if !missing.is_needed && mention.role == Role::Reference && mention.file.kind != FileKind::Test {
            (missing.first, missing.is_needed) = (mention, true);
        }
    }
    found.into_values().flatten().collect()
}

/// For each missing name, a `known` one that it may be a slip for.
pub(crate) fn near_names<'a>(
    missing: &[Missing<'_>],
    known: impl Iterator<Item = &'a str>,
) -> Vec<Option<&'a str>> {
    spelling::near_names(&missing.iter().map(|it| it.first.name).collect::<Vec<_>>(), known)
}

/// The mentions of each kind of name.
pub(crate) struct Names<'a>(FxHashMap<SymbolKind, Vec<Mention<'a>>>);

impl<'a> Names<'a> {
    pub(super) fn new(files: &[&'a Summary]) -> Self {
        let mut by_kind = FxHashMap::<_, Vec<_>>::default();
        for &file in files {
            for symbol in &file.facts.symbols {
                let mention = Mention { file, spot: symbol.spot, role: symbol.role, name: &symbol.name };
                by_kind.entry(symbol.kind).or_default().push(mention);
            }
        }
        Self(by_kind)
    }

    fn of(&self, kind: SymbolKind) -> impl Iterator<Item = Mention<'a>> + Clone {
        self.0.get(&kind).into_iter().flatten().copied()
    }

    pub(crate) fn definitions(&self, kind: SymbolKind) -> impl Iterator<Item = Mention<'a>> + Clone {
        self.of(kind).filter(|mention| mention.role == Role::Definition)
    }

    pub(crate) fn uses(&self, kind: SymbolKind) -> impl Iterator<Item = Mention<'a>> + Clone {
        self.of(kind).filter(|mention| mention.role != Role::Definition)
    }

    /// The names of a kind that are made in one place and never used, each with a near one that is made and used.
    pub(crate) fn unread(&self, code: DiagnosticCode, kind: SymbolKind) -> Vec<(Mention<'a>, &'a str)> {
        let used: IndexSet<_, FxBuildHasher> = self.uses(kind).map(|mention| mention.name).collect();
        let patterns: Patterns = used.iter().copied().filter(|name| !is_bare(name)).collect();
        let mut unread =
            missing(code, self.definitions(kind), |name| used.contains(name) || patterns.can_be(name));
        unread.retain(|it| it.places == 1);
        let made: FxHashSet<_> = self.definitions(kind).map(|mention| mention.name).collect();
        let near = near_names(&unread, used.iter().copied().filter(|name| made.contains(name)));
        unread.iter().zip(near).filter_map(|(unread, near)| Some((unread.first, near?))).collect()
    }

    /// The names of a kind that no command makes, and that are not `excused`, each with a near one that is made.
    pub(crate) fn unmade(
        &self,
        code: DiagnosticCode,
        kind: SymbolKind,
        is_excused: impl Fn(&str) -> bool,
    ) -> Vec<Missing<'a>> {
        let mut made = IndexMap::<_, _, FxBuildHasher>::default();
        self.definitions(kind).for_each(|mention| _ = made.entry(mention.name).or_insert(mention));
        let patterns: Patterns = made.keys().copied().filter(|name| !is_bare(name)).collect();
        let exists = |name: &str| made.contains_key(name) || is_excused(name) || patterns.can_be(name);
        let mut unmade = missing(code, self.uses(kind), exists);
        let near = near_names(&unmade, made.keys().copied().filter(|name| !has_hole(name)));
        if near.iter().all(Option::is_none) {
            return unmade;
        }
        let used: FxHashSet<_> = self.uses(kind).map(|mention| mention.name).collect();
        let on_line = |name, at: Mention<'a>| (name, &at.file.source.file, at.spot.line);
        let in_commands = self.definitions(kind).filter(|made| made.spot.line > 0);
        let lines: FxHashSet<_> = in_commands.map(|made| on_line(made.name, made)).collect();
        for (missing, near) in unmade.iter_mut().zip(near) {
            // A line that has both names, such as `tag @s[tag=old] add new`, means them to differ.
            let near = near.filter(|&name| !lines.contains(&on_line(name, missing.first)));
            missing.near = near.map(|name| Near { made: made[name], is_used: used.contains(name) });
        }
        unmade
    }
}
