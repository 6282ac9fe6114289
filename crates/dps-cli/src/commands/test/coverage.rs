//! Coverage as a table and as files.

use std::path::{Path, PathBuf};

use datapack_sandbox::{CoverageOptions, Result};
use dps_test::suite::{Coverage, FileCoverage, Tally};
use dps_test::{OutputFile, OutputFormat, RunFiles};

use super::write_report;
use crate::diagnostics::relative;
use crate::flags::output_file;
use crate::project::{Config, Percentage};
use crate::terminal::{FAINT, STRONG, paint, say_table};

/// With more incomplete functions than this, the table has only namespaces.
const MAX_LISTED: usize = 40;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Coverage")]
pub(super) struct CoverageArgs {
    /// Print which lines ran; each flag below implies it
    #[arg(long)]
    coverage: bool,
    /// Write coverage as an LCOV file
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Write coverage as web pages with annotated source
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Measure only the functions whose id matches
    #[arg(long, value_name = "GLOB")]
    coverage_include: Vec<String>,
    /// Do not measure the functions whose id matches
    #[arg(long, value_name = "GLOB")]
    coverage_exclude: Vec<String>,
    /// Do not count conditions, to run long tests faster
    #[arg(long)]
    no_branch_coverage: bool,
    /// Fail if a smaller share of lines ran
    #[arg(long, value_name = "PERCENT", aliases = ["min-line-coverage", "min-coverage"])]
    minimum_line_coverage: Option<Percentage>,
    /// Fail if a smaller share of functions ran
    #[arg(long, value_name = "PERCENT", alias = "min-function-coverage")]
    minimum_function_coverage: Option<Percentage>,
}

impl CoverageArgs {
    /// What to measure, if anything.
    pub(super) fn options(&self, config: &Config) -> Option<CoverageOptions> {
        let mut options = CoverageOptions::default();
        let include =
            if self.coverage_include.is_empty() { &config.coverage.include } else { &self.coverage_include };
        options.include.clone_from(include);
        options.exclude = [&config.coverage.exclude[..], &self.coverage_exclude].concat();
        self.is_on().then_some(options)
    }

    pub(super) fn counts_branches(&self) -> bool {
        self.is_on() && !self.no_branch_coverage
    }

    fn is_on(&self) -> bool {
        let has_file = self.lcov.is_some() || self.html.is_some();
        let has_pattern = !self.coverage_include.is_empty() || !self.coverage_exclude.is_empty();
        let has_minimum = self.minimum_line_coverage.or(self.minimum_function_coverage).is_some();
        self.coverage || self.no_branch_coverage || has_file || has_pattern || has_minimum
    }

    fn lcov(&self) -> Option<OutputFile> {
        output_file(&self.lcov, OutputFormat::LCOV)
    }

    /// The files that are known before the run. Which other pages there are depends on what it loads.
    pub(super) fn outputs(&self) -> impl Iterator<Item = OutputFile> {
        self.lcov().into_iter().chain(self.html.iter().map(|folder| page_file(folder, "index.html")))
    }

    /// Prints the table and writes the files, and gives a sentence for each minimum that is not met.
    pub(super) fn report(
        &self,
        coverage: Option<&Coverage>,
        config: &Config,
        files: &mut RunFiles,
    ) -> Result<Vec<String>> {
        let Some(coverage) = coverage else { return Ok(Vec::new()) };
        print_table(coverage);
        if let Some(file) = &self.lcov() {
            write_report("LCOV report", file, coverage.to_lcov(|file| relative(file)))?;
        }
        if let Some(folder) = &self.html {
            let pages = coverage.to_html(|file| relative(file)).into_iter();
            let mut pages: Vec<_> = pages.map(|(name, page)| (page_file(folder, &name), page)).collect();
            let (index, contents) = pages.remove(0);
            files.writes(pages.iter().map(|(file, _)| file))?;
            pages.iter().try_for_each(|(file, page)| file.write(page))?;
            // Last, so that it never links to a page that is not there yet.
            write_report("HTML report", &index, contents)?;
        }
        let lines = self.minimum_line_coverage.or(config.coverage.minimum_line);
        let functions = self.minimum_function_coverage.or(config.coverage.minimum_function);
        // Nothing of nothing is 100%, so a misspelt pattern would meet any minimum.
        if coverage.functions().total == 0 && lines.or(functions).is_some() {
            return Ok(vec![
                "no function is measured, so the minimum is not met; check the coverage patterns".into(),
            ]);
        }
        let tallies = [("line", coverage.lines(), lines), ("function", coverage.functions(), functions)];
        Ok(tallies
            .into_iter()
            .filter_map(|(what, tally, minimum)| shortfall(what, tally, minimum?))
            .collect())
    }
}

fn page_file(folder: &Path, name: &str) -> OutputFile {
    OutputFile::new(folder.join(name), OutputFormat::COVERAGE_PAGE)
}

fn shortfall(what: &str, tally: Tally, Percentage(minimum): Percentage) -> Option<String> {
    (tally.percentage() < minimum)
        .then(|| format!("{what} coverage is {}, below the minimum of {minimum}%", tally.percentage_text()))
}

fn print_table(coverage: &Coverage) {
    let is_incomplete =
        |file: &&FileCoverage| [file.lines(), file.conditions()].iter().any(|it| it.covered < it.total);
    let incomplete = coverage.files().filter(is_incomplete).count();
    let row = |name: String, files: &[&FileCoverage], missed: String| {
        let lines: Tally = files.iter().map(|file| file.lines()).sum();
        let functions: Tally = files.iter().map(|file| file.functions()).sum();
        let conditions: Tally = files.iter().map(|file| file.conditions()).sum();
        let fraction = |tally: Tally| format!("{}/{}", tally.covered, tally.total);
        [name, fraction(functions), fraction(lines), lines.percentage_text(), fraction(conditions), missed]
    };
    let mut rows = Vec::new();
    for (namespace, files) in coverage.namespaces() {
        rows.push(row(namespace.to_owned(), &files, String::new()));
        let listed = files.iter().copied().filter(is_incomplete).filter(|_| incomplete <= MAX_LISTED);
        rows.extend(listed.map(|file| row(format!("  {}", file.id), &[file], file.missed())));
    }
    let note = format!("in {incomplete} functions; see --html, or narrow with --coverage-include");
    let note = if incomplete > MAX_LISTED { paint(FAINT, note) } else { String::new() };
    rows.push(row(paint(STRONG, "total"), &coverage.files().collect::<Vec<_>>(), note));
    say_table(["coverage", "functions", "lines", "%", "conditions", "missed lines"], rows);
}
