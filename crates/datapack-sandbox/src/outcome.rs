//! How a command ends.

use std::fmt::Display;
use std::ops::Range;

use dps_game::Id;
use dps_nbt::{Span, SyntaxError};
use smol_str::SmolStr;

use crate::{Diagnostic, DiagnosticCode, Gap};

/// A command's result value, or why it failed.
pub(crate) type Outcome = Fallible<i32>;

/// One step of a command.
pub(crate) type Fallible<T> = Result<T, Failure>;

/// Why a command failed. To a pack the first two are alike: success 0, result 0, next line.
#[derive(Debug)]
pub(crate) enum Failure {
    /// An everyday outcome that packs rely on: an unmet condition, no match, nothing to change.
    NoEffect(&'static str),
    /// Most likely a mistake, so the author hears of it.
    Error(Box<Fault>),
    /// Ends the whole chain, whatever the pack or the settings say.
    Fatal(Box<Fault>),
    /// The command needs something outside the model, named here. The `unsupported` policy decides.
    Unsupported(&'static str),
    /// The command acts as `return`, as PackTest's do outside a test.
    Return(Completion),
}

impl Failure {
    /// An error with no more specific code.
    #[cold]
    pub(crate) fn error(message: impl Display) -> Self {
        Fault::new(DiagnosticCode::CommandFailed, message).into()
    }

    /// One of the sandbox's own limits was reached.
    #[cold]
    pub(crate) fn limit(message: impl Display) -> Self {
        Self::Fatal(Box::new(Fault::new(DiagnosticCode::SandboxLimit, message)))
    }

    /// The reason, for people.
    pub(crate) fn reason(&self) -> &str {
        match self {
            Self::NoEffect(reason) | Self::Unsupported(reason) => reason,
            Self::Error(fault) | Self::Fatal(fault) => &fault.message,
            Self::Return(_) => "the function returned",
        }
    }

    /// The failure as a fault, for a caller that cannot carry on after any kind.
    pub(crate) fn into_fault(self) -> Fault {
        match self {
            Self::Error(fault) | Self::Fatal(fault) => *fault,
            Self::Unsupported(what) => Fault::unsupported(what),
            Self::NoEffect(_) | Self::Return(_) => Fault::new(DiagnosticCode::CommandFailed, self.reason()),
        }
    }
}

/// A diagnostic that has no place yet. The machine adds the line and the call stack.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) code: DiagnosticCode,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    pub(crate) subject: Subject,
    pub(crate) gap: Option<Gap>,
    /// The resource and file to blame when no command is.
    pub(crate) owner: Option<Box<(Id, String)>>,
}

/// The part of a command that a caret points at.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    WholeCommand,
    /// Lowered commands keep no spans, so a name at fault is looked for in the text.
    Word(SmolStr),
    Span(Span),
}

impl Subject {
    pub(crate) fn find_in(&self, command: &str) -> Range<usize> {
        let found = match self {
            Self::WholeCommand => None,
            Self::Span(span) => Some(span.start as usize..span.end as usize),
            Self::Word(word) => {
                find_word(command, word).or_else(|| find_word(command, word.strip_prefix("minecraft:")?))
            }
        };
        found.unwrap_or(0..command.len())
    }
}

fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let is_boundary = |neighbour: Option<char>| neighbour.is_none_or(|c| " ,=:[]{}!\"".contains(c));
    text.match_indices(word).map(|(start, _)| start..start + word.len()).find(|found| {
        is_boundary(text[..found.start].chars().next_back()) && is_boundary(text[found.end..].chars().next())
    })
}

impl Fault {
    #[cold]
    pub(crate) fn new(code: DiagnosticCode, message: impl Display) -> Self {
        let message = message.to_string();
        Self { code, message, hint: None, subject: Subject::WholeCommand, gap: code.gap(), owner: None }
    }

    /// "Unknown `what` `name`", with the nearest of the `known` names as a hint.
    #[cold]
    pub(crate) fn unknown<'a>(
        code: DiagnosticCode,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let hint = dps_nbt::closest(name, known).map(|nearest| format!("did you mean `{nearest}`?"));
        Self { hint, ..Self::new(code, format_args!("unknown {what} `{name}`")).about(name) }
    }

    #[cold]
    pub(crate) fn syntax(code: DiagnosticCode, error: &SyntaxError) -> Self {
        let hint = error.hint().map(str::to_owned);
        Self { hint, subject: Subject::Span(error.span()), ..Self::new(code, error.message()) }
    }

    pub(crate) fn unsupported(what: &str) -> Self {
        Self::new(DiagnosticCode::Unsupported, format_args!("the sandbox does not model {what}"))
    }

    /// The diagnostic for this fault when no command is to blame.
    pub(crate) fn unplaced(&self) -> Diagnostic {
        let (resource, file) = self.owner.as_deref().cloned().unzip();
        let hint = self.hint.clone();
        Diagnostic { hint, resource, file, gap: self.gap, ..Diagnostic::new(self.code, &self.message) }
    }

    /// The diagnostic for this fault in `command`, whose first character is at `column`.
    pub(crate) fn in_command(&self, command: String, column: u32) -> Diagnostic {
        let span = self.subject.find_in(&command);
        let before = command.get(..span.start).unwrap_or_default().chars().count();
        Diagnostic {
            column: Some(column + before as u32),
            command: Some(command),
            span: Some(span),
            ..self.unplaced()
        }
    }

    /// The same fault, for a gap that no command asked about.
    #[must_use]
    pub(crate) fn ambient(self) -> Self {
        Self { gap: self.gap.and(Some(Gap::Ambient)), ..self }
    }

    #[must_use]
    pub(crate) fn with_hint(self, hint: impl Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    #[must_use]
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { subject: Subject::Word(subject.into()), ..self }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Error(Box::new(fault))
    }
}

/// What `execute store` and `return` see of an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Completion {
    pub(crate) success: bool,
    pub(crate) result: i32,
}

impl Completion {
    pub(crate) const FAILED: Self = Self { success: false, result: 0 };

    pub(crate) fn succeeded(result: i32) -> Self {
        Self { success: true, result }
    }
}

/// A count as a result value.
pub(crate) fn count(count: usize) -> i32 {
    i32::try_from(count).unwrap_or(i32::MAX)
}

/// Succeeds with the number of things changed, or has no effect when it is zero.
pub(crate) fn changed(changes: usize, otherwise: &'static str) -> Outcome {
    if changes == 0 { Err(Failure::NoEffect(otherwise)) } else { Ok(count(changes)) }
}
