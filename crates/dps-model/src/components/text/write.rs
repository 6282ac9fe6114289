//! Writing text components as the game does, to NBT and to JSON.

use dps_game::{Id, Profile};
use dps_nbt::{Compound, Key, Tag};
use serde_json::Value as Json;
use smol_str::SmolStr;

use super::style::event_fields;
use super::{Argument, ClickEvent, Content, HoverEvent, NbtSource, Sprite, Style, Text};
use crate::item::ItemStack;

impl Text {
    /// The component as a structure, collapsed to a string where that says it all.
    pub fn to_tag(&self, profile: &Profile) -> Tag {
        written(self, profile).into_tag()
    }

    /// The component as JSON.
    pub fn to_json(&self, profile: &Profile) -> Json {
        written(self, profile).into_json()
    }

    /// The component as NBT stores it: JSON in a string before 1.21.5, a tag from then on.
    pub fn to_stored(&self, profile: &Profile) -> Tag {
        if profile.has_snbt_text() {
            return self.to_tag(profile);
        }
        let mut json = self.to_json(profile);
        if profile.has_item_components() {
            json.sort_all_objects();
        }
        json.to_string().into()
    }
}

impl Style {
    /// The style as a structure.
    pub fn to_tag(&self, profile: &Profile) -> Tag {
        Written::Map(Fields::default().style(self, profile)).into_tag()
    }

    /// The style as JSON.
    pub fn to_json(&self, profile: &Profile) -> Json {
        Written::Map(Fields::default().style(self, profile)).into_json()
    }
}

/// A value on its way out. NBT lacks booleans and JSON lacks number types, so neither can be made
/// from the other.
enum Written {
    Flag(bool),
    Tag(Tag),
    List(Vec<Written>),
    Map(Fields),
}

impl Written {
    fn into_tag(self) -> Tag {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Tag(tag) => tag,
            Self::List(elements) => Tag::List(elements.into_iter().map(Self::into_tag).collect()),
            Self::Map(fields) => {
                let entries =
                    fields.0.into_iter().map(|(name, value)| (Key::constant(name), value.into_tag()));
                Compound::of_distinct(entries).into()
            }
        }
    }

    fn into_json(self) -> Json {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Tag(tag) => tag.to_json(),
            Self::List(elements) => elements.into_iter().map(Self::into_json).collect(),
            Self::Map(fields) => {
                fields.0.into_iter().map(|(name, value)| (name, value.into_json())).collect()
            }
        }
    }
}

fn written(text: &Text, profile: &Profile) -> Written {
    if let Some(string) = text.as_bare_string() {
        return Written::Tag(Tag::String(string.clone()));
    }
    let extra = text.extra.iter().map(|child| written(child, profile)).collect();
    Written::Map(
        Fields::default().content(&text.content, profile).list("extra", extra).style(&text.style, profile),
    )
}

