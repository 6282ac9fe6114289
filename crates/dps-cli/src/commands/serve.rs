//! `dps serve`.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use datapack_sandbox::Result;
use dps_test::{OutputFile, OutputFormat};

use crate::status::Status;
use crate::supervisor::CANCELLATION;

#[cfg(target_os = "linux")]
const PIPE_BYTES: usize = 256 << 10;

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
    let Err(error) = dps_serve::serve_with(BufReader::new(io::stdin()), output(), CANCELLATION.clone())
    else {
        return Ok(Status::Success);
    };
    // From the greeting on, stdout carries only the protocol.
    let _ = writeln!(io::stderr(), "the connection failed: {error}");
    Ok(Status::Stopped)
}

/// The standard output. Rust's own handle searches all that it is given for line breaks, which a long answer feels.
fn output() -> Box<dyn Write + Send> {
    // With room for two pieces of a long answer, one is written while the client reads the other.
    #[cfg(target_os = "linux")]
    if rustix::pipe::fcntl_getpipe_size(io::stdout()).is_ok_and(|size| size < PIPE_BYTES) {
        let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), PIPE_BYTES);
    }
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}
