//! Chains that run inside a command of another, and watching how a command comes out for `assert run`.

use dps_diagnostic::{DiagnosticCode, Error, Fault};
use dps_rules::context::{Completion, Failure, Fallible, Source};

use super::observer::Moment;
use super::stages::Branch;
use super::{Halt, Host, Machine};
use crate::commands::line::Line;
use crate::compile::Function;

/// How many chains can be running inside one another. Each takes room on the Rust stack.
const MAX_NESTED_CHAINS: u32 = 16;

/// What came of a command in all its branches.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// What an `execute store` before the command would see. A branch that is dropped on the way gives nothing, and
    /// neither does a function that returns nothing.
    pub(crate) outcomes: Vec<Completion>,
    /// The first error of each kind.
    pub(crate) faults: Vec<Fault>,
    /// Why the last branch to fail did so.
    pub reason: Option<String>,
}

/// Runs a typed command from inside another.
pub(crate) fn run_probe(host: &mut Host, probe: &Function, source: &Source) -> Fallible<Findings> {
    within_command(host, |host| run_watched(host, probe, source))
}

/// Runs a typed command as a chain of its own.
pub(super) fn run_watched(host: &mut Host, command: &Function, source: &Source) -> Result<Findings, Error> {
    let mut machine = Machine::new(host.reborrow());
    machine.findings = Some(Box::default());
    machine.run_to_end(command, None, source)?;
    Ok(*machine.findings.unwrap_or_default())
}

/// Has `run` start chains before the running command has ended. An error that stops one stops that command's too.
pub(crate) fn within_command<T>(
    host: &mut Host,
    run: impl FnOnce(&mut Host) -> Result<T, Error>,
) -> Fallible<T> {
    if host.runtime.nested_chains >= MAX_NESTED_CHAINS {
        return Err(Failure::limit(format_args!(
            "assertions on commands and dummies' actions are nested {MAX_NESTED_CHAINS} deep, which is the limit"
        )));
    }
    // What the running command has to report must not be put down to another.
    let events = std::mem::take(&mut host.server.books.events);
    host.runtime.nested_chains += 1;
    let outcome = run(host);
    host.runtime.nested_chains -= 1;
    host.server.books.events.splice(..0, events);
    outcome.map_err(|error| {
        let (code, hint) = error
            .diagnostic()
            .map_or((DiagnosticCode::CommandFailed, None), |inner| (inner.code, inner.hint.clone()));
        Failure::Fatal(Box::new(Fault { hint, ..Fault::new(code, error.message()) }))
    })
}

impl Machine<'_> {
    /// The findings, if the running line is the one that they are about. As a typed command it takes the plain route.
    #[inline]
    fn findings_of_line(&mut self) -> Option<&mut Findings> {
        self.findings.as_deref_mut().filter(|_| self.frames.len() == 1)
    }

    /// Hands on how a line came out in one branch.
    #[inline]
    pub(super) fn conclude_branch(
        &mut self,
        line: &Line,
        last_store: Option<u32>,
        completion: Completion,
    ) -> Result<(), Halt> {
        if let Some(findings) = self.findings_of_line() {
            findings.outcomes.push(completion);
        }
        self.write_stores(line, last_store, completion)
    }

    /// As [`Machine::absorb`], for a failure of the line itself on the plain route.
    #[inline]
    pub(super) fn fail_branch(
        &mut self,
        failure: Failure,
        receiver: Option<(&Branch, bool)>,
    ) -> Result<Completion, Halt> {
        if let Some(findings) = self.findings_of_line() {
            findings.note(&failure);
        }
        self.show(Moment::BranchFailed(&failure));
        self.absorb(failure, receiver)
    }
}

impl Findings {
    #[cold]
    fn note(&mut self, failure: &Failure) {
        self.reason = Some(failure.reason().to_owned());
        let fault = match failure {
            Failure::Error(fault) => Fault::clone(fault),
            Failure::Unsupported(what) => Fault::unsupported(what),
            _ => return,
        };
        if self.faults.iter().all(|known| known.code != fault.code) {
            self.faults.push(fault);
        }
    }
}
