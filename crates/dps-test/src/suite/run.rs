//! Runs a plan on all threads: one world for each version, a fork of it for each environment, and a fork of that for
//! each test.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use datapack_sandbox::{
    Cancellation, CoverageOptions, Diagnostic, Error, ErrorCode, GameTest, GameTestResult, Result, RunResult,
    Sandbox, Version,
};
use dps_pack::parallel::{join, map_tasks};
use web_time::Instant;

use super::plan::Item;
use super::{Coverage, Plan, Policy, SuiteReport, TestKind, TestReport, Verdict, merge_by_place};
use crate::{Attempt, Manifest, RunFiles, RunOptions};

/// How a plan is run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SuiteOptions {
    /// Which problems the run accepts.
    pub policy: Policy,
    /// Runs no test that comes after the first one to fail the run.
    pub fail_fast: bool,
    /// Does not replay the game tests whose assertions fail, to [explain](Sandbox::explain_game_test) them.
    pub skip_explanations: bool,
    /// Gives each game test's report the lines that it ran.
    pub trace: bool,
    /// Measures the coverage of these functions. Their minimums are not looked at.
    pub coverage: Option<CoverageOptions>,
    /// Once requested, no more tests start. Give the suite's sandboxes the same one, to stop those that have.
    pub cancellation: Cancellation,
    /// How manifests are run.
    pub manifests: RunOptions,
}

/// Follows a run. Calls come from any thread.
pub trait Observer: Sync {
    /// A world that tests are forked from has run `#minecraft:load`, or set up an environment.
    fn forked(&self, _world: &mut Sandbox) {}

    /// A game test has ended, and its world is about to be dropped. The order varies.
    fn game_test_ended(&self, _test: &GameTest, _result: &GameTestResult) {}

    /// The manifest with this id has run on one version, and its world is about to be dropped. The order varies.
    fn manifest_ended(&self, _id: &str, _attempt: &Attempt) {}

    /// A test has its verdict. Calls come one at a time, in the plan's order.
    fn reported(&self, _test: &TestReport) {}
}

impl Observer for () {}

impl Plan<'_> {
    /// Runs the tests. But for durations, the report is the same whatever the number of threads.
    ///
    /// # Errors
    /// If a coverage pattern is malformed, or as for [`check_keys`](Self::check_keys) and
    /// [`declare_files`](Self::declare_files).
    pub fn run(&self, options: &SuiteOptions, observer: &dyn Observer) -> Result<SuiteReport> {
        self.check_keys(&options.policy)?;
        self.declare_files(&mut RunFiles::default())?;
        let sandboxes = &self.suite.sandboxes;
        let counted = sandboxes.iter().filter(|_| options.coverage.is_some());
        let run = Run {
            plan: self,
            options,
            observer,
            first_failure: AtomicUsize::new(usize::MAX),
            ledger: Mutex::new(Ledger { counts: counted.map(Sandbox::fork).collect(), ..Ledger::default() }),
        };
        let (shared, of_tests): (Shared, Vec<_>) = join(
            || sandboxes.iter().map(|sandbox| run.version(sandbox)).collect(),
            || sandboxes.iter().flat_map(Sandbox::game_test_problems).collect(),
        );
        let placed: Vec<_> = self.items.iter().enumerate().collect();
        let turns: Vec<_> = placed.chunk_by(|(_, a), (_, b)| a.shares_outputs_with(b)).collect();
        map_tasks(&turns, |turn| {
            for &(position, item) in *turn {
                if let Item::Manifest { id, manifest, version } = item {
                    run.settle(position, || run.manifest(id, manifest, *version));
                }
            }
        });
        let Ledger { in_order, counts, mut coverage, load_warnings, error, .. } =
            run.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        error.map_or(Ok(()), Err)?;
        if let Some(measured) = &options.coverage {
            counts.iter().try_for_each(|total| coverage.add(total, measured))?;
        }
        let of_packs = sandboxes.iter().flat_map(Sandbox::load_warnings);
        let mut load_warnings = merge_by_place(of_packs.chain(&of_tests).chain(&load_warnings));
        // Each version finds the same problem again.
        load_warnings.iter_mut().for_each(|warning| warning.count = 1);
        let mut report = SuiteReport {
            tests: in_order,
            load_errors: options.policy.load_errors(&load_warnings),
            load_warnings,
            shared_warnings: merge_by_place(&shared.warnings),
            denied_warnings: Vec::new(),
            errors: shared.errors,
            coverage: options.coverage.is_some().then_some(coverage),
        };
        if options.policy.deny_warnings {
            report.denied_warnings = report.warnings(&options.policy);
        }
        if options.cancellation.is_requested() {
            report
                .errors
                .push(Error::new(ErrorCode::ExecutionInterrupted, "the run was stopped before its end"));
        }
        Ok(report)
    }
}

