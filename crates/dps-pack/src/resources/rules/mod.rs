//! The rules that the game holds a single file to, and that no schema can state.
//!
//! A rule looks only at values of the right type, and leaves the others to the schema, so that each mistake is
//! reported once and none hides another.

mod dialog;
mod enchantment;
mod environment;
mod heights;
mod ranges;
mod structures;
mod value;

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_game::Registry;
use dps_model::Registries;
use dps_nbt::{JsonTag, Tag};
use dps_source::json::Flaw;

pub(super) use self::value::Value;
use super::problems::in_resource;
use crate::{Index, Kind, Resource};

type Rule = fn(&Value<'_>) -> Vec<Flaw>;

/// The rules whose breach makes the game refuse a file of this kind.
fn rules_of(kind: &Kind) -> &'static [Rule] {
    match kind {
        Kind::Entry(Registry::Biome) => &[ranges::spawn_counts, ranges::providers],
        Kind::Entry(Registry::ConfiguredFeature | Registry::PlacedFeature) => &[ranges::providers],
        Kind::Entry(Registry::Dialog) => &[dialog::pause],
        Kind::Entry(Registry::Dimension) => &[heights::of_inline_type],
        Kind::Entry(Registry::DimensionType) => &[heights::of_type, ranges::providers],
        Kind::Entry(Registry::Enchantment) => &[enchantment::requirements, ranges::providers],
        Kind::Entry(Registry::Structure) => &[structures::reach, ranges::spawn_counts],
        Kind::Entry(Registry::TestEnvironment | Registry::TestInstance) => &[environment::gamerules],
        Kind::Other(folder) => match folder.as_str() {
            "worldgen/carver" | "worldgen/configured_carver" => &[ranges::providers],
            "worldgen/noise_settings" => &[heights::of_terrain],
            "worldgen/structure_set" => &[structures::spacing],
            _ => &[],
        },
        _ => &[],
    }
}

/// What the rules have against a file of this kind.
pub(super) fn breaches(kind: &Kind, definition: &Tag, registries: &Registries) -> Vec<Flaw> {
    let root = Value::root(definition, registries);
    rules_of(kind).iter().flat_map(|rule| rule(&root)).collect()
}

/// A warning for each range in loot, a predicate or an advancement that no value lies in.
pub(super) fn empty_ranges(index: &Index, registries: &Registries) -> Vec<Diagnostic> {
    let has_ranges =
        |file: &&Resource| matches!(file.kind, Kind::Entry(registry) if registry.is_reloadable());
    let check = |file: &Resource| {
        let flaws = file.placed(with_root(file, registries, ranges::bounds).unwrap_or_default());
        let warn = |flaw: Flaw| Diagnostic::new(DiagnosticCode::EmptyRange, flaw.message);
        flaws.into_iter().map(|(place, flaw)| in_resource(file, place, warn(flaw))).collect::<Vec<_>>()
    };
    index.authored().filter(has_ranges).flat_map(check).collect()
}

/// What `look` sees in a file. `None` if it is not JSON, or is known to be broken.
pub(super) fn with_root<T>(
    file: &Resource,
    registries: &Registries,
    look: impl FnOnce(&Value<'_>) -> T,
) -> Option<T> {
    Some(match file.kind {
        Kind::Entry(registry) => look(&Value::root(registries.definition(registry, &file.id)?, registries)),
        _ => look(&Value::root(&Tag::from(file.json::<JsonTag>().ok()?), registries)),
    })
}
