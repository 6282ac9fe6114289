//! The nodes of the command tree. A command's nodes are decoded when it is first used.

use std::iter::Peekable;
use std::sync::OnceLock;

use super::Parser;
use crate::table::Row;
use crate::{DataSet, Profile};

const TABLE: &str = include_str!("../../tables/commands.tsv");

/// Where parsing goes on after a node that has no children of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Redirect {
    /// With any command, as after `execute run`.
    Root,
    /// With the children of this command, as after `tp` or `execute as @s`.
    Command(&'static str),
}

/// A literal or an argument, and what may follow it.
#[derive(Debug, Clone, Default)]
pub struct CommandNode {
    /// The literal's text or the argument's name. Empty for the root.
    pub name: &'static str,
    /// The argument's type; `None` for a literal.
    pub parser: Option<Parser>,
    /// Whether a command may end here.
    pub executable: bool,
    pub redirect: Option<Redirect>,
    /// The permission level that this node asks for, on top of its parents'.
    pub permission_level: u8,
    /// The [`Word::head`] of a literal that has a parent.
    head: u64,
    children: OnceLock<Children>,
    /// If it is a command, the rows of the table below its own.
    rows: Option<(DataSet, &'static str)>,
}

#[derive(Debug, Clone, Default)]
struct Children {
    /// Sorted by name.
    literals: Vec<CommandNode>,
    /// The index of each literal, at or soon after its [slot](Word::slot). It is at most an eighth full.
    slots: Box<[Option<u8>]>,
    arguments: Vec<CommandNode>,
}

impl Children {
    fn new(nodes: Vec<CommandNode>) -> Self {
        let mut literals = nodes;
        let arguments = literals.extract_if(.., |node| node.parser.is_some()).collect();
        literals.sort_by_key(|literal| literal.name);
        let size = if literals.is_empty() { 0 } else { (8 * literals.len()).next_power_of_two() };
        let mut slots: Box<[_]> = vec![None; size].into();
        for (index, literal) in literals.iter_mut().enumerate() {
            let word = Word::first_of(literal.name.as_bytes());
            literal.head = word.head;
            let mut slot = word.slot();
            while slots[slot % size].is_some() {
                slot += 1;
            }
            slots[slot % size] = Some(u8::try_from(index).expect("no node has over 256 literals"));
        }
        Self { literals, slots, arguments }
    }

    /// Takes the nodes at `depth` that come next, with all that is below them.
    fn decode(depth: u8, rows: &mut Peekable<impl Iterator<Item = (u8, CommandNode)>>) -> Self {
        let mut nodes = Vec::new();
        while let Some((_, node)) = rows.next_if(|(own_depth, _)| *own_depth == depth) {
            nodes.push(CommandNode { children: Self::decode(depth + 1, rows).into(), ..node });
        }
        Self::new(nodes)
    }
}

/// What comes before a space.
#[derive(Clone, Copy)]
struct Word {
    /// Its first eight bytes, which are all that most words have.
    head: u64,
    len: usize,
}

impl Word {
    #[inline(always)]
    fn first_of(text: &[u8]) -> Self {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        const SPACES: u64 = u64::from_ne_bytes([b' '; 8]);
        let head = match text.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => text.iter().rfold(SPACES, |head, &byte| head << 8 | u64::from(byte)),
        };
        // The lowest bit that is set here is in the first space.
        let spaces = (head ^ SPACES).wrapping_sub(ONES) & !head & (ONES << 7);
        match spaces.trailing_zeros() as usize / 8 {
            8 => Self { head, len: 8 + text[8..].iter().take_while(|&&byte| byte != b' ').count() },
            len => Self { head: head & ((1 << (8 * len)) - 1), len },
        }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.head.wrapping_add(self.len as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
    }
}

impl CommandNode {
    /// A literal without children, for grafting on a tree.
    pub fn new_literal(name: &'static str) -> CommandNode {
        CommandNode { name, ..CommandNode::default() }
    }

