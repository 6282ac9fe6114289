//! What is printed once the tests have run.

use std::collections::BTreeSet;
use std::time::Duration;

use datapack_sandbox::{Diagnostic, Error, ErrorCode, Sandbox, Severity, Version};
use dps_test::suite::{SuiteReport, TestReport, Verdict};

use super::progress::{Progress, headline};
use super::{Session, failure, trace};
use crate::diagnostics::{Problem, count_by_code, render, render_error};
use crate::status::Status;
use crate::terminal::{BAD, CAUTION, GOOD, STRONG, counted, paint, say, say_table};

/// How many warnings are shown without `--show-warnings`, besides those under a test.
const MAX_WARNINGS: usize = 5;
/// How many errors of loading are.
const MAX_LOAD_ERRORS: usize = 20;

#[derive(Debug)]
pub(super) struct Summary<'a> {
    session: &'a Session<'a>,
    report: &'a SuiteReport,
    progress: &'a Progress,
    /// Those of loading, then those of running.
    warnings: Vec<Diagnostic>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(session: &'a Session, report: &'a SuiteReport, progress: &'a Progress) -> Self {
        Self { session, report, progress, warnings: report.warnings(&session.project.policy) }
    }

    /// The tests that ran and did not pass.
    fn setbacks(&self) -> impl Iterator<Item = &TestReport> {
        self.report.tests.iter().filter(|test| !matches!(test.verdict, Verdict::Passed | Verdict::NotRun))
    }

    /// The warnings that no test's report has, and how many of them are printed.
    fn loose_warnings(&self) -> (Vec<&Diagnostic>, usize) {
        if self.session.args.show_warnings || self.session.project.policy.deny_warnings {
            return (self.warnings.iter().collect(), usize::MAX);
        }
        let under_tests: BTreeSet<_> =
            self.setbacks().flat_map(|test| test.warnings.iter().chain(&test.gaps)).map(place).collect();
        (
            self.warnings.iter().filter(|warning| !under_tests.contains(&place(warning))).collect(),
            MAX_WARNINGS,
        )
    }

    /// Prints traces, errors, warnings, the tests that did not pass and the table of versions.
    pub(super) fn print_problems(&self) {
        for test in self.report.tests.iter().filter(|test| !test.trace.is_empty()) {
            let name = self.progress.label(&test.name(), test);
            say(format!("{} {name}\n\n{}\n", paint(STRONG, "--- TRACE"), trace::render(&test.trace)));
        }
        self.print_load_errors();
        let annotations = self.session.args.annotations;
        let (warnings, most) = self.loose_warnings();
        for warning in warnings.into_iter().take(most) {
            say(render(warning) + "\n");
            let mut annotated = warning.clone();
            if self.session.project.policy.deny_warnings {
                annotated.severity = Severity::Error;
            }
            annotations.print(warning.code.as_str(), &annotated);
        }
        self.print_setbacks();
        for error in self.report.errors.iter().filter(|error| !is_interruption(error)) {
            say(render_error(error) + "\n");
            annotations.print_error(error);
        }
        self.print_versions();
    }

    fn print_load_errors(&self) {
        let failures = self.setbacks().flat_map(|test| &test.failures);
        let under_tests: BTreeSet<_> = failures.filter_map(Error::diagnostic).map(place).collect();
        let errors = self.report.load_errors.iter().filter(|error| !under_tests.contains(&place(error)));
        let errors: Vec<_> = errors.collect();
        let most = if self.session.args.show_warnings { usize::MAX } else { MAX_LOAD_ERRORS };
        for error in errors.iter().take(most) {
            say(Problem::of_loading(error).render() + "\n");
            self.session.args.annotations.print(error.code.as_str(), error);
        }
        if let Some(rest @ [_, ..]) = errors.get(most..) {
            say(format!("{}; `dps lint` prints all\n", paint(BAD, count_by_code(rest, "more error"))));
        }
    }

    fn print_setbacks(&self) {
        let setbacks: Vec<_> = self.setbacks().collect();
        for alike in setbacks.chunk_by(|a, b| are_stopped_alike(a, b)) {
            let [test, others @ ..] = alike else { continue };
            let (style, word) = headline(test);
            let remark = match others.len() {
                0 if test.optional => " (optional)".to_owned(),
                0 => String::new(),
                count => format!(", and {} for the same reason", counted(count, "more test")),
            };
            let name = self.progress.label(&test.name(), test);
            say(format!("{} {name}{remark}\n", paint(style, format!("--- {word}"))));
            say(failure::describe(self.session, test) + "\n");
            failure::annotations(test)
                .for_each(|found| self.session.args.annotations.print(&test.name(), &found));
        }
    }

    fn print_versions(&self) {
        let (suite, policy) = (&self.session.suite, &self.session.project.policy);
        let row = |version: &str| {
            let tests = || self.report.tests.iter().filter(|test| test.version == version);
            let count = |verdict| tests().filter(|test| test.verdict == verdict).count();
            let loaded = suite.sandboxes().iter().find(|sandbox| sandbox.version() == version);
            let is_broken = |sandbox: &Sandbox| !policy.load_errors(sandbox.load_warnings()).is_empty();
            let result = match (count(Verdict::NotRun), tests().count()) {
                _ if tests().any(TestReport::fails_run) || loaded.is_some_and(is_broken) => {
                    paint(BAD, "FAILED")
                }
                (1.., _) => paint(CAUTION, "stopped"),
                (_, 0) => loaded.map(|_| paint(CAUTION, "no tests"))?,
                _ => paint(GOOD, "ok"),
            };
            let others = self.setbacks().filter(|test| test.version == version).count();
            Some([version.to_owned(), count(Verdict::Passed).to_string(), others.to_string(), result])
        };
        let rows: Vec<_> = Version::all().filter_map(|version| row(version.id())).collect();
        if rows.len() > 1 {
            say_table(["version", "passed", "failed", "result"], rows);
        }
    }

    /// Prints the last lines, and gives the exit code.
    pub(super) fn conclude(&self, left_out: usize, elapsed: Duration) -> Status {
        self.count_warnings();
        self.count_accepted();
        let (status, label) = if self.report.errors.iter().any(is_interruption) {
            (Status::Stopped, paint(BAD, "INTERRUPTED:"))
        } else if self.report.passed() {
            (Status::Success, paint(GOOD, "ok:"))
        } else {
            (Status::Failed, paint(BAD, "FAILED:"))
        };
        let optional = |test: &&TestReport| test.verdict == Verdict::Inconclusive && test.optional;
        let optional_inconclusive = self.report.tests.iter().filter(optional).count();
        let broken_files = files_of(&self.report.load_errors);
        let others = [
            (self.report.count(Verdict::Failed), "failed"),
            (self.report.count(Verdict::Inconclusive) - optional_inconclusive, "inconclusive"),
            (self.report.count(Verdict::OptionalFailed), "optional failed"),
            (optional_inconclusive, "optional inconclusive"),
            (self.report.count(Verdict::NotRun), "not run"),
            (left_out, "left out"),
            (broken_files, if broken_files == 1 { "file did not load" } else { "files did not load" }),
        ];
        let others = others.iter().filter(|(count, _)| *count > 0);
        let others: String = others.map(|(count, what)| format!(", {count} {what}")).collect();
        let passed = counted(self.report.count(Verdict::Passed), "test");
        say(format!("{label} {passed} passed{others} in {:.2}s", elapsed.as_secs_f64()));
        status
    }

    fn count_warnings(&self) {
        if self.warnings.is_empty() {
            return;
        }
        let counts = count_by_code(&self.warnings.iter().collect::<Vec<_>>(), "warning");
        let (loose, most) = self.loose_warnings();
        say(match self.session.project.policy.deny_warnings {
            true => format!("{}, which are denied", paint(BAD, counts)),
            false if loose.len() > most => format!("{}; --show-warnings prints all", paint(CAUTION, counts)),
            false => paint(CAUTION, counts),
        });
    }

    /// Says what would have failed the run, had the settings not accepted it.
    fn count_accepted(&self) {
        let policy = &self.session.project.policy;
        let tests = self.report.tests.iter().filter(|test| test.has_accepted_gap).count();
        let is_accepted = |problem: &&Diagnostic| problem.code.is_load_error() && policy.allows(problem);
        let files = files_of(self.report.load_warnings.iter().filter(is_accepted));
        let parts = [
            (tests > 0).then(|| format!("gaps in {}", counted(tests, "test"))),
            (files > 0).then(|| format!("{} that did not load", counted(files, "file"))),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if !parts.is_empty() {
            say(paint(CAUTION, format!("accepted: {}", parts.join(", "))));
        }
    }
}

fn place(problem: &Diagnostic) -> (Option<&str>, Option<u32>, &'static str) {
    (problem.file.as_deref(), problem.line, problem.code.as_str())
}

fn files_of<'a>(problems: impl IntoIterator<Item = &'a Diagnostic>) -> usize {
    problems.into_iter().map(|problem| &problem.file).collect::<BTreeSet<_>>().len()
}

fn is_interruption(error: &Error) -> bool {
    error.code() == ErrorCode::ExecutionInterrupted
}

/// Whether one error kept both tests from starting, as one in `#minecraft:load` does.
fn are_stopped_alike(a: &TestReport, b: &TestReport) -> bool {
    let cause = |test: &TestReport| match &test.failures[..] {
        [only] if test.line.is_none() => Some((test.version, test.verdict, only.diagnostic()?.clone())),
        _ => None,
    };
    cause(a).is_some_and(|first| Some(first) == cause(b))
}
