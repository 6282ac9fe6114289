//! A tree to text. What was read keeps its layout, indented anew if it has moved, and the rest follows its neighbours.

use super::{Content, Group, Item, Node, Syntax, string};

impl Node {
    pub(crate) fn print(&self, syntax: Syntax) -> String {
        self.print_at(syntax, "")
    }

    /// As [`print`](Self::print), on a line that is indented by `indent`.
    pub(crate) fn print_at(&self, syntax: Syntax, indent: &str) -> String {
        let is_json = syntax == Syntax::Json;
        let plain = Style { colon: ":", gap: "", lines: None, quotes_keys: is_json };
        let mut printer = Printer { syntax, text: String::new(), indent: indent.to_owned() };
        // A new value around an old one is laid out like that.
        printer.value(self, self.first_written().map_or(plain, |group| plain.within(group)));
        printer.text
    }

    fn first_written(&self) -> Option<&Group> {
        match &self.content {
            Content::Scalar(_) => None,
            Content::List(group) | Content::Map(group) if group.layout.is_some() => Some(group),
            _ => self.items().iter().find_map(|item| item.value.first_written()),
        }
    }
}

/// How to lay out what is new.
#[derive(Clone, Copy)]
struct Style<'a> {
    colon: &'a str,
    /// What follows a comma within a line.
    gap: &'a str,
    /// The line break and one step of indentation, where items have lines of their own.
    lines: Option<(&'a str, &'a str)>,
    quotes_keys: bool,
}

impl<'a> Style<'a> {
    /// The style of a group's items, where it shows one.
    fn within(mut self, group: &'a Group) -> Self {
        let Some(layout) = group.layout.as_ref().filter(|layout| !layout.is_options) else { return self };
        let mut spellings = group.items.iter().filter_map(|item| item.spelling.as_ref());
        if let Some(spelling) = spellings.find(|it| it.colon.trim() == ":" && !it.key.contains(':')) {
            self.colon = if spelling.colon.contains(['\r', '\n']) { ": " } else { &spelling.colon };
            self.gap = if self.colon.ends_with(' ') { " " } else { "" };
            self.quotes_keys = spelling.key.starts_with('"');
        }
        if let Some(first) = &layout.first {
            self.lines = first.find('\n').map(|at| {
                let (line_break, indent) = first.split_at(at + 1);
                (line_break, indent.strip_prefix(&layout.indent).unwrap_or(indent))
            });
        }
        self.gap = layout.gap.as_deref().filter(|gap| !gap.contains('\n')).unwrap_or(self.gap);
        self
    }
}

struct Printer {
    syntax: Syntax,
    text: String,
    /// That of the current line.
    indent: String,
}

impl Printer {
    fn value(&mut self, node: &Node, style: Style<'_>) {
        let (group, is_map) = match &node.content {
            Content::Scalar(raw) => return self.text.push_str(raw),
            Content::List(group) => (group, false),
            Content::Map(group) => (group, true),
        };
        let is_options = group.layout.as_ref().is_some_and(|layout| layout.is_options);
        let (open, close) = if is_map && !is_options { ("{", '}') } else { ("[", ']') };
        self.text.push_str(group.open.as_deref().unwrap_or(open));
        let (style, indent) = (style.within(group), self.indent.clone());
        let written =
            group.layout.as_deref().filter(|layout| layout.first.is_some() != group.items.is_empty());
        let (first, gap, end) = match (written, style.lines) {
            (Some(layout), lines) => {
                let first = layout.first.clone().unwrap_or_default();
                let gap = if lines.is_some() { first.clone() } else { style.gap.to_owned() };
                (first, layout.gap.clone().unwrap_or(gap), layout.end.clone())
            }
            (None, Some((line_break, step))) if group.items.iter().any(|it| is_map || it.value.is_map()) => {
                let lead = format!("{line_break}{step}");
                (lead.clone(), lead, line_break.to_owned())
            }
            (None, _) => (String::new(), if is_options { "" } else { style.gap }.to_owned(), String::new()),
        };
        let shift = (written.map_or("", |layout| &layout.indent), &*indent);
        for (position, item) in group.items.iter().enumerate() {
            let spelling = item.spelling.as_deref();
            if position > 0 {
                self.text.push(if spelling.is_some_and(|it| it.is_alternative) { '|' } else { ',' });
            }
            let usual = if position == 0 { &first } else { &gap };
            self.space(spelling.and_then(|it| it.lead.as_ref()).unwrap_or(usual), shift);
            if is_map {
                self.key(item, style, is_options);
                let colon = spelling.filter(|it| !it.key.is_empty()).map(|it| &*it.colon);
                self.space(colon.unwrap_or(if is_options { "=" } else { style.colon }), shift);
            }
            self.value(&item.value, style);
            self.space(spelling.map_or("", |it| &it.trail), shift);
        }
        self.space(&end, shift);
        self.text.push(close);
    }

    fn key(&mut self, item: &Item, style: Style<'_>, is_option: bool) {
        let written = item.spelling.as_ref().map(|it| &*it.key).filter(|key| !key.is_empty());
        if let Some(written) = written.filter(|written| string::unquote(written) == item.key) {
            return self.text.push_str(written);
        }
        let is_quoted = written.map_or(style.quotes_keys, |key| key.starts_with('"') && !key.contains(':'));
        if is_option || (self.syntax == Syntax::Snbt && !is_quoted && string::is_bare_key(&item.key)) {
            self.text.push_str(&item.key);
        } else {
            self.text.push_str(&string::quote(&item.key, '"'));
        }
    }

    /// Writes spaces and comments, with the indentation `new` in place of `old` on each line.
    fn space(&mut self, space: &str, (old, new): (&str, &str)) {
        let mut lines = space.split('\n').peekable();
        self.text.extend(lines.next());
        while let Some(line) = lines.next() {
            let is_blank = lines.peek().is_some() && line.trim().is_empty();
            let line = match line.strip_prefix(old) {
                Some(rest) if !is_blank => format!("{new}{rest}"),
                _ => line.to_owned(),
            };
            self.text.push('\n');
            self.text.push_str(&line);
            self.indent = line[..line.len() - line.trim_start().len()].to_owned();
        }
    }
}
