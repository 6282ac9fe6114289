//! Game tests and manifests: one at a time for the pytest plugin, and all at once for `run_tests`.

use std::path::PathBuf;

use datapack_sandbox::{Cancellation, Result, SandboxBuilder, TestDialect, Version};
use dps_test::RunOptions;
use dps_test::suite::{Policy, Selection, Sources, Suite, SuiteOptions, TestReport, VersionChoice};
use pyo3::prelude::*;

use crate::call::{native, to_json};
use crate::interrupt;
use crate::options::Acceptance;
use crate::sandbox::Sandbox;

fn configure(builder: SandboxBuilder, game_data: Option<&PathBuf>, policy: &Policy) -> SandboxBuilder {
    game_data
        .into_iter()
        .fold(builder, SandboxBuilder::game_data)
        .unsupported(policy.unsupported.unwrap_or_default())
}

#[derive(Debug)]
#[pyclass(frozen, module = "datapack_sandbox._native")]
pub(crate) struct GameTest(datapack_sandbox::GameTest);

#[pyfunction]
pub(crate) fn game_tests(py: Python<'_>, sandbox: &Sandbox) -> PyResult<Vec<GameTest>> {
    sandbox.with(py, |engine| Ok(engine.game_tests().into_iter().map(GameTest).collect()))
}

#[pymethods]
impl GameTest {
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    fn file(&self) -> String {
        self.0.file()
    }

    /// Runs on a fork of a sandbox in which `#minecraft:load` has run. Gives the report, and what stopped the teardown
    /// of its environment if anything did.
    fn run(
        &self,
        py: Python<'_>,
        sandbox: &Sandbox,
        acceptance: Acceptance,
    ) -> PyResult<(String, Option<String>)> {
        sandbox.with(py, |engine| {
            let (test, policy, mut prepared) = (&self.0, acceptance.policy()?, engine.fork());
            let set_up = policy.closed_world(engine).map_or_else(|| prepared.set_up_environment(test), Err);
            if let Err(error) = set_up {
                let unjudged = TestReport::of_game_test(test, engine.version());
                return Ok((to_json(&policy.judge_stopped(unjudged, error))?, None));
            }
            let report = policy.judge_game_test(test, &prepared, &prepared.run_game_test(test));
            Ok((to_json(&report)?, prepared.tear_down_environment(test).err().map(|error| error.to_string())))
        })
    }
}

#[derive(Debug)]
#[pyclass(frozen, module = "datapack_sandbox._native")]
pub(crate) struct Manifest(dps_test::Manifest);

#[pymethods]
impl Manifest {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        native(py, || dps_test::Manifest::load(path).map(Self))
    }

    /// The versions that it names, or else those that were `chosen`, or else the default.
    fn versions(&self, py: Python<'_>, chosen: Vec<String>) -> PyResult<Vec<String>> {
        native(py, || {
            if !chosen.is_empty() && self.0.declared_versions()?.is_empty() {
                return Ok(chosen);
            }
            Ok(self.0.versions()?.iter().map(Version::to_string).collect())
        })
    }
}

/// Runs manifests, which share their loaded packs through it.
#[derive(Debug)]
#[pyclass(frozen, module = "datapack_sandbox._native")]
pub(crate) struct ManifestRunner {
    options: RunOptions,
    policy: Policy,
}

#[pymethods]
impl ManifestRunner {
    #[new]
    fn new(py: Python<'_>, game_data: Option<PathBuf>, acceptance: Acceptance) -> PyResult<Self> {
        native(py, || {
            let (policy, mut options) = (acceptance.policy()?, RunOptions::default());
            options.sandbox = configure(options.sandbox, game_data.as_ref(), &policy)
                .cancellation(interrupt::cancellation());
            Ok(Self { options, policy })
        })
    }

    /// Gives the report, and the problems of the manifest's own files and its packs that fail it.
    fn run(&self, py: Python<'_>, manifest: &Manifest, version: &str) -> PyResult<(String, String)> {
        native(py, || {
            let (Self { options, policy }, Manifest(manifest)) = (self, manifest);
            let (id, version) = (manifest.path().display().to_string(), Version::find(version)?);
            let mut errors: Vec<_> = policy.shown(manifest.unknown_keys()).into_iter().cloned().collect();
            let report = match manifest.run_version(version, options) {
                Ok(attempt) => {
                    errors.extend(policy.load_errors(attempt.sandbox().load_warnings()));
                    policy.judge_manifest(&id, manifest, &attempt)
                }
                Err(error) => {
                    let unjudged = TestReport::of_manifest(&id, manifest, version.id());
                    policy.for_manifest(manifest).judge_stopped(unjudged, error)
                }
            };
            Ok((to_json(&report)?, to_json(&errors)?))
        })
    }
}

/// The arguments of `run_tests`.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    paths: Vec<PathBuf>,
    versions: Vec<String>,
    dialect: Option<String>,
    game_data: Option<PathBuf>,
    filter: Vec<String>,
    skip: Vec<String>,
    acceptance: Acceptance,
    deny_warnings: bool,
    fail_fast: bool,
}

impl Request {
    /// Whether the run passed, and its report.
    fn run(&self, cancellation: &Cancellation) -> Result<(bool, String)> {
        let mut options = SuiteOptions::default();
        (options.policy, options.cancellation) = (self.acceptance.policy()?, cancellation.clone());
        (options.policy.deny_warnings, options.fail_fast) = (self.deny_warnings, self.fail_fast);
        let configure = |builder| {
            configure(builder, self.game_data.as_ref(), &options.policy).cancellation(cancellation.clone())
        };
        let dialect: Option<TestDialect> = self.dialect.as_deref().map(str::parse).transpose()?;
        let builder = configure(Suite::builder(dialect.unwrap_or_default()));
        options.manifests.sandbox = configure(RunOptions::default().sandbox);

        let versions =
            self.versions.iter().map(|text| text.parse()).collect::<Result<Vec<VersionChoice>>>()?;
        let named = versions.iter().filter_map(|choice| choice.named());
        let selection = Selection::new(&self.filter, &self.skip, None)?.on_versions(named);
        let suite = Suite::load(&Sources::find(&self.paths)?, &builder, &versions)?;
        let report = suite.plan(&selection)?.run(&options, &())?;
        Ok((report.passed(), to_json(&report)?))
    }
}

#[pyfunction]
pub(crate) fn run_tests(py: Python<'_>, request: Request) -> PyResult<(bool, String)> {
    native(py, || interrupt::on_other_threads(|cancellation| request.run(cancellation)))
}
