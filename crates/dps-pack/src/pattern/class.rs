//! Single characters and `[…]` classes, with letter case.

use super::escape::Escape;
use super::translate::{Flags, Result, Translator, invalid};

/// A class that no character is in.
pub(super) const NOTHING: &str = r"[^\x{0}-\x{10FFFF}]";

/// Java counts these as characters. No text here has one alone.
const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;

impl Flags {
    pub(super) fn literal(self, code: u32) -> String {
        self.folded(format!("[{}]", self.range(code, code)))
    }

    /// `class`, in any letter case if that is wanted for more than ASCII.
    pub(super) fn folded(self, class: String) -> String {
        if self.ignores_case && self.has_unicode_case { format!("(?i:{class})") } else { class }
    }

    /// The part of a class for the characters from `first` to `last`, and their other case if they are ASCII letters.
    fn range(self, first: u32, last: u32) -> String {
        let first = if SURROGATES.contains(&first) { SURROGATES.end() + 1 } else { first };
        let last = if SURROGATES.contains(&last) { SURROGATES.start() - 1 } else { last };
        if first > last {
            return NOTHING.to_owned();
        }
        let mut text = format!(r"\x{{{first:X}}}-\x{{{last:X}}}");
        if self.ignores_case {
            let letters =
                (first..=last.min('z'.into())).filter_map(char::from_u32).filter(char::is_ascii_alphabetic);
            text.extend(
                letters.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]),
            );
        }
        text
    }
}

impl Translator<'_> {
    /// What follows a `[`. A `^` negates all of it, and `&&` binds less tightly than standing side by side.
    pub(super) fn class(&mut self) -> Result<String> {
        let negation = if self.reader.eat('^') { "^" } else { "" };
        let (mut operands, mut members) = (Vec::new(), String::new());
        loop {
            let is_empty = operands.is_empty() && members.is_empty();
            if self.peek().is_some() && self.reader.eat_str("&&") {
                operands.extend((!members.is_empty()).then(|| std::mem::take(&mut members)));
            } else if !is_empty && self.eat(']') {
                operands.extend((!members.is_empty()).then_some(members));
                return Ok(format!("[{negation}{}]", operands.join("&&")));
            } else if self.eat('[') {
                members += &self.nested(Self::class)?;
            } else {
                members += &self.member()?;
            }
        }
    }

    /// A character, a range, or an escape that stands for a class.
    fn member(&mut self) -> Result<String> {
        let first = match self.element()? {
            Escape::Char(first) => first,
            Escape::Class(class) => return Ok(class),
            _ => return invalid("an anchor or a reference is inside a character class"),
        };
        if self.peek() != Some('-') || self.reader.rest()[1..].starts_with(['[', ']']) {
            return Ok(self.flags.range(first, first));
        }
        self.reader.next_char();
        match self.element()? {
            Escape::Char(last) if first <= last => Ok(self.flags.range(first, last)),
            _ => invalid("a range of characters runs backwards, or ends in no character"),
        }
    }

    fn element(&mut self) -> Result<Escape> {
        match self.peek().and_then(|_| self.reader.next_char()) {
            None => invalid("a character class is not closed"),
            Some('\\') => self.escape(),
            Some(plain) => Ok(Escape::Char(plain.into())),
        }
    }
}
