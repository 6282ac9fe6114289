//! The forms of line that have a short route of their own.

use super::execute::Modifier;
use super::function::Call;
use super::line::{Stage, Tail};

/// The form of a line, by which the machine picks a route for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A command alone.
    Bare,
    /// `execute store … run` and a command.
    Stored,
    /// `execute store … run function` with no arguments.
    StoredCall,
    /// `return run` and a command.
    Returned,
    /// Tests and changes of context, then a command or a call with no arguments.
    Staged,
    /// Any number of those, then a call whose arguments are written out or in a storage.
    MacroCall,
    Other,
}

impl Shape {
    pub(crate) fn of(stages: &[Stage], tail: &Tail) -> Self {
        let is_harmless = |stage: &Stage| match stage {
            Stage::Test(test) => test.only_reads(),
            Stage::Modify(modifier) => !matches!(**modifier, Modifier::Summon(_)),
            Stage::Fork(fork) => fork.is_of_executor(),
            _ => false,
        };
        match (stages, tail) {
            ([], Tail::Command(_)) => Self::Bare,
            ([Stage::ReturnRun], Tail::Command(_)) => Self::Returned,
            ([Stage::Store(store), Stage::Run], _) if !store.has_one_plain_destination() => Self::Other,
            ([Stage::Store(_), Stage::Run], Tail::Command(_)) => Self::Stored,
            ([Stage::Store(_), Stage::Run], Tail::Call(Call { arguments: None, .. })) => Self::StoredCall,
            ([], Tail::Call(call)) if call.has_plain_arguments() => Self::MacroCall,
            ([before @ .., Stage::Run], _) if before.iter().all(is_harmless) => match tail {
                Tail::Command(_) | Tail::Call(Call { arguments: None, .. }) => Self::Staged,
                Tail::Call(call) if call.has_plain_arguments() => Self::MacroCall,
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}
