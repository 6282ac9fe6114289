//! Containers as hoppers, droppers and crafters reach them: by a side, and by each block's rules for its slots.

use dps_game::math::{Aabb, BlockPos, Direction};
use dps_game::{Id, Registry};
use dps_model::item::ItemStack;
use dps_model::slot::Slot;
use dps_world::block_entity::BlockEntity;
use dps_world::entity::{Entity, Family};
use dps_world::{DimensionId, Site, World};
use smallvec::{SmallVec, smallvec};

use super::{Machine, brewing, crafter, fuel, furnace};
use crate::blocks::updates::{note_ambient, note_asked, other_chest_half};
use crate::blocks::{edit_container, unpack_container};
use crate::context::{Fallible, Server};
use crate::query::{Block, entities_touching, is_among};

/// Blocks that do more with an item than hold it.
const UNMODELLED: &str = "composter jukebox chiseled_bookshelf";

/// One slot of one block.
pub(super) type Place = (Site, usize);

/// A container, or the two halves of a chest, seen from one side.
#[derive(Debug)]
pub(super) struct Inventory {
    halves: SmallVec<[Site; 2]>,
    side: Direction,
}

impl Inventory {
    /// The container at `site`, with its loot table unpacked.
    pub(super) fn open(server: &mut Server, site: Site, side: Direction) -> Fallible<Option<Self>> {
        let block = Block::at(server.world, site);
        if !block.is_air() && block.is_among(UNMODELLED) {
            note_asked(
                server,
                site,
                "moving items into or out of a composter, a jukebox or a chiseled bookshelf",
            );
            return Ok(Some(Self { halves: SmallVec::new(), side }));
        }
        if data_at(server.world, site).is_none_or(|data| data.slot_count() == 0) {
            note_vehicles(server, site);
            return Ok(None);
        }
        let is_other_half = |&towards: &Direction| {
            let other = Block::at(server.world, site.neighbour(towards));
            other.id() == block.id() && other_chest_half(other) == Some(towards.opposite())
        };
        let halves: SmallVec<_> = match other_chest_half(block).filter(is_other_half) {
            Some(towards) if block.value("type") == Some("left") => smallvec![site.neighbour(towards), site],
            Some(towards) => smallvec![site, site.neighbour(towards)],
            None => smallvec![site],
        };
        halves.iter().try_for_each(|half: &Site| unpack_container(server, half.dimension, half.pos))?;
        Ok(Some(Self { halves, side }))
    }

    /// A machine's own slots.
    pub(super) fn of_machine(site: Site) -> Self {
        Self { halves: smallvec![site], side: Direction::Up }
    }

    /// The slots that this side reaches, in the order in which they are tried.
    fn places<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (Place, &'a BlockEntity)> {
        let halves = self.halves.iter().filter_map(|&site| Some((site, data_at(world, site)?)));
        halves.flat_map(|(site, data)| {
            let listed = match Machine::of(data) {
                Some(Machine::Furnace) => Some(furnace::slots_from(self.side)),
                Some(Machine::BrewingStand) => Some(brewing::slots_from(self.side)),
                _ => None,
            };
            let slots = 0..listed.map_or(data.slot_count(), <[_]>::len);
            slots.map(move |index| ((site, listed.map_or(index, |listed| listed[index])), data))
        })
    }

    /// The stacks that can be taken from this side.
    pub(super) fn offers<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (Place, &'a ItemStack)> {
        self.places(world).filter_map(|(place @ (_, slot), data)| {
            let stack = data.items().get(slot);
            let is_offered = match Machine::of(data) {
                Some(Machine::Furnace) if slot == furnace::FUEL => {
                    is_among(stack.id().path(), "bucket water_bucket")
                }
                Some(Machine::BrewingStand) if slot == brewing::INGREDIENT => {
                    stack.id().path() == "glass_bottle"
                }
                _ => !stack.is_empty(),
            };
            is_offered.then_some((place, stack))
        })
    }

    /// The first slot that would take some of `stack`.
    pub(super) fn room_for(&self, server: &Server, stack: &ItemStack) -> Option<Place> {
        let found = self
            .places(server.world)
            .find(|&((_, slot), data)| has_room(server, data, slot, stack) && !is_box_in_box(data, stack));
        found.map(|(place, _)| place)
    }

