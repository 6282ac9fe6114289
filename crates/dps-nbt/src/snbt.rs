//! NBT as text: reading it as each version does, and printing it.

mod legacy;
mod modern;
mod number;
mod pretty;
mod print;

use std::borrow::Cow;

pub use pretty::{MAX_PIECES, Style, StyledText, pretty, pretty_text};
pub use print::{quote, write_quoted};

use crate::{Compound, Dialect, List, MAX_DEPTH, Reader, SyntaxError, Tag, TagType, java};

/// Reads one value of any type, after any whitespace, and stops just past it.
pub fn read_tag(reader: &mut Reader<'_>, dialect: Dialect) -> Result<Tag, SyntaxError> {
    Parser { reader, dialect, depth: 0, fills_containers: true }.value()
}

/// Reads one compound, after any whitespace, and stops just past it.
pub fn read_compound(reader: &mut Reader<'_>, dialect: Dialect) -> Result<Compound, SyntaxError> {
    Parser { reader, dialect, depth: 0, fills_containers: true }.compound()
}

/// Moves past what [`read_tag`] would read, or fails as it would, without building the value.
pub fn skip_tag(reader: &mut Reader<'_>, dialect: Dialect) -> Result<(), SyntaxError> {
    Parser { reader, dialect, depth: 0, fills_containers: false }.value().map(drop)
}

/// Parses a text that holds one value and nothing else but whitespace.
pub fn parse(text: &str, dialect: Dialect) -> Result<Tag, SyntaxError> {
    parse_whole(text, |reader| read_tag(reader, dialect))
}

/// Parses a text that holds one compound and nothing else but whitespace.
pub fn parse_compound(text: &str, dialect: Dialect) -> Result<Compound, SyntaxError> {
    parse_whole(text, |reader| read_compound(reader, dialect))
}

fn parse_whole<T>(
    text: &str,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T, SyntaxError>,
) -> Result<T, SyntaxError> {
    let mut reader = Reader::new(text);
    let value = read(&mut reader)?;
    reader.skip_whitespace();
    if reader.at_end() { Ok(value) } else { Err(reader.error("unexpected text after the value")) }
}

/// The containers, which both dialects share. Each dialect's module adds its strings, numbers and words.
struct Parser<'reader, 'text> {
    reader: &'reader mut Reader<'text>,
    dialect: Dialect,
    depth: usize,
    /// If not, compounds and lists come out empty.
    fills_containers: bool,
}

