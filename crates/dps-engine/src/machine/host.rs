//! All that the machine works with, and the side of it that the rules can call.

use dps_diagnostic::{DiagnosticCode, Fault, Gap, Result};
use dps_rules::context::{Books, Completion, Driver, Failure, Fallible, Output, Server, Source};
use dps_world::World;

use super::{Runtime, within_command};
use crate::compile::Program;
use crate::observe::history::log_is_full;
use crate::options::UnsupportedMode;

/// A [`Server`], with the compiled functions and the sandbox's own state, which no rule can reach.
#[derive(Debug)]
pub struct Host<'a> {
    pub server: Server<'a>,
    pub program: &'a Program,
    pub runtime: &'a mut Runtime,
}

impl<'a> Host<'a> {
    pub fn new(
        program: &'a Program,
        world: &'a mut World,
        books: &'a mut Books,
        runtime: &'a mut Runtime,
    ) -> Self {
        books.audience = runtime.audience();
        Self { server: Server { resources: &program.resources, world, books }, program, runtime }
    }

    pub(crate) fn reborrow(&mut self) -> Host<'_> {
        Host { server: self.server.reborrow(), program: self.program, runtime: self.runtime }
    }

    /// Its two halves, for a rule that has functions run as it goes.
    pub fn split(&mut self) -> (&mut Server<'a>, impl Driver) {
        (&mut self.server, Executor { program: self.program, runtime: self.runtime })
    }

    /// The `unsupported` policy that applies to `fault`. Any other fault is only a warning.
    pub(crate) fn policy_on(&mut self, fault: &Fault) -> UnsupportedMode {
        if fault.code != DiagnosticCode::Unsupported {
            return UnsupportedMode::Warn;
        }
        let mode = self.runtime.settings.unsupported;
        self.runtime.warnings.ignored_gaps +=
            u64::from(mode == UnsupportedMode::Ignore && fault.gap == Some(Gap::Asked));
        mode
    }

    /// Adds an output to the history. One that passes the limit is still kept.
    pub(crate) fn record_output(&mut self, mut output: Output) -> Result<(), Fault> {
        if self.runtime.history.outputs.is_full() {
            return Err(log_is_full("outputs"));
        }
        output.tick = self.server.world.game_time();
        self.runtime.listeners.notify(&output);
        let outputs = &mut self.runtime.history.outputs;
        outputs.push(output);
        let limit = self.runtime.settings.limits.max_output_events;
        if outputs.len() as u64 <= limit {
            return Ok(());
        }
        let fault = Fault::new(
            DiagnosticCode::SandboxLimit,
            format_args!("the limit of {limit} outputs was reached"),
        );
        Err(fault.with_hint("raise `maxOutputEvents` (`--max-output-events`)"))
    }
}

/// A [`Host`] without its server.
#[derive(Debug)]
struct Executor<'a> {
    program: &'a Program,
    runtime: &'a mut Runtime,
}

impl Executor<'_> {
    fn with<'s>(&'s mut self, server: &'s mut Server) -> Host<'s> {
        Host { server: server.reborrow(), program: self.program, runtime: self.runtime }
    }
}

impl Driver for Executor<'_> {
    fn report(&mut self, server: &mut Server, failure: Failure) -> Result<()> {
        self.with(server).report(failure)
    }

    fn settle(&mut self, server: &mut Server) -> Result<()> {
        self.with(server).settle()
    }

    fn settle_within_command(&mut self, server: &mut Server) -> Fallible<()> {
        within_command(&mut self.with(server), |host| host.settle())
    }

    fn run_command_block(
        &mut self,
        server: &mut Server,
        command: &str,
        source: &Source,
    ) -> Result<Vec<Completion>> {
        self.with(server).run_command_block(command, source)
    }

    fn run_click(&mut self, server: &mut Server, command: &str, source: &Source) -> Fallible<()> {
        within_command(&mut self.with(server), |host| host.run_click(command, source))
    }
}
