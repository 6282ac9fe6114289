//! What is wrong between files, though each is right by itself.

pub(super) mod cycles;
pub(super) mod dropped_tags;
pub(super) mod feature_order;
mod generated_biomes;
mod graph;
mod loot_contexts;
pub(super) mod parents;

use dps_diagnostic::Diagnostic;

use super::problems::capped;
use super::{Resources, rules};

impl Resources {
    /// What is wrong in JSON files that the game loads all the same. Only a lint asks, so loading does not look.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let Self { index, registries, data, .. } = self;
        let mut found = Vec::new();
        if !index.profile().has_reloadable_registries() {
            found.extend(cycles::in_loot(index, data));
        }
        found.extend(loot_contexts::problems(index, data));
        found.extend(feature_order::in_unused_biomes(index, registries));
        found.extend(rules::empty_ranges(index, registries));
        capped(found.iter().map(|problem| (problem, 0)))
    }
}
