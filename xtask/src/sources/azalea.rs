//! The azalea crates: built-in registries, flattened tags and eye heights, read from generated Rust.

use std::collections::BTreeMap;

use anyhow::Result;
use dps_game::DataSet;
use regex::Regex;

use super::{cargo_crate, read, short};

/// The version of azalea-entity and azalea-inventory that a data set pins.
pub(crate) fn defaults_version(data: DataSet) -> &'static str {
    data.sources().azalea_defaults
}

/// The built-in registries and tags of one release of azalea-registry.
pub(crate) struct Registries {
    /// For each enum, the id of each variant.
    enums: BTreeMap<String, BTreeMap<String, String>>,
    version: &'static str,
}

impl Registries {
    pub(crate) fn load(version: &'static str) -> Result<Registries> {
        let source = cargo_crate("azalea-registry", version)?.join("src");
        let builtin = source.join("builtin.rs");
        let text = read(&if builtin.exists() { builtin } else { source.join("lib.rs") })?;
        let mut enums = BTreeMap::<String, BTreeMap<_, _>>::new();
        let mut current = "";
        for line in text.lines() {
            if let Some(name) = line.strip_prefix("enum ") {
                current = name.trim_end_matches(" {");
            } else if let Some((variant, id)) = line.trim().split_once(" => \"") {
                let id = short(id.trim_end_matches(['"', ',']));
                enums.entry(current.to_owned()).or_default().insert(variant.to_owned(), id);
            }
        }
        Ok(Registries { enums, version })
    }

    /// The ids of a registry, if it is built in to this release.
    pub(crate) fn ids(&self, registry: &str) -> Option<Vec<String>> {
        let variants = enum_names(registry).iter().find_map(|name| self.enums.get(name))?;
        Some(variants.values().cloned().collect())
    }

    /// The id that `Enum::Variant` stands for.
    pub(crate) fn id_of(&self, name: &str, variant: &str) -> Option<&String> {
        self.enums.get(name)?.get(variant)
    }

    /// A registry's flattened tags, with `_` for each `/` in their names; `None` if the crate has none.
    pub(crate) fn tags(&self, registry: &str) -> Result<Option<BTreeMap<String, Vec<String>>>> {
        let file = match registry {
            "entity_type" => "src/tags/entities.rs".to_owned(),
            _ => format!("src/tags/{registry}s.rs"),
        };
        let path = cargo_crate("azalea-registry", self.version)?.join(file);
        if !path.exists() {
            return Ok(None);
        }
        let text = read(&path)?;
        let tags = text.split("pub static ").skip(1).filter_map(|tag| {
            let (name, body) = tag.split_once(':')?;
            let paths = body.split(|c: char| !c.is_alphanumeric() && c != ':' && c != '_');
            let members = paths.filter_map(|path| path.split_once("::"));
            let members = members.filter_map(|(name, variant)| self.id_of(name, variant).cloned());
            // azalea corrects the game's spelling.
            Some((name.to_lowercase().replace("convertible", "convertable"), members.collect()))
        });
        Ok(Some(tags.collect()))
    }
}

/// The names that the enum of a registry has had, the one to prefer first.
fn enum_names(registry: &str) -> Vec<String> {
    let capitalise = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name: String = registry.replace("_type", "_kind").split(['_', '/']).map(capitalise).collect();
    match registry {
        "block" | "item" => vec![name.clone(), name + "Kind"],
        "data_component_predicate_type" => vec![name, "ItemSubPredicateKind".to_owned()],
        "menu" => vec!["MenuKind".to_owned()],
        _ => vec![name],
    }
}

/// The height and eye height of each entity type whose eyes are not at the usual 85%.
pub(crate) fn eye_heights(version: &'static str) -> Result<BTreeMap<String, (f32, f32)>> {
    let registries = Registries::load(version)?;
    let text = read(&cargo_crate("azalea-entity", version)?.join("src/dimensions.rs"))?;
    let pattern =
        r"EntityKind::(\w+) => [\s{]*EntityDimensions::new\([\d.]+, ([\d.]+)\)\s*\.eye_height\(([\d.]+)\)";
    let mut heights = BTreeMap::new();
    for (_, [variant, height, eyes]) in Regex::new(pattern)?.captures_iter(&text).map(|found| found.extract())
    {
        if let Some(id) = registries.id_of("EntityKind", variant) {
            heights.insert(id.clone(), (height.parse()?, eyes.parse()?));
        }
    }
    Ok(heights)
}
