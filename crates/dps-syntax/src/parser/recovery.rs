//! Reading on past errors and a macro's holes, for lints and editors. Loading never comes this way.

use dps_game::{CommandNode, Parser, StringKind};
use dps_model::Registries;
use dps_nbt::{Reader, Span, SyntaxError};

use super::walk::Walk;
use super::{Failure, blame_lookalike, can_begin_with, first_word, is_too_long};
use crate::{Grammar, Token, Value};

/// The most errors and holes that are passed in one line. What follows them is not read.
const MAX_SETBACKS: usize = 64;

/// What [`recover`] makes of a line.
#[derive(Debug, Default)]
pub struct Recovered<'a> {
    /// The tokens in order, with [`Value::Unparsed`] or [`Value::Hole`] for the text that was passed over.
    pub tokens: Vec<Token>,
    /// The errors in order. In a command, the first is the one that [`parse`](super::parse) gives.
    pub errors: Vec<Unexplained<'a>>,
}

/// An error whose words are still to be chosen, which costs far more than finding it.
#[derive(Debug)]
pub struct Unexplained<'a> {
    failure: Failure<'a>,
    grammar: &'a Grammar,
    line: &'a str,
}

impl Unexplained<'_> {
    /// The empty span at which the reading stopped.
    pub fn span(&self) -> Span {
        let (offset, _) = self.failure.progress();
        Span::new(offset, offset)
    }

    /// What is wrong, and where in the line.
    pub fn explain(self) -> SyntaxError {
        blame_lookalike(self.failure.explain(self.grammar, self.line), self.line)
    }
}

/// Parses a command, or a macro line with its `$`, and goes on after what it cannot read.
///
/// It goes on after a bad argument, or else at the next `run`. That is a guess, so a further error counts only once
/// a literal has borne it out.
///
/// A hole may become any text, even `run say`, so a macro line has an error only if no text could complete what
/// comes before its first hole. The later tokens suppose that each hole stays within its argument.
pub fn recover<'a>(grammar: &'a Grammar, registries: &Registries, line: &'a str) -> Recovered<'a> {
    let is_macro = line.starts_with('$');
    let next_hole = |offset: usize| Some(offset + line[offset..].find("$(").filter(|_| is_macro)?);
    let error = |failure| Unexplained { failure, grammar, line };
    let mut found = Recovered::default();
    if !is_macro && is_too_long(grammar, line) {
        found.errors.push(error(Failure::TooLong));
        return found;
    }
    let mut next = Some(Start { parent: grammar.root(), offset: usize::from(is_macro) });
    let first_hole = next_hole(usize::from(is_macro)).unwrap_or(usize::MAX);
    for setbacks in 0..MAX_SETBACKS {
        let Some(start) = next else { break };
        let Stretch { tokens, halt, failure } =
            read_stretch(grammar, registries, line, start, next_hole(start.offset));
        let is_in_step = setbacks == 0 || tokens.iter().any(|token| token.literal().is_some());
        let failure = failure.filter(|_| start.offset <= first_hole);
        let value = if failure.is_some() { Value::Unparsed } else { Value::Hole };
        found.tokens.extend(tokens);
        found.errors.extend(failure.filter(|_| is_in_step).map(error));
        let Some(halt) = halt else { break };
        let (name, end);
        (name, end, next) = pass_over(grammar, line, halt);
        found.tokens.extend((end > halt.offset).then(|| Token {
            name,
            value,
            span: Span::new(halt.offset, end),
        }));
    }
    found
}

/// Where a literal or an argument begins.
#[derive(Clone, Copy)]
struct Start<'a> {
    /// The node whose children may be written here.
    parent: &'a CommandNode,
    offset: usize,
}

/// What can be read in one go.
struct Stretch<'a> {
    tokens: Vec<Token>,
    /// The part that could not be read. There is none if the tokens reach the end of the line.
    halt: Option<Start<'a>>,
    /// What is wrong, unless a hole could put it right.
    failure: Option<Failure<'a>>,
}

