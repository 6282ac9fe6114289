//! What a test can expect of a world.
//!
//! There is one model, with three spellings. These are the same assertion:
//!
//! ```
//! use dps_test::assertion::{Assertion, Score};
//!
//! let built = Assertion::from(Score::new("#demo", "runs").min(1));
//! let shorthand: Assertion = "score:#demo:runs>=1".parse()?;
//! let json: Assertion = r##"{"score": {"target": "#demo", "objective": "runs", "min": 1}}"##.parse()?;
//! assert_eq!(built, shorthand);
//! assert_eq!(built, json);
//! # Ok::<(), datapack_sandbox::Error>(())
//! ```
//!
//! All the fields that are given must hold. Comparison is exact, and bounds are inclusive.

mod comparison;
mod data;
mod entity;
mod item;
mod level;
mod output;
pub(crate) mod path;
mod player;
mod record;
mod scene;
mod scoreboard;
mod shorthand;
mod values;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use datapack_sandbox::setup::parse_lenient_json;
use datapack_sandbox::{Error, Location, Result, closest};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};

use self::comparison::Verdict;
pub use self::data::{Block, Check, Score, Snapshot, Storage};
pub use self::entity::{Attribute, Effect, EffectTest, Entity, EntityCount};
pub use self::item::{Container, Equipment, Item, Loot};
pub use self::level::{Biome, Border, ForcedChunk, Gamerule, RandomSequence, Scheduled, Spawn, World};
pub use self::output::{Output, Payload, Segment};
pub use self::player::{Advancement, Input, Player, Predicate, Statistic};
pub use self::record::{Diagnostic, EventTrace, SnapshotDiff, Trace};
pub(crate) use self::scene::Scene;
pub use self::scoreboard::{BossBar, ScoreboardDisplay, ScoreboardObjective, Team, TeamOption};
pub use self::values::{Count, Pattern, ResourceId, ValuePath};
use crate::Detail;
use crate::json::{decode, read_json, read_text};
use crate::place::error_at;

trait Evaluate {
    fn evaluate(&self, scene: &Scene) -> Verdict;

    /// What must have been recorded for the verdict to be right.
    fn detail(&self) -> Detail {
        Detail::NONE
    }
}

macro_rules! kinds {
    ($($key:literal => $kind:ident,)+) => {
        /// One expectation. Make it from a kind's builder, or parse it from a shorthand or JSON.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Assertion {
            $(#[doc = concat!("`", $key, "`: see [`", stringify!($kind), "`].")] $kind(Box<$kind>),)+
            /// JSON with a key that is not a kind. It always fails.
            Unknown(String),
        }

        $(impl From<$kind> for Assertion {
            fn from(assertion: $kind) -> Self {
                Self::$kind(Box::new(assertion))
            }
        })+

        impl Assertion {
            const KEYS: &[&str] = &[$($key),+];

            /// Its key in JSON, such as `entityCount`.
            pub fn kind(&self) -> &str {
                match self {
                    $(Self::$kind(_) => $key,)+
                    Self::Unknown(key) => key,
                }
            }

            fn known(&self) -> Option<&dyn Evaluate> {
                match self {
                    $(Self::$kind(assertion) => Some(&**assertion),)+
                    Self::Unknown(_) => None,
                }
            }

            fn read_kind<'de, A: MapAccess<'de>>(key: String, fields: &mut A) -> Result<Self, A::Error> {
                match key.as_str() {
                    $($key => fields.next_value().map(Self::$kind),)+
                    _ => fields.next_value().map(|IgnoredAny| Self::Unknown(key)),
                }
            }

            fn kind_schemas(generator: &mut SchemaGenerator) -> Map<String, Value> {
                Map::from_iter([$(($key.to_owned(), generator.subschema_for::<$kind>().to_value())),+])
            }
        }
    };
}

