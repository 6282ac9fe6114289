//! A problem as the code that finds it knows it, before it has a place.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use dps_game::Id;
use dps_nbt::{Span, SyntaxError};
use smol_str::SmolStr;

use crate::{Diagnostic, DiagnosticCode, Gap};

/// A diagnostic that has no place yet. The machine adds the line and the call stack.
#[derive(Clone, Debug)]
pub struct Fault {
    pub code: DiagnosticCode,
    pub message: String,
    pub hint: Option<String>,
    /// Stands in for a `hint` that is costly to find.
    pub late_hint: Option<LateHint>,
    pub subject: Subject,
    pub gap: Option<Gap>,
    /// The resource and file to blame when no command is.
    pub owner: Option<Box<(Id, String)>>,
    /// The fault as placed on a line of the function that the failing command calls.
    pub in_callee: Option<Box<Diagnostic>>,
}

/// Works out a hint when the fault becomes a diagnostic. A fault that repeats every tick does so only once.
#[derive(Clone)]
pub struct LateHint(Arc<dyn Fn() -> Option<String> + Send + Sync>);

impl fmt::Debug for LateHint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("LateHint")
    }
}

/// The part of a command that a caret points at.
#[derive(Clone, Debug)]
pub enum Subject {
    WholeCommand,
    /// Lowered commands keep no spans, so a name at fault is looked for in the text.
    Word(SmolStr),
    Span(Span),
}

impl Subject {
    pub fn find_in(&self, command: &str) -> Range<usize> {
        let found = match self {
            Self::WholeCommand => None,
            Self::Span(span) => Some(span.range()),
            Self::Word(word) => Self::find_word(command, word),
        };
        found.unwrap_or(0..command.len())
    }

    /// Where `text` first has a name as a whole word. An id may be there without its `minecraft:`.
    pub fn find_word(text: &str, name: &str) -> Option<Range<usize>> {
        let is_boundary = |neighbour: Option<char>| neighbour.is_none_or(|c| " ,=:[]{}!\"'\\".contains(c));
        let find = |word: &str, is_boundary: &dyn Fn(Option<char>) -> bool| {
            text.match_indices(word).map(|(start, _)| start..start + word.len()).find(|found| {
                is_boundary(text[..found.start].chars().next_back())
                    && is_boundary(text[found.end..].chars().next())
            })
        };
        // A key of a path is bounded by dots, which are inside other names.
        find(name, &is_boundary)
            .or_else(|| find(name.strip_prefix("minecraft:")?, &is_boundary))
            .or_else(|| find(name, &|neighbour| neighbour == Some('.') || is_boundary(neighbour)))
    }
}

impl Fault {
    #[cold]
    pub fn new(code: DiagnosticCode, message: impl Display) -> Self {
        Self::worded(code, message.to_string())
    }

    fn worded(code: DiagnosticCode, message: String) -> Self {
        Self {
            code,
            message,
            hint: None,
            late_hint: None,
            subject: Subject::WholeCommand,
            gap: code.gap(),
            owner: None,
            in_callee: None,
        }
    }

    /// "Unknown `what` `name`", with the nearest of the `known` names as a hint.
    #[cold]
    pub fn unknown<'a>(
        code: DiagnosticCode,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self { hint: Self::suggestion(name, known), ..Self::unknown_name(code, what, name) }
    }

    /// "Unknown `what` `name`", with the hint that `find` gives for the name if anyone reads it.
    #[cold]
    pub fn unknown_with(
        code: DiagnosticCode,
        what: &str,
        name: &str,
        find: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        let kept = SmolStr::new(name);
        Self {
            late_hint: Some(LateHint(Arc::new(move || find(&kept)))),
            ..Self::unknown_name(code, what, name)
        }
    }

    fn unknown_name(code: DiagnosticCode, what: &str, name: &str) -> Self {
        Self::worded(code, ["unknown ", what, " `", name, "`"].concat()).about(name)
    }

    /// The hint that offers the nearest of the `known` names.
    pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
        dps_nbt::closest(name, known).map(|nearest| format!("did you mean `{nearest}`?"))
    }

    #[cold]
    pub fn syntax(code: DiagnosticCode, error: &SyntaxError) -> Self {
        let hint = error.hint().map(str::to_owned);
        Self { hint, subject: Subject::Span(error.span()), ..Self::new(code, error.message()) }
    }

    pub fn unsupported(what: &str) -> Self {
        Self::new(DiagnosticCode::Unsupported, format_args!("the sandbox does not model {what}"))
    }

    /// The diagnostic for this fault when no command is to blame.
    pub fn unplaced(&self) -> Diagnostic {
        let (resource, file) = self.owner.as_deref().cloned().unzip();
        let hint = self.hint.clone().or_else(|| self.late_hint.as_ref()?.0());
        Diagnostic { hint, resource, file, gap: self.gap, ..Diagnostic::new(self.code, &self.message) }
    }

    /// The diagnostic for this fault in `command`, whose first character is at `column`.
    pub fn in_command(&self, command: String, column: u32) -> Diagnostic {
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
    pub fn ambient(self) -> Self {
        Self { gap: self.gap.and(Some(Gap::Ambient)), ..self }
    }

    #[must_use]
    pub fn with_hint(self, hint: impl Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    #[must_use]
    pub fn about(self, subject: &str) -> Self {
        Self { subject: Subject::Word(subject.into()), ..self }
    }
}
