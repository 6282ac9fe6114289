//! Lowering: from a parsed command to a [`Line`] whose names are ids.

mod argument;

use std::slice;

use dps_game::Profile;
use dps_nbt::SyntaxError;
use dps_pack::resources::Resources;
use dps_rules::context::{Failure, Outcome, Server, Source};
use dps_syntax::{Grammar, Token, Value};
use dps_world::Names;
use smallvec::SmallVec;

pub(crate) use self::argument::Argument;
use super::line::{Action, Command, Line, Part, Stage, Tail};
use super::{execute, function, table};

/// The command, or this form of it, is outside the model. It names what is missing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unmodelled(pub &'static str);

impl Unmodelled {
    /// The grammar allows a form that the command's lowering does not know.
    pub(crate) const FORM: Self = Self("this form of the command");
}

pub(crate) type Lowered<T = Command> = Result<T, Unmodelled>;

/// A line's stages so far. They gather on the stack, so that the line's own list is allocated once.
type Stages = SmallVec<[Stage; 8]>;

/// A command that runs `action`.
pub(crate) fn action(action: impl Fn(&mut Server, &Source) -> Outcome + Send + Sync + 'static) -> Lowered {
    Ok(Command::Other(Action::new(action)))
}

/// Parses and lowers one command.
pub(crate) fn lower_text(
    resources: &Resources,
    names: &mut Names,
    grammar: &Grammar,
    text: &str,
) -> Result<Line, SyntaxError> {
    Ok(lower(resources, names, text, dps_syntax::parse(grammar, &resources.registries, text)?))
}

/// Lowers one command. An unmodelled tail keeps its stages, so it is only reported when it would have run.
pub(crate) fn lower(
    resources: &Resources,
    names: &mut Names,
    text: &str,
    mut command: dps_syntax::Command,
) -> Line {
    lower_line(&mut Args::new(resources, names, text, Tokens::Taken(command.tokens.iter_mut())))
}

/// Where a part of a line starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seam {
    /// The number of tokens before it.
    pub(crate) token: usize,
    is_in_execute: bool,
}

/// Lowers the part that starts at `seam`, leaving the tokens as they are, and gives the seam after it.
pub(crate) fn lower_part_at(
    resources: &Resources,
    names: &mut Names,
    text: &str,
    tokens: &[Token],
    mut seam: Seam,
) -> Lowered<(Part, Seam)> {
    let mut args = Args::new(resources, names, text, Tokens::Kept(tokens[seam.token..].iter()));
    let part = lower_part(&mut args, &mut seam.is_in_execute)?;
    if matches!(part, Part::Tail(_)) && !args.is_empty() {
        return Err(Unmodelled::FORM);
    }
    Ok((part, Seam { token: tokens.len() - args.tokens.as_slice().len(), ..seam }))
}

fn lower_line(args: &mut Args) -> Line {
    let mut stages = Stages::new();
    let tail = lower_chain(args, &mut stages)
        .and_then(|tail| if args.is_empty() { Ok(tail) } else { Err(Unmodelled::FORM) });
    let tail = tail.unwrap_or_else(|Unmodelled(what)| {
        args.skip_rest();
        Tail::Command(Command::Other(Action::new(move |_, _| Err(Failure::Unsupported(what)))))
    });
    let mut exact = Vec::with_capacity(stages.len());
    exact.extend(stages.drain(..));
    Line::new(exact.into(), tail)
}

fn lower_chain(args: &mut Args, stages: &mut Stages) -> Lowered<Tail> {
    let mut is_in_execute = false;
    loop {
        match lower_part(args, &mut is_in_execute)? {
            Part::Stage(stage) => stages.push(stage),
            Part::Tail(tail) => return Ok(tail),
        }
    }
}

fn lower_part(args: &mut Args, is_in_execute: &mut bool) -> Lowered<Part> {
    if !*is_in_execute {
        match args.word()? {
            "execute" => {}
            "return" => return function::lower_return(args),
            "function" => return function::lower_call(args).map(Part::Tail),
            root => return Ok(Part::Tail(Tail::Command(table::lower(root, args)?))),
        }
    }
    let part = execute::lower(args)?;
    *is_in_execute = !matches!(part, Part::Stage(Stage::Run));
    Ok(part)
}

