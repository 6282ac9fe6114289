//! What an upgrade leaves to the author: the notes of its rules, and what a lint finds only afterwards.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use datapack_sandbox::{Diagnostic, Result, SandboxBuilder, Severity, Version};
use dps_source::files::{Files, MemoryFiles};
use dps_test::suite::{Suite, lint};
use dps_upgrade::{Note, Plan, UPGRADE_HINT};

use crate::project::Project;

pub(super) fn find(project: &Project, plans: &[Plan], to: Version) -> Result<Vec<Note>> {
    let mut notes: BTreeSet<_> = plans.iter().flat_map(|plan| plan.notes.clone()).collect();
    let Some(from) = plans.iter().find(|plan| !plan.changes.is_empty()).map(|plan| plan.from) else {
        return Ok(notes.into_iter().collect());
    };
    // A game jar is for one version, so neither lint has it.
    let builder = || Suite::builder(project.dialect).packs(&project.sources.packs);
    let new_paths: HashMap<&Path, &Path> =
        plans.iter().flat_map(|plan| &plan.changes).map(|it| (&*it.old_path, &*it.new_path)).collect();
    let identity = |problem: &Diagnostic| {
        let file = PathBuf::from(problem.file.as_deref().unwrap_or_default());
        (new_paths.get(&*file).map_or(file.clone(), |new| new.to_path_buf()), problem.message.clone())
    };
    let known: BTreeSet<_> = problems(builder(), from)?.iter().map(identity).collect();

    let mut noted = HashMap::<_, Vec<_>>::new();
    for note in plans.iter().flat_map(|plan| &plan.notes) {
        noted.entry((note.file.clone(), note.line)).or_default().push(subject(&note.message));
    }
    for problem in problems(builder().files(upgraded(plans)?), to)? {
        let (is_error, place) =
            (problem.severity == Severity::Error, (identity(&problem).0, problem.line.unwrap_or(1)));
        let is_said = noted.get(&place).is_some_and(|subjects| subjects.contains(&subject(&problem.message)));
        let is_new = (is_error || !is_said) && !known.contains(&identity(&problem));
        if is_new && !problem.is_consequence() && !project.policy.allows(&problem) {
            // Unless a rule gave it up, what an upgrade can mend was out of date before this one's start.
            let advice = if noted.contains_key(&place) { "" } else { "; an earlier `--from` may rewrite it" };
            let hint = problem.hint.as_ref().map(|hint| format!("; {hint}").replace(UPGRADE_HINT, advice));
            let what = if is_error { "error" } else { "warning" };
            let message = format!("{what}: {}{}", problem.message, hint.unwrap_or_default());
            notes.insert(Note { file: place.0, line: place.1, message });
        }
    }
    let message = "a manifest is not rewritten, so check its version, its commands and its NBT";
    notes.extend(project.sources.manifests.iter().map(|file| Note {
        file: file.clone(),
        line: 1,
        message: message.into(),
    }));
    Ok(notes.into_iter().collect())
}

/// The first name that a message quotes, or else all of it.
fn subject(message: &str) -> &str {
    message.split('`').nth(1).unwrap_or(message)
}

fn problems(builder: SandboxBuilder, version: Version) -> Result<Vec<Diagnostic>> {
    let mut problems = lint(&builder.version(version.id()).build()?);
    problems.retain(|problem| problem.severity != Severity::Note);
    Ok(problems)
}

/// The packs as they would be.
fn upgraded(plans: &[Plan]) -> Result<MemoryFiles> {
    let files = MemoryFiles::new();
    plans.iter().try_for_each(|plan| plan.preview(&Files::default(), &files)).map(|()| files)
}
