//! Hoppers.

use dps_game::math::{Aabb, Direction, Vec3};
use dps_model::item::ItemStack;
use dps_model::slot::Slot;
use dps_world::Site;
use dps_world::block_entity::BlockEntity;
use dps_world::entity::{Entity, Family};

use super::inventory::{Inventory, data_at, take_from};
use crate::blocks::unpack_container;
use crate::context::{Fallible, Server};
use crate::query::{Block, entities_touching};

const COOLDOWN_KEY: &str = "TransferCooldown";

/// The ticks between two transfers.
const COOLDOWN: i32 = 8;

/// Where it takes item entities from: its bowl, and the block above.
const INTAKE: Aabb = Aabb { min: Vec3::new(0.0, 0.6875, 0.0), max: Vec3::new(1.0, 2.0, 1.0) };

pub(super) fn tick(server: &mut Server, site: Site) -> Fallible<()> {
    let cooldown = data_at(server.world, site).map_or(0, |data| data.int(COOLDOWN_KEY));
    let mut next = cooldown.saturating_sub(1).max(0);
    let block = Block::at(server.world, site);
    if next == 0 && block.is("enabled") {
        unpack_container(server, site.dimension, site.pos)?;
        let has_pushed = push(server, site, block.facing())?;
        if pull(server, site)? || has_pushed {
            next = COOLDOWN;
        }
    }
    if data_at(server.world, site).is_some_and(|data| data.int(COOLDOWN_KEY) != next)
        && let Some(data) = server.world.machine_mut(site)
    {
        data.store_int(COOLDOWN_KEY, next);
    }
    Ok(())
}

/// An empty hopper waits before it passes on what it is about to be given.
pub(super) fn receive(data: &mut BlockEntity, has_ticked: bool) {
    if data.items().is_empty() && data.int(COOLDOWN_KEY) <= COOLDOWN {
        data.store_int(COOLDOWN_KEY, COOLDOWN - i32::from(has_ticked));
    }
}

fn push(server: &mut Server, site: Site, facing: Direction) -> Fallible<bool> {
    if data_at(server.world, site).is_none_or(|data| data.items().is_empty()) {
        return Ok(false);
    }
    let target = Inventory::open(server, site.neighbour(facing), facing.opposite())?;
    Ok(target.is_some_and(|target| transfer(server, &Inventory::of_machine(site), &target)))
}

fn pull(server: &mut Server, site: Site) -> Fallible<bool> {
    let (own, above) = (Inventory::of_machine(site), site.neighbour(Direction::Up));
    if let Some(source) = Inventory::open(server, above, Direction::Down)? {
        return Ok(transfer(server, &source, &own));
    }
    let lid = Block::at(server.world, above);
    Ok((!lid.is_full_cube() || lid.is_in(server.world, "#does_not_block_hoppers"))
        && collect(server, site, &own))
}

/// Moves one item, from the first slot that has one which fits.
fn transfer(server: &mut Server, source: &Inventory, target: &Inventory) -> bool {
    let found = source.offers(server.world).find(|(_, stack)| target.room_for(server, stack).is_some());
    let Some((place, _)) = found else { return false };
    let item = take_from(server, place);
    target.insert(server, item, Some(place.0));
    true
}

/// Takes what fits of the item entities above it, oldest first, until one has gone in whole.
fn collect(server: &mut Server, site: Site, own: &Inventory) -> bool {
    let is_item = |entity: &Entity| entity.family() == Family::Item;
    let items = entities_touching(server.world, site.dimension, INTAKE.moved(site.pos.corner()), is_item);
    items.into_iter().any(|id| {
        let stack = server.world.entity(id).and_then(Entity::contents).cloned().unwrap_or(ItemStack::EMPTY);
        let (count, rest) = (stack.count(), own.insert(server, stack, None));
        if rest.is_empty() {
            return server.world.despawn(id);
        }
        if rest.count() < count {
            server.world.edit_entity(id, |entity| entity.set_slot(&Slot::Container(0), rest));
        }
        false
    })
}
