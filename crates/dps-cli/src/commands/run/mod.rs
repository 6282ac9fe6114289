//! `dps run`.

mod actions;
mod pictures;
mod sources;

use std::path::{Path, PathBuf};

use datapack_sandbox::setup::WorldSetup;
use datapack_sandbox::{Diagnostic, Error, Result, Sandbox};
use dps_test::assertion::Assertion;
use dps_test::{Attempt, Baseline, Detail, OutputFile, OutputFormat, RunFiles};

use self::actions::ActionFlags;
use self::pictures::PictureFlags;
use crate::console::{self, json_text};
use crate::diagnostics::WarningArgs;
use crate::flags::{EngineFlags, PackFlags, Records, ReportFlags, output_file};
use crate::profile::ProfileArgs;
use crate::status::Status;
use crate::terminal::say;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    packs: PackFlags,
    /// A world fixture to start from
    #[arg(long, value_name = "FILE")]
    world: Vec<PathBuf>,
    /// The world's seed, over a fixture's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// What must hold at the end: JSON, or a shorthand such as 'score:#total:coins>=3'
    #[arg(long = "assert", value_name = "ASSERTION")]
    assertions: Vec<String>,
    /// A file of assertions, as JSON or one a line
    #[arg(long, value_name = "FILE")]
    assert_file: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    warnings: WarningArgs,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    state: StateFlags,
    #[command(flatten)]
    actions: ActionFlags,
    #[command(flatten)]
    pictures: PictureFlags,
    #[command(flatten)]
    profile: ProfileArgs,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Reports")]
struct StateFlags {
    /// Print the final state as JSON
    #[arg(long)]
    snapshot: bool,
    /// Write the final state as JSON
    #[arg(long, value_name = "FILE")]
    snapshot_file: Option<PathBuf>,
    /// Print what changed
    #[arg(long)]
    snapshot_diff: bool,
    /// Write what changed as JSON
    #[arg(long, value_name = "FILE")]
    snapshot_diff_file: Option<PathBuf>,
    /// Print what the packs hold
    #[arg(long)]
    resources: bool,
}

/// An assertion, with its name in a failure and the folder that its golden file is found from.
struct Named {
    name: String,
    assertion: Assertion,
    folder: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    // All input is read first, so that a typo costs no run.
    let (plan, assertions) = (args.actions.plan()?, args.read_assertions()?);
    args.check_files(&assertions)?;
    let (mut camera, mut records) = (args.pictures.camera(args.reports.strict)?, args.reports.records()?);
    if plan.is_empty() && assertions.is_empty() && !args.asks_for_anything_else() {
        return Err(Error::input(
            "there is nothing to run: give a `--pack`, a `--command` or a `--mcfunction`",
        ));
    }
    let detail = assertions.iter().map(|named| named.assertion.detail()).collect::<Detail>();
    let builder = args.packs.configure(args.reports.configure(args.engine.builder()))?;
    let mut sandbox = (detail | args.reports.detail() | args.state.detail())
        .configure(plan.add_sources(builder))
        .profiling(args.profile.is_on())
        .build()?;
    let unknown_keys = args.arrange(&mut sandbox)?;
    let baseline = Baseline::take(&sandbox);

    let outcome = plan.carry_out(&mut sandbox, &mut camera);
    console::print_all(sandbox.outputs().map(console::output_line));
    // A function that did not load is a warning, and calling it is the same again as an error.
    let cause = outcome.as_ref().err().and_then(Error::diagnostic);
    let is_cause = |warning: &Diagnostic| {
        cause.is_some_and(|cause| {
            (&cause.file, cause.line, &cause.message) == (&warning.file, warning.line, &warning.message)
        })
    };
    let warnings = sandbox.warnings().filter(|warning| !is_cause(warning));
    let is_denied = console::warn(&args.warnings, unknown_keys.iter().chain(warnings));
    let profile = sandbox.stop_profiling();
    args.profile.show(&profile)?;
    outcome?;

    let mut attempt = Attempt::new(sandbox, baseline);
    if args.reports.fails_on_missing_resources() {
        attempt.check_references();
    }
    attempt.check_coverage(args.reports.coverage.options())?;
    args.show(&attempt, &mut records)?;
    attempt.check(
        assertions.iter().map(|named| (named.name.as_str(), &named.assertion, named.folder.as_path())),
    )?;
    if let Some(overrun) = args.profile.failure(&profile) {
        attempt.fail(overrun);
    }
    if is_denied {
        attempt.fail(console::DENIED_WARNINGS);
    }
    if let Some(file) = &args.reports.report_file() {
        console::write_file("report", file, json_text(&attempt.run_report(&records.filter)?))?;
    }
    camera.finish(attempt.sandbox())?;
    Ok(conclude(&attempt))
}

