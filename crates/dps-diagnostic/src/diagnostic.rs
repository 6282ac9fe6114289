//! What the sandbox says about a failure that the game would hide.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use dps_game::Id;
use serde::Serialize;

use crate::{DiagnosticCode, Gap, Severity};

/// One running function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StackFrame {
    /// The function's id.
    pub id: Id,
    /// Its file, or its label if it was given as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Arc<str>>,
    /// The line that it had reached, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

/// A problem in a pack, with its place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    /// Whether it stopped the operation.
    pub severity: Severity,
    /// The kind of problem.
    pub code: DiagnosticCode,
    /// What went wrong.
    pub message: String,
    /// How to put it right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The function or other resource at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource: Option<Id>,
    /// Its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The column in characters, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The command, with continued lines joined and macro arguments filled in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The bytes of `command` that are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<usize>>,
    /// The functions that were running, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub call_stack: Vec<StackFrame>,
    /// How it bears on a test's verdict, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// How often it happened at this place. The other fields describe the first time.
    pub count: u64,
}

impl Diagnostic {
    /// A warning or note with no place.
    pub fn new(code: DiagnosticCode, message: impl Into<String>) -> Self {
        Self {
            severity: code.lint_severity().min(Severity::Warning),
            code,
            message: message.into(),
            hint: None,
            resource: None,
            file: None,
            line: None,
            column: None,
            command: None,
            span: None,
            call_stack: Vec::new(),
            gap: code.gap(),
            count: 1,
        }
    }

    /// Whether this is a tag that was dropped because something else did not load, so that it has no fix of its own.
    /// Reports put these after their causes.
    pub fn is_consequence(&self) -> bool {
        self.code == DiagnosticCode::BrokenTag && self.hint.is_none()
    }

    /// The same problem, as a lint reports it. A note stays one.
    #[must_use]
    pub fn linted(self) -> Self {
        let severity =
            if self.severity == Severity::Note { Severity::Note } else { self.code.lint_severity() };
        Self { severity, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        write!(f, "{} [{}]", self.message, self.code)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}
