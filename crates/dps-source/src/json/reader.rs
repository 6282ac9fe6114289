//! The structure of a text: values, arrays, objects and what lies between their tokens.

use std::borrow::Cow;

use super::{Build, Dialect, Error, ErrorKind, Grammar, Scalar, number};
use crate::Span;

/// Reads a text that holds one value.
pub fn parse<T: Build>(text: &str, dialect: &Dialect) -> Result<T, Error> {
    let mut reader = Reader { text, at: 0, dialect };
    let value = reader.element(0)?;
    if !dialect.ignores_trailing_text && reader.next_token()?.is_some() {
        return Err(reader.unexpected(ErrorKind::TrailingText));
    }
    Ok(value)
}

/// Reads the value at the start of a text, and says how many bytes it took.
pub fn parse_prefix<T: Build>(text: &str, dialect: &Dialect) -> Result<(T, usize), Error> {
    let mut reader = Reader { text, at: 0, dialect };
    reader.element(0).map(|value| (value, reader.at))
}

pub(super) struct Reader<'a> {
    pub(super) text: &'a str,
    /// Always on a character boundary.
    pub(super) at: usize,
    pub(super) dialect: &'a Dialect,
}

impl<'a> Reader<'a> {
    /// A value that is not that of a key.
    fn element<T: Build>(&mut self, depth: u16) -> Result<T, Error> {
        if self.dialect.refuses_bare_null {
            self.refuse_null()?;
        }
        self.value(depth)
    }

    fn refuse_null(&mut self) -> Result<(), Error> {
        self.next_token()?;
        let word = self.word();
        if word.eq_ignore_ascii_case("null") {
            return Err(Error::new(self.at, self.at + word.len(), ErrorKind::Null));
        }
        Ok(())
    }

    fn value<T: Build>(&mut self, depth: u16) -> Result<T, Error> {
        let (first, start) = (self.next_token()?, self.at);
        let scalar = match first {
            Some(b'[' | b'{') if depth >= self.dialect.max_depth => {
                return Err(self.unexpected(ErrorKind::TooDeep(self.dialect.max_depth)));
            }
            Some(b'[') => return self.array(depth + 1),
            Some(b'{') => return self.object(depth + 1),
            Some(quote) if self.is_quote(quote) => Scalar::String(self.string(quote)?),
            _ => self.bare_value(T::HAS_NUMBERS)?,
        };
        Ok(T::scalar(scalar, self.span_from(start)))
    }

    fn array<T: Build>(&mut self, depth: u16) -> Result<T, Error> {
        let (start, mut elements) = (self.at, Vec::new());
        while self.has_member(start, b']')? {
            elements.push(self.element(depth)?);
        }
        Ok(T::array(elements, self.span_from(start)))
    }

    fn object<T: Build>(&mut self, depth: u16) -> Result<T, Error> {
        let (start, mut members) = (self.at, T::Members::default());
        while self.has_member(start, b'}')? {
            let key_start = self.at;
            let key = self.key()?;
            if self.dialect.refuses_repeated_keys && T::has_key(&members, &key) {
                return Err(Error::new(key_start, self.at, ErrorKind::RepeatedKey(key.into_owned())));
            }
            let key_span = self.span_from(key_start);
            self.colon()?;
            T::insert(&mut members, key, key_span, self.value(depth)?);
        }
        Ok(T::object(members, self.span_from(start)))
    }

    /// Moves to the next member of the array or object that opens at `start`, or else past its end.
    #[inline]
    fn has_member(&mut self, start: usize, close: u8) -> Result<bool, Error> {
        let is_first = self.at == start;
        self.at += usize::from(is_first);
        let mut next = self.next_token()?;
        if !is_first && next.is_some_and(|next| next != close) {
            if next != Some(b',') && (next != Some(b';') || self.dialect.grammar != Grammar::Lenient) {
                return Err(self.unexpected(ErrorKind::ExpectedCommaOr(close.into())));
            }
            let comma = self.at;
            self.at += 1;
            next = self.next_token()?;
            if next == Some(close) && self.dialect.grammar != Grammar::Json5 {
                return Err(Error::new(comma, comma + 1, ErrorKind::TrailingComma));
            }
        }
        let Some(next) = next else {
            return Err(self.unclosed(start, if close == b']' { "array" } else { "object" }));
        };
        self.at += usize::from(next == close);
        Ok(next != close)
    }

