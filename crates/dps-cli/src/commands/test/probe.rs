//! Looks into the worlds of tests before they are dropped, for the profile and for `--repl-on-fail`.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use datapack_sandbox::{
    Diagnostic, ExecutionContext, GameTest, GameTestResult, Gap, ProfileReport, Result, Sandbox,
};
use dps_test::Attempt;
use dps_test::suite::{Observer, SuiteReport, TestReport, Verdict};

use super::Args;
use crate::commands::repl;
use crate::terminal::{clean, say};

/// A test's id and version.
type Key = (String, &'static str);

/// What was kept of the tests' worlds.
#[derive(Debug, Default)]
pub(super) struct Findings {
    pub(super) profile: ProfileReport,
    failed: BTreeMap<Key, (Sandbox, ExecutionContext)>,
    /// Those of the tests that have ended and are not reported yet. One that got ahead of a failure never is.
    pending: BTreeMap<Key, ProfileReport>,
}

impl Findings {
    /// Opens the REPL in the world of the first test that failed, if one did.
    pub(super) fn open_repl(mut self, report: &SuiteReport) -> Result<()> {
        let Some(test) = report.tests.iter().find(|test| test.fails_run()) else {
            return Ok(());
        };
        say("");
        match self.failed.remove(&(test.id.clone(), test.version)) {
            Some((world, context)) => repl::open_after_test(&test.id, world, context)?,
            None => say(format!("{} left no world to open the REPL in", clean(&test.id))),
        }
        Ok(())
    }
}

pub(super) struct Probe<'a> {
    args: &'a Args,
    progress: &'a dyn Observer,
    findings: Mutex<Findings>,
}

impl<'a> Probe<'a> {
    pub(super) fn new(args: &'a Args, progress: &'a dyn Observer) -> Self {
        Self { args, progress, findings: Mutex::default() }
    }

    pub(super) fn into_findings(self) -> Findings {
        std::mem::take(&mut self.findings())
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `failed_in` is the context of a test that may not pass.
    fn ended(&self, id: &str, world: &Sandbox, failed_in: Option<&ExecutionContext>) {
        if self.args.profile.is_on() {
            let profile = world.profile().of_run(id);
            self.findings().pending.insert((id.to_owned(), world.version()), profile);
        }
        if let Some(context) = failed_in.filter(|_| self.args.repl_on_fail) {
            let mut world = world.fork();
            world.stop_profiling();
            self.findings().failed.insert((id.to_owned(), world.version()), (world, context.clone()));
        }
    }
}

impl Observer for Probe<'_> {
    fn forked(&self, world: &mut Sandbox) {
        if self.args.profile.is_on() {
            let profile = world.stop_profiling();
            world.start_profiling();
            self.findings().profile.merge(profile);
        }
    }

    fn game_test_ended(&self, test: &GameTest, result: &GameTestResult) {
        let is_suspect = result.failure.is_some() || has_gap(&result.warnings);
        self.ended(test.id().as_str(), &result.sandbox, is_suspect.then_some(&result.context));
    }

    fn manifest_ended(&self, id: &str, attempt: &Attempt) {
        self.ended(
            id,
            attempt.sandbox(),
            (!attempt.passed() || has_gap(attempt.warnings())).then_some(&ExecutionContext::default()),
        );
    }

    fn reported(&self, test: &TestReport) {
        let (key, findings) = ((test.id.clone(), test.version), &mut *self.findings());
        if let Some(profile) = findings.pending.remove(&key).filter(|_| test.verdict != Verdict::NotRun) {
            findings.profile.merge(profile);
        }
        if !test.fails_run() {
            findings.failed.remove(&key);
        }
        self.progress.reported(test);
    }
}

fn has_gap<'a>(warnings: impl IntoIterator<Item = &'a Diagnostic>) -> bool {
    warnings.into_iter().any(|warning| warning.gap.is_some_and(Gap::is_decisive))
}
