//! Starting chains of commands, and the game's tick.

use dps_diagnostic::Fault;
use dps_game::Id;
use dps_nbt::Compound;
use dps_pack::resources::FunctionId;
use dps_world::Callback;

use crate::machine::run_chain;
use crate::outcome::{Completion, Failure};
use crate::program::Function;
use crate::runtime::Event;
use crate::server::{Server, Source};
use crate::warnings::Place;
use crate::{DiagnosticCode, Error, Result, StopOnError, UnsupportedMode, combat};

/// How many functions may set one another off from outside any chain, before that counts as endless.
const MAX_DEFERRED_CHAINS: usize = 65_536;

impl Server<'_> {
    /// Runs a function or typed command as a chain of its own, then whatever it left to do.
    pub(crate) fn run(
        &mut self,
        function: &Function,
        arguments: Option<&Compound>,
        source: &Source,
    ) -> Result<Option<Completion>> {
        let answer = run_chain(self, function, arguments, source)?;
        self.settle()?;
        Ok(answer)
    }

    /// Runs each member of `#minecraft:load` or another tag, as the server.
    pub(crate) fn run_tag(&mut self, tag: &Id) -> Result<()> {
        if tag.vanilla_path() != Some("load") {
            return self.run_members(tag);
        }
        // Every test shares the load, so a gap in it says nothing about any one of them.
        let earlier = std::mem::take(&mut self.runtime.warnings);
        let outcome = self.run_members(tag);
        let of_load = std::mem::replace(&mut self.runtime.warnings, earlier);
        self.runtime.warnings.merge_as_ambient(of_load);
        outcome
    }

    fn run_members(&mut self, tag: &Id) -> Result<()> {
        let program = self.program;
        program
            .resources
            .functions
            .tagged(tag)
            .iter()
            .try_for_each(|&function| self.run_unattended(function, &Source::at_world_spawn(self.world)))
    }

    /// One tick, in the game's order: `#minecraft:tick`, the clock, what is scheduled, the entities.
    /// Under `tick freeze` only the players go on.
    pub(crate) fn tick(&mut self) -> Result<()> {
        if self.runtime.cancellation.is_requested() {
            return Err(self.runtime.cancellation.fault().unplaced().into());
        }
        if let Some(recorder) = self.runtime.profiler.recorder() {
            recorder.begin_tick();
        }
        let outcome = self.run_tick();
        if let Some(recorder) = self.runtime.profiler.recorder() {
            recorder.end_tick(self.world.game_time());
        }
        outcome
    }

    fn run_tick(&mut self) -> Result<()> {
        combat::respawn_due_dummies(self.world);
        let is_running = self.world.start_tick();
        if is_running {
            self.tick_functions()?;
        }
        self.tick_entities(is_running)?;
        self.settle()
    }

    fn tick_functions(&mut self) -> Result<()> {
        self.run_tag(&Id::minecraft("tick"))?;
        self.world.advance_time();
        while let Some(callback) = self.world.take_due_callback() {
            match callback {
                Callback::Tag(tag) => self.run_tag(&tag)?,
                Callback::Function(id) => match self.program.resources.functions.find(&id) {
                    Some(function) => self.run_unattended(function, &Source::at_world_spawn(self.world))?,
                    None => self.report(self.program.resources.functions.unknown(&id).into())?,
                },
            }
        }
        Ok(())
    }

    /// Runs a function that the game starts by itself, so that being unable to is only a warning.
    fn run_unattended(&mut self, function: FunctionId, source: &Source) -> Result<()> {
        self.start_unattended(function, source)?;
        self.settle()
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
    pub(crate) fn settle(&mut self) -> Result<()> {
        for _ in 0..MAX_DEFERRED_CHAINS {
            for event in std::mem::take(&mut self.runtime.events) {
                match event {
                    Event::Output(output) => self.record_output(*output).map_err(|fault| fault.unplaced())?,
                    Event::Warning(fault) => self.report_warning(&fault)?,
                    Event::Unsupported(what) => self.report(Failure::Unsupported(what))?,
                }
            }
            if self.runtime.deferred_calls.is_empty() {
                self.world.forget_removed();
                return Ok(());
            }
            let (function, source) = self.runtime.deferred_calls.remove(0);
            self.start_unattended(function, &source)?;
        }
        self.report(Failure::limit(format_args!(
            "functions set one another off {MAX_DEFERRED_CHAINS} times, which is the limit"
        )))
    }

    /// Applies the sandbox's policies to a failure that no command line is to blame for.
    pub(crate) fn report(&mut self, failure: Failure) -> Result<()> {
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
