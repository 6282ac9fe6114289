//! The kinds of value that the fields of an assertion hold.

use std::borrow::Cow;
use std::fmt;

use datapack_sandbox::Id;
use dps_pack::JavaPattern;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};

use super::path::{self, Segment};

/// How many of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Count(pub(crate) usize);

impl From<usize> for Count {
    fn from(count: usize) -> Self {
        Self(count)
    }
}

/// Declares text that is parsed once. JSON with a malformed one does not load; made from a `&str`, it keeps the
/// fault until its assertion is checked, so that builders need no `?`.
macro_rules! parsed_text {
    ($($(#[$doc:meta])* $name:ident($parsed:ty) = $parse:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name {
            pub(super) text: String,
            pub(super) parsed: Result<$parsed, String>,
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self { text: text.to_owned(), parsed: $parse(text) }
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                text.as_str().into()
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.text == other.text
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.text.fmt(formatter)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = Self::from(String::deserialize(deserializer)?);
                value.parsed.as_ref().map_err(serde::de::Error::custom)?;
                Ok(value)
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                String::json_schema(generator)
            }
        }
    )+};
}

parsed_text! {
    /// An id such as `demo:main`. The namespace defaults to `minecraft`.
    ResourceId(Id) = |text| Id::parse(text).map_err(|error| error.to_string());
    /// A regular expression in Java's syntax, which is searched for anywhere in a text.
    Pattern(JavaPattern) = |text| JavaPattern::new(text).map_err(|error| format!("`{text}` is not a regular expression: {error}"));
    /// A way into a JSON value: names joined by `.`, `[n]`, `[]` and `[{snbt}]`. The first match counts.
    ValuePath(Vec<Segment>) = path::parse;
}

impl ResourceId {
    pub(super) fn id(&self) -> datapack_sandbox::Result<&str> {
        self.parsed.as_ref().map(Id::as_str).map_err(datapack_sandbox::Error::input)
    }
}

impl ValuePath {
    /// The moves of a path. One that is not given has none.
    pub(super) fn segments(path: Option<&Self>) -> datapack_sandbox::Result<&[Segment]> {
        path.map_or(Ok(&[]), |path| path.parsed.as_deref().map_err(datapack_sandbox::Error::input))
    }
}