/// Tokens whose values are moved out, or copied so that they can be lowered again.
enum Tokens<'a> {
    Taken(slice::IterMut<'a, Token>),
    Kept(slice::Iter<'a, Token>),
}

impl Tokens<'_> {
    #[inline]
    fn as_slice(&self) -> &[Token] {
        match self {
            Self::Taken(tokens) => tokens.as_slice(),
            Self::Kept(tokens) => tokens.as_slice(),
        }
    }

    #[inline]
    fn skip(&mut self) {
        match self {
            Self::Taken(tokens) => _ = tokens.next(),
            Self::Kept(tokens) => _ = tokens.next(),
        }
    }

    fn next_value(&mut self) -> Option<Value> {
        match self {
            Self::Taken(tokens) => Some(std::mem::replace(&mut tokens.next()?.value, Value::Unparsed)),
            Self::Kept(tokens) => Some(tokens.next()?.value.clone()),
        }
    }
}

/// The tokens of a command that are still to be lowered.
pub(crate) struct Args<'a> {
    tokens: Tokens<'a>,
    /// How many commands of this line hold the rest of it as an argument.
    nesting: u8,
    text: &'a str,
    pub resources: &'a Resources,
    pub names: &'a mut Names,
}

impl<'a> Args<'a> {
    fn new(resources: &'a Resources, names: &'a mut Names, text: &'a str, tokens: Tokens<'a>) -> Self {
        Self { tokens, nesting: 0, text, resources, names }
    }

    pub(crate) fn profile(&self) -> &'static Profile {
        self.resources.registries.profile()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    /// The next token: a literal, or an argument under its name in the game's command tree.
    pub(crate) fn peek(&self) -> Option<&Token> {
        self.tokens.as_slice().first()
    }

    /// The command as it was written, from the next token on.
    pub(crate) fn rest_as_written(&self) -> &str {
        self.peek().and_then(|token| self.text.get(token.span.range().start..)).unwrap_or_default()
    }

    /// Whether the next token is the argument called `name`.
    pub(crate) fn is_at(&self, name: &str) -> bool {
        self.peek().is_some_and(|token| token.literal().is_none() && token.name == name)
    }

    /// Takes the next token, which must be a literal.
    pub(crate) fn word(&mut self) -> Lowered<&'static str> {
        self.optional_word().ok_or(Unmodelled::FORM)
    }

    /// Takes the next token if it is a literal.
    pub(crate) fn optional_word(&mut self) -> Option<&'static str> {
        let word = self.peek()?.literal()?;
        self.tokens.skip();
        Some(word)
    }

    /// Takes the next token if it is the literal `word`.
    pub(crate) fn eat(&mut self, word: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.literal() == Some(word));
        if is_next {
            self.tokens.skip();
        }
        is_next
    }

    /// Takes the next token, which must be an argument that converts to `T`.
    pub(crate) fn take<T: Argument>(&mut self) -> Lowered<T> {
        let value = self.tokens.next_value().ok_or(Unmodelled::FORM)?;
        T::from_value(value, self).ok_or(Unmodelled::FORM)
    }

    /// Takes the next token if it is an argument.
    pub(crate) fn optional<T: Argument>(&mut self) -> Lowered<Option<T>> {
        match self.peek() {
            None | Some(Token { value: Value::Literal, .. }) => Ok(None),
            Some(_) => self.take().map(Some),
        }
    }

    /// Lowers the remaining tokens as a command of their own.
    pub(crate) fn rest_as_line(&mut self) -> Lowered<Line> {
        const MAX_NESTING: u8 = 16;
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(Unmodelled("assertions nested this deep"));
        }
        Ok(lower_line(self))
    }

    /// Drops the remaining tokens, for a command whose arguments change nothing here.
    pub(crate) fn skip_rest(&mut self) {
        self.tokens = Tokens::Kept([].iter());
    }
}
