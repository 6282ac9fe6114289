//! Entities that were read from NBT once, to be added to the world any number of times.

use dps_nbt::{Compound, Tag};
use uuid::Uuid;

use super::{DroppedKey, Entity};
use crate::Names;

/// An entity and its passengers, depth first.
///
/// It holds the ids of their tags, so it is valid for as long as what [`Blueprint::intern_names`] interned.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) parts: Vec<Part>,
    /// The keys that they discarded.
    pub dropped: Vec<DroppedKey>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) entity: Entity,
    pub(crate) uuid: Option<Uuid>,
    pub(crate) team: Option<Tag>,
    /// The index of its vehicle among the parts.
    pub(crate) vehicle: Option<usize>,
}

pub(crate) fn passengers(nbt: &Compound) -> impl DoubleEndedIterator<Item = &Compound> {
    nbt.get("Passengers").and_then(Tag::as_list).into_iter().flatten().filter_map(Tag::as_compound)
}

impl Blueprint {
    /// Interns every name that a blueprint of `nbt` would hold.
    pub fn intern_names(nbt: &Compound, names: &mut Names) {
        let mut pending = vec![nbt];
        while let Some(nbt) = pending.pop() {
            for tag in nbt.get("Tags").and_then(Tag::as_list).into_iter().flatten().filter_map(Tag::as_str) {
                names.intern::<crate::EntityTagId>(tag);
            }
            pending.extend(passengers(nbt));
        }
    }
}