struct Run<'a> {
    plan: &'a Plan<'a>,
    options: &'a SuiteOptions,
    observer: &'a dyn Observer,
    /// The least position of a test that fails the run, when failing fast.
    first_failure: AtomicUsize,
    ledger: Mutex<Ledger>,
}

/// What one test leaves behind.
struct Ended {
    report: TestReport,
    /// A sandbox with the test's coverage alone, if that is measured.
    counts: Option<Sandbox>,
    /// Those of a manifest and its packs.
    load_warnings: Vec<Diagnostic>,
}

impl From<TestReport> for Ended {
    fn from(report: TestReport) -> Self {
        Self { report, counts: None, load_warnings: Vec::new() }
    }
}

/// The results so far. Tests are entered in the plan's order, so that one which got ahead of a failure leaves no trace.
#[derive(Default)]
struct Ledger {
    in_order: Vec<TestReport>,
    /// Those that ended before an earlier test did, by position.
    early: BTreeMap<usize, Ended>,
    /// For each version, a sandbox that adds up the coverage of its game tests.
    counts: Vec<Sandbox>,
    /// The coverage of the manifests.
    coverage: Coverage,
    load_warnings: Vec<Diagnostic>,
    error: Option<Error>,
}

impl Ledger {
    fn count(&mut self, world: &Sandbox) {
        let total = self.counts.iter_mut().find(|total| total.version() == world.version());
        total.into_iter().for_each(|total| total.history_mut().add_coverage_of(world));
    }

    fn enter(&mut self, Ended { report, counts, load_warnings }: Ended, measured: Option<&CoverageOptions>) {
        match (counts.zip(measured), report.kind) {
            (None, _) => {}
            (Some((world, _)), TestKind::GameTest) => self.count(&world),
            (Some((world, measured)), TestKind::Manifest) => {
                self.error = self.error.take().or(self.coverage.add(&world, measured).err());
            }
        }
        if !load_warnings.is_empty() {
            self.load_warnings = merge_by_place(self.load_warnings.iter().chain(&load_warnings));
        }
        self.in_order.push(report);
    }
}

/// What came of the work that belongs to no one test.
#[derive(Default)]
struct Shared {
    warnings: Vec<Diagnostic>,
    errors: Vec<Error>,
}

impl FromIterator<Self> for Shared {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.warnings.extend(part.warnings);
            all.errors.extend(part.errors);
        }
        all
    }
}

/// The tests that share an environment, each with its position in the plan.
type Batch<'a> = Vec<(usize, &'a GameTest)>;