impl<'text> Parser<'_, 'text> {
    fn value(&mut self) -> Result<Tag, SyntaxError> {
        self.reader.skip_whitespace();
        match self.reader.peek() {
            Some('{') => self.compound().map(Tag::Compound),
            Some('[') => self.list_or_array(),
            Some('"' | '\'') => self.string().map(Tag::from),
            _ if self.dialect == Dialect::Legacy => legacy::read_word(self.reader),
            _ => self.modern_word(),
        }
    }

    fn string(&mut self) -> Result<Cow<'text, str>, SyntaxError> {
        if self.dialect == Dialect::Modern && self.reader.at_quote() {
            return self.reader.read_quoted_with(modern::read_escape);
        }
        self.reader.read_string()
    }

    #[inline(always)]
    fn eat(&mut self, punctuation: char) -> bool {
        self.reader.skip_whitespace();
        self.reader.eat(punctuation)
    }

    #[inline(always)]
    fn expect(&mut self, punctuation: char) -> Result<(), SyntaxError> {
        self.reader.skip_whitespace();
        self.reader.expect(punctuation)
    }

    /// Reads items up to `close`, with commas between them and maybe one after the last.
    #[inline(always)]
    fn items(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<(), SyntaxError>,
    ) -> Result<(), SyntaxError> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.reader.error(format!("NBT is nested more than {MAX_DEPTH} deep")));
        }
        while !self.eat(close) {
            item(self)?;
            if self.eat(close) {
                break;
            }
            if !self.reader.eat(',') {
                return Err(self.reader.error(format!("expected `,` or `{close}`")));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn compound(&mut self) -> Result<Compound, SyntaxError> {
        self.expect('{')?;
        let mut compound = Compound::new();
        self.items('}', |parser| {
            let key = parser.key()?;
            parser.expect(':')?;
            let value = parser.value()?;
            if parser.fills_containers {
                compound.insert(&*key, value);
            }
            Ok(())
        })?;
        Ok(compound)
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Cow<'text, str>, SyntaxError> {
        let start = self.reader.cursor();
        let key = match self.reader.at_quote() {
            true => match self.string()? {
                Cow::Borrowed(text) => java::join_surrogates(text),
                Cow::Owned(text) => java::join_surrogates(&text).into_owned().into(),
            },
            false => self.reader.read_unquoted().into(),
        };
        match key.is_empty() {
            false => Ok(key),
            true if self.reader.cursor() == start => Err(self.reader.error("expected a key")),
            true => Err(self.reader.error_from(start, "a key cannot be empty")),
        }
    }

    fn list_or_array(&mut self) -> Result<Tag, SyntaxError> {
        self.reader.expect('[')?;
        match self.array_prefix()? {
            None => self.list().map(Tag::List),
            Some(TagType::Byte) => self.array(TagType::Byte, |number| number as i8).map(Tag::from),
            Some(TagType::Int) => self.array(TagType::Int, |number| number as i32).map(Tag::from),
            Some(_) => self.array(TagType::Long, |number| number).map(Tag::from),
        }
    }

    /// Reads `B;`, `I;` or `L;` if it comes next, and gives the type of the elements.
    fn array_prefix(&mut self) -> Result<Option<TagType>, SyntaxError> {
        let allow_space = |reader: &mut Reader<'_>| {
            if self.dialect == Dialect::Modern {
                reader.skip_whitespace();
            }
        };
        let mut ahead = *self.reader;
        allow_space(&mut ahead);
        let at_letter = ahead;
        let Some(letter) = ahead.next_char().filter(char::is_ascii_alphanumeric) else { return Ok(None) };
        allow_space(&mut ahead);
        if !ahead.eat(';') {
            return Ok(None);
        }
        *self.reader = ahead;
        match letter {
            'B' => Ok(Some(TagType::Byte)),
            'I' => Ok(Some(TagType::Int)),
            'L' => Ok(Some(TagType::Long)),
            _ => Err(at_letter
                .error(format!("invalid array type `{letter}`"))
                .with_hint("an array starts with `[B;`, `[I;` or `[L;`")),
        }
    }

    fn list(&mut self) -> Result<List, SyntaxError> {
        let (mut elements, mut first_type) = (Vec::new(), None);
        self.items(']', |parser| {
            let start = parser.reader.cursor();
            let element = parser.value()?;
            if parser.dialect == Dialect::Legacy
                && let (first, found) = (*first_type.get_or_insert(element.tag_type()), element.tag_type())
                && first != found
            {
                return Err(legacy::mixed_list(parser.reader.span_from(start), first, found));
            }
            if parser.fills_containers {
                elements.push(element);
            }
            Ok(())
        })?;
        Ok(elements.into())
    }

    fn array<T>(&mut self, element_type: TagType, narrow: fn(i64) -> T) -> Result<Vec<T>, SyntaxError> {
        let mut numbers = Vec::new();
        self.items(']', |parser| {
            let start = parser.reader.cursor();
            let (element, narrowest) = match parser.dialect {
                Dialect::Legacy => (parser.value()?, element_type),
                Dialect::Modern => (number::read(parser.reader, element_type)?, TagType::Byte),
            };
            let found = element.tag_type();
            let fits = (narrowest as u8..=element_type as u8).contains(&(found as u8));
            let number = element.as_i64().filter(|_| fits).ok_or_else(|| {
                parser.reader.error_from(start, format!("an array of `{element_type}` cannot hold `{found}`"))
            })?;
            numbers.push(narrow(number));
            Ok(())
        })?;
        Ok(numbers)
    }
}

/// The byte that `true` or `false` stands for, in any case.
fn boolean(word: &str) -> Option<Tag> {
    let is_true = word.eq_ignore_ascii_case("true");
    (is_true || word.eq_ignore_ascii_case("false")).then(|| is_true.into())
}
