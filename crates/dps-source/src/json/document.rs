//! A file's text, kept in case there is something to say about it.

use std::sync::OnceLock;

use super::{Build, Dialect, Error, Node, Path, parse};
use crate::{Lines, Place, Span};

/// The text of a JSON file. Its spans and lines are worked out once, when a place is first asked for.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    dialect: Dialect,
    root: OnceLock<Option<Node>>,
    lines: OnceLock<Lines>,
}

impl Document {
    /// A byte-order mark is no part of the text.
    pub fn new(mut text: String, dialect: Dialect) -> Self {
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Self { text, dialect, root: OnceLock::new(), lines: OnceLock::new() }
    }

    /// What the spans are spans of.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads the value.
    pub fn parse<T: Build>(&self) -> Result<T, Error> {
        parse(&self.text, &self.dialect)
    }

    /// Where a span starts.
    pub fn place(&self, span: Span) -> Option<Place> {
        self.lines.get_or_init(|| Lines::new(&self.text)).place(span)
    }

    /// Where the value at `path` starts, or else the last one on the way to it.
    pub fn place_of(&self, path: &Path) -> Option<Place> {
        self.place(self.root()?.find(path).0.span)
    }

    /// As [`place_of`](Self::place_of), but where the value's key starts if it has one.
    pub fn place_of_key(&self, path: &Path) -> Option<Place> {
        let (value, key) = self.root()?.find(path);
        self.place(key.unwrap_or(value.span))
    }

    /// The value with its spans, unless the text does not parse.
    pub fn root(&self) -> Option<&Node> {
        self.root.get_or_init(|| self.parse().ok()).as_ref()
    }
}
