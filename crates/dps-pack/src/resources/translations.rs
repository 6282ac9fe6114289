//! The game's English.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dps_model::text::{Language, NamesFromIds};

/// The formats of translation keys, from the game's data if it was given. Names fall back on their ids.
#[derive(Clone, Debug, Default)]
pub struct Translations(pub BTreeMap<String, String>);

impl Language for Translations {
    fn format(&self, key: &str) -> Option<Cow<'_, str>> {
        self.0.get(key).map(Cow::from).or_else(|| NamesFromIds.format(key))
    }
}
