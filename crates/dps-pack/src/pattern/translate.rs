//! The structure of a pattern: alternatives, groups, flags, anchors and repetition.

use dps_nbt::Reader;

use super::PatternError;
use super::class::NOTHING;
use super::escape::{Escape, unquote};

/// The longest pattern, in bytes.
const MAX_LENGTH: usize = 32_768;

/// How deep groups and classes may lie in one another. Each takes room on the stack, here and in `fancy_regex`.
const MAX_DEPTH: usize = 24;

/// What Java ends a line with, beside `\n` and `\r`.
const OTHER_BREAKS: &str = r"\x{85}\x{2028}\x{2029}";

pub(super) type Result<T> = std::result::Result<T, PatternError>;

/// Which texts a translation must be right for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextKind {
    /// One line of ASCII.
    Plain,
    Any,
}

impl TextKind {
    pub(super) fn of(text: &str) -> Self {
        if text.is_ascii() && !text.contains(['\n', '\r']) { Self::Plain } else { Self::Any }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    pub(super) ignores_case: bool,
    pub(super) has_unicode_case: bool,
    pub(super) has_unicode_classes: bool,
    has_comments: bool,
    is_multiline: bool,
    dot_matches_all: bool,
    has_unix_lines: bool,
}

pub(super) struct Translator<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) flags: Flags,
    text_kind: TextKind,
    depth: usize,
    /// The name of each capturing group that has opened, or an empty one.
    pub(super) groups: Vec<&'a str>,
    /// How many there are in the whole pattern, once that is known.
    total_groups: Option<usize>,
}

/// A translated part of a pattern.
#[derive(Default)]
struct Part {
    text: String,
    /// Whether it can match any character. `fancy_regex` refuses to repeat a part that cannot.
    has_width: bool,
}

impl Part {
    fn wide(text: String) -> Self {
        Self { text, has_width: true }
    }
}

pub(super) fn translate(pattern: &str, text_kind: TextKind) -> Result<String> {
    if pattern.len() > MAX_LENGTH {
        return unsupported(&format!("more than {MAX_LENGTH} bytes"));
    }
    let pattern = unquote(pattern);
    let pass = |total_groups| {
        let (reader, flags) = (Reader::new(&pattern), Flags::default());
        let mut translator =
            Translator { reader, flags, text_kind, depth: 0, groups: Vec::new(), total_groups };
        let whole = translator.alternatives()?;
        if translator.reader.at_end() {
            Ok((whole.text, translator.groups.len()))
        } else {
            invalid("a `)` closes no group")
        }
    };
    // A reference may name a group that comes later, or none.
    let (_, groups) = pass(None)?;
    pass(Some(groups)).map(|(text, _)| text)
}

pub(super) fn invalid<T>(reason: impl Into<String>) -> Result<T> {
    Err(PatternError::Invalid(reason.into()))
}

pub(super) fn unsupported<T>(what: &str) -> Result<T> {
    Err(PatternError::Unsupported(format!("{what} in a pattern")))
}

