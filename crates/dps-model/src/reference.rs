//! How one data file names another.

use dps_game::Id;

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

/// Gathers references during a walk.
#[derive(Debug, Default)]
pub(crate) struct References(Vec<Reference>);

impl References {
    /// What `walk` finds, without repeats, sorted by kind and id.
    pub(crate) fn of(walk: impl FnOnce(&mut Self)) -> Vec<Reference> {
        let mut found = Self::default();
        walk(&mut found);
        found.0.sort_by(|a, b| (a.kind.name(), &a.id).cmp(&(b.kind.name(), &b.id)));
        found.0.dedup();
        found.0
    }

    pub(crate) fn add(&mut self, kind: ResourceKind, id: &Id) {
        self.0.push(Reference { kind, id: id.clone(), field: None });
    }

    pub(crate) fn add_field<'a>(
        &mut self,
        field: &'static str,
        kind: ResourceKind,
        ids: impl IntoIterator<Item = &'a Id>,
    ) {
        self.0.extend(ids.into_iter().map(|id| Reference { kind, id: id.clone(), field: Some(field) }));
    }
}
