//! A file's text to its logical lines, and places in those lines back to the file.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use dps_nbt::{Span, SyntaxError};

/// One command or macro line: trimmed, with its continuations joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The text, with its `$` if it is a macro line.
    pub text: Cow<'a, str>,
    /// The number, from 1, of the file's line on which it begins.
    pub number: u32,
    /// The file's lines that it was made from, untrimmed.
    source: &'a str,
    /// Where `source` begins in the file.
    offset: usize,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u32,
    /// The character in that line, from 1.
    pub column: u32,
    /// The bytes before it in the file.
    pub offset: usize,
}

/// A line that keeps its file from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError<'a> {
    /// The line at fault.
    pub line: Line<'a>,
    /// What is wrong, with a span in the line's text.
    pub error: SyntaxError,
}

/// The logical lines of a function file, less blank lines and comments.
///
/// As in the game, a comment that ends in `\` takes in the next line.
pub fn lines(text: &str) -> impl Iterator<Item = Result<Line<'_>, LineError<'_>>> {
    joined_lines(text).filter(|line| line.as_ref().map_or(true, Line::is_code))
}

/// Every logical line, blank ones and comments too.
pub fn joined_lines(text: &str) -> impl Iterator<Item = Result<Line<'_>, LineError<'_>>> {
    let mut physical = physical_lines(text);
    iter::from_fn(
        #[inline(always)]
        move || {
            let mut line = physical.next()?;
            while line.text.ends_with('\\') {
                let Some(next) = physical.next() else {
                    let backslash = Span::new(line.text.len() - 1, line.text.len());
                    let error = SyntaxError::new(backslash, "line continuation at the end of the file");
                    return Some(Err(LineError { line, error }));
                };
                let joined = line.text.to_mut();
                joined.pop();
                joined.push_str(&next.text);
                line.source = &text[line.offset..next.offset + next.source.len()];
            }
            Some(Ok(line))
        },
    )
}

/// The lines as `\n`, `\r\n` and `\r` end them, each trimmed.
pub(super) fn physical_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut offset, mut number) = (0, 0_u32);
    iter::from_fn(
        #[inline(always)]
        move || {
            let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
            let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            let (source, ending) = rest.split_at(length);
            number = number.saturating_add(1);
            let line = Line { text: Cow::Borrowed(trim(source)), number, source, offset };
            offset += length + if ending.starts_with("\r\n") { 2 } else { 1 };
            Some(line)
        },
    )
}

/// What Java's `trim` removes.
pub(crate) fn is_blank(character: char) -> bool {
    character <= ' '
}

/// How many bytes Java's `trim` removes from the start.
fn indent(text: &str) -> usize {
    text.as_bytes().iter().take_while(|&&byte| is_blank(byte.into())).count()
}

fn trim(text: &str) -> &str {
    let end = text.as_bytes().iter().rposition(|&byte| !is_blank(byte.into()));
    end.map_or("", |last| &text[indent(text)..last + 1])
}

impl Line<'_> {
    /// Whether this is a macro line.
    pub fn is_macro(&self) -> bool {
        self.text.starts_with('$')
    }

    /// Whether this is neither blank nor a comment.
    pub fn is_code(&self) -> bool {
        !self.text.is_empty() && !self.text.starts_with('#')
    }

    /// The column, from 1, at which the line's text begins.
    pub fn column(&self) -> u32 {
        match self.text {
            Cow::Borrowed(_) => u32::try_from(indent(self.source) + 1).unwrap_or(u32::MAX),
            Cow::Owned(_) => self.locate(0).column,
        }
    }

    /// Where in the file the byte at `offset` of the line's text was written.
    pub fn locate(&self, mut offset: usize) -> Place {
        let mut parts = physical_lines(self.source).peekable();
        let is_joined = matches!(self.text, Cow::Owned(_));
        while let Some(part) = parts.next() {
            let kept = part.text.len() - usize::from(is_joined && part.text.ends_with('\\'));
            if offset >= kept && parts.peek().is_some() {
                offset -= kept;
                continue;
            }
            let before =
                &part.source[..part.source.floor_char_boundary(indent(part.source).saturating_add(offset))];
            return Place {
                line: self.number.saturating_add(part.number - 1),
                column: u32::try_from(before.chars().count() + 1).unwrap_or(u32::MAX),
                offset: self.offset + part.offset + before.len(),
            };
        }
        Place { line: self.number, column: 1, offset: self.offset }
    }

    /// The bytes of the file that the line's text is joined from, in order.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Range<usize>> {
        let is_joined = matches!(self.text, Cow::Owned(_));
        physical_lines(self.source).map(move |part| {
            let start = self.offset + part.locate(0).offset;
            start..start + part.text.len() - usize::from(is_joined && part.text.ends_with('\\'))
        })
    }

    /// The bytes of the file that `span` of the line's text came from.
    pub fn file_span(&self, span: Span) -> Span {
        let range = span.range();
        Span::new(self.locate(range.start).offset, self.locate(range.end).offset)
    }
}
