//! Replacing scores, selectors and NBT paths by what they stand for.

use dps_game::{Id, Profile};
use dps_nbt::snbt::{self, StyledText};
use dps_nbt::{NbtPath, Tag};
use smol_str::SmolStr;
use triomphe::Arc;

use super::{
    Argument, Content, HoverEvent, NbtContent, NbtSource, ObjectContent, ScoreContent, SelectorContent,
    Style, Text, Translation,
};
use crate::coordinates::Coordinates;
use crate::selector::Selector;
use crate::{Color, Registries};

/// The game leaves components below this depth unresolved.
const MAX_DEPTH: u32 = 100;

/// How many components one resolution may produce. Interpreted NBT can name itself twice over.
/// Every 16 bytes of text or NBT count as one more.
pub const MAX_RESOLVED_PARTS: usize = 1 << 20;

const BYTES_PER_PART: usize = 16;

/// Resolving passed [`MAX_RESOLVED_PARTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text resolves to more than the limit of {MAX_RESOLVED_PARTS} components")]
pub struct TextTooLarge;

/// Whose score a component shows.
#[derive(Clone, Copy, Debug)]
pub enum ScoreOwner<'a> {
    /// `*`: whoever the text is being resolved for.
    Reader,
    /// A holder, by name.
    Name(&'a str),
    /// The one entity that a selector finds. Finding several fails the command.
    Selector(&'a Selector),
}

/// Whose data a component shows.
#[derive(Clone, Copy, Debug)]
pub enum NbtOwner<'a> {
    /// Each entity that a selector finds.
    Entities(&'a Selector),
    /// The block entity at a position.
    Block(&'a Coordinates),
    /// A command storage.
    Storage(&'a Id),
}

/// The world, as far as text needs it.
pub trait Resolver {
    /// Why a look-up fails the command.
    type Error: From<TextTooLarge>;

    /// What interpreted NBT is checked against.
    fn registries(&self) -> &Registries;

    /// A score in its number format, or nothing if it or the objective does not exist.
    fn score(&mut self, owner: ScoreOwner<'_>, objective: &str) -> Result<Option<Text>, Self::Error>;

    /// The display name of each entity that `selector` finds.
    fn names(&mut self, selector: &Selector) -> Result<Vec<Text>, Self::Error>;

    /// Every value at `path`. An owner that is absent has none.
    fn nbt(&mut self, owner: NbtOwner<'_>, path: &NbtPath) -> Result<Vec<Tag>, Self::Error>;
}

impl Text {
    /// Whether resolving would change nothing, so that it can be skipped.
    pub fn is_constant(&self) -> bool {
        let content = match &self.content {
            Content::Literal(_) | Content::Keybind(_) => true,
            Content::Score(_) | Content::Selector(_) | Content::Nbt(_) => false,
            Content::Object(object) => object.fallback.as_ref().is_none_or(Self::is_constant),
            Content::Translate(translation) => translation.arguments.iter().all(|argument| match argument {
                Argument::Number(_) => true,
                Argument::Text(text) => text.is_constant(),
            }),
        };
        content
            && hover_text(&self.style).is_none_or(Self::is_constant)
            && self.extra.iter().all(Self::is_constant)
    }

    /// The component with its scores, selectors and NBT paths looked up, those in tooltips included.
    pub fn resolve<R: Resolver>(&self, resolver: &mut R) -> Result<Self, R::Error> {
        Resolution { resolver, budget: MAX_RESOLVED_PARTS }.text(self, 0)
    }
}

fn hover_text(style: &Style) -> Option<&Text> {
    match style.hover_event.as_deref()? {
        HoverEvent::Text(text) => Some(text),
        _ => None,
    }
}

struct Resolution<'a, R> {
    resolver: &'a mut R,
    budget: usize,
}

impl<R: Resolver> Resolution<'_, R> {
    fn spend(&mut self, parts: usize) -> Result<(), TextTooLarge> {
        self.budget = self.budget.checked_sub(parts).ok_or(TextTooLarge)?;
        Ok(())
    }

    fn text(&mut self, text: &Text, depth: u32) -> Result<Text, R::Error> {
        let bytes = if let Content::Literal(literal) = &text.content { literal.len() } else { 0 };
        self.spend(1 + text.extra.len() + bytes / BYTES_PER_PART)?;
        if depth > MAX_DEPTH {
            return Ok(text.clone());
        }
        let mut resolved = self.content(&text.content, depth + 1)?;
        resolved.extra.reserve_exact(text.extra.len());
        for child in &text.extra {
            resolved.extra.push(self.text(child, depth + 1)?);
        }
        resolved.listed = text.listed;
        resolved.style = text.style.over(&resolved.style);
        if let Some(tooltip) = hover_text(&text.style) {
            resolved.style.hover_event = Some(Arc::new(HoverEvent::Text(self.text(tooltip, depth + 1)?)));
        }
        Ok(resolved)
    }

    fn optional(&mut self, text: Option<&Text>, depth: u32) -> Result<Option<Text>, R::Error> {
        text.map(|text| self.text(text, depth)).transpose()
    }

    fn content(&mut self, content: &Content, depth: u32) -> Result<Text, R::Error> {
        match content {
            Content::Literal(_) | Content::Keybind(_) => Ok(Text::new(content.clone())),
            Content::Translate(translation) => self.translation(translation, depth),
            Content::Score(score) => self.score(score),
            Content::Selector(names) => self.names(names, depth),
            Content::Nbt(nbt) => self.nbt(nbt, depth),
            Content::Object(object) => {
                let fallback = self.optional(object.fallback.as_ref(), depth)?;
                Ok(Text::new(Content::Object(Arc::new(ObjectContent {
                    sprite: object.sprite.clone(),
                    fallback,
                }))))
            }
        }
    }

    fn translation(&mut self, translation: &Translation, depth: u32) -> Result<Text, R::Error> {
        let mut translation = translation.clone();
        for argument in &mut translation.arguments {
            if let Argument::Text(text) = argument {
                *text = self.text(text, depth)?;
            }
        }
        Ok(Text::new(Content::Translate(Arc::new(translation))))
    }

    fn score(&mut self, score: &ScoreContent) -> Result<Text, R::Error> {
        let owner = match (&score.name.value, score.name.source.as_str()) {
            (Some(selector), _) => ScoreOwner::Selector(selector),
            (None, "*") => ScoreOwner::Reader,
            (None, name) => ScoreOwner::Name(name),
        };
        Ok(self.resolver.score(owner, &score.objective)?.unwrap_or_default())
    }

    fn names(&mut self, content: &SelectorContent, depth: u32) -> Result<Text, R::Error> {
        let Some(selector) = &content.selector.value else {
            return Ok(Text::default());
        };
        let names = self.resolver.names(selector)?;
        let budget_before = self.budget;
        let separator = self.optional(content.separator.as_ref(), depth)?;
        let separator_size = budget_before - self.budget;
        self.spend(names.len().saturating_mul(1 + separator_size))?;
        Ok(Text::join(names, &separator.unwrap_or_else(|| Text::literal(", ").colored(Color::Gray))))
    }

    fn nbt(&mut self, content: &NbtContent, depth: u32) -> Result<Text, R::Error> {
        let owner = match &content.source {
            NbtSource::Entity(selector) => selector.value.as_ref().map(NbtOwner::Entities),
            NbtSource::Block(position) => position.value.as_ref().map(NbtOwner::Block),
            NbtSource::Storage(id) => Some(NbtOwner::Storage(id)),
        };
        let Some((owner, path)) = owner.zip(content.path.value.as_ref()) else {
            return Ok(Text::default());
        };
        let values = self.resolver.nbt(owner, path)?;
        // Sharing lets a value be far larger on paper than in memory, so it is paid for before it is printed.
        for value in &values {
            self.spend(usize::try_from(value.measure().size).unwrap_or(usize::MAX) / BYTES_PER_PART)?;
        }
        let profile = self.resolver.registries().profile();
        if !content.interpret && content.separator.is_none() && !profile.has_pretty_nbt_text() {
            let strings: Vec<_> = values.iter().map(|value| as_string(value, profile)).collect();
            return Ok(strings.join(", ").into());
        }
        // Later values become children of the first.
        let mut joined: Option<Text> = None;
        for value in &values {
            let Some(part) = self.nbt_value(value, content, depth)? else { continue };
            joined = Some(match joined {
                None => part,
                Some(joined) => {
                    let separator = self.optional(content.separator.as_ref(), depth)?;
                    joined.append(separator.unwrap_or_else(|| ", ".into())).append(part)
                }
            });
        }
        Ok(joined.unwrap_or_default())
    }

    /// One value as text. The game skips one that it is told to interpret and cannot.
    fn nbt_value(&mut self, value: &Tag, content: &NbtContent, depth: u32) -> Result<Option<Text>, R::Error> {
        let registries = self.resolver.registries();
        let profile = registries.profile();
        if content.interpret {
            let stored =
                if profile.has_snbt_text() { value.clone() } else { Tag::String(as_string(value, profile)) };
            return self.optional(Text::from_stored(&stored, registries).ok().as_ref(), depth);
        }
        let text = if profile.has_pretty_nbt_text() {
            let pieces = snbt::pretty(value, profile.snbt_dialect());
            Text { extra: from_pieces(pieces, !content.plain), ..Text::default() }
        } else {
            Text::literal(as_string(value, profile))
        };
        self.spend(1 + text.extra.len())?;
        Ok(Some(text))
    }
}

/// Pretty SNBT as components, one for each piece, since packs read them by position.
fn from_pieces(pieces: Vec<StyledText>, is_colored: bool) -> Vec<Text> {
    let from_piece = |piece: StyledText| {
        let mut text = Text { extra: from_pieces(piece.extra, is_colored), ..Text::literal(piece.text) };
        text.style.color =
            piece.style.color().filter(|_| is_colored).and_then(Color::from_name).map(Into::into);
        text
    };
    pieces.into_iter().map(from_piece).collect()
}

/// A string without its quotes, and any other value as SNBT.
fn as_string(value: &Tag, profile: &Profile) -> SmolStr {
    match value {
        Tag::String(text) => text.clone(),
        other => other.to_snbt(profile.snbt_dialect()).into(),
    }
}