#[derive(Default)]
struct Fields(Vec<(&'static str, Written)>);

impl Fields {
    #[inline(always)]
    fn maybe(mut self, name: &'static str, value: Option<Written>) -> Self {
        if let Some(value) = value {
            self.0.push((name, value));
        }
        self
    }

    fn map(self, name: &'static str, fields: Self) -> Self {
        self.maybe(name, Some(Written::Map(fields)))
    }

    fn list(self, name: &'static str, elements: Vec<Written>) -> Self {
        self.maybe(name, (!elements.is_empty()).then_some(Written::List(elements)))
    }

    fn flag(self, name: &'static str, flag: Option<bool>) -> Self {
        self.maybe(name, flag.map(Written::Flag))
    }

    fn tag(self, name: &'static str, value: impl Into<Tag>) -> Self {
        self.maybe_tag(name, Some(value))
    }

    fn maybe_tag(self, name: &'static str, value: Option<impl Into<Tag>>) -> Self {
        self.maybe(name, value.map(|value| Written::Tag(value.into())))
    }

    fn text(self, name: &'static str, text: Option<&Text>, profile: &Profile) -> Self {
        self.maybe(name, text.map(|text| written(text, profile)))
    }

    fn content(self, content: &Content, profile: &Profile) -> Self {
        match content {
            Content::Literal(text) => self.tag("text", text.as_str()),
            Content::Keybind(key) => self.tag("keybind", key.as_str()),
            Content::Translate(translation) => {
                let arguments = translation.arguments.iter().map(|argument| match argument {
                    Argument::Number(number) => Written::Tag(number.clone()),
                    Argument::Text(text) => written(text, profile),
                });
                self.tag("translate", translation.key.as_str())
                    .maybe_tag("fallback", translation.fallback.as_deref())
                    .list("with", arguments.collect())
            }
            Content::Score(score) => {
                let name = Self::default().tag("name", score.name.source.as_str());
                self.map("score", name.tag("objective", score.objective.as_str()))
            }
            Content::Selector(names) => self.tag("selector", names.selector.source.as_str()).text(
                "separator",
                names.separator.as_ref(),
                profile,
            ),
            Content::Nbt(nbt) => self
                .tag("nbt", nbt.path.source.as_str())
                .flag("interpret", nbt.interpret.then_some(true))
                .flag("plain", nbt.plain.then_some(true))
                .text("separator", nbt.separator.as_ref(), profile)
                .nbt_source(&nbt.source),
            Content::Object(object) => {
                self.sprite(&object.sprite).text("fallback", object.fallback.as_ref(), profile)
            }
        }
    }

    fn nbt_source(self, source: &NbtSource) -> Self {
        match source {
            NbtSource::Entity(selector) => self.tag("entity", selector.source.as_str()),
            NbtSource::Block(position) => self.tag("block", position.source.as_str()),
            NbtSource::Storage(id) => self.tag("storage", id.as_str()),
        }
    }

    fn sprite(self, sprite: &Sprite) -> Self {
        match sprite {
            Sprite::Atlas { atlas, sprite } => {
                self.maybe_tag("atlas", atlas.as_ref().map(Id::as_str)).tag("sprite", sprite.as_str())
            }
            Sprite::Player { profile, hat } => {
                self.tag("player", profile.clone()).flag("hat", (!hat).then_some(false))
            }
        }
    }

    fn style(self, style: &Style, profile: &Profile) -> Self {
        let [click_field, hover_field] = event_fields(profile);
        let colored = self
            .maybe_tag("color", style.color.map(|color| color.to_string()))
            .maybe_tag("shadow_color", style.shadow_color);
        style
            .flags()
            .into_iter()
            .fold(colored, |fields, (name, flag)| fields.flag(name, flag))
            .maybe(click_field, style.click_event.as_ref().map(|event| Written::Map(click(event, profile))))
            .maybe(hover_field, style.hover_event.as_ref().map(|event| Written::Map(hover(event, profile))))
            .maybe_tag("insertion", style.insertion.as_deref())
            .maybe_tag("font", style.font.as_ref().map(Id::as_str))
    }

    fn item(self, stack: &ItemStack, profile: &Profile) -> Self {
        let fields = self.tag("id", stack.id().as_str());
        let count = (stack.count() != 1 || profile.has_item_components()).then_some(stack.count());
        let tag = stack.legacy_tag().map(|tag| Tag::Compound(tag.clone()).to_snbt(profile.snbt_dialect()));
        let components = (!stack.patch().is_empty()).then(|| Tag::Compound(stack.patch().to_compound()));
        fields.maybe_tag("count", count).maybe_tag("tag", tag).maybe_tag("components", components)
    }
}

fn action(name: &str) -> Fields {
    Fields::default().tag("action", name)
}

fn click(event: &ClickEvent, profile: &Profile) -> Fields {
    let field = |typed| if profile.has_snbt_text() { typed } else { "value" };
    let string = |name, typed, value: &SmolStr| action(name).tag(field(typed), value.as_str());
    match event {
        ClickEvent::OpenUrl(url) => string("open_url", "url", url),
        ClickEvent::RunCommand(command) => string("run_command", "command", command),
        ClickEvent::SuggestCommand(command) => string("suggest_command", "command", command),
        ClickEvent::CopyToClipboard(value) => string("copy_to_clipboard", "value", value),
        ClickEvent::ChangePage(page) => action("change_page").tag(field("page"), page.clone()),
        ClickEvent::ShowDialog(dialog) => action("show_dialog").tag("dialog", dialog.clone()),
        ClickEvent::Custom { id, payload } => {
            action("custom").tag("id", id.as_str()).maybe_tag("payload", payload.clone())
        }
    }
}

fn hover(event: &HoverEvent, profile: &Profile) -> Fields {
    let inline = profile.has_snbt_text();
    match event {
        HoverEvent::Text(text) => {
            action("show_text").text(if inline { "value" } else { "contents" }, Some(text), profile)
        }
        HoverEvent::Item(stack) if inline => action("show_item").item(stack, profile),
        HoverEvent::Item(stack) => {
            action("show_item").map("contents", Fields::default().item(stack, profile))
        }
        HoverEvent::Entity { kind, uuid, name } if inline => action("show_entity")
            .tag("id", kind.as_str())
            .tag("uuid", *uuid)
            .text("name", name.as_ref(), profile),
        HoverEvent::Entity { kind, uuid, name } => {
            let contents = Fields::default().tag("type", kind.as_str()).tag("id", *uuid);
            action("show_entity").map("contents", contents.text("name", name.as_ref(), profile))
        }
    }
}
