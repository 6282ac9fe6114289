//! The walk along the grammar.

use std::mem::{self, ManuallyDrop};

use dps_game::CommandNode;
use dps_model::Registries;
use dps_nbt::{Reader, Span, SyntaxError};
use smallvec::SmallVec;

use super::failure::Failure;
use super::{arguments, can_begin_with, experiments, is_too_long};
use crate::{Grammar, Token, Value};

/// Where a token is: from `start` up to the reader's cursor.
#[derive(Clone, Copy)]
pub(super) struct Written<'walk, 'text> {
    reader: &'walk Reader<'text>,
    start: usize,
}

impl<'text> Written<'_, 'text> {
    #[inline(always)]
    pub(super) fn text(self) -> &'text str {
        self.reader.text_from(self.start)
    }

    #[inline(always)]
    fn span(self) -> Span {
        self.reader.span_from(self.start)
    }
}

/// Takes what a walk reads.
pub(super) trait Tokens<'grammar> {
    /// Reads the value of the argument `node`.
    #[inline(always)]
    fn read(
        node: &CommandNode,
        reader: &mut Reader<'_>,
        registries: &Registries,
    ) -> Result<Value, SyntaxError> {
        arguments::read(node, reader, registries)
    }

    /// Is shown the value of `node`, which is a child of `parent`, and may take it. Moving a value that was just put together
    /// stalls the processor.
    fn add(
        &mut self,
        parent: &'grammar CommandNode,
        node: &'grammar CommandNode,
        value: &mut Value,
        written: Written,
    );

    #[inline(always)]
    fn add_literal(&mut self, parent: &'grammar CommandNode, node: &'grammar CommandNode, written: Written) {
        // It owns nothing, which the compiler cannot tell.
        self.add(parent, node, &mut ManuallyDrop::new(Value::Literal), written);
    }

    /// How many it keeps.
    fn count(&self) -> usize;

    /// Goes back to an earlier count, as the walk does when a reading fails.
    fn go_back(&mut self, count: usize);
}

impl Tokens<'_> for Vec<Token> {
    #[inline(always)]
    fn add(&mut self, _: &CommandNode, node: &CommandNode, value: &mut Value, written: Written) {
        #[cold]
        fn grow_with(tokens: &mut Vec<Token>, token: Token) {
            tokens.push(token);
        }

        let (value, span) = (mem::replace(value, Value::Literal), written.span());
        if self.len() < self.capacity() {
            // Knowing that there is room, the compiler builds the token in place.
            self.push(Token { name: node.name, value, span });
        } else {
            grow_with(self, Token { name: node.name, value, span });
        }
    }

    fn count(&self) -> usize {
        self.len()
    }

    fn go_back(&mut self, count: usize) {
        self.truncate(count);
    }
}

/// An argument to try if the reading that took its sibling fails.
pub(super) struct Alternative<'grammar> {
    pub(super) parent: &'grammar CommandNode,
    argument: &'grammar CommandNode,
    pub(super) offset: usize,
    token_count: usize,
}

/// Parses `text` into `tokens`.
///
/// As in Brigadier, a word that is a literal is never an argument, and among arguments the first whose
/// reading ends the command wins. Choices wait on a list, so a long chain does not deepen the stack.
pub(super) fn walk<'grammar, T: Tokens<'grammar>>(
    grammar: &'grammar Grammar,
    registries: &Registries,
    text: &str,
    tokens: T,
) -> Result<T, Failure<'grammar>> {
    if is_too_long(grammar, text) {
        return Err(Failure::TooLong);
    }
    let mut walk = Walk::new(grammar, registries, Reader::new(text), tokens);
    let (mut step, mut furthest) = (Ok(Some(grammar.root())), None);
    while let Err(failure) = step.and_then(|next| walk.read_to_end(next)) {
        let failure = failure.or_further(furthest.take());
        let Some(alternative) = walk.alternatives.pop() else { return Err(failure) };
        (step, furthest) = (walk.take_up(alternative), Some(failure));
    }
    Ok(walk.tokens)
}

/// The node whose children come next, or `None` when the command is complete.
type Step<'grammar> = Result<Option<&'grammar CommandNode>, Failure<'grammar>>;

pub(super) struct Walk<'grammar, 'input, T> {
    grammar: &'grammar Grammar,
    registries: &'input Registries,
    pub(super) reader: Reader<'input>,
    pub(super) tokens: T,
    pub(super) alternatives: SmallVec<[Alternative<'grammar>; 4]>,
}

impl<'grammar, 'input, T: Tokens<'grammar>> Walk<'grammar, 'input, T> {
    pub(super) fn new(
        grammar: &'grammar Grammar,
        registries: &'input Registries,
        reader: Reader<'input>,
        tokens: T,
    ) -> Self {
        Self { grammar, registries, reader, tokens, alternatives: SmallVec::new() }
    }

