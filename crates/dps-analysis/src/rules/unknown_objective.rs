//! `unknown-objective`.

use super::unmade::report;
use crate::facts::SymbolKind;
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// A command, a selector, a text or a predicate names an objective that nothing creates. The command fails, the
    /// selector matches nobody, and the text shows nothing.
    ///
    /// It is a warning if the project has a near name, and otherwise a note.
    ///
    /// ```mcfunction
    /// scoreboard objectives add arena.deaths deathCount
    /// kill @a[scores={arena.death=3..}]
    /// ```
    UnknownObjective
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let unmade = project.names.unmade(RULE.code, SymbolKind::Objective, |name| project.words.has(name));
    let message = |name| format!("nothing creates the objective `{name}`");
    unmade.iter().filter_map(|objective| report(objective, &message(objective.first.name))).collect()
}
