//! Reading and printing paths.

use std::fmt;

use smallvec::SmallVec;

use super::{NbtPath, Node};
use crate::{CharSet, Dialect, Key, Reader, SyntaxError, java, snbt};

impl NbtPath {
    /// Reads a path, which ends at a space or at the end of the text.
    pub fn read(reader: &mut Reader<'_>, dialect: Dialect) -> Result<Self, SyntaxError> {
        let mut nodes = SmallVec::<[Node; 4]>::new();
        loop {
            nodes.push(read_node(reader, dialect, nodes.is_empty())?);
            if !matches!(reader.peek(), None | Some(' ' | '[' | '{')) {
                reader.expect('.')?;
            }
            if matches!(reader.peek(), None | Some(' ')) {
                // `into_vec` would leave spare room, and giving that back is a second allocation.
                let mut exact = Vec::with_capacity(nodes.len());
                exact.extend(nodes.drain(..));
                return Ok(Self::new(exact, dialect));
            }
        }
    }

    /// Moves past what [`Self::read`] would read, or fails as it would. A path of bare keys is not built.
    pub fn skip(reader: &mut Reader<'_>, dialect: Dialect) -> Result<(), SyntaxError> {
        let mut ahead = *reader;
        while !ahead.read_run(&BARE_KEY).is_empty() {
            if matches!(ahead.peek(), None | Some(' ')) {
                *reader = ahead;
                return Ok(());
            }
            ahead.eat('.');
        }
        Self::read(reader, dialect).map(drop)
    }

    /// Parses a text that holds one path and nothing else.
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, SyntaxError> {
        let mut reader = Reader::new(text);
        let path = Self::read(&mut reader, dialect)?;
        if reader.at_end() {
            return Ok(path);
        }
        Err(reader
            .error("unexpected space in an NBT path")
            .with_hint("a key that holds a space needs quotes"))
    }
}

static BARE_KEY: CharSet = CharSet::all_but(" \"'[].{}");

fn read_node(reader: &mut Reader<'_>, dialect: Dialect, is_first: bool) -> Result<Node, SyntaxError> {
    if reader.eat('[') {
        let node = match reader.peek() {
            Some('{') => Node::ElementsMatching(snbt::read_compound(reader, dialect)?),
            Some(']') => Node::AllElements,
            _ => Node::Index(reader.read_int()?),
        };
        return reader.expect(']').map(|()| node);
    }
    if is_first && reader.peek() == Some('{') {
        return snbt::read_compound(reader, dialect).map(Node::RootMatching);
    }
    let key = read_key(reader, dialect)?;
    match reader.peek() {
        Some('{') => Ok(Node::KeyMatching(key, snbt::read_compound(reader, dialect)?)),
        _ => Ok(Node::Key(key)),
    }
}

fn read_key(reader: &mut Reader<'_>, dialect: Dialect) -> Result<Key, SyntaxError> {
    let quoted = reader.at_quote();
    let name = if quoted { reader.read_quoted()? } else { reader.read_run(&BARE_KEY).into() };
    if name.is_empty() && (!quoted || dialect == Dialect::Modern) {
        return Err(reader.error("expected a key, `[` or `{` in the NBT path"));
    }
    Ok(Key::new(&*java::join_surrogates(&name)))
}

/// Text that reads back as the same path.
impl fmt::Display for NbtPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A path's keys know no escapes but those of legacy SNBT.
        let spell =
            |key: &Key| match !key.is_empty() && key.chars().all(|character| BARE_KEY.contains(character)) {
                true => key.to_string(),
                false => snbt::quote(key, Dialect::Legacy),
            };
        self.nodes.iter().enumerate().try_for_each(|(position, node)| {
            let dot = if position == 0 { "" } else { "." };
            match node {
                Node::Key(key) => write!(formatter, "{dot}{}", spell(key)),
                Node::Index(index) => write!(formatter, "[{index}]"),
                Node::AllElements => formatter.write_str("[]"),
                Node::ElementsMatching(pattern) => write!(formatter, "[{}]", pattern.to_snbt(self.dialect)),
                Node::KeyMatching(key, pattern) => {
                    write!(formatter, "{dot}{}{}", spell(key), pattern.to_snbt(self.dialect))
                }
                Node::RootMatching(pattern) => formatter.write_str(&pattern.to_snbt(self.dialect)),
            }
        })
    }
}
