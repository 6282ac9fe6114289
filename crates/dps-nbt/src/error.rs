//! Errors that point at a place in a text.

use std::fmt;

use dps_source::Span;

/// Text that does not parse: where, why and, when known, what to do. One pointer wide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError(Box<Detail>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    span: Span,
    message: String,
    hint: Option<String>,
    is_missing_resource: bool,
}

impl SyntaxError {
    /// An error at `span`.
    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self(Box::new(Detail { span, message: message.into(), hint: None, is_missing_resource: false }))
    }

    /// Adds advice on how to put the text right.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds a "did you mean" hint if one of `candidates` is close to `word`.
    #[must_use]
    pub fn suggesting<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, candidates) {
            Some(candidate) => self.with_hint(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// Moves the error to another place.
    #[must_use]
    pub fn with_span(mut self, span: Span) -> Self {
        self.0.span = span;
        self
    }

    /// Marks the text as well formed, but for naming a file that is not loaded.
    #[must_use]
    pub fn for_missing_resource(mut self) -> Self {
        self.0.is_missing_resource = true;
        self
    }

    /// Whether the text is well formed, but names a file that is not loaded.
    pub fn is_missing_resource(&self) -> bool {
        self.0.is_missing_resource
    }

    /// The text at fault.
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to put it right.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for SyntaxError {}

/// The candidate that `word` is most likely a misspelling of. The first wins a tie.
///
/// Case is ignored. One edit is allowed for every three characters, up to three edits.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 256;
    if word.is_empty() || word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let allowed = (word.len() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < word.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
