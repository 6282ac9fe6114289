//! Text as a reader sees it: a plain string, or runs of one style.

use std::borrow::Cow;

use dps_nbt::{Tag, java};
use serde::Serialize;

use super::{Argument, Content, Sprite, Style, Text, TextColor, Translation};

/// Flattened text is cut off near this many bytes. A format may repeat its argument, so a short
/// component can stand for more text than fits in memory.
pub const MAX_FLATTENED_LENGTH: usize = 1 << 24;

/// Where the formats of translation keys come from.
pub trait Language {
    /// The format of `key`, if this language has it.
    fn format(&self, key: &str) -> Option<Cow<'_, str>>;
}

/// The language without keys: a translation shows its fallback, or else its key.
#[derive(Clone, Copy, Debug)]
pub struct NoLanguage;

impl Language for NoLanguage {
    fn format(&self, _: &str) -> Option<Cow<'_, str>> {
        None
    }
}

/// Stands in for the game's English, which is not shipped, by spelling out ids:
/// `entity.minecraft.armor_stand` reads "Armor Stand". Some real names differ, such as "Block of Iron".
#[derive(Clone, Copy, Debug)]
pub struct NamesFromIds;

impl Language for NamesFromIds {
    fn format(&self, key: &str) -> Option<Cow<'_, str>> {
        if key == "chat.square_brackets" {
            return Some("[%s]".into());
        }
        let (kind, path) = key.split_once(".minecraft.")?;
        if !["entity", "block", "item", "effect", "enchantment", "biome"].contains(&kind)
            || path.contains('.')
        {
            return None;
        }
        let words = path.split('_').map(|word| match word.split_at_checked(1) {
            Some((initial, rest)) if !["of", "on", "a", "the", "and"].contains(&word) => {
                initial.to_uppercase() + rest
            }
            _ => word.to_owned(),
        });
        Some(words.collect::<Vec<_>>().join(" ").into())
    }
}

/// A run of text in one style. It serialises without the flags that are off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Segment {
    /// The characters.
    pub text: String,
    /// Their colour, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<TextColor>,
    /// Whether they are bold.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bold: bool,
    /// Whether they are italic.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub italic: bool,
    /// Whether they are underlined.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub underlined: bool,
    /// Whether they are struck through.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub strikethrough: bool,
    /// Whether they keep changing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub obfuscated: bool,
}

impl Segment {
    /// Whether the two differ in nothing but their text.
    pub fn looks_like(&self, other: &Self) -> bool {
        let look = |it: &Self| (it.color, it.bold, it.italic, it.underlined, it.strikethrough, it.obfuscated);
        look(self) == look(other)
    }

    /// An empty segment that looks as `style` does under this one.
    fn styled(&self, style: &Style) -> Self {
        Self {
            text: String::new(),
            color: style.color.or(self.color),
            bold: style.bold.unwrap_or(self.bold),
            italic: style.italic.unwrap_or(self.italic),
            underlined: style.underlined.unwrap_or(self.underlined),
            strikethrough: style.strikethrough.unwrap_or(self.strikethrough),
            obfuscated: style.obfuscated.unwrap_or(self.obfuscated),
        }
    }
}

impl Serialize for TextColor {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Text {
    /// The characters without their style, with [`NamesFromIds`] for a language.
    pub fn plain(&self) -> String {
        self.plain_in(&NamesFromIds)
    }

    /// The characters without their style. An unresolved score or NBT value shows nothing.
    pub fn plain_in(&self, language: &dyn Language) -> String {
        let mut plain = String::new();
        let mut flattener = Flattener::new(language, |piece: &str, _: &Segment| plain.push_str(piece));
        flattener.text(self, &Segment::default());
        plain
    }

    /// The styled runs, with [`NamesFromIds`] for a language.
    pub fn segments(&self) -> Vec<Segment> {
        self.segments_in(&NamesFromIds)
    }

    /// The styled runs. Each element of a top-level list starts one, even if it is empty, and within
    /// an element a new one starts where the look changes.
    pub fn segments_in(&self, language: &dyn Language) -> Vec<Segment> {
        let (children, neighbours) = self.extra.split_at(self.extra.len().saturating_sub(self.listed));
        let look = Segment::default().styled(&self.style);
        let mut segments = element_segments(&self.content, children, &look, language);
        for text in neighbours {
            segments.extend(element_segments(
                &text.content,
                &text.extra,
                &look.styled(&text.style),
                language,
            ));
        }
        segments
    }
}

fn element_segments(
    content: &Content,
    children: &[Text],
    look: &Segment,
    language: &dyn Language,
) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    let mut flattener = Flattener::new(language, |piece: &str, look: &Segment| match segments.last_mut() {
        Some(last) if last.looks_like(look) => last.text.push_str(piece),
        _ => segments.push(Segment { text: piece.to_owned(), ..look.clone() }),
    });
    flattener.parts(content, children, look);
    if segments.is_empty() { vec![look.clone()] } else { segments }
}

