//! Loot tables, their pools and their entries.

use dps_game::{Id, ItemId, Registry};
use dps_nbt::Tag;

use super::{Function, Resource, SlotSource};
use crate::Registries;
use crate::decode::{Decode, Node, Result};
use crate::fields::{bare_tag, forgiving, type_of, unmodelled_type};
use crate::loot_context::{ContextType, Number};
use crate::predicate::Condition;
use crate::reference::{Reference, References, ResourceKind};

/// A recipe for random items.
#[derive(Debug, Clone, Default)]
pub struct LootTable {
    /// The occasion that the table is written for, if it says.
    pub context: Option<ContextType>,
    /// The random sequence to draw from, in place of the world's generator.
    pub random_sequence: Option<Id>,
    /// The pools, all of which are rolled.
    pub pools: Vec<Pool>,
    /// Applied to every stack, last.
    pub functions: Vec<Function>,
}

/// Entries from which each roll picks one.
#[derive(Debug, Clone)]
pub struct Pool {
    /// Whether the pool is rolled at all.
    pub conditions: Vec<Condition>,
    /// How many picks.
    pub rolls: Number,
    /// More picks for each point of luck.
    pub bonus_rolls: Number,
    /// The choices.
    pub entries: Vec<Entry>,
    /// Applied to every stack.
    pub functions: Vec<Function>,
}

/// A choice in a pool, or a group of them.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Whether it takes part in a roll.
    pub conditions: Vec<Condition>,
    /// What it offers.
    pub kind: EntryKind,
}

/// What an entry offers to a roll.
#[derive(Debug, Clone)]
pub enum EntryKind {
    /// The first child that passes its conditions.
    Alternatives(Vec<Entry>),
    /// The children up to the first that fails.
    Sequence(Vec<Entry>),
    /// Every child that passes.
    Group(Vec<Entry>),
    /// One choice.
    Leaf(Leaf),
}

/// A choice that can be picked.
#[derive(Debug, Clone)]
pub struct Leaf {
    /// Its share of the roll.
    pub weight: i32,
    /// More weight for each point of luck.
    pub quality: i32,
    /// Applied to every stack, first.
    pub functions: Vec<Function>,
    /// What picking it gives.
    pub yields: Yield,
}

/// What a picked entry gives.
#[derive(Debug, Clone)]
pub enum Yield {
    /// Nothing.
    Nothing,
    /// One item.
    Item(ItemId),
    /// One of each item of a tag.
    AllOf(Vec<ItemId>),
    /// A tag's items as separate choices, each with the entry's weight.
    OneOf(Vec<ItemId>),
    /// Another table's loot.
    Table(Resource<LootTable>),
    /// What the mined block holds: its `contents` or `sherds`.
    Dynamic(Id),
    /// The items in some slots.
    Slots(Box<SlotSource>),
}

impl LootTable {
    /// Decodes a loot table file.
    pub fn decode(tag: &Tag, registries: &Registries) -> Result<Self> {
        Self::from_tag(tag, registries)
    }

    /// The tables, predicates and modifiers that this table names.
    pub fn references(&self) -> Vec<Reference> {
        References::of(|found| self.find_references(found))
    }

    fn find_references(&self, found: &mut References) {
        found.add_functions(&self.functions);
        for pool in &self.pools {
            found.add_conditions(&pool.conditions);
            found.add_functions(&pool.functions);
            found.add_entries(&pool.entries);
        }
    }
}

impl Entry {
    pub(super) fn find_references(&self, found: &mut References) {
        found.add_conditions(&self.conditions);
        match &self.kind {
            EntryKind::Alternatives(children)
            | EntryKind::Sequence(children)
            | EntryKind::Group(children) => found.add_entries(children),
            EntryKind::Leaf(leaf) => {
                found.add_functions(&leaf.functions);
                match &leaf.yields {
                    Yield::Table(Resource::Named(id)) => found.add(ResourceKind::LootTable, id),
                    Yield::Table(Resource::Inline(table)) => table.find_references(found),
                    _ => {}
                }
            }
        }
    }
}

impl Decode for LootTable {
    fn decode(node: Node<'_>) -> Result<Self> {
        // The game reads a `type` that it does not know as if there were none.
        let context = node.optional::<Id>("type").ok().flatten();
        Ok(Self {
            context: context.as_ref().and_then(ContextType::from_id),
            random_sequence: node.optional("random_sequence")?,
            pools: node.or_default("pools")?,
            functions: node.or_default("functions")?,
        })
    }
}

impl Decode for Pool {
    fn decode(node: Node<'_>) -> Result<Self> {
        Ok(Self {
            conditions: node.or_default("conditions")?,
            rolls: node.required("rolls")?,
            bonus_rolls: forgiving(node, "bonus_rolls", Number::Constant(0.0))?,
            entries: node.required("entries")?,
            functions: node.or_default("functions")?,
        })
    }
}

impl Decode for Entry {
    fn decode(node: Node<'_>) -> Result<Self> {
        let kind = type_of(node, "type", Registry::LootPoolEntryType)?;
        let kind = match kind.path() {
            "alternatives" => EntryKind::Alternatives(node.or_default("children")?),
            "sequence" => EntryKind::Sequence(node.or_default("children")?),
            "group" => EntryKind::Group(node.or_default("children")?),
            _ => EntryKind::Leaf(Leaf {
                weight: node.or("weight", 1)?,
                quality: node.or("quality", 0)?,
                functions: node.or_default("functions")?,
                yields: decode_yield(node, &kind)?,
            }),
        };
        Ok(Self { conditions: node.or_default("conditions")?, kind })
    }
}

fn decode_yield(node: Node<'_>, kind: &Id) -> Result<Yield> {
    let profile = node.profile();
    Ok(match kind.path() {
        "empty" => Yield::Nothing,
        "item" => Yield::Item(node.required("name")?),
        "tag" => {
            let tag = node.required_with("name", |name| bare_tag(name, Registry::Item))?;
            let items = tag.ids().iter().filter_map(|id| profile.items().get(id)).collect();
            if node.required("expand")? { Yield::OneOf(items) } else { Yield::AllOf(items) }
        }
        "loot_table" if profile.has_loot_table_entry_value() => Yield::Table(node.required("value")?),
        "loot_table" => Yield::Table(Resource::Named(node.required("name")?)),
        "dynamic" => Yield::Dynamic(node.required("name")?),
        "slots" => Yield::Slots(node.required("slot_source")?),
        _ => return Err(unmodelled_type(node, kind)),
    })
}
