//! The blocks that open a screen, and what a player does in one.

mod containers;
mod crafting;

use dps_game::math::{BlockPos, Direction};
use dps_model::EquipmentSlot::MainHand;
use dps_model::decode::Decode;
use dps_model::item::ItemPredicate;
use dps_nbt::Tag;

use super::orientation::CHESTS;
use crate::actor::Actor;
use crate::blocks::open_container;
use crate::context::Fallible;
use crate::query::is_among;

/// The blocks that open a screen, each with the statistic that counts it, if any.
const MENUS: &[(&str, Option<&str>)] = &[
    ("chest _copper_chest copper_chest", Some("open_chest")),
    ("trapped_chest", Some("trigger_trapped_chest")),
    ("barrel", Some("open_barrel")),
    ("ender_chest", Some("open_enderchest")),
    ("shulker_box _shulker_box", Some("open_shulker_box")),
    ("crafting_table", Some("interact_with_crafting_table")),
    ("furnace", Some("interact_with_furnace")),
    ("blast_furnace", Some("interact_with_blast_furnace")),
    ("smoker", Some("interact_with_smoker")),
    ("brewing_stand", Some("interact_with_brewingstand")),
    ("beacon", Some("interact_with_beacon")),
    ("anvil _anvil", Some("interact_with_anvil")),
    ("grindstone", Some("interact_with_grindstone")),
    ("loom", Some("interact_with_loom")),
    ("stonecutter", Some("interact_with_stonecutter")),
    ("cartography_table", Some("interact_with_cartography_table")),
    ("smithing_table", Some("interact_with_smithing_table")),
    ("dispenser", Some("inspect_dispenser")),
    ("dropper", Some("inspect_dropper")),
    ("hopper", Some("inspect_hopper")),
    ("crafter enchanting_table", None),
];

/// How a click on a block with a screen comes out. The block takes the click in each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    Open,
    Locked,
    /// Its lid cannot move.
    Blocked,
}

impl Actor<'_, '_> {
    /// `None` if the block has no screen.
    pub(super) fn open_menu(&mut self, pos: BlockPos) -> Fallible<Option<Opening>> {
        let name = self.block(pos).name();
        let Some((_, statistic)) = MENUS.iter().find(|(names, _)| is_among(name, names)) else {
            return Ok(None);
        };
        let parts = [Some(pos), self.other_half(pos)].into_iter().flatten();
        if parts.clone().any(|part| self.is_blocked(part)) {
            return Ok(Some(Opening::Blocked));
        }
        // The game counts the attempt, even if the lock then turns the player away.
        if let Some(statistic) = statistic {
            self.award_custom(statistic);
        }
        if parts.clone().any(|part| self.is_locked(part)) {
            return Ok(Some(Opening::Locked));
        }
        match name {
            "barrel" => self.set_property(pos, "open", "true")?,
            "trapped_chest" => self.server.note_unsupported("the power of an open trapped chest"),
            _ => {}
        }
        for part in parts {
            open_container(self.server, self.place().dimension, part, Some(self.id))?;
        }
        Ok(Some(Opening::Open))
    }

    /// The other block of a double chest.
    fn other_half(&self, pos: BlockPos) -> Option<BlockPos> {
        let right = self.block(pos).facing().clockwise();
        let other = match self.block(pos).value("type")? {
            "left" => pos.neighbour(right),
            "right" => pos.neighbour(right.opposite()),
            _ => return None,
        };
        (self.block(other).name() == self.block(pos).name()).then_some(other)
    }

    fn is_blocked(&self, pos: BlockPos) -> bool {
        let name = self.block(pos).name();
        if is_among(name, "shulker_box _shulker_box") {
            let lid = self.block(pos).facing();
            return self.block(pos.neighbour(lid)).is_full_cube();
        }
        (is_among(name, CHESTS) || name == "ender_chest")
            && self.block(pos.neighbour(Direction::Up)).conducts()
    }

    /// Whether the block has a lock that the item in the main hand does not fit.
    fn is_locked(&self, pos: BlockPos) -> bool {
        let Some(container) = self.block_entity(pos) else { return false };
        let (key, registries) = (self.held(MainHand), self.server.registries());
        if self.server.profile().has_lock_predicate() {
            let lock =
                container.stored("lock").and_then(|lock| ItemPredicate::from_tag(lock, registries).ok());
            return lock.is_some_and(|lock| !lock.matches(&key, registries));
        }
        let lock = container.stored("Lock").and_then(Tag::as_str).filter(|lock| !lock.is_empty());
        lock.is_some_and(|lock| key.custom_name(registries).is_none_or(|name| name.plain() != lock))
    }
}
