//! A line for each test as it ends, under a progress bar if there is a terminal.

use std::time::Duration;

use anstyle::Style;
use datapack_sandbox::Gap;
use dps_test::suite::{Observer, Plan, TestReport, Verdict};
use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal::{BAD, CAUTION, FAINT, GOOD, STRONG, clean, counted, paint, say};

#[derive(Debug)]
pub(super) struct Progress {
    /// It draws on stderr, and not at all if that is no terminal.
    bar: ProgressBar,
    is_quiet: bool,
    versions: Vec<&'static str>,
}

impl Progress {
    pub(super) fn new(plan: &Plan, is_quiet: bool) -> Self {
        let mut versions: Vec<_> = plan.tests().map(|test| test.version).collect();
        versions.sort_unstable();
        versions.dedup();
        Self { bar: ProgressBar::new(plan.tests().len() as u64), is_quiet, versions }
    }

    /// A test's name or id, and its version if the run has several.
    pub(super) fn label(&self, name: &str, test: &TestReport) -> String {
        let id = clean(name);
        if self.versions.len() > 1 {
            format!("{id} {}", paint(FAINT, format!("[{}]", test.version)))
        } else {
            id
        }
    }

    /// Shows the progress of `run` for as long as it takes.
    pub(super) fn follow<T>(&self, run: impl FnOnce(&dyn Observer) -> T) -> T {
        let tests = counted(self.bar.length().unwrap_or_default() as usize, "test");
        match self.versions[..] {
            [] => say(format!("{} {tests}", paint(STRONG, "running"))),
            [version] => say(format!("{} {tests} on {version}", paint(STRONG, "running"))),
            _ => say(format!("{} {tests} on {} versions", paint(STRONG, "running"), self.versions.len())),
        }
        if let Ok(style) = ProgressStyle::with_template("[{elapsed_precise}] {wide_bar} {pos}/{len}") {
            self.bar.set_style(style.progress_chars("=> "));
        }
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(200));
        }
        let outcome = run(self);
        self.bar.finish_and_clear();
        say("");
        outcome
    }
}

impl Observer for Progress {
    fn reported(&self, test: &TestReport) {
        self.bar.inc(1);
        if test.verdict == Verdict::NotRun || test.verdict == Verdict::Passed && self.is_quiet {
            return;
        }
        let (style, word) = headline(test);
        let (name, remark) = (self.label(&test.name(), test), remark(test));
        self.bar.suspend(|| say(format!("  {} {name}{remark}", paint(style, word))));
    }
}

/// A test's verdict in a word.
pub(super) fn headline(test: &TestReport) -> (Style, &'static str) {
    match test.verdict {
        Verdict::Passed if test.gaps.is_empty() => (GOOD, "PASS"),
        Verdict::Passed => (CAUTION, "PASS"),
        Verdict::Inconclusive => (CAUTION, "INCONCLUSIVE"),
        _ if test.optional => (CAUTION, "FAIL"),
        _ => (BAD, "FAIL"),
    }
}

/// Whether a test's setback is optional, and the first gap that it met.
fn remark(test: &TestReport) -> String {
    let mut messages: Vec<_> = test.doubts.iter().chain(&test.gaps).map(|gap| &gap.message).collect();
    messages.dedup();
    // Without this, a gap beside a failure reads as its cause.
    let kind = match test.gaps.first().filter(|_| test.doubts.is_empty()).map(|first| first.gap) {
        None => "",
        Some(Some(Gap::Ambient)) => "ambient gap: ",
        Some(_) => "accepted gap: ",
    };
    let gap = messages.split_first().map(|(first, others)| match others.len() {
        0 => format!("{kind}{}", clean(first)),
        more => format!("{kind}{}, and {}", clean(first), counted(more, "more gap")),
    });
    let optional = (test.optional && test.verdict != Verdict::Passed).then(|| "optional".to_owned());
    let parts: Vec<_> = optional.into_iter().chain(gap).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
}