    /// An argument without children, for grafting on a tree.
    pub fn new_argument(name: &'static str, parser: Parser) -> CommandNode {
        CommandNode { name, parser: Some(parser), ..CommandNode::default() }
    }

    /// Adds children.
    pub fn extend(&mut self, children: impl IntoIterator<Item = CommandNode>) {
        let Children { mut literals, arguments, .. } =
            self.children.take().unwrap_or_else(|| self.decode_children());
        literals.extend(arguments.into_iter().chain(children));
        self.children = Children::new(literals).into();
    }

    /// The literal child with this text.
    pub fn literal(&self, word: &str) -> Option<&CommandNode> {
        self.literal_starting(word.as_bytes()).filter(|literal| literal.name.len() == word.len())
    }

    /// The literal child that is the first word of `text`.
    #[inline(always)]
    pub fn literal_starting(&self, text: &[u8]) -> Option<&CommandNode> {
        let Children { literals, slots, .. } = self.decoded();
        let (mask, word) = (slots.len().checked_sub(1)?, Word::first_of(text));
        let mut slot = word.slot();
        loop {
            let literal = &literals[usize::from(slots[slot & mask]?)];
            let name = literal.name.as_bytes();
            if literal.head == word.head
                && name.len() == word.len
                && (word.len <= 8 || text.starts_with(name))
            {
                return Some(literal);
            }
            slot += 1;
        }
    }

    /// The literal children, sorted by name.
    #[inline]
    pub fn literals(&self) -> &[CommandNode] {
        &self.decoded().literals
    }

    /// The argument children, in the order to try them.
    #[inline]
    pub fn arguments(&self) -> &[CommandNode] {
        &self.decoded().arguments
    }

    /// The literal children, then the arguments.
    pub fn children(&self) -> impl Iterator<Item = &CommandNode> {
        self.literals().iter().chain(self.arguments())
    }

    #[inline]
    fn decoded(&self) -> &Children {
        self.children.get_or_init(|| self.decode_children())
    }

    fn decode_children(&self) -> Children {
        let rows = self.rows.into_iter().flat_map(|(data, rows)| data.rows(rows));
        Children::decode(1, &mut rows.map(CommandNode::decode).peekable())
    }

    fn decode(mut row: Row) -> (u8, CommandNode) {
        let depth = row.value();
        let mut node = CommandNode::new_literal(row.text());
        for flag in row.text().split_ascii_whitespace() {
            match flag {
                "x" => node.executable = true,
                ">" => node.redirect = Some(Redirect::Root),
                _ => match flag.strip_prefix('>') {
                    Some(command) => node.redirect = Some(Redirect::Command(command)),
                    None => node.permission_level = crate::table::value(flag),
                },
            }
        }
        node.parser = row.optional_text().map(|name| Parser::decode(name, &mut row));
        (depth, node)
    }
}

/// Every command of a release.
#[derive(Debug, Clone)]
pub struct CommandTree {
    root: CommandNode,
}

impl CommandTree {
    pub(crate) fn decode(profile: &Profile) -> CommandTree {
        // A command's row has the depth 0, after the two letters that start a line.
        let starts = memchr::memmem::find_iter(TABLE.as_bytes(), "\t0\t").map(|tab| tab - 2);
        let commands = starts.filter(|&start| TABLE[..start].ends_with('\n')).filter_map(|start| {
            let (row, below) = TABLE[start..].split_once('\n')?;
            let (_, command) = CommandNode::decode(profile.data.rows(row).next()?);
            Some(CommandNode { rows: Some((profile.data, below)), ..command })
        });
        let mut root = CommandNode::default();
        root.extend(commands);
        CommandTree { root }
    }

    /// The node whose literals are the commands.
    pub fn root(&self) -> &CommandNode {
        &self.root
    }

    /// The node whose children may follow `node`: the target of its redirect, or else itself.
    pub fn continuation<'a>(&'a self, node: &'a CommandNode) -> &'a CommandNode {
        match node.redirect {
            None => node,
            Some(Redirect::Root) => &self.root,
            Some(Redirect::Command(name)) => self.root.literal(name).unwrap_or(node),
        }
    }
}
