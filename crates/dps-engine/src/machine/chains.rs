//! Starting chains of commands, and settling what was left to do outside any chain.

use dps_diagnostic::{DiagnosticCode, Error, Fault, Result};
use dps_nbt::Compound;
use dps_pack::resources::FunctionId;
use dps_rules::context::{Completion, Event, Failure, Source};

use super::probe::run_watched;
use super::{Host, run_chain};
use crate::compile::{Function, TypedCommand};
use crate::observe::warnings::Place;
use crate::options::{StopOnError, UnsupportedMode};

/// How many functions may set one another off from outside any chain, before that counts as endless.
const MAX_DEFERRED_CHAINS: usize = 65_536;

impl Host<'_> {
    /// Runs a function or typed command as a chain of its own, then whatever it left to do.
    pub fn run(
        &mut self,
        function: &Function,
        arguments: Option<&Compound>,
        source: &Source,
    ) -> Result<Option<Completion>> {
        let answer = run_chain(self, function, arguments, source)?;
        self.settle()?;
        Ok(answer)
    }

    /// Runs a function that the game starts by itself, so that being unable to is only a warning.
    pub fn run_unattended(&mut self, function: FunctionId, source: &Source) -> Result<()> {
        self.start_unattended(function, source)?;
        self.settle()
    }

    /// Runs the command of the block at `source`, and gives how each of its branches came out.
    pub(super) fn run_command_block(&mut self, text: &str, source: &Source) -> Result<Vec<Completion>> {
        if !std::mem::replace(&mut self.runtime.has_run_command_block, true) {
            self.note_unwritten_output(self.program.loaded_functions());
        }
        self.settle()?;
        let resources = &self.program.resources;
        let file = Some(format!("<command block at {}>", source.pos.block()).into());
        let command = TypedCommand { text, file, line: None, is_callers_own: false };
        let function = Function::of_command_block(resources, self.server.world.names_mut(), command);
        let outcomes = run_watched(self, &function, source)?.outcomes;
        self.settle()?;
        Ok(outcomes)
    }

    /// Says so if one of `readers` names more of a command block's `LastOutput` than the time, which is its `text`.
    pub(crate) fn note_unwritten_output<'f>(&mut self, readers: impl Iterator<Item = &'f Function>) {
        const KEY: &str = "LastOutput";
        let lines = readers.flat_map(|function| function.lines_with(KEY));
        let mut mentions = lines.flat_map(|line| line.split(KEY).skip(1));
        if mentions.any(|rest| !rest.starts_with(".text")) {
            self.server.note_ambient("the message in a command block's `LastOutput`");
        }
    }

    /// Runs the command of a button, a link or a sign. Its errors only warn, as those of a function do.
    pub(super) fn run_click(&mut self, text: &str, source: &Source) -> Result<()> {
        let resources = &self.program.resources;
        let command = TypedCommand { text, file: Some("<click>".into()), line: None, is_callers_own: false };
        let function =
            Function::typed(resources, self.server.world.names_mut(), &resources.typed_grammar, command);
        self.run(&function, None, source).map(drop)
    }

    fn start_unattended(&mut self, function: FunctionId, source: &Source) -> Result<()> {
        let program = self.program;
        match program.loaded(function) {
            Ok(function) if function.is_macro() => {
                let message =
                    format!("`{}` has macro lines, and the game runs it with no arguments", function.name());
                self.report(Fault::new(DiagnosticCode::MacroArgument, message).into())
            }
            Ok(function) => run_chain(self, function, None, source).map(drop),
            Err(failure) => self.report(failure),
        }
    }

    /// Records the events and runs the functions that were left behind outside any chain.
    pub fn settle(&mut self) -> Result<()> {
        for _ in 0..MAX_DEFERRED_CHAINS {
            for event in std::mem::take(&mut self.server.books.events) {
                match event {
                    Event::Output(output) => self.record_output(*output).map_err(|fault| fault.unplaced())?,
                    Event::Warning(fault) => self.report_warning(&fault)?,
                    Event::Unsupported(what) => self.report(Failure::Unsupported(what))?,
                }
            }
            if self.server.books.deferred_calls.is_empty() {
                self.server.world.forget_removed();
                return Ok(());
            }
            let (function, source) = self.server.books.deferred_calls.remove(0);
            self.start_unattended(function, &source)?;
        }
        self.report(Failure::limit(format_args!(
            "functions set one another off {MAX_DEFERRED_CHAINS} times, which is the limit"
        )))
    }

    /// Applies the sandbox's policies to a failure that no command line is to blame for.
    pub fn report(&mut self, failure: Failure) -> Result<()> {
        match failure {
            Failure::NoEffect(_) | Failure::Return(_) => Ok(()),
            Failure::Unsupported(what) => self.report_warning(&Fault::unsupported(what)),
            Failure::Error(fault) if self.runtime.settings.stop_on_error != StopOnError::Always => {
                self.report_warning(&fault)
            }
            Failure::Error(fault) | Failure::Fatal(fault) => Err(Error::from(fault.unplaced())),
        }
    }

    fn report_warning(&mut self, fault: &Fault) -> Result<()> {
        match self.policy_on(fault) {
            UnsupportedMode::Ignore => {}
            UnsupportedMode::Error => return Err(Error::from(fault.unplaced())),
            UnsupportedMode::Warn => self.warn_unplaced(fault),
        }
        Ok(())
    }

    pub(crate) fn warn_unplaced(&mut self, fault: &Fault) {
        let place = Place {
            file: fault.owner.as_deref().map(|(_, file)| file.as_str().into()),
            line: None,
            code: fault.code,
            gap: fault.gap,
            text: Some(fault.message.as_str().into()),
        };
        self.runtime.warnings.add(place, fault.unplaced());
    }
}