    #[inline(always)]
    fn read_to_end(&mut self, mut next: Option<&'grammar CommandNode>) -> Result<(), Failure<'grammar>> {
        while let Some(parent) = next {
            next = self.read_child(parent)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn read_child(&mut self, parent: &'grammar CommandNode) -> Step<'grammar> {
        let start = self.reader.cursor();
        if let Some(literal) = self.grammar.literal_starting(parent, self.reader.rest_bytes()) {
            self.read_literal(parent, literal)?;
            return self.step_past(literal, start);
        }
        let argument = self.choose_argument(parent)?;
        self.read_argument(parent, argument)?;
        self.step_past(argument, start)
    }

    #[inline(always)]
    fn read_literal(
        &mut self,
        parent: &'grammar CommandNode,
        literal: &'grammar CommandNode,
    ) -> Result<(), Failure<'grammar>> {
        let offset = self.reader.cursor();
        self.reader.set_cursor(offset + literal.name.len());
        if let Some(feature) = experiments::of_literal(self.grammar, parent, literal.name) {
            return Err(Failure::Experimental { feature, span: self.reader.span_from(offset) });
        }
        self.require_permission(literal, offset)?;
        self.tokens.add_literal(parent, literal, Written { reader: &self.reader, start: offset });
        Ok(())
    }

    /// The first argument to try. The others that might do become alternatives.
    #[inline(always)]
    fn choose_argument(
        &mut self,
        parent: &'grammar CommandNode,
    ) -> Result<&'grammar CommandNode, Failure<'grammar>> {
        let offset = self.reader.cursor();
        match parent.arguments() {
            [] => Err(Failure::Unexpected { parent, offset }),
            [only] => Ok(only),
            several @ [first, ..] => {
                let (next, token_count) = (self.reader.peek(), self.tokens.count());
                let mut possible = several.iter().filter(|argument| can_begin_with(argument, next));
                let chosen = possible.next().unwrap_or(first);
                let others =
                    possible.rev().map(|argument| Alternative { parent, argument, offset, token_count });
                self.alternatives.extend(others);
                Ok(chosen)
            }
        }
    }

    /// Goes back to a choice, and reads the argument that was not taken.
    #[inline(never)]
    pub(super) fn take_up(&mut self, alternative: Alternative<'grammar>) -> Step<'grammar> {
        self.reader.set_cursor(alternative.offset);
        self.tokens.go_back(alternative.token_count);
        self.read_argument(alternative.parent, alternative.argument)?;
        self.step_past(alternative.argument, alternative.offset)
    }

    #[inline(always)]
    fn read_argument(
        &mut self,
        parent: &'grammar CommandNode,
        argument: &'grammar CommandNode,
    ) -> Result<(), Failure<'grammar>> {
        let offset = self.reader.cursor();
        let mut outcome = T::read(argument, &mut self.reader, self.registries);
        let value = match outcome {
            Ok(ref mut value) => value,
            Err(error) => return Err(Failure::Argument { parent, offset, error }),
        };
        if let Some((feature, span)) = experiments::of_argument(self.grammar, argument, &self.reader, offset)
        {
            return Err(Failure::Experimental { feature, span });
        }
        self.require_permission(argument, offset)?;
        self.tokens.add(parent, argument, value, Written { reader: &self.reader, start: offset });
        if matches!(value, Value::Literal) {
            // That spares a call for most values, which were taken or never built.
            mem::forget(outcome);
        }
        Ok(())
    }

    #[inline(always)]
    fn require_permission(&self, node: &'grammar CommandNode, start: usize) -> Result<(), Failure<'grammar>> {
        if self.grammar.permits(node) {
            Ok(())
        } else {
            Err(Failure::Forbidden { node, span: self.reader.span_from(start) })
        }
    }

    /// Steps over the one space after `node`, which was read from `start` up to the cursor.
    #[inline(always)]
    fn step_past(&mut self, node: &'grammar CommandNode, start: usize) -> Step<'grammar> {
        let (parent, end) = (self.grammar.continuation(node), self.reader.cursor());
        let is_spaced = self.reader.eat(' ');
        if is_spaced && !self.reader.at_end() {
            return Ok(Some(parent));
        }
        let span = Span::new(start, end);
        match (self.reader.at_end(), node.executable) {
            (false, _) => Err(Failure::NoSeparator { node, span }),
            (true, false) => Err(Failure::Incomplete { parent, span }),
            (true, true) if is_spaced => Err(Failure::TrailingSpace { span }),
            (true, true) => Ok(None),
        }
    }
}
