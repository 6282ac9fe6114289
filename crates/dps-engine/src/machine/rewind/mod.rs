//! What a debugger needs to go backwards: chains that can be run again.
//!
//! A run that is being debugged is not watched at all. It only hands a [`Chain`] to its [`Recorder`] before each chain
//! that no other is running around. The same state gives the same steps, so a debugger looks at replays of those.

mod replay;
mod state;

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::sync::Arc;

use dps_diagnostic::{DiagnosticCode, Error, Fault};
use dps_nbt::Compound;
use dps_pack::resources::FunctionId;
use dps_rules::context::Source;

pub use self::replay::{Inspector, OpenLine, Point, PointKind};
pub(super) use self::replay::{Mark, Replay};
pub use self::state::{Evaluation, State};
use super::{Host, run_chain};
use crate::compile::{Function, Program};

/// Is told of each chain before it starts.
pub trait Recorder: Debug + Send + Sync {
    /// `chain` copies it, which costs as much as a fork. To break is to end the run with an error.
    fn chain_starts(&self, chain: &dyn Fn() -> Chain) -> ControlFlow<()>;
}

/// A sandbox's part in debugging.
#[derive(Debug, Default)]
pub struct Rewind(Option<Box<Role>>);

#[derive(Debug)]
enum Role {
    Recording { recorder: Arc<dyn Recorder>, program: Arc<Program> },
    Replaying(Replay),
}

/// A fork is recorded too, but is no part of a replay.
impl Clone for Rewind {
    fn clone(&self) -> Self {
        match self.0.as_deref() {
            Some(Role::Recording { recorder, program }) => Self::recording(recorder.clone(), program.clone()),
            _ => Self(None),
        }
    }
}

impl Rewind {
    pub fn recording(recorder: Arc<dyn Recorder>, program: Arc<Program>) -> Self {
        Self(Some(Box::new(Role::Recording { recorder, program })))
    }

    /// Must be called before any chain runs, as the program may have been loaded again.
    #[inline]
    pub fn follow(&mut self, current: &Arc<Program>) {
        if let Some(Role::Recording { program, .. }) = self.0.as_deref_mut() {
            program.clone_from(current);
        }
    }

    #[inline]
    pub(super) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn replay(&mut self) -> Option<&mut Replay> {
        match self.0.as_deref_mut()? {
            Role::Replaying(replay) => Some(replay),
            Role::Recording { .. } => None,
        }
    }
}

/// A chain that is about to start.
#[derive(Debug)]
pub struct Chain {
    state: State,
    start: Start,
    arguments: Option<Compound>,
    source: Source,
}

#[derive(Debug)]
enum Start {
    Function(FunctionId),
    Command(Box<Function>),
}

/// Hands the recorder a chain that is about to start, unless it is a part of another.
#[cold]
pub(super) fn record(
    host: &Host,
    function: &Function,
    arguments: Option<&Compound>,
    source: &Source,
) -> Result<(), Error> {
    let (Some(Role::Recording { recorder, program }), 0) =
        (host.runtime.rewind.0.as_deref(), host.runtime.nested_chains)
    else {
        return Ok(());
    };
    let chain = || Chain {
        state: State::of(program.clone(), host),
        start: function
            .copy_if_typed()
            .map_or(Start::Function(function.index), |it| Start::Command(it.into())),
        arguments: arguments.cloned(),
        source: *source,
    };
    match recorder.chain_starts(&chain) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => {
            Err(Fault::new(DiagnosticCode::Interrupted, "the debugger left").unplaced().into())
        }
    }
}

impl Chain {
    /// Runs it on a copy of its world, and shows `inspector` each point until that breaks. Gives the inspector back.
    pub fn replay<I: Inspector>(&self, inspector: I) -> I {
        let (program, mut state) = (self.state.program.clone(), self.state.copy());
        let replay = Replay::new(&self.state, Box::new(inspector));
        state.runtime.rewind = Rewind(Some(Box::new(Role::Replaying(replay))));
        let function = match &self.start {
            Start::Function(function) => program.function(*function),
            Start::Command(command) => Some(&**command),
        };
        // An error is among the points, so the inspector has seen it.
        let _ = function
            .map(|function| run_chain(&mut state.host(), function, self.arguments.as_ref(), &self.source));
        match state.runtime.rewind.0.map(|role| *role) {
            Some(Role::Replaying(replay)) => replay.into_inspector(),
            _ => unreachable!("nothing takes a replay out of its runtime for longer than one point"),
        }
    }
}
