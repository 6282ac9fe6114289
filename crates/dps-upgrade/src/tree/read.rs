//! Text to a tree. It takes more than the game does, because it only has to say where the parts are.

use dps_nbt::Reader;

use super::{Content, Group, Item, Layout, Node, Spelling, Syntax, string};

/// As deep as the game's files of world generation go.
const MAX_DEPTH: usize = 256;

/// A text that is one value.
pub(crate) struct Parsed<'a> {
    pub(crate) before: &'a str,
    pub(crate) value: Node,
    pub(crate) after: &'a str,
    pub(crate) comments: Vec<&'a str>,
}

impl<'a> Parsed<'a> {
    /// Reads a JSON file, whose values know their offsets.
    pub(crate) fn file(text: &'a str) -> Option<Self> {
        Parser { is_file: true, ..Parser::new(Reader::new(text), Syntax::Json) }.whole()
    }
}

/// Reads the value at the cursor.
pub(crate) fn read(reader: &mut Reader<'_>, syntax: Syntax) -> Option<Node> {
    let mut parser = Parser::new(*reader, syntax);
    let value = parser.value(0)?;
    *reader = parser.reader;
    Some(value)
}

/// Reads a text that has one value, with nothing but spaces around it.
pub(crate) fn read_whole(text: &str, syntax: Syntax) -> Option<Node> {
    let parsed = Parser::new(Reader::new(text), syntax).whole()?;
    (parsed.after.trim().is_empty() && parsed.comments.is_empty()).then_some(parsed.value)
}