kinds! {
    "score" => Score,
    "storage" => Storage,
    "world" => World,
    "gamerule" => Gamerule,
    "randomSequence" => RandomSequence,
    "forcedChunk" => ForcedChunk,
    "scoreboardObjective" => ScoreboardObjective,
    "scoreboardDisplay" => ScoreboardDisplay,
    "team" => Team,
    "bossbar" => BossBar,
    "scheduled" => Scheduled,
    "block" => Block,
    "player" => Player,
    "item" => Item,
    "entityCount" => EntityCount,
    "entity" => Entity,
    "advancement" => Advancement,
    "predicate" => Predicate,
    "loot" => Loot,
    "snapshot" => Snapshot,
    "output" => Output,
    "trace" => Trace,
    "eventTrace" => EventTrace,
    "diagnostic" => Diagnostic,
    "snapshotDiff" => SnapshotDiff,
}

impl Assertion {
    /// What a sandbox must record while it runs, for this to be judged.
    pub fn detail(&self) -> Detail {
        self.known().map_or(Detail::NONE, Evaluate::detail)
    }

    /// The golden file that it compares with, as it is written.
    pub fn golden_file(&self) -> Option<&Path> {
        match self {
            Self::Snapshot(snapshot) => snapshot.equals_file.as_deref(),
            _ => None,
        }
    }

    /// Reads a file of assertions: JSON (one, an array, or `{"assertions": […]}`), or else one shorthand a line.
    ///
    /// # Errors
    /// If the file cannot be read or an assertion is malformed.
    pub fn read_all(file: &Path) -> Result<Vec<Self>> {
        #[derive(serde::Deserialize)]
        struct Listed {
            assertions: Vec<Assertion>,
        }
        let text = read_text(file)?;
        if !text.trim_start().starts_with(['{', '[']) {
            let place = |line| Location::file(file.display().to_string()).at_line(line);
            let parse =
                |(line, text): (u32, &str)| text.parse().map_err(|error: Error| error.at(place(line)));
            return crate::significant_lines(&text).map(parse).collect();
        }
        let assertions = match read_json(file)? {
            json @ Value::Array(_) => decode(&json),
            json if json.get("assertions").is_some() => decode(&json).map(|Listed { assertions }| assertions),
            json => decode(&json).map(|assertion| vec![assertion]),
        };
        assertions.map_err(|problem| error_at(file, problem))
    }

    pub(crate) fn evaluate(&self, scene: &Scene) -> Verdict {
        let Some(assertion) = self.known() else {
            let hint = did_you_mean(self.kind(), Self::KEYS.iter().copied());
            return Ok(Some(format!("`{}` is not a kind of assertion{hint}", self.kind())));
        };
        assertion.evaluate(scene)
    }
}

/// The end of a message about an unknown word.
pub(crate) fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, candidates).map_or(String::new(), |closest| format!("; did you mean `{closest}`?"))
}

/// Parses a JSON object or a shorthand such as `score:#demo:runs>=1`.
impl FromStr for Assertion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let parsed = if text.starts_with('{') {
            parse_lenient_json(text).and_then(|json| decode(&json))
        } else {
            shorthand::parse(text)
        };
        parsed.map_err(|problem| Error::input(format!("invalid assertion `{text}`: {problem}")))
    }
}

impl<'de> Deserialize<'de> for Assertion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FirstKind)
    }
}

struct FirstKind;

impl<'de> Visitor<'de> for FirstKind {
    type Value = Assertion;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object with a kind of assertion as its key")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Assertion, A::Error> {
        let mut kinds = Vec::new();
        while let Some(key) = fields.next_key()? {
            kinds.push(Assertion::read_kind(key, &mut fields)?);
        }
        let first = kinds.into_iter().min_by_key(|kind| kind.known().is_none());
        Ok(first.unwrap_or(Assertion::Unknown(String::new())))
    }
}

impl JsonSchema for Assertion {
    fn schema_name() -> Cow<'static, str> {
        "Assertion".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "One expectation, with its kind as the key.",
            "type": "object",
            "properties": Self::kind_schemas(generator),
            "additionalProperties": false,
            "minProperties": 1,
            "maxProperties": 1,
        })
    }
}
