//! Putting down and breaking one block, as `setblock` and `fill` do.

use dps_game::BlockState;
use dps_game::math::BlockPos;
use dps_model::block::BlockInput;
use dps_model::item::ItemStack;
use dps_world::block_entity::BlockEntity;
use dps_world::entity::DroppedKey;
use dps_world::{DimensionId, EntityId, World};

use crate::lower::{Args, Lowered};
use crate::outcome::{Failure, Fallible};
use crate::runtime::Event;
use crate::server::Server;
use crate::{combat, loot, text};

/// A block argument, with its data already loaded.
#[derive(Debug, Default)]
pub(super) struct NewBlock {
    pub(super) state: BlockState,
    /// Present if the command gives data and the block can hold it.
    pub(super) data: Option<BlockEntity>,
    pub(super) has_block_entity: bool,
    dropped: Vec<DroppedKey>,
}

impl NewBlock {
    pub(super) fn lower(args: &mut Args) -> Lowered<Self> {
        let BlockInput { state, nbt, .. } = args.take()?;
        let blank = BlockEntity::new(args.profile(), state);
        let mut block = Self { state, has_block_entity: blank.is_some(), ..Self::default() };
        if let Some((mut data, nbt)) = blank.zip(nbt) {
            block.dropped = data.load(&nbt, &args.resources.registries);
            block.data = Some(data);
        }
        Ok(block)
    }

    /// Warns of the keys of its data that the game would discard.
    #[inline]
    pub(super) fn warn_of_dropped(&self, server: &mut Server) {
        if !self.dropped.is_empty() {
            server.warn_of_dropped(self.dropped.clone());
        }
    }

    /// Puts it down, and says whether the game counts that as a change.
    #[inline]
    pub(super) fn place(&self, server: &mut Server, dimension: DimensionId, pos: BlockPos) -> bool {
        let is_new_state = server.world.set_block(dimension, pos, self.state);
        if !self.has_block_entity {
            return is_new_state;
        }
        if server.profile().has_block_data_kept_on_placing() {
            return self.write_data(server, dimension, pos) || is_new_state;
        }
        // Older versions empty a container first, even when they then find nothing to change.
        empty_container(server.world, dimension, pos);
        if is_new_state {
            self.write_data(server, dimension, pos);
        }
        is_new_state
    }

    /// Says whether the block entity changed.
    fn write_data(&self, server: &mut Server, dimension: DimensionId, pos: BlockPos) -> bool {
        let Some(data) = &self.data else { return false };
        let differs = server.world.block_entity(dimension, pos) != Some(data);
        if differs && let Some(block_entity) = server.world.block_entity_mut(dimension, pos) {
            block_entity.clone_from(data);
            finish_loading(server, dimension, pos);
        }
        differs
    }
}

/// What follows from a block's data having been loaded.
pub(crate) fn finish_loading(server: &mut Server, dimension: DimensionId, pos: BlockPos) {
    text::resolve_sign(server, dimension, pos);
    note_command_block(server, dimension, pos);
}

/// Says that the block at `pos` does not run here, if it is a command block that starts by itself in the game.
pub(super) fn note_command_block(server: &mut Server, dimension: DimensionId, pos: BlockPos) {
    const GAP: &str = "running command blocks";
    let (world, blocks) = (&*server.world, server.profile().blocks());
    let would_run = world.block_entity(dimension, pos).is_some_and(BlockEntity::is_always_active)
        && blocks.id(blocks.block_of(world.block(dimension, pos))).path() != "chain_command_block"
        && combat::is_rule_on(world, "command_blocks_work");
    // One command may place many of them.
    if would_run && !server.runtime.events.iter().any(|event| matches!(event, Event::Unsupported(GAP))) {
        server.note_unsupported(GAP);
    }
}

fn empty_container(world: &mut World, dimension: DimensionId, pos: BlockPos) {
    let has_items = world.block_entity(dimension, pos).is_some_and(|old| !old.items().is_empty());
    if has_items && let Some(container) = world.block_entity_mut(dimension, pos) {
        for slot in 0..container.slot_count() {
            container.set_slot(slot, ItemStack::EMPTY);
        }
    }
}

/// Breaks a block, which drops its loot and what it held. Says whether there was one.
pub(super) fn destroy(server: &mut Server, dimension: DimensionId, pos: BlockPos) -> Fallible<bool> {
    if server.profile().blocks().is_air(server.world.block(dimension, pos)) {
        return Ok(false);
    }
    let drops = block_loot(server, dimension, pos, &ItemStack::EMPTY, None)?;
    remove(server, dimension, pos, drops).map(|()| true)
}

/// Clears a block, and leaves `drops` and what it held in its place.
pub(crate) fn remove(
    server: &mut Server,
    dimension: DimensionId,
    pos: BlockPos,
    mut drops: Vec<ItemStack>,
) -> Fallible<()> {
    // A shulker box keeps its items, which its loot table copies.
    if server.world.block_entity(dimension, pos).is_some_and(|found| found.kind().path() != "shulker_box") {
        loot::unpack_container(server, dimension, pos)?;
        let held = server.world.block_entity(dimension, pos).map(|found| found.items().as_slice());
        drops.extend_from_slice(held.unwrap_or_default());
    }
    server.world.set_block(dimension, pos, BlockState::AIR);
    drops.into_iter().for_each(|stack| loot::drop_stack(server, dimension, pos.center(), stack));
    Ok(())
}

/// A block whose table is missing still breaks, with a warning.
pub(crate) fn block_loot(
    server: &mut Server,
    dimension: DimensionId,
    pos: BlockPos,
    tool: &ItemStack,
    breaker: Option<EntityId>,
) -> Fallible<Vec<ItemStack>> {
    let rule = server.profile().gamerules().get_by_either_name("block_drops");
    if rule.is_some_and(|(rule, _)| !server.world.gamerule(rule).as_bool()) {
        return Ok(Vec::new());
    }
    match loot::block_drops(server, dimension, pos, tool, breaker) {
        Err(Failure::Error(fault)) => {
            let is_repeat =
                |event: &Event| matches!(event, Event::Warning(given) if given.message == fault.message);
            if !server.runtime.events.iter().any(is_repeat) {
                server.warn(fault.ambient());
            }
            Ok(Vec::new())
        }
        drops => drops.map(Option::unwrap_or_default),
    }
}
