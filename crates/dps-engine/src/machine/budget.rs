//! The two counts that can end a chain, and cancellation.

use dps_diagnostic::{DiagnosticCode, Fault};

use super::{Halt, Host, Machine};
use crate::commands::line::Line;
use crate::compile::instruction::Cost;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// Commands as clients count them: each line, and each `run`. Limited by the sandbox.
    commands_left: i64,
    /// Commands as the game counts them: each stage, each call and each branch that runs a command.
    pub(super) chain_left: i64,
}

impl Budget {
    pub(super) fn new(host: &Host) -> Self {
        let commands_left = i64::try_from(host.runtime.commands_left()).unwrap_or(i64::MAX);
        let chain_left = i64::from(host.server.max_chain_length().max(1));
        Self { commands_left, chain_left }
    }

    /// Whether `cost` can be paid without coming to a limit.
    #[inline(always)]
    pub(super) fn covers(&self, cost: Cost) -> bool {
        self.commands_left >= cost.commands.into() && self.chain_left > cost.chain.into()
    }

    /// Pays `cost` if the budget [covers](Self::covers) it.
    #[inline(always)]
    pub(super) fn try_pay(&mut self, cost: Cost) -> bool {
        self.pay(cost);
        if self.commands_left >= 0 && self.chain_left > 0 {
            return true;
        }
        self.refund(cost);
        false
    }

    /// Out of line, or the compiler would keep both old counts at hand in every instruction.
    #[cold]
    #[inline(never)]
    pub(super) fn refund(&mut self, cost: Cost) {
        self.commands_left += i64::from(cost.commands);
        self.chain_left += i64::from(cost.chain);
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, cost: Cost) {
        self.commands_left -= i64::from(cost.commands);
        self.chain_left -= i64::from(cost.chain);
    }
}

impl Machine<'_> {
    pub(super) fn commands_run(&self) -> u64 {
        self.first_budget.commands_left.abs_diff(self.budget.commands_left)
    }

    /// Pays for starting a line, and for its stages.
    #[inline]
    pub(super) fn charge_line(&mut self, line: &Line) -> Result<(), Halt> {
        self.check_boundary()?;
        self.budget.chain_left -= i64::from(line.stage_cost);
        self.count_commands(1)
    }

    /// Pays for running a command or a function in one branch.
    #[inline]
    pub(super) fn charge_command(&mut self) -> Result<(), Halt> {
        self.check_boundary()?;
        self.budget.chain_left -= 1;
        Ok(())
    }

    /// Counts commands against the sandbox's limit.
    #[inline]
    pub(super) fn count_commands(&mut self, commands: usize) -> Result<(), Halt> {
        self.budget.commands_left -= commands as i64;
        if self.budget.commands_left < 0 { Err(self.out_of_commands()) } else { Ok(()) }
    }

    /// Ends the chain if it has used up the game's allowance, or was cancelled.
    #[inline]
    fn check_boundary(&mut self) -> Result<(), Halt> {
        if self.budget.chain_left <= 0 {
            Err(self.chain_too_long())
        } else if self.cancellation.is_requested() {
            Err(self.raise(&self.cancellation.fault()))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn out_of_commands(&mut self) -> Halt {
        let limit = self.host.runtime.settings.limits.max_commands;
        let fault = Fault::new(
            DiagnosticCode::SandboxLimit,
            format_args!("the limit of {limit} commands was reached"),
        );
        self.raise(
            &fault.with_hint("raise `maxCommands` (`--max-commands`), or look for a loop that never ends"),
        )
    }

    #[cold]
    fn chain_too_long(&mut self) -> Halt {
        let (rule, limit) = (self.host.server.chain_length_rule(), self.first_budget.chain_left);
        let message = format!("the game stops this chain here, after {limit} commands");
        let hint =
            format!("raise the gamerule `{rule}` in an earlier chain, or spread the work over several ticks");
        let fault = Fault::new(DiagnosticCode::GameLimit, message).with_hint(hint);
        if self.host.must_finish_line() && self.frames.first().is_some_and(|first| first.function.is_typed())
        {
            return self.raise(&fault);
        }
        self.warn(&fault);
        Halt::ChainTooLong
    }
}