impl Run<'_> {
    fn version(&self, sandbox: &Sandbox) -> Shared {
        let batches = self.batches(sandbox);
        let (mut world, mut shared) = (sandbox.fork(), Shared::default());
        if batches.is_empty() {
            return shared;
        }
        let loaded = match self.options.policy.closed_world(sandbox) {
            Some(error) => Err(error),
            None => self.prepare(&mut world, &mut shared, Sandbox::open_test_world),
        };
        let parts = map_tasks(&batches, |batch| match &loaded {
            Ok(()) => self.batch(sandbox, &world, batch),
            Err(error) => self.fail_all(batch, error),
        });
        std::iter::once(shared).chain(parts).collect()
    }

    fn batches(&self, sandbox: &Sandbox) -> Vec<Batch<'_>> {
        let mut batches = BTreeMap::<_, Batch>::new();
        for (position, item) in self.plan.items.iter().enumerate() {
            if let Item::Game(owner, test) = item
                && std::ptr::eq(*owner, sandbox)
            {
                batches.entry(test.environment()).or_default().push((position, test));
            }
        }
        batches.into_values().collect()
    }

    /// Does a step that tests share.
    fn prepare(
        &self,
        world: &mut Sandbox,
        shared: &mut Shared,
        step: impl FnOnce(&mut Sandbox) -> Result<RunResult>,
    ) -> Result<()> {
        let outcome = step(world);
        // The counts move out of the world, so that its forks do not repeat them.
        lock(&self.ledger).count(world);
        world.reset_coverage();
        self.observer.forked(world);
        outcome.map(|result| shared.warnings.extend(result.warnings))
    }

    fn batch(&self, unopened: &Sandbox, loaded: &Sandbox, batch: &Batch) -> Shared {
        let (mut world, mut shared) = (loaded.fork(), Shared::default());
        let Some(&(_, first)) = batch.first() else { return shared };
        if let Err(error) = self.prepare(&mut world, &mut shared, |world| world.set_up_environment(first)) {
            return self.fail_all(batch, &error);
        }
        map_tasks(batch, |&(position, test)| {
            self.settle(position, || self.game_test(unopened, &world, test))
        });
        if !self.options.cancellation.is_requested() {
            let torn_down = self.prepare(&mut world, &mut shared, |world| world.tear_down_environment(first));
            let context = format!("the teardown of `{}` failed", first.environment());
            shared.errors.extend(torn_down.err().map(|error| error.context(context)));
        }
        shared
    }

    fn game_test(&self, unopened: &Sandbox, prepared: &Sandbox, test: &GameTest) -> Ended {
        let result = prepared.run_game_test(test);
        self.observer.game_test_ended(test, &result);
        // A fork of the prepared world is small, where the test's own may be huge.
        let counts = self.options.coverage.is_some().then(|| {
            let mut counts = prepared.fork();
            counts.history_mut().add_coverage_of(&result.sandbox);
            counts
        });
        let mut report = self.options.policy.judge_game_test(test, prepared, &result);
        let is_stopped = self.options.cancellation.is_requested();
        if !self.options.skip_explanations && !is_stopped {
            report.explanation = unopened.explain_game_test(test, &result);
        }
        if self.options.trace && !is_stopped {
            report.trace = prepared.trace_game_test(test);
        }
        Ended { counts, ..report.into() }
    }

    /// Runs a manifest in a sandbox of its own.
    fn manifest(&self, id: &str, manifest: &Manifest, version: Version) -> Ended {
        let (policy, mut load_warnings) = (&self.options.policy, manifest.warnings().to_vec());
        let attempt = match manifest.run_version(version, &self.options.manifests) {
            Ok(attempt) => attempt,
            Err(error) => {
                let unjudged = TestReport::of_manifest(id, manifest, version.id());
                let report = policy.for_manifest(manifest).judge_stopped(unjudged, error);
                return Ended { load_warnings, ..report.into() };
            }
        };
        self.observer.manifest_ended(id, &attempt);
        load_warnings.extend(attempt.sandbox().load_warnings().cloned());
        let report = policy.judge_manifest(id, manifest, &attempt);
        Ended {
            report,
            counts: self.options.coverage.is_some().then(|| attempt.into_sandbox()),
            load_warnings,
        }
    }

    fn fail_all(&self, batch: &Batch, error: &Error) -> Shared {
        for &(position, _) in batch {
            let unjudged = self.plan.items[position].not_run();
            self.settle(position, || self.options.policy.judge_stopped(unjudged, error.clone()).into());
        }
        Shared::default()
    }

    /// Runs one test unless the run has stopped, and passes on all that are now in order.
    fn settle(&self, position: usize, run: impl FnOnce() -> Ended) {
        let is_past_failure = |position| position > self.first_failure.load(Ordering::Relaxed);
        let not_run = |position: usize| Ended::from(self.plan.items[position].not_run());
        let is_stopped = is_past_failure(position) || self.options.cancellation.is_requested();
        let start = Instant::now();
        let mut ended = if is_stopped { not_run(position) } else { run() };
        if ended.report.verdict != Verdict::NotRun {
            ended.report.duration = start.elapsed();
        }
        if self.options.fail_fast && ended.report.fails_run() {
            self.first_failure.fetch_min(position, Ordering::Relaxed);
        }
        let ledger = &mut *lock(&self.ledger);
        ledger.early.insert(position, ended);
        while let Some(ended) = ledger.early.remove(&ledger.in_order.len()) {
            let next = ledger.in_order.len();
            let ended = if is_past_failure(next) { not_run(next) } else { ended };
            self.observer.reported(&ended.report);
            ledger.enter(ended, self.options.coverage.as_ref());
        }
    }
}

/// A panic on another thread ends the run anyway, so poisoning says nothing new.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
