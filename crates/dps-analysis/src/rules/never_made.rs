//! `never-made`.

use super::unmade::report;
use crate::facts::SymbolKind;
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// A team, a boss bar or a stopwatch is used, and nothing makes it. The command fails, and `team=name` matches nobody.
    ///
    /// It is a warning if the project has a near name, and otherwise a note.
    ///
    /// ```mcfunction
    /// team add arena.Red
    /// team join arena.red @a
    /// ```
    NeverMade
}

const KINDS: [(SymbolKind, &str); 3] =
    [(SymbolKind::Team, "team"), (SymbolKind::BossBar, "boss bar"), (SymbolKind::Stopwatch, "stopwatch")];

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let of_kind = |(kind, noun)| {
        let unmade = project.names.unmade(RULE.code, kind, |name| project.words.has(name)).into_iter();
        unmade.filter_map(move |it| report(&it, &format!("nothing makes the {noun} `{}`", it.first.name)))
    };
    KINDS.into_iter().flat_map(of_kind).collect()
}
