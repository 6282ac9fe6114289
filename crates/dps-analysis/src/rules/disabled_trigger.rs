//! `disabled-trigger`.

use dps_model::score::Criterion;
use rustc_hash::FxHashSet;

use crate::facts::holes::{has_hole, is_bare};
use crate::facts::{ObjectiveAction, ObjectiveUse};
use crate::finding::Finding;
use crate::project::{Patterns, Project};

rule! {
    /// An objective is created with the criterion `trigger`, and nothing enables it. `/trigger` fails for a player until
    /// `scoreboard players enable` has run for them, and again after each use. It is only a note if commands give the
    /// objective its scores, and nothing offers it as a trigger.
    ///
    /// ```mcfunction
    /// scoreboard objectives add arena.home trigger
    /// tp @a[scores={arena.home=1..}] 0 64 0
    /// ```
    DisabledTrigger
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let uses = || project.all(|facts| &facts.objectives);
    let names = |action| uses().filter(move |(_, it)| it.action == action).map(|(_, it)| it.name.as_str());
    let (mut settled, enabled): (FxHashSet<_>, Patterns) =
        (names(ObjectiveAction::Enable).collect(), names(ObjectiveAction::Enable).collect());
    let set = || names(ObjectiveAction::SetScore { is_reset: false }).filter(|name| !is_bare(name));
    let (set, set_by_macros): (FxHashSet<_>, Patterns) = (set().collect(), set().collect());
    let is_set = |name: &str| set.contains(name) || set_by_macros.can_be(name);
    let triggered: FxHashSet<_> = names(ObjectiveAction::Trigger).collect();
    let findings = uses().filter_map(|(file, ObjectiveUse { name, action, spot })| {
        let is_disabled = *action == ObjectiveAction::Create(Some(Criterion::Trigger))
            && !has_hole(name)
            && settled.insert(name)
            && !project.words.has(name)
            && !enabled.can_be(name);
        is_disabled.then(|| {
            Finding::new(
                file,
                *spot,
                format_args!("nothing enables the trigger `{name}`, so no player can use it"),
            )
            .with_hint(format!("run `scoreboard players enable @a {name}`, and again after each use"))
            .certain_if(triggered.contains(name.as_str()) || !is_set(name))
        })
    });
    findings.collect()
}
