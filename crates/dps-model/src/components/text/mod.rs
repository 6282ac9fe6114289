//! Text components: what `tellraw` shows and what names, lore and signs hold.

mod content;
mod event;
mod flatten;
mod number_format;
mod resolve;
mod style;
mod write;

use dps_nbt::{Reader, SyntaxError, Tag};
use smol_str::SmolStr;

pub use self::content::{
    Argument, Content, NbtContent, NbtSource, ObjectContent, Parsed, ScoreContent, SelectorContent, Sprite,
    Translation,
};
pub use self::event::{ClickEvent, HoverEvent};
pub use self::flatten::{Language, MAX_FLATTENED_LENGTH, NamesFromIds, NoLanguage, Segment};
pub use self::number_format::NumberFormat;
pub use self::resolve::{MAX_RESOLVED_PARTS, NbtOwner, Resolver, ScoreOwner, TextTooLarge};
pub use self::style::{Style, TextColor};
use crate::Registries;
use crate::decode::{self, Decode, Node};

/// A text component: some content, its style, and children that inherit the style.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// What this component itself shows.
    pub content: Content,
    /// How it and its children look and act.
    pub style: Style,
    /// What follows it.
    pub extra: Vec<Text>,
    /// How many of the last children were written as this component's neighbours in a list.
    /// Only [`Text::segments`] tells the two spellings apart.
    listed: usize,
}

impl Text {
    /// A component without style or children.
    pub fn new(content: Content) -> Self {
        Self { content, ..Self::default() }
    }

    /// Plain text.
    pub fn literal(text: impl Into<SmolStr>) -> Self {
        Self::new(Content::Literal(text.into()))
    }

    /// The translation `key`, filled with `arguments`.
    pub fn translate(key: impl Into<SmolStr>, arguments: impl IntoIterator<Item = Text>) -> Self {
        let arguments = arguments.into_iter().map(Argument::Text).collect();
        Self::new(Content::Translate(Translation { key: key.into(), fallback: None, arguments }.into()))
    }

    /// `parts` with `separator` between them. A single part stands for itself.
    pub fn join(parts: Vec<Text>, separator: &Text) -> Self {
        let parts = match <[Text; 1]>::try_from(parts) {
            Ok([only]) => return only,
            Err(parts) => parts,
        };
        let mut joined = Self::default();
        for part in parts {
            if !joined.extra.is_empty() {
                joined.extra.push(separator.clone());
            }
            joined.extra.push(part);
        }
        joined
    }

    /// The same component in another colour.
    #[must_use]
    pub fn colored(mut self, color: impl Into<TextColor>) -> Self {
        self.style.color = Some(color.into());
        self
    }

    /// The same component with one more child.
    #[must_use]
    pub fn append(mut self, child: impl Into<Text>) -> Self {
        self.extra.push(child.into());
        self
    }

    /// The text of a component that is nothing more than that.
    pub fn as_bare_string(&self) -> Option<&SmolStr> {
        match &self.content {
            Content::Literal(text) if self.extra.is_empty() && self.style.is_empty() => Some(text),
            _ => None,
        }
    }

    /// Reads a command argument: JSON before 1.21.5, SNBT from then on.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        read_argument(reader, registries)
    }

    /// Decodes a component as NBT stores it: JSON in a string before 1.21.5, a tag from then on.
    pub fn from_stored(tag: &Tag, registries: &Registries) -> decode::Result<Self> {
        Self::decode_stored(Node::new(tag, registries))
    }

    /// [`Text::from_stored`] for a value inside a larger structure.
    pub fn decode_stored(node: Node<'_>) -> decode::Result<Self> {
        if node.profile().has_snbt_text() {
            return node.decode();
        }
        let json = decode::parse_json(node.string()?)?;
        node.child(&json)?.decode()
    }
}

/// Reads a text or style argument in the version's notation.
fn read_argument<T: Decode>(reader: &mut Reader<'_>, registries: &Registries) -> Result<T, SyntaxError> {
    if registries.profile().has_snbt_text() {
        return decode::read_snbt(reader, registries);
    }
    let start = reader.cursor();
    let json = decode::read_json(reader)?;
    if !registries.profile().has_exact_json_arguments() {
        reader.next_char();
    }
    T::from_tag(&json, registries).map_err(|error| error.at(reader.span_from(start)))
}

/// Decodes a component written out as a structure, as in a data file.
impl Decode for Text {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        match node.tag() {
            Tag::String(text) => Ok(Self::literal(text.clone())),
            // Content may take several tries, so it comes last: were a later field to fail the
            // component after all, the tries of nested components would multiply.
            Tag::Compound(_) => Ok(Self {
                style: node.decode()?,
                extra: node.optional_with("extra", non_empty_list)?.unwrap_or_default(),
                content: node.decode()?,
                listed: 0,
            }),
            _ if node.is_list() => {
                let mut parts = non_empty_list(node)?.into_iter();
                let mut first = parts.next().unwrap_or_default();
                first.listed += parts.len();
                first.extra.extend(parts);
                Ok(first)
            }
            _ => Err(node.expected("text: a string, a list or a map")),
        }
    }
}

fn non_empty_list(node: Node<'_>) -> decode::Result<Vec<Text>> {
    let parts: Vec<Text> = node.decode()?;
    if parts.is_empty() { Err(node.error("a list of text components cannot be empty")) } else { Ok(parts) }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content && self.style == other.style && self.extra == other.extra
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::literal(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::literal(text)
    }
}
