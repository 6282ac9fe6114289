//! Tags from JSON, and tags as plain JSON without types.

use std::borrow::Cow;

use dps_source::Span;
use dps_source::json::{Build, Scalar};
use serde::{Serialize, Serializer};
use serde_json::{Number, Value};

use crate::{Compound, List, Tag};

impl Tag {
    /// Converts JSON as the game does: a number takes the narrowest type that holds it exactly (`1.0` is a
    /// byte, `0.5` a float, `0.1` a double) and a boolean is a byte. A `null` inside an object or an array is
    /// left out, and one on its own is an empty compound.
    pub fn from_json(json: &Value) -> Tag {
        convert(json, narrowest).unwrap_or(Tag::Compound(Compound::new()))
    }

    /// As [`from_json`](Self::from_json), but numbers get the types that SNBT gives them without a suffix:
    /// `1` is an int (a long if it must be) and `1.0` is a double.
    pub fn from_plain_json(json: &Value) -> Tag {
        convert(json, unsuffixed).unwrap_or(Tag::Compound(Compound::new()))
    }

    /// The tag as JSON without types: `1b` is `1`, `0.1f` is `0.1` and `[I;1]` is `[1]`.
    /// An infinity or NaN is `null`.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

impl Compound {
    /// The compound as [`Tag::to_json`] gives it.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

/// JSON read straight into the tag that [`Tag::from_json`] would give. `null` is none.
#[derive(Clone, Debug, PartialEq)]
pub struct JsonTag(Option<Tag>);

impl From<JsonTag> for Tag {
    fn from(JsonTag(tag): JsonTag) -> Self {
        tag.unwrap_or_else(|| Tag::Compound(Compound::new()))
    }
}

impl Build for JsonTag {
    type Members = Compound;

    fn scalar(scalar: Scalar<'_>, _: Span) -> Self {
        Self(match scalar {
            Scalar::Null => None,
            Scalar::Bool(flag) => Some(flag.into()),
            Scalar::Number(number) => Some(narrowest(&number)),
            Scalar::String(text) => Some(text.into()),
        })
    }

    fn array(elements: Vec<Self>, _: Span) -> Self {
        Self(Some(Tag::List(elements.into_iter().filter_map(|element| element.0).collect())))
    }

    fn object(members: Compound, _: Span) -> Self {
        Self(Some(Tag::Compound(members)))
    }

    fn insert(members: &mut Compound, key: Cow<'_, str>, _: Span, value: Self) {
        match value.0 {
            Some(tag) => members.insert(key, tag),
            None => members.remove(&key),
        };
    }
}

fn convert(json: &Value, number: fn(&Number) -> Tag) -> Option<Tag> {
    Some(match json {
        Value::Null => return None,
        Value::Bool(flag) => Tag::from(*flag),
        Value::Number(value) => number(value),
        Value::String(text) => Tag::from(text),
        Value::Array(elements) => {
            Tag::List(elements.iter().filter_map(|element| convert(element, number)).collect())
        }
        Value::Object(entries) => Tag::Compound(
            entries.iter().filter_map(|(key, value)| Some((key, convert(value, number)?))).collect(),
        ),
    })
}

fn narrowest(number: &Number) -> Tag {
    let double = number.as_f64().unwrap_or_default();
    let is_whole = double.fract() == 0.0 && double.abs() < i64::MAX as f64;
    match number.as_i64().or(is_whole.then_some(double as i64)) {
        Some(whole) => (i8::try_from(whole).map(Tag::Byte))
            .or_else(|_| i16::try_from(whole).map(Tag::Short))
            .or_else(|_| i32::try_from(whole).map(Tag::Int))
            .unwrap_or(Tag::Long(whole)),
        None if f64::from(double as f32) == double => Tag::Float(double as f32),
        None => Tag::Double(double),
    }
}

fn unsuffixed(number: &Number) -> Tag {
    match number.as_i64() {
        Some(whole) => i32::try_from(whole).map_or(Tag::Long(whole), Tag::Int),
        None => Tag::from(number.as_f64().unwrap_or_default()),
    }
}

impl Serialize for Tag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Tag::Byte(number) => number.serialize(serializer),
            Tag::Short(number) => number.serialize(serializer),
            Tag::Int(number) => number.serialize(serializer),
            Tag::Long(number) => number.serialize(serializer),
            Tag::Float(number) => serializer.serialize_f64(crate::java::widen_by_text(*number)),
            Tag::Double(number) => number.serialize(serializer),
            Tag::String(text) => serializer.serialize_str(text),
            Tag::List(list) => list.serialize(serializer),
            Tag::Compound(compound) => compound.serialize(serializer),
            Tag::ByteArray(array) => serializer.collect_seq(array.iter()),
            Tag::IntArray(array) => serializer.collect_seq(array.iter()),
            Tag::LongArray(array) => serializer.collect_seq(array.iter()),
        }
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl Serialize for Compound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key.as_str(), value)))
    }
}
