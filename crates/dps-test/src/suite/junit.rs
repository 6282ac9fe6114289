//! A run as JUnit XML.

use datapack_sandbox::{Error, Result};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{SuiteReport, TestKind, TestReport, Verdict};

/// The name of the suite of what belongs to no one test.
const RUN: &str = "run";
/// XML 1.0 forbids these, even as references. The writer only drops control characters.
const NOT_IN_XML: [char; 2] = ['\u{fffe}', '\u{ffff}'];

impl SuiteReport {
    /// One `testsuite` for each version and one `testcase` for each test. `describe` gives the body of a test that did
    /// not pass.
    ///
    /// The file has a failure or an error exactly when the run does not [pass](Self::passed). So an optional test that
    /// did not pass is `skipped`, and what fails the run outside any test is in a further `testsuite`.
    ///
    /// # Errors
    /// If the XML cannot be written.
    pub fn to_junit(&self, describe: impl Fn(&TestReport) -> String) -> Result<String> {
        let mut report = Report::new("dps");
        for version in self.versions() {
            let tests = || self.tests.iter().filter(|test| test.version == version);
            let mut suite = TestSuite::new(version);
            suite.set_time(tests().map(|test| test.duration).sum());
            suite.add_test_cases(tests().map(|test| test_case(test, &describe)));
            report.add_test_suite(suite);
        }
        let mut others = TestSuite::new(RUN);
        others.add_test_cases(self.run_failures().enumerate().map(|(index, error)| run_case(index, &error)));
        if !others.test_cases.is_empty() {
            report.add_test_suite(others);
        }
        let xml =
            report.to_string().map_err(|error| Error::input(format!("cannot write JUnit XML: {error}")))?;
        Ok(xml.replace(NOT_IN_XML, "\u{fffd}"))
    }

    /// The versions that have tests, oldest first.
    pub fn versions(&self) -> impl Iterator<Item = &'static str> {
        let all = datapack_sandbox::Version::all().map(|version| version.id());
        all.filter(|&version| self.tests.iter().any(|test| test.version == version))
    }
}

fn run_case(index: usize, error: &Error) -> TestCase {
    let kind = error.diagnostic().map_or(error.code().as_str(), |diagnostic| diagnostic.code.as_str());
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_type(kind).set_message(error.message()).set_description(error.to_string());
    let mut case = TestCase::new(format!("problem {} ({kind})", index + 1), status);
    case.set_classname(RUN);
    case
}

fn test_case(test: &TestReport, describe: impl Fn(&TestReport) -> String) -> TestCase {
    let status = match test.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::NotRun => {
            let mut status = TestCaseStatus::skipped();
            status.set_message("the run stopped before this test");
            status
        }
        Verdict::Failed | Verdict::OptionalFailed | Verdict::Inconclusive => {
            let mut status = setback(test);
            status.set_description(describe(test));
            status
        }
    };
    let group = match test.kind {
        TestKind::GameTest => test.id.split(':').next().unwrap_or_default(),
        TestKind::Manifest => "manifests",
    };
    let mut case = TestCase::new(test.name(), status);
    case.set_classname(group).set_time(test.duration);
    if !test.log.is_empty() {
        case.set_system_out(test.log.join("\n"));
    }
    case
}

/// JUnit's `error` is a test that could not be judged, and its `failure` one that was.
fn setback(test: &TestReport) -> TestCaseStatus {
    let failure = test.failures.first();
    let (kind, code, outcome, cause) = if test.verdict == Verdict::Inconclusive {
        let cause = test.doubts.first().map(|doubt| &*doubt.message).or(failure.map(Error::message));
        (NonSuccessKind::Error, "INCONCLUSIVE", "inconclusive", cause)
    } else {
        let code = failure.map_or("", |failure| failure.code().as_str());
        (NonSuccessKind::Failure, code, "failed", failure.map(Error::message))
    };
    let cause = cause.unwrap_or_default();
    let (mut status, message) = match kind {
        _ if test.optional => (TestCaseStatus::skipped(), format!("optional, and {outcome}: {cause}")),
        NonSuccessKind::Error => (TestCaseStatus::non_success(kind), format!("{outcome}: {cause}")),
        NonSuccessKind::Failure => (TestCaseStatus::non_success(kind), cause.to_owned()),
    };
    status.set_type(code).set_message(message);
    status
}
