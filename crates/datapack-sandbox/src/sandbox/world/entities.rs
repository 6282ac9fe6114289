//! Counting and listing entities without a selector.

use std::collections::BTreeSet;

use dps_world::entity::Entity;
use dps_world::{EntityTagId, World};
use serde_json::Value;

use super::WorldView;
use crate::Result;

/// Which entities are meant. The default is all of them, players included. Ids have their namespace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityFilter<'a> {
    /// Only those of this type, such as `minecraft:pig`.
    pub kind: Option<&'a str>,
    /// Only those with this tag.
    pub tag: Option<&'a str>,
    /// Only those in this dimension.
    pub dimension: Option<&'a str>,
}

impl EntityFilter<'_> {
    fn test_in(self, world: &World) -> impl Fn(&Entity) -> bool {
        let names = world.names();
        let tag = self.tag.map(|tag| names.lookup::<EntityTagId>(tag));
        move |entity| {
            self.kind.is_none_or(|kind| entity.type_id().as_str() == kind)
                && tag.is_none_or(|tag| tag.is_some_and(|tag| entity.tags.contains(tag)))
                && self.dimension.is_none_or(|id| names.resolve(entity.dimension).as_str() == id)
        }
    }
}

impl<'a> WorldView<'a> {
    /// How many entities there are, players included.
    pub fn entity_count(self) -> usize {
        self.world.entity_ids().len()
    }

    /// How many players there are.
    pub fn player_count(self) -> usize {
        self.world.player_ids().len()
    }

    /// The players' names, in the order they joined.
    pub fn player_names(self) -> impl Iterator<Item = &'a str> {
        let players = self.world.player_ids().keys().filter_map(move |&id| self.world.entity_holder(id));
        players.map(move |holder| self.world.names().resolve(holder))
    }

    /// How many entities pass a filter.
    pub fn count_entities(self, filter: EntityFilter<'_>) -> usize {
        let passes = filter.test_in(self.world);
        self.world.entities().filter(|(_, entity)| passes(entity)).count()
    }

    /// The entities that pass a filter, as a snapshot shows them. Players come last, with all that `players` has.
    ///
    /// # Errors
    ///
    /// If they hold more than 128 MiB of NBT.
    pub fn entities_json(self, filter: EntityFilter<'_>) -> Result<Vec<Value>> {
        self.world.entities_json_where(filter.test_in(self.world)).map_err(|excess| self.refuse(excess))
    }

    /// Every tag that some entity has.
    pub fn entity_tags(self) -> BTreeSet<&'a str> {
        let tags = self.world.entities().flat_map(|(_, entity)| entity.tags.iter());
        tags.map(|tag| self.world.names().resolve(tag)).collect()
    }
}
