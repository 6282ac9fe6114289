//! Stand-ins for what is not known until a command runs.
//!
//! A macro line is read with a number in each hole, because digits are valid as a number, a coordinate, a key and a
//! part of any name. Whatever then has that number in it is not known.

use dps_nbt::{Compound, Key, List, Node, Span, Tag};
use dps_syntax::file::{Piece, Template};

const NUMBER: i32 = 7_304_859;
const TEXT: &str = "7304859";

/// How many steps of a path are followed.
const MAX_STEPS: usize = 32;

/// A value of which nothing is known.
pub(crate) const UNKNOWN: Tag = Tag::Int(NUMBER);

/// A compound that may have any keys.
pub(crate) fn any_members() -> Compound {
    Compound::from_iter([(Key::new(TEXT), UNKNOWN)])
}

pub(crate) fn has_hole(text: &str) -> bool {
    text.len() >= TEXT.len() && text.contains(TEXT)
}

pub(crate) fn is_unknown(value: &Tag) -> bool {
    match value {
        Tag::String(text) => has_hole(text),
        _ => value.as_f64().is_some_and(|number| number.abs().trunc() == f64::from(NUMBER)),
    }
}

/// Whether a value has an unknown part at any depth.
pub(crate) fn holds_unknown(value: &Tag) -> bool {
    match value {
        Tag::Compound(members) => members.iter().any(|(key, value)| has_hole(key) || holds_unknown(value)),
        Tag::List(elements) => elements.iter().any(holds_unknown),
        _ => is_unknown(value) || value.elements().is_some_and(|mut all| all.any(|it| is_unknown(&it))),
    }
}

/// A message with `$(…)` for each stand-in.
pub(crate) fn shown(text: &str) -> String {
    text.replace(TEXT, "$(…)")
}

/// The text around the holes of a name.
pub(crate) fn fixed_parts(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split(TEXT)
}

/// Whether a name is nothing but holes, so that it says nothing of which names there are.
pub(crate) fn is_bare(pattern: &str) -> bool {
    let pattern = pattern.strip_prefix("minecraft:").unwrap_or(pattern);
    has_hole(pattern) && !fixed_parts(pattern).any(|part| part.contains(char::is_alphanumeric))
}

/// A macro line as a command, with a stand-in in each hole.
pub(crate) struct Filled {
    pub(crate) command: String,
    /// Each hole's place in the command and in the macro line.
    holes: Vec<(Span, Span)>,
}

impl Filled {
    pub(crate) fn new(template: &Template) -> Self {
        let (mut command, mut holes, mut written) = (String::new(), Vec::new(), "$".len());
        for (position, piece) in template.pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => {
                    command.push_str(text);
                    written += text.len();
                }
                Piece::Variable(index) => {
                    let is_small = is_byte_or_short(&command, template.pieces.get(position + 1));
                    let (start, end) =
                        (command.len(), written + template.variables[*index].len() + "$()".len());
                    command.push_str(if is_small { "1" } else { TEXT });
                    holes.push((Span::new(start, command.len()), Span::new(written, end)));
                    written = end;
                }
            }
        }
        Self { command, holes }
    }

    /// Whether a hole is in `span` of the command, or right beside it.
    pub(crate) fn touches_hole(&self, span: Span) -> bool {
        let range = span.range();
        let next = self.holes.partition_point(|(hole, _)| hole.range().end < range.start);
        self.holes.get(next).is_some_and(|(hole, _)| hole.range().start <= range.end)
    }

    /// The part of the macro line that gave `span` of the command.
    pub(crate) fn source_span(&self, span: Span) -> Span {
        let source = |offset: usize| {
            let before = self.holes.partition_point(|(hole, _)| hole.range().start < offset);
            match before.checked_sub(1).map(|last| self.holes[last]) {
                Some((hole, written)) => written.range().end + offset.saturating_sub(hole.range().end),
                None => offset + "$".len(),
            }
        };
        Span::new(source(span.range().start), source(span.range().end))
    }
}

/// Whether a hole is a number such as `$(slot)b`, for which the usual stand-in is too large.
fn is_byte_or_short(before: &str, next: Option<&Piece>) -> bool {
    let Some(Piece::Text(after)) = next else { return false };
    let rest = after.strip_prefix(['b', 'B', 's', 'S']);
    before.ends_with([':', ',', ';', '[', ' ', '='])
        && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([',', ']', '}', ' ']))
}

/// The tree that has `leaf` at the end of a path, and what the path's filters ask for on the way.
pub(crate) fn shape(path: &[Node], leaf: Tag) -> Compound {
    let with = |filter: &Compound, inner: Tag| {
        let mut filter = filter.clone();
        inner.as_compound().map(|inner| filter.merge(inner));
        Tag::from(filter)
    };
    let (path, leaf) = path.get(..MAX_STEPS).map_or((path, leaf), |start| (start, UNKNOWN));
    let tree = path.iter().rev().fold(leaf, |inner, node| match node {
        Node::Key(key) => Compound::from_iter([(key.clone(), inner)]).into(),
        Node::KeyMatching(key, filter) => Compound::from_iter([(key.clone(), with(filter, inner))]).into(),
        Node::RootMatching(filter) => with(filter, inner),
        Node::Index(_) | Node::AllElements => List::from_iter([inner]).into(),
        // An element that is replaced by an unknown value may have any key.
        Node::ElementsMatching(filter) if is_unknown(&inner) => {
            List::from_iter([filter.clone().into(), inner]).into()
        }
        Node::ElementsMatching(filter) => List::from_iter([with(filter, inner)]).into(),
    });
    tree.as_compound().cloned().unwrap_or_default()
}
