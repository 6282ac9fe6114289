//! `dps completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::status::Status;
use crate::terminal::say;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(crate) fn run(Args { shell }: Args) -> Status {
    // Gathered first, since the generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "dps", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Status::Success
}