/// Reads the `[key=value,…]` at the cursor as a map.
pub(crate) fn read_options(reader: &mut Reader<'_>) -> Option<Node> {
    let mut parser = Parser::new(*reader, Syntax::Snbt);
    let group = parser.reader.eat('[').then(|| parser.group(Kind::Options, 0))??;
    *reader = parser.reader;
    Some(Content::Map(group).into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    List,
    Map,
    Options,
}

struct Parser<'a> {
    reader: Reader<'a>,
    syntax: Syntax,
    is_file: bool,
    /// That of the current line.
    indent: &'a str,
    comments: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn new(reader: Reader<'a>, syntax: Syntax) -> Self {
        Self { reader, syntax, is_file: false, indent: "", comments: Vec::new() }
    }

    fn whole(mut self) -> Option<Parsed<'a>> {
        let (before, value, end) = (self.space(), self.value(0)?, self.reader.cursor());
        self.space();
        Some(Parsed { before, value, after: &self.reader.text()[end..], comments: self.comments })
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let offset = self.is_file.then(|| self.reader.cursor());
        let content = if depth > MAX_DEPTH {
            return None;
        } else if self.reader.eat('{') {
            Content::Map(self.group(Kind::Map, depth)?)
        } else if self.reader.eat('[') {
            Content::List(self.group(Kind::List, depth)?)
        } else {
            Content::Scalar(self.scalar(",")?.to_owned())
        };
        Some(Node { content, offset, is_target: false })
    }

    /// Reads from just after the opening bracket.
    fn group(&mut self, kind: Kind, depth: usize) -> Option<Group> {
        let close = if kind == Kind::Map { '}' } else { ']' };
        let array = ["B;", "I;", "L;"].into_iter().find(|it| kind == Kind::List && self.reader.eat_str(it));
        let mut layout =
            Layout { indent: self.indent.to_owned(), is_options: kind == Kind::Options, ..Layout::default() };
        let mut items = Vec::<Item>::new();
        let (mut end, mut is_alternative) = (self.reader.cursor(), false);
        loop {
            let lead = self.space();
            if self.reader.peek() == Some(close) {
                break;
            }
            let (mut spelling, value) = self.item(kind, depth)?;
            let usual = if items.is_empty() { &mut layout.first } else { &mut layout.gap };
            let usual = usual.get_or_insert_with(|| blank_end(lead).to_owned());
            spelling.lead = (lead != usual).then(|| lead.to_owned());
            spelling.is_alternative = is_alternative;
            end = self.reader.cursor();
            let trail = self.trail();
            is_alternative = kind == Kind::Options && self.reader.eat('|');
            let is_last = !is_alternative && !self.reader.eat(',');
            // What follows the last item belongs to the group, and so does a comma there.
            if !is_last && !self.closes(close) {
                spelling.trail = trail.to_owned();
            }
            let key = string::unquote(&spelling.key);
            items.push(Item { key, value, index: None, spelling: Some(Box::new(spelling)) });
            if is_last {
                break;
            }
        }
        layout.end = self.reader.text_from(end).to_owned();
        let open = array.map(|array| format!("[{array}"));
        self.reader.eat(close).then(|| Group { items, open, layout: Some(Box::new(layout)) })
    }

    fn item(&mut self, kind: Kind, depth: usize) -> Option<(Spelling, Node)> {
        let (operators, ends) = match kind {
            Kind::List => return Some((Spelling::default(), self.value(depth + 1)?)),
            Kind::Map => (&[':'][..], ",:"),
            Kind::Options => (&['=', '~'][..], ",=~|"),
        };
        let key = self.scalar(ends)?.to_owned();
        let (after_key, known) = (self.reader, self.comments.len());
        self.space();
        if !operators.iter().any(|&operator| self.reader.eat(operator)) {
            // A component's name, a range of scores, or a hole that brings its own members.
            self.reader = after_key;
            self.comments.truncate(known);
            return Some((Spelling { key, ..Spelling::default() }, Node::scalar("")));
        }
        self.space();
        if kind == Kind::Options && self.reader.eat('!') {
            self.space();
        }
        let colon = self.reader.text_from(after_key.cursor()).to_owned();
        let value = match (kind, self.reader.peek()?) {
            (Kind::Options, ',' | ']') => Node::scalar(""),
            (Kind::Options, first) if !"{[".contains(first) => Node::scalar(self.scalar(",|")?),
            _ => self.value(depth + 1)?,
        };
        Some((Spelling { key, colon, ..Spelling::default() }, value))
    }

    /// A quoted string, or all up to a space or one of `ends` that is outside brackets.
    fn scalar(&mut self, ends: &str) -> Option<&'a str> {
        let start = self.reader.cursor();
        if let Some(quote) = self.reader.peek().filter(|_| self.reader.at_quote()) {
            self.reader.next_char();
            let mut is_escaped = false;
            self.reader.read_while(|next| {
                let is_inside = is_escaped || next != quote;
                is_escaped = !is_escaped && next == '\\';
                is_inside
            });
            return self.reader.eat(quote).then(|| self.reader.text_from(start));
        }
        let mut depth = 0_usize;
        let is_json = self.syntax == Syntax::Json;
        let word = self.reader.read_while(|next| {
            match next {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                ']' | '}' => return false,
                '/' | '#' if is_json => return false,
                _ => return !next.is_whitespace() && !ends.contains(next),
            }
            true
        });
        (!word.is_empty()).then_some(word)
    }

    /// The spaces after a value, and any holes that may add more items there.
    fn trail(&mut self) -> &'a str {
        let start = self.reader.cursor();
        self.space();
        while self.reader.eat_str("$(") {
            self.reader.read_while(|next| next != ')');
            self.reader.eat(')');
            self.space();
        }
        self.reader.text_from(start)
    }

    fn closes(&self, close: char) -> bool {
        let mut ahead = Self::new(self.reader, self.syntax);
        ahead.space();
        ahead.reader.peek() == Some(close)
    }

    /// Spaces, and JSON's comments.
    fn space(&mut self) -> &'a str {
        let start = self.reader.cursor();
        loop {
            if let Some((_, indent)) = self.reader.read_while(char::is_whitespace).rsplit_once('\n') {
                self.indent = indent;
            }
            let rest = self.reader.rest();
            let length = match self.syntax {
                Syntax::Json if rest.starts_with("/*") => rest[2..].find("*/").map(|end| end + 4),
                Syntax::Json if rest.starts_with("//") || rest.starts_with('#') => rest.find(['\r', '\n']),
                _ => return self.reader.text_from(start),
            };
            let length = length.unwrap_or(rest.len());
            self.comments.push(&rest[..length]);
            self.reader.set_cursor(self.reader.cursor() + length);
        }
    }
}

/// The spaces before an item, from its last line break on if there is one, and without comments.
fn blank_end(lead: &str) -> &str {
    let blank = &lead[lead.trim_end().len()..];
    let line_break = blank.rfind("\r\n").filter(|&at| !blank[at + 2..].contains('\n')).or(blank.rfind('\n'));
    &blank[line_break.unwrap_or(0)..]
}
