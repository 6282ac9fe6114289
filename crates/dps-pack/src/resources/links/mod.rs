//! What is wrong between files, though each is right by itself.

pub(super) mod cycles;
pub(super) mod dropped_tags;
pub(super) mod feature_order;
mod generated_biomes;
mod graph;
mod loot_contexts;
pub(super) mod parents;

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_model::loot::ResourceKind;

use super::problems::{capped, in_resource};
use super::{Dangling, Resources, rules};
use crate::Kind;
use crate::problem::MAX_SEARCHES;

impl Resources {
    /// What is wrong in JSON files that the game loads all the same. Only a lint asks, so loading does not look.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let Self { index, registries, data, .. } = self;
        // An advancement without its parent does not load, which loading has said.
        let dangling =
            self.dangling().filter(|dangling| dangling.reference.kind != ResourceKind::Advancement);
        let explain = |(position, dangling)| self.leads_nowhere(&dangling, position < MAX_SEARCHES);
        let mut found: Vec<_> = dangling.enumerate().map(explain).collect();
        if !index.profile().has_reloadable_registries() {
            found.extend(cycles::in_loot(index, data));
        }
        found.extend(loot_contexts::problems(index, data));
        found.extend(feature_order::in_unused_biomes(index, registries));
        found.extend(rules::empty_ranges(index, registries));
        capped(found.iter().map(|problem| (problem, 0)))
    }

    fn leads_nowhere(&self, dangling: &Dangling<'_>, suggests: bool) -> Diagnostic {
        let Dangling { registry, owner, reference } = dangling;
        let (id, registries) =
            (&reference.id, if suggests { &self.registries } else { &self.terse_registries });
        let field = reference.field.map(|field| format!(" (at `{field}`)")).unwrap_or_default();
        let (cause, hint) = match reference.kind {
            ResourceKind::Function => {
                let unknown = self.functions.unknown(id);
                (unknown.message, unknown.hint)
            }
            _ => {
                let unknown = registries.unknown(reference.kind.registry(), id);
                (unknown.to_string(), unknown.hint())
            }
        };
        let diagnostic =
            Diagnostic { hint, ..Diagnostic::new(DiagnosticCode::UnknownResource, cause + &field) };
        match self.index.get(&Kind::Entry(*registry), owner) {
            Some(file) => in_resource(file, file.place_of_id(reference.field, id), diagnostic),
            None => Diagnostic { resource: Some((*owner).clone()), ..diagnostic },
        }
    }
}
