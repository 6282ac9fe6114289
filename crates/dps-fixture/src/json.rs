//! Parsing the relaxed JSON of fixtures and manifests.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

/// The deepest nesting of arrays and objects in a fixture or a manifest.
pub const MAX_JSON_DEPTH: usize = 128;

/// Parses JSON that may have a byte order mark, comments, single quotes, unquoted keys and trailing commas.
///
/// # Errors
/// What is wrong, with its line and column. An object may not have a key twice, since one value would be lost.
pub fn parse_lenient_json(text: &str) -> Result<Value, String> {
    // Strict JSON is far quicker to parse, which tells for reports of many megabytes.
    let parsed = serde_json::from_str(text).or_else(|_| json5::from_str(text));
    parsed.map(|Document(value)| value).map_err(|error| error.to_string())
}

struct Document(Value);

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Nested { depth: 0 }.deserialize(deserializer).map(Self)
    }
}

/// Builds a [`Value`] and counts its depth, because the parser recurses without a limit of its own.
#[derive(Clone, Copy)]
struct Nested {
    depth: usize,
}

impl Nested {
    fn child<E: Error>(self) -> Result<Self, E> {
        if self.depth == MAX_JSON_DEPTH {
            return Err(E::custom(format!("nested more than {MAX_JSON_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $scalar:ty),+) => {$(
        fn $method<E>(self, value: $scalar) -> Result<Value, E> {
            Ok(value.into())
        }
    )+};
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    /// Any other would become `null`, which counts as absent.
    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        Number::from_f64(value)
            .map(Value::from)
            .ok_or_else(|| E::custom(format!("{value} is not a finite number")))
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Value, A::Error> {
        let child = self.child()?;
        std::iter::from_fn(|| elements.next_element_seed(child).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let (child, mut object) = (self.child()?, Map::new());
        while let Some(key) = fields.next_key_seed(NewKey(&object))? {
            object.insert(key, fields.next_value_seed(child)?);
        }
        Ok(object.into())
    }
}

/// Reads a key that an object does not have yet. Refusing it here places the error at the key.
struct NewKey<'a>(&'a Map<String, Value>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<String, E> {
        if self.0.contains_key(key) {
            return Err(E::custom(format!("the key `{key}` is given a second time")));
        }
        Ok(key.to_owned())
    }
}
