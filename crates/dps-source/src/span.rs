//! Ranges of bytes in a text.

use std::ops::Range;

use text_size::{TextRange, TextSize};

/// A range of bytes in a piece of text. Unlike a bare [`TextRange`], making one never panics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span(TextRange);

impl Span {
    /// The span between two offsets. Offsets past 4 GiB saturate.
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        let narrow = |offset| TextSize::try_from(offset).unwrap_or(TextSize::new(u32::MAX));
        Self(TextRange::new(narrow(start), narrow(end).max(narrow(start))))
    }

    /// The span as a range for slicing.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.0.into()
    }

    /// The same span in a text that has `offset` more bytes in front.
    pub fn shifted(self, offset: usize) -> Self {
        let Range { start, end } = self.range();
        Self::new(offset.saturating_add(start), offset.saturating_add(end))
    }
}

impl From<Span> for TextRange {
    fn from(span: Span) -> Self {
        span.0
    }
}
