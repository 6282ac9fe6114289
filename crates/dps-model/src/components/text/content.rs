//! What a text component shows, and how each kind is decoded.

use dps_game::Id;
use dps_nbt::{NbtPath, Reader, SyntaxError, Tag};
use smol_str::SmolStr;
use triomphe::Arc;

use super::Text;
use crate::coordinates::Coordinates;
use crate::decode::{Decode, Node, Result, parse_all};
use crate::item::normalize_profile;
use crate::selector::Selector;

/// The part of a component that is shown before its children.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Fixed text.
    Literal(SmolStr),
    /// A format looked up in the reader's language.
    Translate(Arc<Translation>),
    /// The key that the reader has bound to a control.
    Keybind(SmolStr),
    /// A score, once resolved.
    Score(Arc<ScoreContent>),
    /// The names of entities, once resolved.
    Selector(Arc<SelectorContent>),
    /// NBT values, once resolved.
    Nbt(Arc<NbtContent>),
    /// A picture in place of a character.
    Object(Arc<ObjectContent>),
}

impl Default for Content {
    fn default() -> Self {
        Self::Literal(SmolStr::default())
    }
}

/// A translation key with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    /// The key to look up.
    pub key: SmolStr,
    /// The format to use when the language lacks the key.
    pub fallback: Option<SmolStr>,
    /// What fills the format's `%s` holes.
    pub arguments: Vec<Argument>,
}

/// One argument of a translation.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A numeric tag, which keeps its type when saved.
    Number(Tag),
    /// A component.
    Text(Text),
}

/// Syntax held in a string, beside its parsed form.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    /// The text as written, which is what gets saved and compared.
    pub source: SmolStr,
    /// Absent where the version accepts text that does not parse, and shows nothing for it.
    pub value: Option<T>,
}

impl<T> PartialEq for Parsed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

/// The score of one holder.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreContent {
    /// A selector, or else a holder's name or `*` for the reader.
    pub name: Parsed<Selector>,
    /// The objective's name.
    pub objective: SmolStr,
}

/// The names of the entities that a selector finds.
#[derive(Clone, Debug, PartialEq)]
pub struct SelectorContent {
    /// Which entities.
    pub selector: Parsed<Selector>,
    /// What goes between two names, instead of a grey comma.
    pub separator: Option<Text>,
}

/// The values at an NBT path.
#[derive(Clone, Debug, PartialEq)]
pub struct NbtContent {
    /// Whose data.
    pub source: NbtSource,
    /// Which values.
    pub path: Parsed<NbtPath>,
    /// Whether each value is itself read as a component.
    pub interpret: bool,
    /// Whether printed values go without syntax colours.
    pub plain: bool,
    /// What goes between two values, instead of a comma.
    pub separator: Option<Text>,
}

/// Whose data an NBT component shows.
#[derive(Clone, Debug, PartialEq)]
pub enum NbtSource {
    /// That of each entity found.
    Entity(Box<Parsed<Selector>>),
    /// That of a block entity.
    Block(Parsed<Coordinates>),
    /// A command storage.
    Storage(Id),
}

/// A picture shown in place of a character.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectContent {
    /// The picture.
    pub sprite: Sprite,
    /// What stands in for it where only text can be shown.
    pub fallback: Option<Text>,
}

/// The picture of an object component.
#[derive(Clone, Debug, PartialEq)]
pub enum Sprite {
    /// A texture.
    Atlas {
        /// The atlas that holds it, unless that is `minecraft:blocks`.
        atlas: Option<Id>,
        /// Its id within the atlas.
        sprite: Id,
    },
    /// The front of a player's head.
    Player {
        /// The player's profile, as the `profile` item component saves it.
        profile: Tag,
        /// Whether the skin's outer layer is drawn.
        hat: bool,
    },
}

