//! What the packs hold, for people and tools: the index, its summary, and references that lead nowhere.

use std::collections::BTreeSet;
use std::fmt;

use dps_game::{Id, Registry};
use dps_model::loot::{Reference, ResourceKind};
use serde::{Serialize, Serializer};

use super::{Resources, SourceText};
use crate::{Kind, Resource};

/// The `pack` of a function that the caller gave.
const SYNTHETIC_PACK: &str = "<synthetic>";

/// How closely the sandbox follows the game in using a kind of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Behavior {
    /// As the game does.
    Exact,
    /// As the game does, within what the sandbox models.
    Modeled,
    /// Commands can name it, but its contents have no effect.
    ObservedNoop,
    /// It is listed and never read.
    Unsupported,
}

impl Behavior {
    /// The name in the protocol and in reports, such as `observed-noop`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Modeled => "modeled",
            Self::ObservedNoop => "observed-noop",
            Self::Unsupported => "unsupported",
        }
    }

    pub fn of(kind: &Kind) -> Self {
        match kind {
            Kind::Tag(_) => Self::Exact,
            Kind::Entry(Registry::StructureTemplate | Registry::Dimension | Registry::DimensionType)
            | Kind::Test => Self::Modeled,
            Kind::Entry(registry) if registry.is_reloadable() || *kind == Kind::FUNCTION => Self::Modeled,
            Kind::Entry(_) => Self::ObservedNoop,
            Kind::Other(_) | Kind::OtherTag(_) => Self::Unsupported,
        }
    }
}

impl Serialize for Behavior {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A type of resource that packs can hold in some version.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResourceType {
    /// Its name, as in [`ResourceEntry::kind`].
    pub name: String,
    /// Its folder under `data/<namespace>/`.
    pub folder: String,
    /// How far the sandbox models it.
    pub behavior: Behavior,
}

/// One file of a pack, or one function source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResourceEntry {
    /// The singular folder name, such as `function` or `tag/block`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its id.
    pub id: Id,
    /// Its file or label. A file in a zip is written `pack.zip!/data/…`.
    pub file: String,
    /// The pack's path, or `<synthetic>` for a function source.
    pub pack: String,
    /// Its number, counted from 0 through the packs from the lowest.
    pub order: usize,
    /// False if a later pack replaces or filters it.
    pub active: bool,
    /// How its kind is used.
    pub behavior: Behavior,
    /// The file that it replaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides: Option<String>,
    /// The file that replaces it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overridden_by: Option<String>,
}

/// How many resources are active, by kind. Those that did not load count too, and the game's own do not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResourceSummary {
    /// Functions, with the function sources.
    pub functions: usize,
    /// Loot tables.
    pub loot_tables: usize,
    /// Predicates.
    pub predicates: usize,
    /// Advancements.
    pub advancements: usize,
    /// Recipes.
    pub recipes: usize,
    /// Item modifiers.
    pub item_modifiers: usize,
    /// Tags other than function tags.
    pub tags: usize,
    /// The kinds among `raw_resources`.
    pub raw_resource_kinds: usize,
    /// Resources of any other kind.
    pub raw_resources: usize,
    /// All entries of the index.
    pub resource_index: usize,
    /// Those that are active.
    pub active_resources: usize,
    /// Those that are not.
    pub overridden_resources: usize,
    /// What `#minecraft:load`, `#minecraft:tick` and JSON resources name and nothing provides.
    pub missing_references: Vec<MissingReference>,
}

/// A resource that another names, and that does not exist. It displays as `source -> type id`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MissingReference {
    /// What names it, such as `#minecraft:load` or `advancement demo:root rewards.loot`.
    pub source: String,
    /// Its kind, such as `loot_table`.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// Its id.
    pub id: Id,
}

impl fmt::Display for MissingReference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {} {}", self.source, self.kind, self.id)
    }
}

impl Resources {
    /// The index, sorted by kind, id and order.
    pub fn resource_entries(&self) -> Vec<ResourceEntry> {
        let sources = self.sources.values().zip(self.index.resources().len()..);
        let mut entries: Vec<_> = self.users_resources().map(|resource| self.pack_entry(resource)).collect();
        entries.extend(sources.map(|(source, order)| self.source_entry(source, order)));
        entries.sort_by(|a, b| (&a.kind, &a.id, a.order).cmp(&(&b.kind, &b.id, b.order)));
        entries
    }

    fn users_resources(&self) -> impl Iterator<Item = &Resource> {
        self.index.resources().iter().filter(|resource| !resource.pack.is_game())
    }

    /// The function source that takes the place of `resource`.
    fn source_over(&self, resource: &Resource) -> Option<&SourceText> {
        self.sources.get(&resource.id).filter(|_| resource.kind == Kind::FUNCTION && resource.is_active())
    }

