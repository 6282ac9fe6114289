//! Slot sources: which slots a `slots` entry drops the items of.

use dps_game::Id;

use super::ContainerComponent;
use crate::decode::{Decode, Node, Result};
use crate::item::ItemPredicate;
use crate::loot_context::DataSource;
use crate::slot::SlotRange;

/// A selection of slots.
#[derive(Debug, Clone)]
pub enum SlotSource {
    /// Several selections, one after another.
    Group(Vec<SlotSource>),
    /// Slots of an entity or block entity.
    Range { source: DataSource, slots: SlotRange },
    /// The slots inside the selected items.
    Contents { source: Box<SlotSource>, component: ContainerComponent },
    /// The selected slots whose items pass.
    Filtered { source: Box<SlotSource>, filter: Box<ItemPredicate> },
    /// The first of the selected slots.
    Limit { source: Box<SlotSource>, limit: usize },
}

impl Decode for SlotSource {
    fn decode(node: Node<'_>) -> Result<Self> {
        const KINDS: [&str; 6] = ["empty", "group", "slot_range", "contents", "filtered", "limit_slots"];
        if node.is_list() {
            return node.decode().map(Self::Group);
        }
        let source = || node.required("slot_source");
        Ok(match node.required::<Id>("type")?.path() {
            "empty" => Self::Group(Vec::new()),
            "group" => Self::Group(node.required("terms")?),
            "slot_range" => Self::Range { source: node.required("source")?, slots: node.required("slots")? },
            "contents" => Self::Contents { source: source()?, component: node.required("component")? },
            "filtered" => Self::Filtered { source: source()?, filter: node.required("item_filter")? },
            "limit_slots" => Self::Limit {
                source: source()?,
                limit: node.required_with("limit", |limit| limit.int_in(1..=i32::MAX))? as usize,
            },
            other => return Err(node.unknown("slot source", other, KINDS)),
        })
    }
}
