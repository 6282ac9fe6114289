//! How text looks and what it does when clicked.

use std::fmt;

use dps_game::Id;
use dps_nbt::{Reader, SyntaxError};
use smol_str::SmolStr;
use triomphe::Arc;

use super::{ClickEvent, HoverEvent, read_argument};
use crate::decode::{Decode, Node, Result};
use crate::{Color, Registries};

/// The style of a component. What is absent is inherited from the parent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// The colour of the letters.
    pub color: Option<TextColor>,
    /// The colour of their shadow, as `0xAARRGGBB`.
    pub shadow_color: Option<i32>,
    /// Whether the text is bold.
    pub bold: Option<bool>,
    /// Whether the text is italic.
    pub italic: Option<bool>,
    /// Whether the text is underlined.
    pub underlined: Option<bool>,
    /// Whether the text is struck through.
    pub strikethrough: Option<bool>,
    /// Whether the letters keep changing.
    pub obfuscated: Option<bool>,
    /// What a click does.
    pub click_event: Option<Arc<ClickEvent>>,
    /// What the tooltip shows.
    pub hover_event: Option<Arc<HoverEvent>>,
    /// What a shift-click types into the chat box.
    pub insertion: Option<SmolStr>,
    /// The resource pack's font.
    pub font: Option<Id>,
}

impl Style {
    /// Reads a command argument: JSON before 1.21.5, SNBT from then on.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        read_argument(reader, registries)
    }

    /// Whether everything is inherited.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// This style, with what it leaves open taken from `parent`.
    #[must_use]
    pub fn over(&self, parent: &Self) -> Self {
        fn either<T: Clone>(own: Option<&T>, inherited: Option<&T>) -> Option<T> {
            own.or(inherited).cloned()
        }
        Self {
            color: self.color.or(parent.color),
            shadow_color: self.shadow_color.or(parent.shadow_color),
            bold: self.bold.or(parent.bold),
            italic: self.italic.or(parent.italic),
            underlined: self.underlined.or(parent.underlined),
            strikethrough: self.strikethrough.or(parent.strikethrough),
            obfuscated: self.obfuscated.or(parent.obfuscated),
            click_event: either(self.click_event.as_ref(), parent.click_event.as_ref()),
            hover_event: either(self.hover_event.as_ref(), parent.hover_event.as_ref()),
            insertion: either(self.insertion.as_ref(), parent.insertion.as_ref()),
            font: either(self.font.as_ref(), parent.font.as_ref()),
        }
    }

    /// The five switches, by the names that the game gives them.
    pub fn flags(&self) -> [(&'static str, Option<bool>); 5] {
        [
            ("bold", self.bold),
            ("italic", self.italic),
            ("underlined", self.underlined),
            ("strikethrough", self.strikethrough),
            ("obfuscated", self.obfuscated),
        ]
    }
}

/// The names of the click and hover fields in a version.
pub(super) fn event_fields(profile: &dps_game::Profile) -> [&'static str; 2] {
    if profile.has_snbt_text() { ["click_event", "hover_event"] } else { ["clickEvent", "hoverEvent"] }
}

impl Decode for Style {
    fn decode(node: Node<'_>) -> Result<Self> {
        let [click_field, hover_field] = event_fields(node.profile());
        let shadow_color = if node.profile().has_shadow_color() {
            node.optional_with("shadow_color", Node::argb)?
        } else {
            None
        };
        Ok(Self {
            color: node.optional("color")?,
            shadow_color,
            bold: node.optional("bold")?,
            italic: node.optional("italic")?,
            underlined: node.optional("underlined")?,
            strikethrough: node.optional("strikethrough")?,
            obfuscated: node.optional("obfuscated")?,
            click_event: node.optional(click_field)?.map(Arc::new),
            hover_event: node.optional(hover_field)?.map(Arc::new),
            insertion: node.optional("insertion")?,
            font: node.optional("font")?,
        })
    }
}

/// The colour of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextColor {
    /// One of the sixteen named colours.
    Named(Color),
    /// Any colour, as `0xRRGGBB`.
    Rgb(u32),
}

impl TextColor {
    /// Parses a name or `#RRGGBB`.
    pub fn parse(text: &str) -> Result<Self> {
        let Some(digits) = text.strip_prefix('#') else {
            return Color::parse(text).map(Self::Named);
        };
        match u32::from_str_radix(digits, 16) {
            Ok(rgb @ ..=0xFF_FFFF) => Ok(Self::Rgb(rgb)),
            _ => Err(crate::decode::DecodeError::new(format!("`{text}` is not a color of the form #RRGGBB"))),
        }
    }

    /// The colour as `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        match self {
            Self::Named(color) => color.rgb(),
            Self::Rgb(rgb) => rgb,
        }
    }
}

impl From<Color> for TextColor {
    fn from(color: Color) -> Self {
        Self::Named(color)
    }
}

impl Decode for TextColor {
    fn decode(node: Node<'_>) -> Result<Self> {
        Self::parse(node.string()?)
    }
}

impl fmt::Display for TextColor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(color) => color.fmt(formatter),
            Self::Rgb(rgb) => write!(formatter, "#{rgb:06X}"),
        }
    }
}
