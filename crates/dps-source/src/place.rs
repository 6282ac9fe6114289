//! From bytes to lines and columns.

use line_index::{LineIndex, WideEncoding};
use text_size::TextRange;

use crate::Span;

/// A position in a file. Both parts count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line.
    pub line: u32,
    /// The character within the line.
    pub column: u32,
}

/// Where the lines of a text begin.
#[derive(Clone, Debug)]
pub struct Lines(Option<LineIndex>);

impl Lines {
    /// Reads `text` once. One of 4 GiB or more has no places.
    pub fn new(text: &str) -> Self {
        Self((text.len() < u32::MAX as usize).then(|| LineIndex::new(text)))
    }

    /// Where `span` starts, if it is a span of this text.
    pub fn place(&self, span: Span) -> Option<Place> {
        let index = self.0.as_ref()?;
        let start = index.to_wide(WideEncoding::Utf32, index.try_line_col(TextRange::from(span).start())?)?;
        Some(Place { line: start.line + 1, column: start.col + 1 })
    }
}
