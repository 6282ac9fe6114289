//! Which warnings are shown, and whether they fail a run.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use datapack_sandbox::Diagnostic;
use dps_test::suite::{Allowance, Policy};

use crate::terminal::counted;
use crate::value_parser::parsed;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Warnings")]
pub(crate) struct WarningArgs {
    /// Fail if there is a warning that is not allowed
    #[arg(long)]
    pub(crate) deny_warnings: bool,
    /// Silence a warning code, or `*` for all; with a glob, only in the resources that match, as in `*:library:*`
    #[arg(long, value_name = "CODE[:ID_GLOB]", value_parser = parsed::<Allowance>)]
    pub(crate) allow: Vec<Allowance>,
}

impl WarningArgs {
    pub(crate) fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        (policy.allow, policy.deny_warnings) = (self.allow.clone(), self.deny_warnings);
        policy
    }

    /// The warnings that no `--allow` silences.
    pub(crate) fn shown<'a>(
        &self,
        warnings: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> Vec<&'a Diagnostic> {
        self.policy().shown(warnings)
    }
}

/// Such as `3 warnings (2 unknown-objective, 1 syntax)`, the commonest code first.
pub(crate) fn count_by_code(diagnostics: &[&Diagnostic], noun: &str) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    diagnostics.iter().for_each(|diagnostic| *counts.entry(diagnostic.code.as_str()).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let counts: Vec<_> = counts.iter().map(|(code, count)| format!("{count} {code}")).collect();
    format!("{} ({})", counted(diagnostics.len(), noun), counts.join(", "))
}
