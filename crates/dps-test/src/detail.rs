//! How much a run has to record.

use std::ops::BitOr;

use datapack_sandbox::{Sandbox, SandboxBuilder, TraceMode};

/// What a sandbox must record for an assertion, a step or a report to be right. Combine them with `|`.
///
/// Recording is what makes a run slow, so the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    traces: bool,
    effects: bool,
    feedback: bool,
}

impl Detail {
    /// Chat, titles and the final state, which are always kept.
    pub const NONE: Self = Self { traces: false, effects: false, feedback: false };
    /// Each command's place and result.
    pub const TRACES: Self = Self { traces: true, ..Self::NONE };
    /// Outputs on the `data` channel.
    pub const FEEDBACK: Self = Self { feedback: true, ..Self::NONE };
    /// Both, and what each command changed.
    pub const FULL: Self = Self { traces: true, effects: true, feedback: true };

    /// Makes a sandbox record this much.
    pub fn configure(self, builder: SandboxBuilder) -> SandboxBuilder {
        builder.trace_mode(self.trace_mode()).command_feedback(self.feedback)
    }

    /// Makes an open sandbox record at least this much.
    pub(crate) fn raise(self, sandbox: &mut Sandbox) {
        let (mode, feedback) = (sandbox.trace_mode(), sandbox.command_feedback());
        (self | Self { traces: mode != TraceMode::Off, effects: mode == TraceMode::Full, feedback })
            .apply(sandbox);
    }

    /// Makes an open sandbox record this much.
    pub(crate) fn apply(self, sandbox: &mut Sandbox) {
        sandbox.set_trace_mode(self.trace_mode());
        sandbox.set_command_feedback(self.feedback);
    }

    fn trace_mode(self) -> TraceMode {
        match (self.traces, self.effects) {
            (_, true) => TraceMode::Full,
            (true, false) => TraceMode::Light,
            (false, false) => TraceMode::Off,
        }
    }

    /// This much if `is_needed`, or else nothing.
    #[must_use]
    pub fn when(self, is_needed: bool) -> Self {
        if is_needed { self } else { Self::NONE }
    }
}

impl BitOr for Detail {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            traces: self.traces | other.traces,
            effects: self.effects | other.effects,
            feedback: self.feedback | other.feedback,
        }
    }
}

impl FromIterator<Self> for Detail {
    fn from_iter<I: IntoIterator<Item = Self>>(details: I) -> Self {
        details.into_iter().fold(Self::NONE, Self::bitor)
    }
}
