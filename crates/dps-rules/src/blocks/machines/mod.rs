//! The blocks that move, cook, craft or run something.

mod brewing;
pub(super) mod command_block;
pub(super) mod crafter;
pub(super) mod dispenser;
mod fuel;
mod furnace;
mod hopper;
mod inventory;
mod mixes;

use dps_game::math::Direction;
use dps_model::item::ItemStack;
use dps_world::Site;
use dps_world::block_entity::BlockEntity;

pub use self::furnace::take_smelted;
pub use self::inventory::{accepts, insert_loot};
use super::updates::{note_ambient, note_asked};
use crate::context::{Fallible, Server};
use crate::query::Block;

/// Block entities whose work is not modelled, each with the key that gives it some, and the name of that work.
const IDLERS: [(&str, &str, &str); 5] = [
    ("beacon", "primary_effect", "the effects of beacons"),
    ("beehive", "bees", "bees leaving their hive"),
    ("campfire", "Items", "cooking on a campfire"),
    ("mob_spawner", "SpawnData", "spawners"),
    ("trial_spawner", "normal_config", "spawners"),
];

/// The block entities that have rules of their own for their slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Machine {
    Hopper,
    Furnace,
    BrewingStand,
    Crafter,
}

impl Machine {
    fn of(data: &BlockEntity) -> Option<Self> {
        match data.kind().path() {
            "hopper" => Some(Self::Hopper),
            "furnace" | "blast_furnace" | "smoker" => Some(Self::Furnace),
            "brewing_stand" => Some(Self::BrewingStand),
            "crafter" => Some(Self::Crafter),
            _ => None,
        }
    }
}

/// One turn of a block entity. It has another only if something is written to it or beside it.
pub(super) fn tick(server: &mut Server, site: Site) -> Fallible<()> {
    let Some(data) = server.world.block_entity(site.dimension, site.pos) else { return Ok(()) };
    match Machine::of(data) {
        Some(Machine::Hopper) => hopper::tick(server, site),
        Some(Machine::Furnace) => furnace::tick(server, site, data.clone()),
        Some(Machine::BrewingStand) => brewing::tick(server, site, data.clone()),
        Some(Machine::Crafter) => crafter::tick(server, site),
        None => {
            note_idler(server, site);
            Ok(())
        }
    }
}

fn note_idler(server: &mut Server, site: Site) {
    let data_at = |site: Site| server.world.block_entity(site.dimension, site.pos);
    let Some(data) = data_at(site) else { return };
    let kind = data.kind().path();
    let behind = site.neighbour(Block::at(server.world, site).facing());
    if kind == "comparator" && data_at(behind).is_some_and(|container| !container.items().is_empty()) {
        note_asked(server, site, "repeaters and comparators");
    } else if let Some((.., work)) =
        IDLERS.iter().find(|(name, key, _)| *name == kind && data.stored_if_set(key).is_some())
    {
        note_ambient(server, work);
    }
}

/// Whether it holds items, and would do something with them unasked.
pub(super) fn has_work(data: &BlockEntity) -> bool {
    !data.items().is_empty() && Machine::of(data).is_some_and(|machine| machine != Machine::Crafter)
}

/// The stack that a machine works on. Its work starts again when that is swapped.
pub(super) fn input_of(data: &BlockEntity) -> Option<&ItemStack> {
    match Machine::of(data)? {
        Machine::Furnace => data.slot(furnace::INPUT),
        Machine::BrewingStand => data.slot(brewing::INGREDIENT),
        Machine::Hopper | Machine::Crafter => None,
    }
}

pub(super) fn restart(server: &mut Server, site: Site) {
    let (resources, block) = (server.resources, Block::at(server.world, site));
    let Some(data) = server.world.machine_mut(site) else { return };
    match Machine::of(data) {
        Some(Machine::Furnace) => furnace::restart(resources, block, data),
        _ => data.store_int("BrewTime", 0),
    }
}

/// Writes back a machine's data if its turn changed that, which earns it another.
fn save(server: &mut Server, site: Site, data: BlockEntity) {
    let Some(old) = server.world.block_entity(site.dimension, site.pos).filter(|old| **old != data) else {
        return;
    };
    let target = if old.items() == data.items() {
        server.world.machine_mut(site)
    } else {
        server.world.block_entity_mut(site.dimension, site.pos)
    };
    if let Some(target) = target {
        *target = data;
    }
}

/// Takes one item out of a slot.
fn take_one(data: &mut BlockEntity, slot: usize) -> ItemStack {
    let mut stack = data.items().get(slot).clone();
    let one = stack.split(1);
    data.set_slot(slot, stack);
    one
}

/// The yaw of something that faces as a block does. Up and down count as south.
fn yaw_of(facing: Direction) -> f32 {
    match facing {
        Direction::West => 90.0,
        Direction::North => 180.0,
        Direction::East => 270.0,
        _ => 0.0,
    }
}
