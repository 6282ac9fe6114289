//! `--profile` and `--max-commands-per-tick`, which `run` and `test` share.

mod flame_graph;
mod tables;

use std::path::PathBuf;

use datapack_sandbox::{ProfileReport, Result};
use dps_test::OutputFile;

use crate::console::write_file;
use crate::flags::output_file;
use crate::terminal::say;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Profiling")]
pub(crate) struct ProfileArgs {
    /// Print where commands are spent, and write a flame graph
    #[arg(long, value_name = "SVG", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "dps-profile.svg")]
    profile: Option<PathBuf>,
    /// Fail if a tick runs more commands than this
    #[arg(long, value_name = "N")]
    max_commands_per_tick: Option<u64>,
}

impl ProfileArgs {
    pub(crate) fn is_on(&self) -> bool {
        self.profile.is_some() || self.max_commands_per_tick.is_some()
    }

    /// The file that [`show`](Self::show) writes.
    pub(crate) fn flame_graph(&self) -> Option<OutputFile> {
        output_file(&self.profile, flame_graph::FORMAT)
    }

    /// Prints the tables and writes the flame graph, if they were asked for.
    pub(crate) fn show(&self, report: &ProfileReport) -> Result<()> {
        let Some(file) = &self.flame_graph() else { return Ok(()) };
        say(tables::render(report));
        if report.commands > 0 {
            write_file("flame graph", file, flame_graph::draw(report)?)?;
        }
        Ok(())
    }

    /// Why the run fails, if a tick ran too many commands.
    pub(crate) fn failure(&self, report: &ProfileReport) -> Option<String> {
        let limit = self.max_commands_per_tick?;
        let tick = report.heaviest_ticks.first().filter(|tick| tick.commands > limit)?;
        let (function, own) = tick.heaviest_function.as_ref()?;
        let others = match report.ticks_over(limit) {
            1 => String::new(),
            over => format!(" ({over} of {} ticks are over the limit)", report.ticks()),
        };
        Some(format!(
            "{} ran {} commands, more than --max-commands-per-tick {limit}; \
             its heaviest function is `{function}` with {own}{others}",
            tables::tick_name(tick),
            tick.commands,
        ))
    }
}
