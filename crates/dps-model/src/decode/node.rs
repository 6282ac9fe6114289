//! A place in a structure that is being decoded.

use std::fmt::Display;
use std::ops::RangeInclusive;

use dps_game::{Id, Profile, Registry};
use dps_nbt::{Compound, Tag, snbt};

use super::{Decode, DecodeError, Result, parse_id, unknown};
use crate::{IdSet, Loss, Registries};

/// How many maps and lists a decoded structure may nest. Decoders recurse, and this keeps them
/// within a small thread's stack.
pub const MAX_DEPTH: u16 = 256;

/// A value to decode, with the registries that it is checked against.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    tag: &'a Tag,
    registries: &'a Registries,
    depth: u16,
}

impl<'a> Node<'a> {
    /// The root of a structure.
    pub fn new(tag: &'a Tag, registries: &'a Registries) -> Self {
        Self { tag, registries, depth: 0 }
    }

    /// The value itself.
    pub fn tag(self) -> &'a Tag {
        self.tag
    }

    /// What ids are checked against.
    pub fn registries(self) -> &'a Registries {
        self.registries
    }

    /// The version whose formats apply.
    pub fn profile(self) -> &'static Profile {
        self.registries.profile()
    }

    /// A value one level below this one, such as one parsed out of a string.
    pub fn child<'b>(self, tag: &'b Tag) -> Result<Node<'b>>
    where
        'a: 'b,
    {
        if self.depth >= MAX_DEPTH {
            return Err(self.error(format!("nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(Node { tag, registries: self.registries, depth: self.depth + 1 })
    }

    /// Decodes this value as a `T`.
    pub fn decode<T: Decode>(self) -> Result<T> {
        T::decode(self)
    }

    /// An error about this value.
    #[cold]
    pub fn error(self, message: impl Into<String>) -> DecodeError {
        DecodeError::new(message)
    }

    /// The error for a value that is not `what`.
    #[cold]
    pub fn expected(self, what: &str) -> DecodeError {
        let found = match self.tag {
            Tag::String(_) => "a string",
            Tag::Compound(_) => "a map",
            _ if self.is_list() => "a list",
            _ => "a number",
        };
        self.error(format!("expected {what}, found {found}"))
    }

    /// The error for a `word` that is none of `candidates`.
    #[cold]
    pub fn unknown<'c>(
        self,
        what: &str,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> DecodeError {
        unknown(what, word, candidates)
    }

    /// Whether this is a compound, or a JSON object.
    pub fn is_map(self) -> bool {
        matches!(self.tag, Tag::Compound(_))
    }

    /// Whether this is a list or an array.
    pub fn is_list(self) -> bool {
        matches!(self.tag, Tag::List(_) | Tag::ByteArray(_) | Tag::IntArray(_) | Tag::LongArray(_))
    }

    /// Whether this is a string.
    pub fn is_string(self) -> bool {
        matches!(self.tag, Tag::String(_))
    }

    /// Whether this is a number or a boolean.
    pub fn is_number(self) -> bool {
        self.tag.as_f64().is_some()
    }

    /// Whether this is a map with the field `name`.
    pub fn has(self, name: &str) -> bool {
        self.tag.as_compound().is_some_and(|map| map.get(name).is_some())
    }

    /// This value as a map.
    pub fn compound(self) -> Result<&'a Compound> {
        self.tag.as_compound().ok_or_else(|| self.expected("a map"))
    }

    /// Decodes a field that must be present.
    pub fn required<T: Decode>(self, name: &str) -> Result<T> {
        self.required_with(name, T::decode)
    }

    /// Decodes a field that may be absent.
    pub fn optional<T: Decode>(self, name: &str) -> Result<Option<T>> {
        self.optional_with(name, T::decode)
    }

    /// Decodes a field that is `default` when absent.
    pub fn or<T: Decode>(self, name: &str, default: T) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or(default))
    }

    /// Decodes a field that has its type's default when absent.
    pub fn or_default<T: Decode + Default>(self, name: &str) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// [`Node::required`] with a decoder of the caller's choice.
    pub fn required_with<T>(self, name: &str, decode: impl FnOnce(Node<'a>) -> Result<T>) -> Result<T> {
        self.optional_with(name, decode)?.ok_or_else(|| self.missing(name))
    }

    /// [`Node::optional`] with a decoder of the caller's choice.
    pub fn optional_with<T>(
        self,
        name: &str,
        decode: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(tag) = self.compound()?.get(name) else {
            return Ok(None);
        };
        decode(self.child(tag)?).map(Some).map_err(|error| error.in_field(name))
    }

    /// The error for an absent field, pointing out a key that looks like a misspelling of it.
    #[cold]
    pub fn missing(self, name: &str) -> DecodeError {
        let error = self.error(format!("missing field `{name}`"));
        if let Some(advice) = dps_schema::Change::advice(self.profile(), name, |key| self.has(key)) {
            return error.with_hint(advice);
        }
        let keys = self.tag.as_compound().into_iter().flat_map(Compound::keys);
        match dps_nbt::closest(name, keys) {
            Some(key) => error.with_hint(format!("is `{key}` meant to be `{name}`?")),
            None => error,
        }
    }

    /// Decodes each entry of a map.
    pub fn entries<T>(self, mut decode: impl FnMut(&'a str, Node<'a>) -> Result<T>) -> Result<Vec<T>> {
        let entries = self.compound()?.iter();
        entries.map(|(key, tag)| decode(key, self.child(tag)?).map_err(|error| error.in_field(key))).collect()
    }

    /// Decodes each element of a list or an array.
    pub fn list<T>(self, mut decode: impl FnMut(Node<'_>) -> Result<T>) -> Result<Vec<T>> {
        let elements = self.tag.elements().ok_or_else(|| self.expected("a list"))?;
        elements
            .enumerate()
            .map(|(index, tag)| decode(self.child(&tag)?).map_err(|error| error.in_element(index)))
            .collect()
    }

    /// Decodes a list, or a single value that stands for a list of one.
    pub fn one_or_many<T>(self, mut decode: impl FnMut(Node<'_>) -> Result<T>) -> Result<Vec<T>> {
        if self.is_list() { self.list(decode) } else { Ok(vec![decode(self)?]) }
    }

    /// This value as a string.
    pub fn string(self) -> Result<&'a str> {
        self.tag.as_str().ok_or_else(|| self.expected("a string"))
    }

    /// An integer within `bounds`.
    pub fn int_in(self, bounds: RangeInclusive<i32>) -> Result<i32> {
        self.within(bounds)
    }

    /// A number within `bounds`.
    pub fn float_in(self, bounds: RangeInclusive<f32>) -> Result<f32> {
        self.within(bounds)
    }

    /// A colour as `0xRRGGBB`, written as an integer or as three fractions.
    pub fn rgb(self) -> Result<i32> {
        if self.is_number() {
            return self.decode();
        }
        let [red, green, blue] = self.decode()?;
        Ok(pack_channels([1.0, red, green, blue]))
    }

    /// A colour as `0xAARRGGBB`, written as an integer or as four fractions with alpha last.
    pub fn argb(self) -> Result<i32> {
        if self.is_number() {
            return self.decode();
        }
        let [red, green, blue, alpha] = self.decode()?;
        Ok(pack_channels([alpha, red, green, blue]))
    }

    fn within<T: Decode + PartialOrd + Display>(self, bounds: RangeInclusive<T>) -> Result<T> {
        let value: T = self.decode()?;
        if bounds.contains(&value) {
            Ok(value)
        } else if value < *bounds.start() {
            Err(self.error(format!("must be at least {}, found {value}", bounds.start())))
        } else {
            Err(self.error(format!("must be at most {}, found {value}", bounds.end())))
        }
    }

    /// The choice whose name this string is.
    pub fn named<T: Clone>(self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.string()?;
        match choices.iter().find(|(name, _)| *name == word) {
            Some((_, choice)) => Ok(choice.clone()),
            None => Err(unknown("value", word, choices.iter().map(|(name, _)| *name))),
        }
    }

    /// The id of an entry of `registry`.
    pub fn id_in(self, registry: Registry) -> Result<Id> {
        let id = self.decode()?;
        self.registries.check(registry, &id)?;
        Ok(id)
    }

    /// Entries of `registry`, written as one id, a list of ids or a `#tag`.
    pub fn id_set(self, registry: Registry) -> Result<IdSet> {
        if let Some(name) = self.tag.as_str().and_then(|text| text.strip_prefix('#')) {
            let name = parse_id(name)?;
            return match self.registries.check_tag(registry, &name) {
                // Until 1.21.2 the game made up an empty tag for a name that it did not know.
                Err(_) if !self.profile().has_checked_tag_references() => {
                    Ok(IdSet::new(self.profile(), registry, Some(name), Vec::new()))
                }
                members => Ok(members?),
            };
        }
        let ids = self.one_or_many(|node| node.reference(registry))?;
        Ok(IdSet::new(self.profile(), registry, None, ids))
    }

    /// The id of another file. One that is broken passes, so that only that file is blamed.
    pub fn reference(self, registry: Registry) -> Result<Id> {
        let id = self.decode()?;
        let is_bound = registry.is_reloadable() && self.profile().has_reloadable_registries();
        match self.registries.loss(registry, &id).filter(|_| is_bound) {
            Some(Loss::Broken(_)) => {}
            Some(Loss::Filtered) => return Err(self.error(format!("`{id}` is hidden by a pack's `filter`"))),
            None => self.registries.check(registry, &id)?,
        }
        Ok(id)
    }

    /// One value, a list of them, or a `#tag` of `registry`, each of whose members `named` turns into a value.
    pub fn holders<T>(
        self,
        registry: Registry,
        named: impl FnMut(Id) -> T,
        decode: impl FnMut(Node<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        if !self.is_tag_name() {
            return self.one_or_many(decode);
        }
        Ok(self.id_set(registry)?.ids().iter().cloned().map(named).collect())
    }

    /// Whether this is a string that starts with `#`.
    pub fn is_tag_name(self) -> bool {
        self.tag.as_str().is_some_and(|text| text.starts_with('#'))
    }

    /// A compound, written as one or as SNBT in a string.
    pub fn nbt(self) -> Result<Compound> {
        match self.tag {
            Tag::String(text) => {
                let parsed = snbt::parse(text, self.profile().snbt_dialect())?;
                self.child(&parsed)?.decode()
            }
            _ => self.decode(),
        }
    }
}

fn pack_channels(channels: [f32; 4]) -> i32 {
    channels.iter().fold(0, |color, channel| color << 8 | (channel * 255.0).floor() as i32 & 0xFF)
}
