//! `dps serve`.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use datapack_sandbox::Result;
use dps_test::{OutputFile, OutputFormat};

use crate::status::Status;
use crate::supervisor::CANCELLATION;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The protocol to speak
    #[arg(long, value_enum, ignore_case = true, default_value_t = Protocol::Jsonl)]
    protocol: Protocol,
    /// Create this file once the server has started
    #[arg(long, value_name = "PATH")]
    ready_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Protocol {
    /// One JSON object a line
    Jsonl,
}

pub(crate) fn run(Args { protocol: Protocol::Jsonl, ready_file }: Args) -> Result<Status> {
    ready_file.iter().try_for_each(|file| OutputFile::new(file, OutputFormat::EMPTY).write(""))?;
    let Err(error) = dps_serve::serve_with(BufReader::new(io::stdin()), io::stdout(), CANCELLATION.clone())
    else {
        return Ok(Status::Success);
    };
    // From the greeting on, stdout carries only the protocol.
    let _ = writeln!(io::stderr(), "the connection failed: {error}");
    Ok(Status::Stopped)
}
