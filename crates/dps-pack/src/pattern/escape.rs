//! What follows a backslash.

use super::properties;
use super::translate::{Result, Translator, invalid, unsupported};

pub(super) enum Escape {
    /// A code point, which may be half of a surrogate pair.
    Char(u32),
    /// Translated, in a form that can stand alone or inside another class.
    Class(String),
    LineBreak,
    /// What a group matched, by its number.
    Reference(usize),
    Start,
    End,
    LastLineEnd,
    /// Whether a word begins or ends here.
    Boundary(bool),
}

/// Spells out each character between `\Q` and `\E`, which Java also does before it reads anything else.
pub(super) fn unquote(pattern: &str) -> String {
    let (mut unquoted, mut rest) = (String::with_capacity(pattern.len()), pattern.chars());
    while let Some(next) = rest.next() {
        match (next == '\\').then(|| rest.next()).flatten() {
            Some('Q') => {
                let (quoted, after) = rest.as_str().split_once(r"\E").unwrap_or((rest.as_str(), ""));
                unquoted.extend(quoted.chars().map(|plain| format!(r"\x{{{:X}}}", u32::from(plain))));
                rest = after.chars();
            }
            escaped => unquoted.extend(std::iter::once(next).chain(escaped)),
        }
    }
    unquoted
}

impl<'a> Translator<'a> {
    pub(super) fn escape(&mut self) -> Result<Escape> {
        let Some(letter) = self.reader.next_char() else { return invalid("it ends in a backslash") };
        let class =
            |class: String| Escape::Class(if letter.is_uppercase() { format!("[^{class}]") } else { class });
        Ok(match letter {
            'a' => Escape::Char(0x07),
            'e' => Escape::Char(0x1B),
            'f' => Escape::Char(0x0C),
            'n' => Escape::Char(0x0A),
            'r' => Escape::Char(0x0D),
            't' => Escape::Char(0x09),
            'c' => match self.reader.next_char() {
                Some(key) => Escape::Char(u32::from(key) ^ 0x40),
                None => return invalid(r"`\c` is followed by nothing"),
            },
            '0' => Escape::Char(self.octal()?),
            'x' => Escape::Char(self.code_point()?),
            'u' => Escape::Char(self.utf16()?),
            'd' | 'D' | 'h' | 'H' | 's' | 'S' | 'v' | 'V' | 'w' | 'W' => {
                class(properties::shorthand(letter.to_ascii_lowercase(), self.flags))
            }
            'p' | 'P' => class(properties::named(self.property_name()?, self.flags)?),
            'R' => Escape::LineBreak,
            // Only the first match is ever looked for, so the last one ended at the start.
            'A' | 'G' => Escape::Start,
            'z' => Escape::End,
            'Z' => Escape::LastLineEnd,
            'X' => return unsupported("grapheme clusters"),
            'b' if self.reader.rest().starts_with("{g}") => return unsupported("grapheme clusters"),
            'b' | 'B' => Escape::Boundary(letter == 'b'),
            'N' if self.reader.eat('{') => return unsupported("a character's name"),
            '1'..='9' => Escape::Reference(self.group_number(letter)),
            'k' if self.reader.eat('<') => {
                let name = self.group_name()?;
                match self.groups.iter().position(|&known| known == name) {
                    Some(index) => Escape::Reference(index + 1),
                    None => return invalid(format!("no earlier group is named `{name}`")),
                }
            }
            _ if letter.is_ascii_alphabetic() => return invalid(format!(r"`\{letter}` means nothing")),
            _ => Escape::Char(letter.into()),
        })
    }

    /// What follows a `<`.
    pub(super) fn group_name(&mut self) -> Result<&'a str> {
        let name = self.reader.read_while(|letter| letter.is_ascii_alphanumeric());
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) && self.reader.eat('>') {
            Ok(name)
        } else {
            invalid("a group's name is a letter, then letters and digits, then `>`")
        }
    }

    /// Takes further digits only for as long as they name a group that has opened.
    fn group_number(&mut self, first: char) -> usize {
        let value = |digit: char| digit.to_digit(10).map(|value| value as usize);
        let mut number = value(first).unwrap_or_default();
        while let Some(longer) = self.reader.peek().and_then(value).map(|digit| number * 10 + digit)
            && longer <= self.groups.len()
        {
            self.reader.next_char();
            number = longer;
        }
        number
    }

    fn property_name(&mut self) -> Result<&'a str> {
        let start = self.reader.cursor();
        if self.reader.next_char() != Some('{') {
            return Ok(self.reader.text_from(start));
        }
        let name = self.reader.read_while(|letter| letter != '}');
        if self.reader.eat('}') { Ok(name) } else { invalid("a property's name is not closed") }
    }

    /// The value of the next `count` characters, if they are digits.
    fn digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        let digits =
            self.reader.rest().get(..count).filter(|text| text.chars().all(|it| it.is_digit(radix)))?;
        self.reader.eat_str(digits);
        u32::from_str_radix(digits, radix).ok()
    }

    fn octal(&mut self) -> Result<u32> {
        let most = if self.reader.peek().is_some_and(|first| first <= '3') { 3 } else { 2 };
        let value = (1..=most).rev().find_map(|count| self.digits(count, 8));
        value.map_or_else(|| invalid(r"`\0` is followed by no octal digit"), Ok)
    }

    fn code_point(&mut self) -> Result<u32> {
        let value = if self.reader.eat('{') {
            let digits = self.reader.read_while(|digit| digit.is_ascii_hexdigit());
            u32::from_str_radix(digits, 16)
                .ok()
                .filter(|&code| code <= char::MAX.into() && self.reader.eat('}'))
        } else {
            self.digits(2, 16)
        };
        value.map_or_else(|| invalid(r"`\x` is followed by no character's number"), Ok)
    }

    /// Four digits, and four more if the two make a surrogate pair.
    fn utf16(&mut self) -> Result<u32> {
        let Some(first) = self.digits(4, 16) else { return invalid(r"`\u` needs four hexadecimal digits") };
        let after_first = self.reader.cursor();
        if (0xD800..0xDC00).contains(&first)
            && self.reader.eat_str(r"\u")
            && let Some(second @ 0xDC00..0xE000) = self.digits(4, 16)
        {
            return Ok(0x1_0000 + ((first - 0xD800) << 10) + (second - 0xDC00));
        }
        self.reader.set_cursor(after_first);
        Ok(first)
    }
}
