//! A pack's text, made fit for a terminal.

use crate::terminal::clean;

use std::ops::Range;

use datapack_sandbox::Diagnostic;

/// A line with no more characters than this is shown whole.
const MAX_WHOLE: usize = 150;
/// How many characters of a longer one are shown on each side of the marked part.
const CONTEXT: usize = 40;
/// How many of the marked part are.
const MAX_MARKED: usize = 70;
const CUT: &str = "...";

/// The part of a line that is shown.
#[derive(Debug)]
pub(super) struct Excerpt {
    pub(super) text: String,
    /// The bytes to underline.
    pub(super) marked: Range<usize>,
}

impl Excerpt {
    /// The diagnostic's command, or for one in a JSON file, its line as it is on disk.
    pub(super) fn of(diagnostic: &Diagnostic) -> Option<Self> {
        if let Some(command) = &diagnostic.command {
            return Self::around(command, diagnostic.span.clone().unwrap_or(0..command.len()));
        }
        let index = diagnostic.line?.checked_sub(1)?;
        let text = std::fs::read_to_string(diagnostic.file.as_ref()?).ok()?;
        let line = text.lines().nth(index as usize)?;
        let Some(column) = diagnostic.column else { return Self::around(line.trim(), 0..line.trim().len()) };
        let start = head(line, column.saturating_sub(1) as usize).len();
        Self::around(line, start..start)
    }

    fn around(line: &str, span: Range<usize>) -> Option<Self> {
        let (before, marked, after) =
            (line.get(..span.start)?, line.get(span.clone())?, line.get(span.end..)?);
        let (context, most) =
            if head(line, MAX_WHOLE) == line { (MAX_WHOLE, MAX_WHOLE) } else { (CONTEXT, MAX_MARKED) };
        let cut = |shown: &str, whole: &str| if shown.len() < whole.len() { CUT } else { "" };
        let (lead, middle) = (tail(before, context), head(marked, most));
        let mut text = cut(lead, before).to_owned() + &clean(lead);
        let start = text.len();
        text += &clean(middle);
        let marked_bytes = start..text.len();
        if middle.len() < marked.len() {
            text += CUT;
        } else {
            let trail = head(after, context);
            text += &clean(trail);
            text += cut(trail, after);
        }
        Some(Self { text, marked: marked_bytes })
    }
}

fn head(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

fn tail(text: &str, characters: usize) -> &str {
    text.char_indices().rev().take(characters).last().map_or("", |(start, _)| &text[start..])
}