    #[inline]
    fn key(&mut self) -> Result<Cow<'a, str>, Error> {
        let grammar = self.dialect.grammar;
        let key = match self.peek() {
            Some(quote) if self.is_quote(quote) => return self.string(quote),
            _ if grammar == Grammar::Json5 => self.identifier()?,
            _ if grammar.has_bare_strings() => {
                let word = self.word();
                self.at += word.len();
                word.into()
            }
            _ => Cow::default(),
        };
        if key.is_empty() { Err(self.unexpected(ErrorKind::ExpectedKey)) } else { Ok(key) }
    }

    #[inline]
    fn colon(&mut self) -> Result<(), Error> {
        match self.next_token()? {
            Some(b':') => {}
            Some(b'=') if self.dialect.grammar == Grammar::Lenient => {}
            _ => return Err(self.unexpected(ErrorKind::ExpectedColon)),
        }
        self.at += 1;
        Ok(())
    }

    fn bare_value(&mut self, needs_number: bool) -> Result<Scalar<'a>, Error> {
        let (grammar, word) = (self.dialect.grammar, self.word());
        let is = |keyword| word == keyword || grammar.is_tolerant() && word.eq_ignore_ascii_case(keyword);
        let number = match grammar {
            Grammar::Json5 => number::json5(word),
            _ if !number::is_standard(word) => None,
            _ if needs_number => number::decimal(word),
            _ => Some(Ok(0.into())),
        };
        let scalar = match number {
            Some(Ok(number)) => Scalar::Number(number),
            _ if is("true") => Scalar::Bool(true),
            _ if is("false") => Scalar::Bool(false),
            _ if is("null") => Scalar::Null,
            _ if grammar.has_bare_strings() && !word.is_empty() => Scalar::String(word.into()),
            Some(Err(number::NotFinite)) => return Err(self.unexpected(ErrorKind::NotFinite(word.into()))),
            None => return Err(self.unexpected(ErrorKind::ExpectedValue)),
        };
        self.at += word.len();
        Ok(scalar)
    }

    /// The text from here to the next white space or punctuation.
    #[inline]
    fn word(&self) -> &'a str {
        let rest = self.rest();
        let ends_word = |byte: u8| {
            byte.is_ascii_whitespace()
                || matches!(byte, b'/' | b'\\' | b';' | b'#' | b'=' | b'{' | b'}' | b'[' | b']' | b':' | b',')
        };
        let length = match self.dialect.grammar {
            Grammar::Json5 => rest.bytes().position(|byte| ends_word(byte) || !byte.is_ascii_graphic()),
            _ => rest.bytes().position(ends_word),
        };
        &rest[..length.unwrap_or(rest.len())]
    }

    /// Moves past white space and comments, and gives the byte that follows them.
    #[inline]
    fn next_token(&mut self) -> Result<Option<u8>, Error> {
        loop {
            match self.peek() {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                Some(..b' ' | b'/' | b'#' | 0x80..) if self.skip_unusual_space()? => {}
                next => return Ok(next),
            }
        }
    }

    /// Moves past one comment or one character of extra white space, if there is one.
    #[cold]
    fn skip_unusual_space(&mut self) -> Result<bool, Error> {
        let (grammar, rest) = (self.dialect.grammar, self.rest());
        let is_json5 = grammar == Grammar::Json5;
        let ends_line =
            |next| matches!(next, '\n' | '\r') || is_json5 && matches!(next, '\u{2028}' | '\u{2029}');
        let length = if !grammar.has_comments() && (rest.starts_with("//") || rest.starts_with("/*")) {
            return Err(Error::new(self.at, self.at + 2, ErrorKind::Comment));
        } else if rest.starts_with("//") || grammar == Grammar::Lenient && rest.starts_with('#') {
            rest.find(ends_line).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            match comment.find("*/") {
                Some(length) => length + "/**/".len(),
                None if is_json5 => return Err(self.unclosed(self.at, "comment")),
                None => rest.len(),
            }
        } else {
            rest.chars().next().filter(|&next| (self.dialect.is_extra_space)(next)).map_or(0, char::len_utf8)
        };
        self.at += length;
        Ok(length > 0)
    }

    #[inline]
    fn is_quote(&self, byte: u8) -> bool {
        byte == b'"' || byte == b'\'' && self.dialect.grammar.has_single_quotes()
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline]
    fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    /// An error about the next word, or else the next character.
    #[cold]
    pub(super) fn unexpected(&self, kind: ErrorKind) -> Error {
        let length = self.word().len().max(self.rest().chars().next().map_or(0, char::len_utf8));
        Error::new(self.at, self.at + length, kind)
    }

    #[cold]
    pub(super) fn unclosed(&self, start: usize, what: &'static str) -> Error {
        Error::new(start, self.text.len(), ErrorKind::Unclosed(what))
    }
}
