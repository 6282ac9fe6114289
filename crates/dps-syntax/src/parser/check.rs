//! Finding out whether a line parses, at less cost than parsing it.

use dps_game::{CommandNode, Parser};
use dps_model::Registries;
use dps_nbt::{NbtPath, Reader, SyntaxError, snbt};

use super::arguments;
use super::walk::{Tokens, Written, walk};
use crate::{Grammar, Value};

/// An argument that [`check`] has read.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    /// The name of the literal or argument before it.
    pub after: &'static str,
    /// Its node in the game's command tree.
    pub node: &'a CommandNode,
    /// What was written.
    pub text: &'a str,
    /// `None` for an objective, a named score holder, a bare `@s`, an NBT path and a value of any NBT type, which are not built.
    pub value: Option<&'a Value>,
}

/// Whether `text` would [`parse`](super::parse). It keeps no tokens, and shows `visit` the arguments of every reading that it
/// tries.
pub fn check(
    grammar: &Grammar,
    registries: &Registries,
    text: &str,
    visit: &mut dyn FnMut(Argument),
) -> bool {
    walk(grammar, registries, text, Visitor(visit)).is_ok()
}

struct Visitor<'a>(&'a mut dyn FnMut(Argument));

impl Tokens<'_> for Visitor<'_> {
    #[inline(always)]
    fn read(
        node: &CommandNode,
        reader: &mut Reader<'_>,
        registries: &Registries,
    ) -> Result<Value, SyntaxError> {
        match (node.parser, reader.rest_bytes()) {
            (Some(Parser::Objective), _) => _ = reader.read_unquoted(),
            (Some(Parser::ScoreHolder { .. }), [first, ..]) if *first != b'@' => _ = reader.read_to_space(),
            (Some(Parser::ScoreHolder { .. } | Parser::Entity { .. }), b"@s" | [b'@', b's', b' ', ..]) => {
                _ = reader.read_to_space()
            }
            (Some(Parser::NbtTag), _) => snbt::skip_tag(reader, registries.profile().snbt_dialect())?,
            (Some(Parser::NbtPath), _) => NbtPath::skip(reader, registries.profile().snbt_dialect())?,
            _ => return arguments::read(node, reader, registries),
        }
        Ok(Value::Literal)
    }

    #[inline(always)]
    fn add(&mut self, parent: &CommandNode, node: &CommandNode, value: &mut Value, written: Written) {
        let value = (!matches!(value, Value::Literal)).then_some(&*value);
        self.0(Argument { after: parent.name, node, text: written.text(), value });
    }

    fn add_literal(&mut self, _: &CommandNode, _: &CommandNode, _: Written) {}

    fn count(&self) -> usize {
        0
    }

    fn go_back(&mut self, _: usize) {}
}