/// Tries the readings in the order of [`walk`](super::walk::walk), and keeps the tokens of the one that gets furthest.
fn read_stretch<'a>(
    grammar: &'a Grammar,
    registries: &Registries,
    line: &str,
    mut start: Start<'a>,
    hole: Option<usize>,
) -> Stretch<'a> {
    // The hole's `$` is left in, so that the walk steps over a space before it.
    let mut reader = Reader::new(hole.map_or(line, |hole| &line[..=hole]));
    reader.set_cursor(start.offset);
    let mut walk = Walk::new(grammar, registries, reader, Vec::new());
    let mut furthest = Stretch { tokens: Vec::new(), halt: None, failure: None };
    let mut step = Ok(Some(start.parent));
    loop {
        let failure = match step {
            Ok(Some(parent)) => {
                start = Start { parent, offset: walk.reader.cursor() };
                step = walk.read_child(parent);
                continue;
            }
            Ok(None) if hole.is_none() => return Stretch { tokens: walk.tokens, halt: None, failure: None },
            Ok(None) => None,
            Err(failure) => Some(failure)
                .filter(|failure| hole.is_none_or(|hole| is_final(failure, &line[..hole], start))),
        };
        let is_at_end = matches!(failure, Some(Failure::Incomplete { .. } | Failure::TrailingSpace { .. }));
        let halt = (!is_at_end).then_some(start);
        walk.tokens.retain(|token| is_at_end || token.span.range().start < start.offset);
        let Some(failure) = failure else { return Stretch { tokens: walk.tokens, halt, failure: None } };
        if furthest.failure.as_ref().is_none_or(|earlier| failure.progress() > earlier.progress()) {
            furthest = Stretch { tokens: walk.tokens.clone(), halt, failure: Some(failure) };
        }
        let Some(alternative) = walk.alternatives.pop() else { return furthest };
        start = Start { parent: alternative.parent, offset: alternative.offset };
        step = walk.take_up(alternative);
    }
}

/// Whether the part of `fixed` at `start` fails whatever text is added, because what is at fault has visibly ended.
fn is_final(failure: &Failure, fixed: &str, start: Start) -> bool {
    let Some(after) = fixed.get(failure.progress().0..) else { return false };
    match failure {
        Failure::Unexpected { .. } => after.contains(' '),
        // Between brackets a space ends nothing: `bool (1)` is one value.
        _ => {
            after.contains([',', '=', ']', '}'])
                || after.contains(' ') && word_end(fixed, start.offset) < fixed.len()
        }
    }
}

/// The name and the end of the unreadable text at `halt`, and where to go on.
fn pass_over<'a>(
    grammar: &'a Grammar,
    line: &str,
    halt: Start<'a>,
) -> (&'static str, usize, Option<Start<'a>>) {
    let rest = &line[halt.offset..];
    let argument = halt.parent.arguments().iter().find(|node| can_begin_with(node, rest.chars().next()));
    if let Some(argument) = argument.filter(|_| first_word(rest) != "run") {
        let end = argument_end(argument, line, halt.offset);
        let next = Start { parent: grammar.continuation(argument), offset: end + 1 };
        return (argument.name, end, (next.offset < line.len()).then_some(next));
    }
    let run = next_run(grammar, line, halt.offset);
    let next = run.map(|offset| Start { parent: grammar.execute(), offset });
    ("", run.map_or(line.len(), |run| run.saturating_sub(1)), next)
}

/// Where the first `run` with a command after it is, from `offset` on.
pub(super) fn next_run(grammar: &Grammar, line: &str, offset: usize) -> Option<usize> {
    let mut words = std::iter::successors(Some(offset), |&offset| {
        Some(word_end(line, offset) + 1).filter(|&next| next < line.len())
    });
    words.find(|&offset| {
        let command = line[offset..].strip_prefix("run ").map(first_word);
        command.is_some_and(|command| grammar.literal(grammar.root(), command).is_some())
    })
}

/// Where the argument at `offset` seems to end, to judge by its spaces, brackets and quotes.
pub(crate) fn argument_end(argument: &CommandNode, line: &str, offset: usize) -> usize {
    let words = match argument.parser {
        Some(Parser::Message | Parser::String(StringKind::Greedy)) => return line.len(),
        Some(Parser::Vec3 | Parser::BlockPos) => 3,
        Some(Parser::Vec2 | Parser::ColumnPos | Parser::Rotation) => 2,
        _ => 1,
    };
    (1..words).fold(word_end(line, offset), |end, _| match line.as_bytes().get(end + 1) {
        Some(b'~' | b'^' | b'0'..=b'9' | b'.' | b'-' | b'$') => word_end(line, end + 1),
        _ => end,
    })
}

/// The first space from `offset` on that is outside brackets and quotes, or the end of the text.
fn word_end(text: &str, offset: usize) -> usize {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    let length = text[offset..].bytes().position(|byte| {
        match (quote, byte) {
            _ if is_escaped => is_escaped = false,
            (Some(_), b'\\') => is_escaped = true,
            (Some(open), _) if open == byte => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            (None, b' ') => return depth == 0,
            _ => {}
        }
        false
    });
    length.map_or(text.len(), |length| offset + length)
}