    /// Puts in as much of a stack as fits, and gives back the rest.
    pub(super) fn insert(&self, server: &mut Server, mut stack: ItemStack, from: Option<Site>) -> ItemStack {
        while !stack.is_empty()
            && let Some((site, slot)) = self.room_for(server, &stack)
        {
            // One that has had its turn will not count this tick off.
            let has_ticked = from.and_then(|from| server.world.turn_of(from)) > server.world.turn_of(site);
            edit_container(server, site.dimension, site.pos, |data| {
                if Machine::of(data) == Some(Machine::Hopper) {
                    super::hopper::receive(data, has_ticked);
                }
                top_up(data, slot, &mut stack);
            });
        }
        stack
    }
}

/// Puts as much of a stack as fits into one block, as `loot insert` does: from no side, so into any slot that is for
/// that item. Gives back the rest.
pub fn insert_loot(server: &mut Server, site: Site, mut stack: ItemStack) -> ItemStack {
    for slot in 0..data_at(server.world, site).map_or(0, BlockEntity::slot_count) {
        if !stack.is_empty()
            && data_at(server.world, site).is_some_and(|it| has_room(server, it, slot, &stack))
        {
            edit_container(server, site.dimension, site.pos, |data| top_up(data, slot, &mut stack));
        }
    }
    stack
}

fn top_up(data: &mut BlockEntity, slot: usize, stack: &mut ItemStack) {
    let held = data.items().get(slot).count();
    let moved = stack.split(stack_limit(data, stack) - held);
    let count = held + moved.count();
    data.set_slot(slot, moved.with_count(count));
}

fn stack_limit(data: &BlockEntity, stack: &ItemStack) -> i32 {
    if is_among(data.kind().path(), "jukebox chiseled_bookshelf") { 1 } else { stack.max_stack_size() }
}

fn has_room(server: &Server, data: &BlockEntity, slot: usize, stack: &ItemStack) -> bool {
    let held = data.items().get(slot);
    (held.is_empty() || held.stacks_with(stack) && held.count() < stack_limit(data, stack))
        && fits(server, data, slot, stack)
        && (Machine::of(data) != Some(Machine::Crafter) || crafter::is_emptiest(data, slot, stack))
}

/// Only a command can put one shulker box in another.
fn is_box_in_box(data: &BlockEntity, stack: &ItemStack) -> bool {
    data.kind().path() == "shulker_box" && stack.id().path().ends_with("shulker_box")
}

/// Takes one item out of a slot.
pub(super) fn take_from(server: &mut Server, (site, slot): Place) -> ItemStack {
    edit_container(server, site.dimension, site.pos, |data| super::take_one(data, slot)).unwrap_or_default()
}

pub(super) fn data_at(world: &World, site: Site) -> Option<&BlockEntity> {
    world.block_entity(site.dimension, site.pos)
}

/// Whether a container has this slot, and it is for this kind of item.
pub fn accepts(
    server: &Server,
    dimension: DimensionId,
    pos: BlockPos,
    slot: usize,
    stack: &ItemStack,
) -> bool {
    server.world.block_entity(dimension, pos).is_some_and(|data| {
        slot < data.slot_count() && fits(server, data, slot, stack) && !is_box_in_box(data, stack)
    })
}

fn fits(server: &Server, data: &BlockEntity, slot: usize, stack: &ItemStack) -> bool {
    let name = stack.id().path();
    match Machine::of(data) {
        Some(Machine::Furnace) if slot == furnace::FUEL => {
            fuel::burns(server, stack) || name == "bucket" && data.items().get(slot).id() != stack.id()
        }
        Some(Machine::Furnace) => slot == furnace::INPUT,
        Some(Machine::BrewingStand) => brewing::fits(server, data, slot, stack),
        Some(Machine::Crafter) => !crafter::is_disabled(data, slot),
        _ => match data.kind().path() {
            "jukebox" => {
                stack.component("minecraft:jukebox_playable").is_some() || name.starts_with("music_disc_")
            }
            "chiseled_bookshelf" => {
                let books = server.registries().tag(Registry::Item, &Id::minecraft("bookshelf_books"));
                books.is_some_and(|books| books.contains_item(stack.item()))
            }
            _ => true,
        },
    }
}

fn note_vehicles(server: &mut Server, site: Site) {
    let has_slots =
        |entity: &Entity| entity.family() == Family::Vehicle && entity.slot(&Slot::Container(0)).is_some();
    if !entities_touching(server.world, site.dimension, Aabb::of_block(site.pos), has_slots).is_empty() {
        note_ambient(server, "moving items into or out of a minecart or a boat");
    }
}