fn conclude(attempt: &Attempt) -> Status {
    let (sandbox, has_passed) = (attempt.sandbox(), attempt.passed());
    say(format_args!(
        "{} version={} gameTime={} commands={} entities={}",
        console::verdict(if has_passed { "OK" } else { "FAIL" }, has_passed),
        sandbox.version(),
        sandbox.game_time(),
        sandbox.commands_run(),
        sandbox.entity_count(),
    ));
    console::print_failures(attempt.failures().iter().map(String::as_str));
    if has_passed { Status::Success } else { Status::Failed }
}

impl Args {
    fn asks_for_anything_else(&self) -> bool {
        let has_inputs =
            !(self.packs.packs.is_empty() && self.world.is_empty() && self.assert_file.is_empty());
        has_inputs
            || self.reports.shows_anything()
            || self.state != StateFlags::default()
            || self.pictures.is_wanted()
    }

    /// Refuses an output that would replace an input, another output or an unrelated file.
    fn check_files(&self, assertions: &[Named]) -> Result<()> {
        let mut files = RunFiles::default();
        files.reads(self.packs.packs.iter().chain(&self.assert_file))?;
        files.reads(self.engine.game_data())?;
        files.reads(self.world.iter().fold(WorldSetup::new(), WorldSetup::extends).inputs(Path::new("")))?;
        files.reads(
            assertions.iter().filter_map(|named| Some(named.folder.join(named.assertion.golden_file()?))),
        )?;
        self.actions.declare_files(&mut files)?;
        self.pictures.declare_files(&mut files)?;
        self.reports.declare_files(&mut files)?;
        files.writes(
            [self.state.snapshot_file(), self.state.diff_file(), self.profile.flame_graph()].iter().flatten(),
        )
    }

    fn read_assertions(&self) -> Result<Vec<Named>> {
        let mut all = Vec::new();
        for text in &self.assertions {
            all.push((text.clone(), text.parse()?, PathBuf::new()));
        }
        for file in &self.assert_file {
            let folder = file.parent().unwrap_or(Path::new(""));
            let place =
                |(assertion, number)| (format!("{} #{number}", file.display()), assertion, folder.to_owned());
            all.extend(Assertion::read_all(file)?.into_iter().zip(1..).map(place));
        }
        let name = |((place, assertion, folder), number)| Named {
            name: format!("assertion {number} ({place})"),
            assertion,
            folder,
        };
        Ok(all.into_iter().zip(1..).map(name).collect())
    }

    /// Gives a warning for each key of a fixture that means nothing.
    fn arrange(&self, sandbox: &mut Sandbox) -> Result<Vec<Diagnostic>> {
        let mut unknown_keys = Vec::new();
        for file in &self.world {
            sandbox.apply_setup(&WorldSetup::new().extends(file), "")?;
            for mut warning in dps_test::unknown_fixture_keys(&dps_test::read_json(file)?) {
                warning.file = Some(file.display().to_string());
                unknown_keys.push(warning);
            }
        }
        if let Some(seed) = self.seed {
            sandbox.apply_setup(&WorldSetup::new().seed(seed), "")?;
        }
        Ok(unknown_keys)
    }

    fn show(&self, attempt: &Attempt, records: &mut Records) -> Result<()> {
        self.state.show(attempt)?;
        records.add(attempt)?;
        records.write()?;
        let coverage =
            |file: &OutputFile| console::write_file("coverage", file, json_text(&attempt.coverage()?));
        self.reports.coverage_file().iter().try_for_each(coverage)
    }
}

impl StateFlags {
    fn snapshot_file(&self) -> Option<OutputFile> {
        output_file(&self.snapshot_file, OutputFormat::SNAPSHOT)
    }

    fn diff_file(&self) -> Option<OutputFile> {
        output_file(&self.snapshot_diff_file, OutputFormat::DIFF)
    }

    fn has_snapshot(&self) -> bool {
        self.snapshot || self.snapshot_file.is_some()
    }

    fn has_diff(&self) -> bool {
        self.snapshot_diff || self.snapshot_diff_file.is_some()
    }

    fn detail(&self) -> Detail {
        Detail::FULL.when(self.has_snapshot()) | Detail::FEEDBACK.when(self.has_diff())
    }

    fn show(&self, attempt: &Attempt) -> Result<()> {
        if self.has_snapshot() {
            let snapshot = attempt.sandbox().snapshot_string()? + "\n";
            console::print_all(self.snapshot.then(|| snapshot.trim_end()));
            self.snapshot_file()
                .iter()
                .try_for_each(|file| console::write_file("snapshot", file, &snapshot))?;
        }
        if self.has_diff() {
            let entries = attempt.snapshot_diffs()?;
            console::print_all(
                self.snapshot_diff.then(|| super::diff::lines(&entries).trim_end().to_owned()),
            );
            let write = |file: &OutputFile| console::write_file("snapshot diff", file, json_text(&entries));
            self.diff_file().iter().try_for_each(write)?;
        }
        if self.resources {
            console::print_resources(attempt.sandbox());
        }
        Ok(())
    }
}