impl Translator<'_> {
    /// The next character that counts.
    pub(super) fn peek(&mut self) -> Option<char> {
        while self.flags.has_comments {
            self.reader.read_while(|next| matches!(next, ' ' | '\t'..='\r'));
            if !self.reader.eat('#') {
                break;
            }
            self.reader.read_while(|next| !matches!(next, '\n' | '\r'));
        }
        self.reader.peek()
    }

    pub(super) fn eat(&mut self, expected: char) -> bool {
        self.peek() == Some(expected) && self.reader.eat(expected)
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return unsupported(&format!("more than {MAX_DEPTH} levels of brackets"));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    fn alternatives(&mut self) -> Result<Part> {
        let mut whole = Part::default();
        while let Some(next) = self.peek().filter(|&next| next != ')') {
            if self.reader.eat('|') {
                whole.text.push('|');
            } else if let Some(atom) = self.atom(next)? {
                let part = self.repeated(atom)?;
                whole.text += &part.text;
                whole.has_width |= part.has_width;
            }
        }
        Ok(whole)
    }

    /// `None` for a change of flags, which cannot be repeated.
    fn atom(&mut self, first: char) -> Result<Option<Part>> {
        // A count with nothing before it repeats nothing.
        if first == '{' {
            return Ok(Some(Part::default()));
        }
        self.reader.next_char();
        let anchor = |text| Part { text, has_width: false };
        Ok(Some(match first {
            '(' => return self.nested(Self::group),
            '[' => Part::wide(self.class().map(|class| self.flags.folded(class))?),
            '.' => Part::wide(self.dot()),
            '^' => anchor(self.line_start()),
            '$' => anchor(self.line_end(self.flags.is_multiline)),
            '*' | '+' | '?' => return invalid(format!("`{first}` has nothing to repeat")),
            '\\' => match self.escape()? {
                Escape::Char(code) => Part::wide(self.flags.literal(code)),
                Escape::Class(class) => Part::wide(class),
                Escape::LineBreak => Part::wide(format!(r"(?:\r\n|[\n-\r{OTHER_BREAKS}])")),
                Escape::Reference(group) => Part::wide(self.reference(group)),
                Escape::Start => anchor(r"\A".to_owned()),
                Escape::End => anchor(r"\z".to_owned()),
                Escape::LastLineEnd => anchor(self.line_end(false)),
                Escape::Boundary(is_wanted) => anchor(self.boundary(is_wanted)),
            },
            _ => Part::wide(self.flags.literal(first.into())),
        }))
    }

    fn group(&mut self) -> Result<Option<Part>> {
        let outer_flags = self.flags;
        let opening = if !self.eat('?') {
            self.groups.push("");
            "("
        } else if let Some(opening) =
            ["(?:", "(?=", "(?!", "(?>", "(?<=", "(?<!"].into_iter().find(|it| self.reader.eat_str(&it[2..]))
        {
            opening
        } else if self.reader.eat('<') {
            let name = self.group_name()?;
            if self.groups.contains(&name) {
                return invalid(format!("two groups are named `{name}`"));
            }
            self.groups.push(name);
            "("
        } else {
            self.read_flags()?;
            if self.eat(')') {
                return Ok(None);
            }
            if !self.eat(':') {
                return invalid("`(?` is followed by an unknown flag or kind of group");
            }
            "(?:"
        };
        let inner = self.alternatives()?;
        if !self.eat(')') {
            return invalid("a group is not closed");
        }
        self.flags = outer_flags;
        let has_width = inner.has_width && !opening.ends_with(['=', '!']);
        Ok(Some(Part { text: format!("{opening}{})", inner.text), has_width }))
    }

    fn read_flags(&mut self) -> Result<()> {
        let mut is_on = true;
        while let Some(letter) = self.peek() {
            let flags = &mut self.flags;
            match letter {
                '-' if is_on => is_on = false,
                'i' => flags.ignores_case = is_on,
                'u' => flags.has_unicode_case = is_on,
                'U' => (flags.has_unicode_classes, flags.has_unicode_case) = (is_on, is_on),
                'x' => flags.has_comments = is_on,
                'm' => flags.is_multiline = is_on,
                's' => flags.dot_matches_all = is_on,
                'd' => flags.has_unix_lines = is_on,
                'c' => return unsupported("canonical equivalence"),
                _ => break,
            }
            self.reader.next_char();
        }
        Ok(())
    }

    fn repeated(&mut self, atom: Part) -> Result<Part> {
        let (least, most) = if self.eat('{') {
            self.counts()?
        } else if self.eat('*') {
            (0, None)
        } else if self.eat('+') {
            (1, None)
        } else if self.eat('?') {
            (0, Some(1))
        } else {
            return Ok(atom);
        };
        let is_lazy = self.eat('?');
        let is_possessive = !is_lazy && self.eat('+');
        let (inner, has_width) = (atom.text, atom.has_width && most != Some(0));
        let text = match (atom.has_width, least) {
            (false, 0) => format!("(?:{inner}|)"),
            (false, _) => inner,
            (true, _) => {
                let most = most.map(|most| most.to_string()).unwrap_or_default();
                format!("{inner}{{{least},{most}}}{}", if is_lazy { "?" } else { "" })
            }
        };
        Ok(Part { text: if is_possessive { format!("(?>{text})") } else { text }, has_width })
    }

    /// What follows a `{`.
    fn counts(&mut self) -> Result<(i32, Option<i32>)> {
        let number = |this: &mut Self| {
            let digits = this.reader.read_while(|digit| digit.is_ascii_digit());
            digits
                .parse()
                .or_else(|_| invalid("`{` begins no count of repetitions; write `\\{` for the character"))
        };
        let least = number(self)?;
        let most = if !self.eat(',') {
            Some(least)
        } else {
            (self.peek() != Some('}')).then(|| number(self)).transpose()?
        };
        if !self.eat('}') {
            invalid("a count of repetitions is not closed")
        } else if most.is_some_and(|most| most < least) {
            invalid("a count of repetitions runs backwards")
        } else {
            Ok((least, most))
        }
    }

    fn reference(&self, group: usize) -> String {
        if self.total_groups.is_some_and(|total| group > total) {
            NOTHING.to_owned()
        } else {
            format!(r"(?{}:\{group})", if self.flags.ignores_case { "i" } else { "" })
        }
    }

    fn dot(&self) -> String {
        match self.flags {
            Flags { dot_matches_all: true, .. } => "(?s:.)".to_owned(),
            Flags { has_unix_lines: true, .. } => r"[^\n]".to_owned(),
            _ => format!(r"[^\n\r{OTHER_BREAKS}]"),
        }
    }

    /// No line starts at the end of the text, or between `\r` and `\n`.
    fn line_start(&self) -> String {
        match self.flags {
            Flags { is_multiline: false, .. } => r"\A".to_owned(),
            Flags { has_unix_lines: true, .. } => r"(?:\A|(?<=\n))(?!\z)".to_owned(),
            _ => format!(r"(?:\A|(?<=[\n{OTHER_BREAKS}])|(?<=\r)(?!\n))(?!\z)"),
        }
    }

    /// The end of the text, or the place before the break that ends its last line or `any_line`.
    fn line_end(&self, any_line: bool) -> String {
        let rest = if any_line { "" } else { r"\z" };
        if self.text_kind == TextKind::Plain {
            r"\z".to_owned()
        } else if self.flags.has_unix_lines {
            format!(r"(?=\z|\n{rest})")
        } else {
            format!(r"(?=\z|(?:\r\n|[\r{OTHER_BREAKS}]|(?<!\r)\n){rest})")
        }
    }

    fn boundary(&self, is_wanted: bool) -> String {
        const WORD: &str = "[0-9A-Z_a-z]";
        match (self.text_kind == TextKind::Plain || self.flags.has_unicode_classes, is_wanted) {
            (true, true) => r"\b".to_owned(),
            (true, false) => r"\B".to_owned(),
            (false, true) => format!("(?:(?<={WORD})(?!{WORD})|(?<!{WORD})(?={WORD}))"),
            (false, false) => format!("(?:(?<={WORD})(?={WORD})|(?<!{WORD})(?!{WORD}))"),
        }
    }
}