type DecodeContent = fn(Node<'_>) -> Result<Content>;

/// Each kind's `type`, the fields that imply it, and its decoder, in the order that the game tries them.
const KINDS: [(&str, &[&str], DecodeContent); 7] = [
    ("text", &["text"], |node| node.required("text").map(Content::Literal)),
    ("translatable", &["translate"], translation),
    ("keybind", &["keybind"], |node| node.required("keybind").map(Content::Keybind)),
    ("score", &["score"], |node| node.required_with("score", score)),
    ("selector", &["selector"], selector_content),
    ("nbt", &["nbt"], nbt),
    ("object", &["sprite", "player"], object),
];

impl Decode for Content {
    fn decode(node: Node<'_>) -> Result<Self> {
        let kinds = KINDS.iter().filter(|(name, ..)| *name != "object" || node.profile().has_object_text());
        if let Some(wanted) = node.optional_with("type", Node::string)? {
            return match kinds.clone().find(|(name, ..)| *name == wanted) {
                Some((.., decode)) => decode(node),
                None => Err(node.unknown("text type", wanted, kinds.map(|(name, ..)| *name))),
            };
        }
        let mut first_error = None;
        for (.., decode) in kinds.filter(|(_, fields, _)| fields.iter().any(|field| node.has(field))) {
            match decode(node) {
                Ok(content) => return Ok(content),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| {
            node.error("a text component needs some content")
                .with_hint("add `text`, `translate`, `score`, `selector`, `nbt` or `keybind`")
        }))
    }
}

/// A field that the game treats as absent when its value is bad.
fn lenient<T: Decode>(node: Node<'_>, name: &str) -> Option<T> {
    node.optional(name).ok().flatten()
}

fn translation(node: Node<'_>) -> Result<Content> {
    Ok(Content::Translate(Arc::new(Translation {
        key: node.required("translate")?,
        fallback: lenient(node, "fallback"),
        arguments: node.or_default("with")?,
    })))
}

impl Decode for Argument {
    fn decode(node: Node<'_>) -> Result<Self> {
        if node.is_number() { node.decode().map(Self::Number) } else { node.decode().map(Self::Text) }
    }
}

fn score(node: Node<'_>) -> Result<Content> {
    let name = node.required_with("name", |name| {
        if name.string()?.starts_with('@') {
            selector(name, false)
        } else {
            Ok(Parsed { source: name.decode()?, value: None })
        }
    })?;
    Ok(Content::Score(Arc::new(ScoreContent { name, objective: node.required("objective")? })))
}

fn selector_content(node: Node<'_>) -> Result<Content> {
    let strict = node.profile().has_checked_text_selectors();
    Ok(Content::Selector(Arc::new(SelectorContent {
        selector: node.required_with("selector", |pattern| selector(pattern, strict))?,
        separator: node.optional("separator")?,
    })))
}

fn selector(node: Node<'_>, strict: bool) -> Result<Parsed<Selector>> {
    parsed(node, strict, |reader| Selector::read(reader, node.registries()))
}

/// Parses the syntax in a string. Unless `strict`, what does not parse is kept without a value.
fn parsed<T>(
    node: Node<'_>,
    strict: bool,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T, SyntaxError>,
) -> Result<Parsed<T>> {
    let source: SmolStr = node.decode()?;
    let result = if node.profile().has_pretty_nbt_text() {
        parse_all(&source, read)
    } else {
        read(&mut Reader::new(&source))
    };
    match result {
        Err(error) if strict => Err(error.into()),
        result => Ok(Parsed { value: result.ok(), source }),
    }
}

fn nbt(node: Node<'_>) -> Result<Content> {
    let profile = node.profile();
    let strict = profile.has_pretty_nbt_text();
    let interpret = lenient(node, "interpret").unwrap_or(false);
    let plain = strict && lenient(node, "plain").unwrap_or(false);
    if interpret && plain {
        return Err(node.error("`interpret` and `plain` cannot both be true"));
    }
    let content = NbtContent {
        path: node.required_with("nbt", |path| {
            parsed(path, strict, |reader| NbtPath::read(reader, profile.snbt_dialect()))
        })?,
        source: nbt_source(node, strict)?,
        interpret,
        plain,
        separator: lenient(node, "separator"),
    };
    Ok(Content::Nbt(Arc::new(content)))
}

fn nbt_source(node: Node<'_>, strict: bool) -> Result<NbtSource> {
    const SOURCES: [&str; 3] = ["entity", "block", "storage"];
    let named = node.optional_with("source", Node::string)?;
    match named.or_else(|| SOURCES.into_iter().find(|field| node.has(field))) {
        Some("entity") => {
            node.required_with("entity", |pattern| Ok(NbtSource::Entity(selector(pattern, strict)?.into())))
        }
        Some("block") => node
            .required_with("block", |position| parsed(position, strict, Coordinates::read_block))
            .map(NbtSource::Block),
        Some("storage") => node.required("storage").map(NbtSource::Storage),
        Some(other) => Err(node.unknown("NBT source", other, SOURCES)),
        None => Err(node.error("an `nbt` component needs `entity`, `block` or `storage`")),
    }
}

fn object(node: Node<'_>) -> Result<Content> {
    let implied = if node.has("player") && !node.has("sprite") { "player" } else { "atlas" };
    let sprite = match node.optional_with("object", Node::string)?.unwrap_or(implied) {
        "atlas" => Sprite::Atlas {
            atlas: node.optional::<Id>("atlas")?.filter(|atlas| atlas.vanilla_path() != Some("blocks")),
            sprite: node.required("sprite")?,
        },
        "player" => Sprite::Player {
            profile: node.required_with("player", normalize_profile)?,
            hat: node.or("hat", true)?,
        },
        other => return Err(node.unknown("object type", other, ["atlas", "player"])),
    };
    let fallback = if node.profile().has_pretty_nbt_text() { node.optional("fallback")? } else { None };
    Ok(Content::Object(Arc::new(ObjectContent { sprite, fallback })))
}
