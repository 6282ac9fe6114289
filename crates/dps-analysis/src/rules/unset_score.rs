//! `unset-score`.

use rustc_hash::FxHashSet;

use super::unmade::report;
use crate::facts::SymbolKind;
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// The score of a fake player is read, and nothing sets it in that objective. A test of it is false, and in an
    /// operation it counts as 0.
    ///
    /// It is a warning if the project has a near name or the name is a number such as `#100`, and otherwise a note.
    ///
    /// ```mcfunction
    /// scoreboard objectives add arena.state dummy
    /// scoreboard players set #round arena.state 1
    /// execute if score #rond arena.state matches 1 run say Go
    /// ```
    UnsetScore
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let objectives: FxHashSet<_> =
        project.names.definitions(SymbolKind::Objective).map(|it| it.name).collect();
    let is_excused = |score: &str| {
        // An objective that nothing creates is another pack's, or has a report of its own.
        score
            .split_once(' ')
            .is_none_or(|(holder, objective)| project.words.has(holder) || !objectives.contains(objective))
    };
    let unset = project.names.unmade(RULE.code, SymbolKind::Score, is_excused).into_iter();
    let findings = unset.filter_map(|mut score| {
        let (holder, objective) = score.first.name.split_once(' ')?;
        // A selector or a criterion may set the score of a real player.
        score.is_needed &= !holder.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let finding = report(&score, &format!("nothing sets the score of `{holder}` in `{objective}`"))?;
        let constant = holder.trim_start_matches(['#', '$', '.', '%']).parse::<i32>().ok();
        Some(match constant.filter(|&value| value != 0 && score.is_needed) {
            Some(value) => finding
                .with_hint(format!("run `scoreboard players set {holder} {objective} {value}` on loading"))
                .certain_if(true),
            None => finding,
        })
    });
    findings.collect()
}
