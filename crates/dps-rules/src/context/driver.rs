//! How a rule has the functions that it set off run before it goes on.

use std::fmt::Debug;

use dps_diagnostic::Result;

use super::{Completion, Failure, Fallible, Server, Source};

/// Whoever runs the functions. Most rules leave those in the books and end, but a tick and a client's action are
/// made of steps that each see what the last one set off.
pub trait Driver: Debug {
    /// Applies the sandbox's policies to a failure that no command line is to blame for.
    fn report(&mut self, server: &mut Server, failure: Failure) -> Result<()>;

    /// Records the events and runs the functions that were left behind outside any chain.
    fn settle(&mut self, server: &mut Server) -> Result<()>;

    /// The same, while a command is still running.
    fn settle_within_command(&mut self, server: &mut Server) -> Fallible<()>;

    /// Runs the command of a command block, and gives how each of its branches came out.
    fn run_command_block(
        &mut self,
        server: &mut Server,
        command: &str,
        source: &Source,
    ) -> Result<Vec<Completion>>;

    /// Runs the command of a click, which is known to parse, while a command or an event is still under way.
    fn run_click(&mut self, server: &mut Server, command: &str, source: &Source) -> Fallible<()>;
}
