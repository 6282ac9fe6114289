//! Which problems a run accepts.

use std::str::FromStr;

use datapack_sandbox::{Diagnostic, DiagnosticCode, Error, Gap, Result, Severity, UnsupportedMode};
use globset::{Glob, GlobMatcher};

/// What a run makes of warnings and gaps. By default it accepts no gap and no file that does not load.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Policy {
    /// The problems that are neither shown nor held against the run.
    pub allow: Vec<Allowance>,
    /// Whether any other warning fails the run.
    pub deny_warnings: bool,
    /// The mode that was asked for, if one was. `Warn` and `Ignore` accept what is not modelled and absent game data.
    /// Give the sandboxes the same mode.
    pub unsupported: Option<UnsupportedMode>,
}

impl Policy {
    /// Whether an allowance silences `problem`.
    pub fn allows(&self, problem: &Diagnostic) -> bool {
        self.allow.iter().any(|allowance| allowance.covers(problem))
    }

    /// The warnings and errors among `problems` that no allowance silences.
    pub fn shown<'a>(&self, problems: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<&'a Diagnostic> {
        let is_shown = |problem: &&Diagnostic| problem.severity != Severity::Note && !self.allows(problem);
        problems.into_iter().filter(is_shown).collect()
    }

    /// Those of the problems of loading that fail a run, as errors.
    pub fn load_errors<'a>(&self, problems: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Diagnostic> {
        let errors = problems.into_iter().filter(|problem| problem.code.is_load_error());
        let mut errors = self.shown(errors);
        errors.sort_by_key(|error| error.is_consequence());
        errors.into_iter().cloned().map(Diagnostic::linted).collect()
    }

    /// Whether a test that raises `warning` is inconclusive.
    pub fn doubts(&self, warning: &Diagnostic) -> bool {
        let is_accepted = warning.gap == Some(Gap::Asked)
            && matches!(self.unsupported, Some(UnsupportedMode::Warn | UnsupportedMode::Ignore));
        warning.gap.is_some_and(Gap::is_decisive) && !is_accepted && !self.allows(warning)
    }
}

/// Some problems to accept, written `CODE[:ID_GLOB]`. The code `*` is every code, and the glob is matched against the
/// id of the resource at fault.
#[derive(Clone, Debug)]
pub struct Allowance {
    text: String,
    /// `None` stands for every code.
    code: Option<DiagnosticCode>,
    resources: Option<GlobMatcher>,
}

impl Allowance {
    /// How it was written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn covers(&self, problem: &Diagnostic) -> bool {
        let is_within =
            |glob: &GlobMatcher| problem.resource.as_ref().is_some_and(|id| glob.is_match(id.as_str()));
        self.code.is_none_or(|code| code == problem.code) && self.resources.as_ref().is_none_or(is_within)
    }
}

impl FromStr for Allowance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, glob) = text.split_once(':').map_or((text, None), |(name, glob)| (name, Some(glob)));
        let code = (name != "*").then(|| name.parse()).transpose()?;
        let glob = glob.map(Glob::new).transpose().map_err(|error| Error::input(error.to_string()))?;
        Ok(Self { text: text.to_owned(), code, resources: glob.map(|glob| glob.compile_matcher()) })
    }
}