/// Walks a component in reading order and hands each piece that is not empty to `emit`.
struct Flattener<'a, F> {
    language: &'a dyn Language,
    emit: F,
    /// Spent by each byte and each component, so that empty ones cannot repeat for ever either.
    budget: usize,
}

impl<'a, F: FnMut(&str, &Segment)> Flattener<'a, F> {
    fn new(language: &'a dyn Language, emit: F) -> Self {
        Self { language, emit, budget: MAX_FLATTENED_LENGTH }
    }

    fn piece(&mut self, piece: &str, look: &Segment) {
        if self.budget > 0 && !piece.is_empty() {
            (self.emit)(piece, look);
        }
        self.budget = self.budget.saturating_sub(piece.len().max(4));
    }

    fn text(&mut self, text: &Text, parent: &Segment) {
        if self.budget > 0 {
            self.parts(&text.content, &text.extra, &parent.styled(&text.style));
        }
    }

    fn parts(&mut self, content: &Content, children: &[Text], look: &Segment) {
        match content {
            Content::Literal(text) | Content::Keybind(text) => self.piece(text, look),
            Content::Selector(names) => self.piece(&names.selector.source, look),
            Content::Score(_) | Content::Nbt(_) => self.piece("", look),
            Content::Translate(translation) => self.translation(translation, look),
            Content::Object(object) => match &object.fallback {
                Some(fallback) => self.text(fallback, look),
                None => self.piece(&describe(&object.sprite), look),
            },
        }
        for child in children {
            self.text(child, look);
        }
    }

    fn translation(&mut self, translation: &Translation, look: &Segment) {
        let fallback = translation.fallback.as_ref().unwrap_or(&translation.key);
        let format = self.language.format(&translation.key).unwrap_or(Cow::Borrowed(fallback));
        // The game shows a format that it cannot fill as it stands.
        let Some((holes, tail)) = split_format(&format, &translation.arguments) else {
            return self.piece(&format, look);
        };
        for (before, argument) in holes {
            self.piece(before, look);
            match argument {
                Some(Argument::Text(text)) => self.text(text, look),
                Some(Argument::Number(number)) => self.piece(&number_text(number), look),
                None => self.piece("%", look),
            }
        }
        self.piece(tail, look);
    }
}

/// The text before a hole, and what fills it; nothing for `%%`.
type Hole<'a> = (&'a str, Option<&'a Argument>);

/// Splits a format at `%s`, `%2$s` and `%%`. Any other `%`, or a missing argument, spoils it.
fn split_format<'a>(format: &'a str, arguments: &'a [Argument]) -> Option<(Vec<Hole<'a>>, &'a str)> {
    let mut holes = Vec::new();
    let mut unnumbered = arguments.iter();
    let mut rest = format;
    while let Some((before, after)) = rest.split_once('%') {
        let (argument, after) = if let Some(after) = after.strip_prefix('%') {
            (None, after)
        } else if let Some(after) = after.strip_prefix('s') {
            (Some(unnumbered.next()?), after)
        } else {
            let (number, after) = after.split_once("$s").filter(|(number, _)| !number.starts_with('+'))?;
            (Some(arguments.get(number.parse::<usize>().ok()?.checked_sub(1)?)?), after)
        };
        holes.push((before, argument));
        rest = after;
    }
    Some((holes, rest))
}

/// A numeric tag as Java prints its value, without a type suffix.
pub(super) fn number_text(number: &Tag) -> String {
    match number {
        Tag::Float(value) => java::float_text(*value).to_string(),
        Tag::Double(value) => java::double_text(*value).to_string(),
        _ => number.as_i64().unwrap_or_default().to_string(),
    }
}

fn describe(sprite: &Sprite) -> String {
    let short = |id: &dps_game::Id| id.vanilla_path().unwrap_or(id.as_str()).to_owned();
    match sprite {
        Sprite::Atlas { atlas: None, sprite } => format!("[{}]", short(sprite)),
        Sprite::Atlas { atlas: Some(atlas), sprite } => format!("[{}@{}]", short(sprite), short(atlas)),
        Sprite::Player { profile, .. } => {
            let name = profile.as_compound().and_then(|profile| profile.get("name")?.as_str());
            format!("[{} head]", name.unwrap_or("unknown player"))
        }
    }
}
