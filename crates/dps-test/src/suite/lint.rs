//! What can be found wrong in a project without running it.

use std::collections::BTreeSet;

use datapack_sandbox::{Diagnostic, DiagnosticCode, Result, Sandbox, SandboxBuilder, Severity};
use dps_pack::parallel::map_in_parallel;

use super::Suite;
use crate::{Manifest, RunFiles};

/// Every error and warning that can be found in the packs and their tests, sorted by place.
pub fn lint(sandbox: &Sandbox) -> Vec<Diagnostic> {
    lint_with_notes(sandbox).into_iter().filter(|problem| problem.severity > Severity::Note).collect()
}

fn lint_with_notes(sandbox: &Sandbox) -> Vec<Diagnostic> {
    let mut found = sandbox.lint_with_notes();
    let of_tests = map_in_parallel(&sandbox.game_tests(), |test| {
        let mut problems = sandbox.check_game_test(test);
        // The sandbox's lint has each missing function once, apart from those that a case's arguments name.
        problems.retain(|it| it.code != DiagnosticCode::UnknownFunction || test.arguments().is_some());
        problems
    });
    found.extend(of_tests.into_iter().flatten());
    found.extend(sandbox.game_test_problems());
    found.sort_by(|a, b| {
        (&a.file, a.line, a.column, &a.message).cmp(&(&b.file, b.line, b.column, &b.message))
    });
    found.dedup_by(|a, b| (&a.file, a.line, a.column, &a.message) == (&b.file, b.line, b.column, &b.message));
    found.into_iter().map(Diagnostic::linted).collect()
}

/// What a lint of a whole project found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The problems of each set of packs that loads together, with the version that it was loaded for.
    pub of_packs: Vec<(&'static str, Vec<Diagnostic>)>,
    /// The problems of the manifests themselves.
    pub of_manifests: Vec<Diagnostic>,
    /// How many packs were looked at.
    pub pack_count: usize,
}

impl Suite {
    /// Lints the packs and the manifests. Packs that only manifests name are loaded from `builder`.
    ///
    /// # Errors
    /// If a manifest is malformed, or one of its packs cannot be opened.
    pub fn lint(&self, builder: &SandboxBuilder) -> Result<Findings> {
        let files = &self.sources.files;
        let builder = builder.clone().files(files.or(builder.file_system()));
        let manifests = self
            .sources
            .manifests
            .iter()
            .map(|path| Manifest::read(files, path))
            .collect::<Result<Vec<_>>>()?;
        let mut others = BTreeSet::new();
        for manifest in &manifests {
            manifest.declare_files(&mut RunFiles::default())?;
            for version in self.versions_of(manifest)? {
                let packs = manifest.packs(version)?;
                if packs.iter().any(|pack| !self.sources.packs.contains(pack)) {
                    others.insert((version.id(), packs));
                }
            }
        }
        let mut of_packs: Vec<_> =
            self.sandboxes.iter().map(|sandbox| (sandbox.version(), lint_with_notes(sandbox))).collect();
        for (version, packs) in &others {
            of_packs
                .push((version, lint_with_notes(&builder.clone().version(*version).packs(packs).build()?)));
        }
        let packs = self.sources.packs.iter().chain(others.iter().flat_map(|(_, packs)| packs));
        Ok(Findings {
            of_packs,
            of_manifests: manifests
                .iter()
                .flat_map(Manifest::warnings)
                .cloned()
                .map(Diagnostic::linted)
                .collect(),
            pack_count: packs.collect::<BTreeSet<_>>().len(),
        })
    }
}
