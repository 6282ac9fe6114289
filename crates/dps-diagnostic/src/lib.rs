//! What went wrong, where, and what follows. Internal to Datapack Sandbox, but for the items that it re-exports.
//!
//! Code that finds a problem makes a [`Fault`]. Whoever knows the place turns that into a [`Diagnostic`], and a diagnostic
//! that stops an operation becomes an [`Error`].

mod code;
mod diagnostic;
mod error;
mod fault;

pub use self::code::{DiagnosticCode, ErrorCode, Gap, Severity};
pub use self::diagnostic::{Diagnostic, StackFrame};
pub use self::error::{Error, Location, Result};
pub use self::fault::{Fault, LateHint, Subject};
