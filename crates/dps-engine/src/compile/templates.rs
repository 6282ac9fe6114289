//! A function's macro lines, split at their holes.

use std::ops::Range;

use dps_nbt::Key;
use dps_syntax::file::{Piece, Template};

/// The longest command that the game accepts, in bytes.
pub(crate) const MAX_EXPANSION_LENGTH: usize = 2_000_000;

/// The macro lines of a function.
#[derive(Debug, Default)]
pub(crate) struct MacroTemplates {
    pub parameters: Vec<Key>,
    pub lines: Vec<MacroLine>,
}

#[derive(Debug)]
pub(crate) struct MacroLine {
    parts: Box<[Part]>,
    /// The parameter of each hole, in order.
    pub holes: Box<[usize]>,
    /// The [`bit`] of each of those.
    pub uses: u64,
}

/// Fixed text, or a hole.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Text(Box<str>),
    Parameter(usize),
}

impl MacroTemplates {
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Adds a line, and gives its index.
    pub(crate) fn add(&mut self, template: &Template) -> usize {
        let parts = template.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => Part::Text(text.as_str().into()),
            Piece::Variable(variable) => {
                let name = template.variables[*variable].as_str();
                Part::Parameter(self.parameters.iter().position(|known| &**known == name).unwrap_or_else(
                    || {
                        self.parameters.push(name.into());
                        self.parameters.len() - 1
                    },
                ))
            }
        });
        let parts: Box<[_]> = parts.collect();
        let holes = parts.iter().filter_map(|part| match part {
            Part::Parameter(parameter) => Some(*parameter),
            Part::Text(_) => None,
        });
        let holes: Box<[_]> = holes.collect();
        let uses = holes.iter().fold(0, |uses, &parameter| uses | bit(parameter));
        self.lines.push(MacroLine { parts, holes, uses });
        self.lines.len() - 1
    }
}

/// A macro line with its holes filled in.
#[derive(Debug, Default)]
pub(crate) struct Expanded {
    pub text: String,
    /// Where the text of each hole is.
    pub holes: Vec<Range<usize>>,
}

impl MacroLine {
    /// The bytes of its text between the holes.
    pub(crate) fn fixed_length(&self) -> usize {
        self.parts.iter().map(|part| if let Part::Text(text) = part { text.len() } else { 0 }).sum()
    }

    /// Writes its text over `expanded`, with `fill` writing each hole's parameter. `None` if it grows too long.
    #[inline]
    pub(crate) fn expand(
        &self,
        Expanded { text, holes }: &mut Expanded,
        mut fill: impl FnMut(usize, &mut String) -> Option<()>,
    ) -> Option<()> {
        text.clear();
        holes.clear();
        for part in &self.parts {
            match part {
                Part::Text(piece) => text.push_str(piece),
                Part::Parameter(parameter) => {
                    let start = text.len();
                    fill(*parameter, text)?;
                    holes.push(start..text.len());
                }
            }
            if text.len() > MAX_EXPANSION_LENGTH {
                return None;
            }
        }
        Some(())
    }
}

/// A parameter's flag in a set of changes. Those past the 63rd share one.
pub(crate) fn bit(parameter: usize) -> u64 {
    1 << parameter.min(63)
}
