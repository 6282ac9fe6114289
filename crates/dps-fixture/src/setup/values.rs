//! Fixture values that JSON can write in more than one way.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use dps_game::Profile;
use dps_model::decode::{DecodeError, Result};
use dps_nbt::{Compound, Tag, snbt};
use dps_source::json::{Flaw, Lenient};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::EffectSetup;

/// A setting that is kept as text, and that may be given as a string, a number or a boolean.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Scalar(pub(crate) String);

macro_rules! scalar_from {
    ($($source:ty),+) => {$(
        impl From<$source> for Scalar {
            fn from(value: $source) -> Self {
                Self(value.to_string())
            }
        }
    )+};
}

scalar_from!(&str, String, bool, i32);

impl JsonSchema for Scalar {
    fn schema_name() -> Cow<'static, str> {
        "Scalar".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "number", "boolean"]})
    }
}

/// An NBT compound, given as SNBT text or as a JSON object.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct NbtSetup(Value);

impl From<&str> for NbtSetup {
    fn from(snbt: &str) -> Self {
        Self(snbt.into())
    }
}

impl From<String> for NbtSetup {
    fn from(snbt: String) -> Self {
        Self(snbt.into())
    }
}

impl From<Value> for NbtSetup {
    fn from(json: Value) -> Self {
        Self(json)
    }
}

impl JsonSchema for NbtSetup {
    fn schema_name() -> Cow<'static, str> {
        "Nbt".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"description": "A compound, as SNBT text or a JSON object.", "type": ["object", "string"]})
    }
}

impl NbtSetup {
    pub(crate) fn compound(&self, profile: &Profile) -> Result<Compound> {
        let tag = match &self.0 {
            Value::String(text) => snbt::parse(text, profile.snbt_dialect())
                .map_err(|error| DecodeError::new(format!("invalid SNBT: {}", error.message())))?,
            Value::Object(_) => Tag::from_plain_json(&self.0),
            _ => Tag::from(false),
        };
        tag.as_compound().cloned().ok_or_else(|| DecodeError::new("expected an object or an SNBT compound"))
    }
}

/// One path, or an array of them.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a path or an array of paths")]
pub(crate) enum Paths {
    One(PathBuf),
    Many(Vec<PathBuf>),
}

impl Paths {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Path> {
        let paths = match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Many(paths) => paths,
        };
        paths.iter().map(PathBuf::as_path)
    }
}

/// An effect, given in full or by its id alone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct EffectEntry(pub(crate) EffectSetup);

impl From<EffectSetup> for EffectEntry {
    fn from(effect: EffectSetup) -> Self {
        Self(effect)
    }
}

impl From<&str> for EffectEntry {
    fn from(id: &str) -> Self {
        Self(EffectSetup::new(id))
    }
}

impl TryFrom<Value> for EffectEntry {
    type Error = Flaw;

    fn try_from(json: Value) -> Result<Self, Flaw> {
        json.as_str().map_or_else(|| EffectSetup::deserialize(Lenient(&json)).map(Self), |id| Ok(id.into()))
    }
}

impl JsonSchema for EffectEntry {
    fn schema_name() -> Cow<'static, str> {
        "EffectEntry".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<EffectSetup>()]})
    }
}
