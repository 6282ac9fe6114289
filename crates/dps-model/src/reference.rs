//! How one data file names another, and what it asks of a loot context.

use std::fmt;

use dps_game::{Id, Registry};

use crate::loot_context::{DataSource, EntityTarget, Parameter};
use crate::named_enum;

named_enum! {
    /// A kind of file that another can name.
    pub enum ResourceKind("resource kind") {
        Predicate = "predicate",
        LootTable = "loot_table",
        ItemModifier = "item_modifier",
        Advancement = "advancement",
        Function = "function",
        Recipe = "recipe",
        IntProvider = "context_int_provider",
        FloatProvider = "context_float_provider",
        SlotSource = "slot_source",
    }
}

impl ResourceKind {
    /// Where the files of this kind are registered.
    pub const fn registry(self) -> Registry {
        match self {
            Self::Predicate => Registry::Predicate,
            Self::LootTable => Registry::LootTable,
            Self::ItemModifier => Registry::ItemModifier,
            Self::Advancement => Registry::Advancement,
            Self::Function => Registry::Function,
            Self::Recipe => Registry::Recipe,
            Self::IntProvider => Registry::ContextIntProvider,
            Self::FloatProvider => Registry::ContextFloatProvider,
            Self::SlotSource => Registry::SlotSource,
        }
    }
}

/// One file's mention of another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// The kind of file named.
    pub kind: ResourceKind,
    /// Its id.
    pub id: Id,
    /// The field of an advancement that names it, such as `rewards.loot`.
    pub field: Option<&'static str>,
}

/// A part of a file that cannot work without a parameter of the loot context.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    /// What it asks for.
    pub parameter: Parameter,
    /// How the part is written in one version or another: a type, or the name of an entity.
    pub words: &'static [&'static str],
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.words {
            [word] if *word != self.parameter.name() => write!(formatter, "`{word}`")?,
            _ => formatter.write_str("a condition, function or number")?,
        }
        write!(formatter, " needs the parameter `{}`", self.parameter)
    }
}

/// What a file depends on.
#[derive(Debug, Default)]
pub struct References {
    /// The files that it names.
    pub files: Vec<Reference>,
    /// What it asks of the context, without what those files ask.
    pub needs: Vec<Need>,
}

impl References {
    /// What `walk` finds, without repeats, sorted by kind and id.
    pub(crate) fn of(walk: impl FnOnce(&mut Self)) -> Self {
        let mut found = Self::default();
        walk(&mut found);
        found.files.sort_by(|a, b| (a.kind.name(), &a.id).cmp(&(b.kind.name(), &b.id)));
        found.files.dedup();
        found.needs.sort();
        found.needs.dedup();
        found
    }

    pub(crate) fn need(&mut self, parameter: Parameter, words: &'static [&'static str]) {
        self.needs.push(Need { parameter, words });
    }

    pub(crate) fn need_entity(&mut self, target: EntityTarget) {
        let words: &[&str] = match target {
            EntityTarget::This => &["this"],
            EntityTarget::Attacker => &["attacker", "killer", "attacking_entity"],
            EntityTarget::DirectAttacker => &["direct_attacker", "direct_killer"],
            EntityTarget::AttackingPlayer => &["attacking_player", "killer_player", "last_damage_player"],
            EntityTarget::Target => &["target_entity"],
            EntityTarget::Interacting => &["interacting_entity"],
        };
        self.need(target.parameter(), words);
    }

    pub(crate) fn need_source(&mut self, source: DataSource) {
        match source {
            DataSource::Entity(target) => self.need_entity(target),
            DataSource::BlockEntity => self.need(Parameter::BlockEntity, &["block_entity"]),
            DataSource::Tool => self.need(Parameter::Tool, &["tool"]),
        }
    }

    pub(crate) fn add(&mut self, kind: ResourceKind, id: &Id) {
        self.files.push(Reference { kind, id: id.clone(), field: None });
    }

    pub(crate) fn add_field<'a>(
        &mut self,
        field: &'static str,
        kind: ResourceKind,
        ids: impl IntoIterator<Item = &'a Id>,
    ) {
        self.files.extend(ids.into_iter().map(|id| Reference { kind, id: id.clone(), field: Some(field) }));
    }
}