    fn pack_entry(&self, resource: &Resource) -> ResourceEntry {
        let source = self.source_over(resource).map(|source| source.file.to_string());
        ResourceEntry {
            kind: resource.kind.name().into(),
            id: resource.id.clone(),
            file: resource.file(),
            pack: resource.pack.location().to_owned(),
            order: resource.order,
            active: resource.is_active() && source.is_none(),
            behavior: Behavior::of(&resource.kind),
            overrides: self.index.overrides(resource).map(Resource::file),
            overridden_by: source.or_else(|| self.index.overridden_by(resource).map(Resource::file)),
        }
    }

    fn source_entry(&self, source: &SourceText, order: usize) -> ResourceEntry {
        ResourceEntry {
            kind: Kind::FUNCTION.name().into(),
            id: source.id.clone(),
            file: source.file.to_string(),
            pack: SYNTHETIC_PACK.to_owned(),
            order,
            active: true,
            behavior: Behavior::of(&Kind::FUNCTION),
            overrides: self.index.get(&Kind::FUNCTION, &source.id).map(Resource::file),
            overridden_by: None,
        }
    }

    /// The file and text of the active resource of a kind such as `loot_table`.
    pub fn resource_text(&self, kind: &str, id: &Id) -> Option<Result<(String, String), crate::Problem>> {
        if let Some(source) = self.sources.get(id).filter(|_| kind == Kind::FUNCTION.name()) {
            return Some(Ok((source.file.to_string(), source.text.to_string())));
        }
        let mut resources = self.index.resources().iter();
        let found =
            resources.rfind(|known| known.id == *id && known.is_active() && known.kind.name() == kind)?;
        Some(found.text().map(|text| (found.file(), text)))
    }

    /// Worked out once, since every answer of the protocol carries it.
    pub fn summary(&self) -> &ResourceSummary {
        self.summary.get_or_init(|| self.summarize())
    }

    /// Keeps the summary right after a source with a new id was added, without going over the packs if it can.
    pub(crate) fn count_new_source(&mut self, id: &Id) {
        let is_in_pack = self.index.get(&Kind::FUNCTION, id).is_some();
        match self.summary.get_mut() {
            Some(summary)
                if !is_in_pack && summary.missing_references.iter().all(|missing| missing.id != *id) =>
            {
                summary.functions += 1;
                summary.resource_index += 1;
                summary.active_resources += 1;
            }
            _ => drop(self.summary.take()),
        }
    }

    fn summarize(&self) -> ResourceSummary {
        let sources = self.sources.len();
        let mut summary =
            ResourceSummary { functions: sources, active_resources: sources, ..Default::default() };
        let (mut tags, mut raw_kinds) = (BTreeSet::new(), BTreeSet::new());
        for resource in self.users_resources() {
            if !resource.is_active() || self.source_over(resource).is_some() {
                summary.overridden_resources += 1;
                continue;
            }
            summary.active_resources += 1;
            match resource.kind {
                Kind::Entry(Registry::Function) => summary.functions += 1,
                Kind::Entry(Registry::LootTable) => summary.loot_tables += 1,
                Kind::Entry(Registry::Predicate) => summary.predicates += 1,
                Kind::Entry(Registry::Advancement) => summary.advancements += 1,
                Kind::Entry(Registry::Recipe) => summary.recipes += 1,
                Kind::Entry(Registry::ItemModifier) => summary.item_modifiers += 1,
                Kind::Tag(Registry::Function) | Kind::Test => {}
                Kind::Tag(_) | Kind::OtherTag(_) => drop(tags.insert((resource.kind.name(), &resource.id))),
                Kind::Entry(_) | Kind::Other(_) => {
                    summary.raw_resources += 1;
                    raw_kinds.insert(resource.kind.name());
                }
            }
        }
        ResourceSummary {
            tags: tags.len(),
            raw_resource_kinds: raw_kinds.len(),
            resource_index: summary.active_resources + summary.overridden_resources,
            missing_references: self.missing_references(),
            ..summary
        }
    }

    fn missing_references(&self) -> Vec<MissingReference> {
        let in_tags = self.function_tags.missing.iter();
        let in_tags = in_tags.filter(|entry| matches!(entry.tag.vanilla_path(), Some("load" | "tick")));
        let in_tags = in_tags.map(|entry| MissingReference {
            source: format!("#{}", entry.tag),
            kind: if entry.is_tag { "tag/function" } else { "function" },
            id: entry.id.clone(),
        });
        let dangling = self.data.references().filter(|(.., reference)| !self.provides(reference));
        let in_json = dangling.map(|(registry, owner, reference)| {
            let field = reference.field.map(|field| format!(" {field}")).unwrap_or_default();
            let source = format!("{} {owner}{field}", Kind::Entry(registry));
            MissingReference { source, kind: reference.kind.name(), id: reference.id }
        });
        in_tags.chain(in_json).collect()
    }

    fn provides(&self, Reference { kind, id, .. }: &Reference) -> bool {
        match kind {
            ResourceKind::Function => self.functions.find(id).is_some(),
            _ => self.registries.accepts(kind.registry(), id),
        }
    }
}
