//! `dps check`.

use std::collections::HashSet;
use std::path::PathBuf;

use datapack_sandbox::{Error, Result};
use dps_test::{
    Attempt, Detail, MANIFEST_SUFFIX, Manifest, ManifestResult, RunFiles, RunOptions, find_manifests,
};

use crate::console::{self, json_text};
use crate::diagnostics::{WarningArgs, clean};
use crate::flags::{EngineFlags, ReportFlags};
use crate::status::Status;
use crate::terminal::say;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Manifests, or folders to search for *.dps.json
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The world's seed, where a manifest gives none
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// Check every manifest against the schema before running any
    #[arg(long)]
    validate_schema: bool,
    /// Stop after the first manifest that fails
    #[arg(long)]
    fail_fast: bool,
    /// Print each manifest's resources and outputs
    #[arg(long)]
    verbose: bool,
    /// Add the final snapshot to a failure
    #[arg(long)]
    snapshot_on_fail: bool,
    /// Add what the steps changed to a failure
    #[arg(long)]
    snapshot_diff_on_fail: bool,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    warnings: WarningArgs,
    #[command(flatten)]
    reports: ReportFlags,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let manifests = args.manifests()?.iter().map(Manifest::load).collect::<Result<Vec<_>>>()?;
    args.check_files(&manifests)?;
    let options = args.options();
    let (report_file, coverage_file) = (args.reports.report_file(), args.reports.coverage_file());
    let (mut records, mut reports, mut coverage) = (args.reports.records()?, Vec::new(), Vec::new());
    let mut status = Status::Success;
    for manifest in manifests {
        let is_denied = console::warn(&args.warnings, manifest.warnings());
        let mut result = manifest.run(&options).inspect_err(|error| name_manifest(&manifest, error))?;
        for attempt in &mut result.attempts {
            args.conclude(attempt, is_denied)?;
        }
        args.print(&result);
        result.attempts.iter().try_for_each(|attempt| records.add(attempt))?;
        reports.extend(report_file.is_some().then(|| result.report()).transpose()?);
        coverage.extend(coverage_file.is_some().then(|| result.coverage_report()).transpose()?);
        if !result.passed() {
            status = Status::Failed;
            if args.fail_fast {
                break;
            }
        }
    }
    records.write()?;
    for (what, file, entries) in [("coverage", coverage_file, coverage), ("report", report_file, reports)] {
        file.iter().try_for_each(|file| console::write_file(what, file, json_text(&entries)))?;
    }
    Ok(status)
}

/// An error in a pack or among a step's `commands` does not say which manifest met it.
fn name_manifest(manifest: &Manifest, error: &Error) {
    let path = manifest.path().display().to_string();
    if error.location().and_then(|place| place.file.as_ref()) != Some(&path) {
        console::note(&format!("while running {path}"));
    }
}

impl Args {
    fn manifests(&self) -> Result<Vec<PathBuf>> {
        let paths =
            self.inputs.iter().map(|input| find_manifests(input)).collect::<Result<Vec<_>>>()?.concat();
        if paths.is_empty() {
            let folders: Vec<_> = self.inputs.iter().map(|input| input.display().to_string()).collect();
            return Err(Error::input(format!(
                "no file in {} ends with `{MANIFEST_SUFFIX}`",
                folders.join(", ")
            )));
        }
        if self.validate_schema || self.reports.strict {
            let problems = paths.iter().map(Manifest::validate).collect::<Result<Vec<_>>>()?.concat();
            if !problems.is_empty() {
                return Err(Error::input(format!(
                    "a manifest does not fit the schema:\n{}",
                    problems.join("\n")
                )));
            }
        }
        Ok(paths)
    }

    /// Refuses an output that would replace an input, another output or an unrelated file.
    fn check_files(&self, manifests: &[Manifest]) -> Result<()> {
        let (mut files, mut seen) = (RunFiles::default(), HashSet::new());
        files.reads(self.engine.game_data())?;
        let mut distinct = manifests.iter().filter(|manifest| seen.insert(manifest.path()));
        distinct.try_for_each(|manifest| manifest.declare_files(&mut files))?;
        self.reports.declare_files(&mut files)
    }

    fn options(&self) -> RunOptions {
        let mut options = RunOptions::default();
        options.sandbox = self.reports.configure(self.engine.builder());
        options.seed = self.seed;
        options.fail_on_missing_resources = self.reports.fails_on_missing_resources();
        options.coverage = self.reports.coverage.options();
        options.detail = self.reports.detail()
            | Detail::FEEDBACK.when(self.verbose)
            | Detail::FULL.when(self.snapshot_on_fail);
        options
    }

    /// Shows the warnings, and adds the messages that the flags ask for.
    fn conclude(&self, attempt: &mut Attempt, is_manifest_denied: bool) -> Result<()> {
        if console::warn(&self.warnings, attempt.warnings()) || is_manifest_denied {
            attempt.fail(console::DENIED_WARNINGS);
        }
        if attempt.passed() {
            return Ok(());
        }
        if self.snapshot_on_fail {
            attempt.fail(format!("snapshot:\n{}", attempt.sandbox().snapshot_string()?));
        }
        if self.snapshot_diff_on_fail {
            attempt.fail(format!(
                "snapshot diff:\n{}",
                super::diff::lines(&attempt.snapshot_diffs()?).trim_end()
            ));
        }
        Ok(())
    }

    fn print(&self, result: &ManifestResult) {
        let word = console::verdict(if result.passed() { "PASS" } else { "FAIL" }, result.passed());
        let versions: Vec<_> = result.attempts.iter().map(|attempt| attempt.sandbox().version()).collect();
        let matrix = if versions.len() > 1 { format!(" [{}]", versions.join(", ")) } else { String::new() };
        say(format_args!("{word} {}{matrix}", clean(&result.path.display().to_string())));
        console::print_failures(result.failures());
        for attempt in result.attempts.iter().filter(|_| self.verbose) {
            console::print_resources(attempt.sandbox());
            console::print_all(attempt.outputs().map(console::output_line));
        }
    }
}
