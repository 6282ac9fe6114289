//! What `dps run` prints and writes of the final world.

use std::path::PathBuf;

use datapack_sandbox::Result;
use dps_test::{Attempt, Detail, OutputFile, OutputFormat};

use crate::console::{self, json_text};
use crate::flags::output_file;

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct StateFlags {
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

impl StateFlags {
    pub(super) fn snapshot_file(&self) -> Option<OutputFile> {
        output_file(&self.snapshot_file, OutputFormat::SNAPSHOT)
    }

    pub(super) fn diff_file(&self) -> Option<OutputFile> {
        output_file(&self.snapshot_diff_file, OutputFormat::DIFF)
    }

    fn has_snapshot(&self) -> bool {
        self.snapshot || self.snapshot_file.is_some()
    }

    fn has_diff(&self) -> bool {
        self.snapshot_diff || self.snapshot_diff_file.is_some()
    }

    pub(super) fn detail(&self) -> Detail {
        Detail::FULL.when(self.has_snapshot()) | Detail::FEEDBACK.when(self.has_diff())
    }

    pub(super) fn show(&self, attempt: &Attempt) -> Result<()> {
        if self.has_snapshot() {
            let snapshot = attempt.sandbox().portable_snapshot_string()? + "\n";
            console::print_all(self.snapshot.then(|| snapshot.trim_end()));
            self.snapshot_file()
                .iter()
                .try_for_each(|file| console::write_file("snapshot", file, &snapshot))?;
        }
        if self.has_diff() {
            let entries = attempt.snapshot_diffs()?;
            console::print_all(
                self.snapshot_diff.then(|| crate::commands::diff::lines(&entries).trim_end().to_owned()),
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
