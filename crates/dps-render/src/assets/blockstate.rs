//! Blockstate files: which models a block's properties select.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::block::BlockDescription;
use crate::diagnostic::{DiagnosticCode, Diagnostics};

#[derive(Debug, Deserialize)]
pub(crate) struct BlockstateFile {
    #[serde(default)]
    variants: serde_json::Map<String, Value>,
    multipart: Option<Vec<Case>>,
}

#[derive(Debug, Deserialize)]
struct Case {
    #[serde(default)]
    when: BTreeMap<String, Value>,
    apply: Value,
}

/// A model, and how a block turns it.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Variant {
    pub model: String,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    #[serde(default)]
    z: i32,
    #[serde(default)]
    pub uvlock: bool,
    weight: Option<std::num::NonZeroU32>,
}

impl Variant {
    pub(crate) fn of(model: String) -> Self {
        Self { model, ..Self::default() }
    }

    pub(crate) fn quarter_turns(&self) -> [i32; 3] {
        [self.x, self.y, self.z].map(|degrees| degrees / 90)
    }

    pub(crate) fn weight(&self) -> u64 {
        self.weight.map_or(1, |weight| weight.get().into())
    }
}

impl BlockstateFile {
    /// The parts of a block, each a list of variants to pick one from, unless the file does not fit it.
    pub(crate) fn select(
        &self,
        block: &BlockDescription<'_>,
        path: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<Vec<Variant>>> {
        if let Some(variants) = self.best_variant(block, path, diagnostics) {
            return Some(vec![read_variants(variants, path, diagnostics)?]);
        }
        let Some(cases) = &self.multipart else {
            diagnostics.report(DiagnosticCode::UnmatchedBlockstate, path, || {
                let properties = block.properties.iter().map(|(name, value)| format!("{name}={value}"));
                format!(
                    "no variant in {path} fits {}[{}]",
                    block.name,
                    properties.collect::<Vec<_>>().join(",")
                )
            });
            return None;
        };
        let applying =
            cases.iter().filter(|case| case.when.iter().all(|(key, test)| holds(key, test, block)));
        applying.map(|case| read_variants(&case.apply, path, diagnostics)).collect()
    }

    /// Of the keys that fit the block, the one that names the most properties.
    fn best_variant(
        &self,
        block: &BlockDescription<'_>,
        path: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<&Value> {
        let fitting = self.variants.iter().rev().filter_map(|(key, variants)| {
            let pairs = key.split(',').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('='));
            let Some(pairs) = pairs.collect::<Option<Vec<_>>>() else {
                let message = || format!("{path}: the key \"{key}\" is not a list of property=value");
                diagnostics.report(DiagnosticCode::InvalidBlockstateVariant, path, message);
                return None;
            };
            pairs
                .iter()
                .all(|(name, value)| block.get(name) == Some(value))
                .then_some((pairs.len(), variants))
        });
        fitting.max_by_key(|(named, _)| *named).map(|(_, variants)| variants)
    }
}

/// Whether one entry of a `when` holds. The JSON parser has already limited the nesting.
fn holds(key: &str, test: &Value, block: &BlockDescription<'_>) -> bool {
    let all_hold = |condition: &Value| {
        condition.as_object().is_some_and(|entries| entries.iter().all(|(key, test)| holds(key, test, block)))
    };
    let is_one_of = |values: &str| {
        block.get(key).is_some_and(|actual| {
            values
                .split('|')
                .any(|value| value.strip_prefix('!').map_or(value == actual, |not| not != actual))
        })
    };
    match (key, test) {
        ("OR", Value::Array(conditions)) => conditions.iter().any(all_hold),
        ("AND", Value::Array(conditions)) => conditions.iter().all(all_hold),
        (_, Value::String(values)) => is_one_of(values),
        (_, other) => is_one_of(&other.to_string()),
    }
}

fn read_variants(json: &Value, path: &str, diagnostics: &mut Diagnostics) -> Option<Vec<Variant>> {
    let listed = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
    let problem = match listed.iter().map(Variant::deserialize).collect::<Result<Vec<_>, _>>() {
        Ok(variants) if variants.is_empty() => "the list of models is empty".to_owned(),
        Ok(variants) => {
            let mut angles = variants.iter().flat_map(|variant| [variant.x, variant.y, variant.z]);
            if let Some(angle) = angles.find(|angle| angle % 90 != 0) {
                let message =
                    || format!("{path}: a model is turned by {angle}, which is not a multiple of 90");
                diagnostics.report(DiagnosticCode::InvalidModelRotation, path, message);
            }
            return Some(variants);
        }
        Err(error) => error.to_string(),
    };
    diagnostics.report(DiagnosticCode::InvalidBlockstateVariant, path, || format!("{path}: {problem}"));
    None
}
