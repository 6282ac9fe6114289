//! Placing the block that a hand holds.

use dps_game::math::{BlockPos, Direction};
use dps_model::item::ItemStack;
use dps_nbt::{Compound, Tag};
use dps_world::block_entity::BlockEntity;
use dps_world::entity::{Entity, Family};

use super::Click;
use crate::actor::Actor;
use crate::context::{Failure, Fallible};
use crate::query::{Block, entities_touching};
use crate::{blocks, loot};

/// The blocks that grow where they are when another of their kind is added.
const STACKING: &str =
    "snow candle sea_pickle turtle_egg pink_petals wildflowers leaf_litter scaffolding _candle _slab";

/// The blocks that are put on water, by a click at the air.
const FLOATING: &str = "lily_pad frogspawn";

impl Actor<'_, '_> {
    /// False if the item is no block, or the block cannot go there.
    pub(super) fn place_held(&mut self, click: &Click) -> Fallible<bool> {
        let Some(id) = self.server.profile().items().block_of(click.stack.item()) else { return Ok(false) };
        let block = Block::named(self.server.world, id.path());
        let is_near = |pos| self.block(pos).id() == block.id();
        if block.is_among(STACKING) && [click.pos, click.pos.neighbour(click.face)].into_iter().any(is_near) {
            return Err(Failure::Unsupported("adding to a slab, a candle or the like"));
        }
        let Some(pos) = self.free_place(click.pos, click.face).filter(|_| !block.is_among(FLOATING)) else {
            return Ok(false);
        };
        let turned = self.turn(block, click.face, click.height + f64::from(click.pos.y - pos.y));
        let is_wet = self.block(pos).name() == "water" && self.block(pos).number("level") == Some(0);
        let block = with_own_state(turned.unwrap_or(block).with_flag("waterlogged", is_wet), &click.stack);
        if turned.is_none() || self.would_join(pos, block) {
            self.server.note_unsupported("how a placed block turns and joins its neighbours");
        }
        if self.is_obstructed(pos, block) || !self.is_held_up(pos, block)? {
            return Ok(false);
        }
        blocks::place(self.server, self.place().dimension, pos, block.state)?;
        let data = BlockEntity::new(self.server.profile(), block.state)
            .map(|blank| loot::block_entity_data(&click.stack, blank, self.server.registries()));
        self.furnish_block(Some(pos), Some(self.block(pos).state), data.as_ref(), &click.stack)?;
        // A reward may have put something else in the hand.
        if self.held(click.hand).stacks_with(&click.stack) && !self.is_creative() {
            let left = if click.item().ends_with("_bucket") { self.one("bucket") } else { ItemStack::EMPTY };
            self.exchange_held(click.hand, left)?;
        }
        Ok(true)
    }

    fn is_held_up(&self, pos: BlockPos, block: Block) -> Fallible<bool> {
        let world = &*self.server.world;
        let stands =
            !world.is_simulated() || blocks::can_stand(world, self.place().dimension, pos, block.state);
        let has_other_ways = block.value("facing").is_some() || block.is_among("torch _torch _sign _banner");
        let is_beside_more =
            || Direction::ALL.iter().filter(|&&side| !self.block(pos.neighbour(side)).is_air()).count() > 1;
        if !stands && has_other_ways && is_beside_more() {
            return Err(Failure::Unsupported("a block turning to another support than the clicked one"));
        }
        Ok(stands)
    }

    /// The clicked block if it gives way, or else the one in front of it if that does.
    pub(in crate::player) fn free_place(&self, clicked: BlockPos, face: Direction) -> Option<BlockPos> {
        [clicked, clicked.neighbour(face)].into_iter().find(|&pos| self.gives_way(pos))
    }

    /// Whether a mob, player or vehicle stands where the block would be.
    fn is_obstructed(&self, pos: BlockPos, block: Block) -> bool {
        let (world, dimension) = (&*self.server.world, self.place().dimension);
        let is_solid =
            |it: &Entity| (it.living().is_some() || it.family() == Family::Vehicle) && it.is_pickable();
        let shapes = world.profile().blocks().collision_boxes(block.state);
        shapes.iter().any(|shape| !entities_touching(world, dimension, shape.at(pos), is_solid).is_empty())
    }
}

/// The block with the properties that its item gives it.
fn with_own_state(block: Block, stack: &ItemStack) -> Block {
    let own = stack.component("minecraft:block_state").or_else(|| stack.legacy_tag()?.get("BlockStateTag"));
    let own = own.and_then(Tag::as_compound).into_iter().flat_map(Compound::iter);
    own.filter_map(|(name, value)| Some((name, value.as_str()?)))
        .fold(block, |block, (name, value)| block.with(name, value))
}
