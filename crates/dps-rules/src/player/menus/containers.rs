//! Putting items into a container and taking them out.

use std::ops::Range;

use dps_game::math::BlockPos;
use dps_game::random::Random;
use dps_model::EquipmentSlot::MainHand;
use dps_model::advancement::Trigger;
use dps_model::item::ItemStack;
use dps_model::score::StatisticKind;
use dps_model::slot::Slot;
use dps_world::entity::Player;

use super::Opening;
use crate::actor::Actor;
use crate::blocks::{accepts, edit_container, take_smelted};
use crate::context::{Failure, Fallible};
use crate::launch;
use crate::progress::advancement::{Event, unlock_recipes};
use crate::progress::give;
use crate::query::is_among;

const FURNACES: &str = "furnace blast_furnace smoker";
const FURNACE_OUTPUT: usize = 2;
const BOTTLE_SLOTS: Range<usize> = 0..3;

impl Actor<'_, '_> {
    /// Moves as much of the stack in the main hand as fits into a slot of a container, or into any that take it.
    pub fn put_item(&mut self, pos: BlockPos, slot: Option<Slot>) -> Fallible<i32> {
        self.at_container(pos, slot, |actor, slots| {
            let mut rest = actor.held(MainHand);
            let held = rest.count();
            // Stacks that are there already fill up before a new one is started.
            let mut slots: Vec<_> = slots.collect();
            slots.sort_by_key(|&slot| actor.stack_in(pos, slot).is_empty());
            for slot in slots {
                let (present, room) = (actor.stack_in(pos, slot), actor.capacity(pos, slot, &rest));
                if present.count() < room && (present.is_empty() || present.stacks_with(&rest)) {
                    let added = rest.split(room - present.count());
                    let count = present.count() + added.count();
                    actor.set_stack(pos, slot, added.with_count(count))?;
                }
            }
            let moved = held - rest.count();
            actor.edit(|entity| entity.equip(MainHand, rest))?;
            if moved == 0 {
                Err(Failure::NoEffect("the container takes none of what is in the hand"))
            } else {
                Ok(moved)
            }
        })
    }

    /// Moves as much as fits into the inventory, from a slot of a container or from all of them.
    pub fn take_item(&mut self, pos: BlockPos, slot: Option<Slot>) -> Fallible<i32> {
        self.at_container(pos, slot, |actor, slots| {
            let moved = slots.map(|slot| actor.take_stack(pos, slot)).sum::<Fallible<i32>>()?;
            if moved == 0 {
                Err(Failure::NoEffect("there is nothing to take, or no room for it"))
            } else {
                Ok(moved)
            }
        })
    }

    /// Opens a container with a click, does `work` on the slots that are meant, and closes it again.
    fn at_container(
        &mut self,
        pos: BlockPos,
        slot: Option<Slot>,
        work: impl FnOnce(&mut Self, Range<usize>) -> Fallible<i32>,
    ) -> Fallible<i32> {
        self.require_body()?;
        let (slots, was_open) = (self.slots(pos, slot)?, self.block(pos).value("open"));
        let opening = self.open_menu(pos)?;
        let opening =
            opening.ok_or_else(|| Failure::error(format_args!("the block at {pos} has no screen")))?;
        self.note_block_use([self.default_use(), Trigger::AnyBlockUse], pos, &self.held(MainHand))?;
        let moved = match opening {
            Opening::Open => work(self, slots),
            Opening::Locked => Err(Failure::NoEffect("the container is locked")),
            Opening::Blocked => Err(Failure::NoEffect("a block keeps the container shut")),
        };
        was_open.map_or(Ok(()), |was_open| self.set_property(pos, "open", was_open)).and(moved)
    }

    fn slots(&self, pos: BlockPos, slot: Option<Slot>) -> Fallible<Range<usize>> {
        let count = match self.block_entity(pos) {
            _ if self.is_ender_chest(pos) => Player::ENDER_CHEST_SLOTS.into(),
            Some(container) if container.slot_count() > 0 => container.slot_count(),
            _ => return Err(Failure::error(format_args!("the block at {pos} is not a container"))),
        };
        match slot {
            None => Ok(0..count),
            Some(Slot::Container(index)) if usize::from(index) < count => {
                Ok(index.into()..usize::from(index) + 1)
            }
            Some(_) => Err(Failure::error(format_args!(
                "the slots here are `container.0` to `container.{}`",
                count - 1
            ))),
        }
    }

    fn is_ender_chest(&self, pos: BlockPos) -> bool {
        self.block(pos).name() == "ender_chest"
    }

    fn stack_in(&self, pos: BlockPos, slot: usize) -> ItemStack {
        let items = if self.is_ender_chest(pos) {
            self.player().ok().map(|player| &player.ender_items)
        } else {
            self.block_entity(pos).map(|container| container.items())
        };
        items.map(|items| items.get(slot).clone()).unwrap_or_default()
    }

    fn set_stack(&mut self, pos: BlockPos, slot: usize, stack: ItemStack) -> Fallible<()> {
        if self.is_ender_chest(pos) {
            return self.edit_player(|player| player.ender_items.set(slot as u8, stack));
        }
        edit_container(self.server, self.place().dimension, pos, |container| container.set_slot(slot, stack));
        Ok(())
    }

    /// How many of an item a slot holds at most.
    fn capacity(&self, pos: BlockPos, slot: usize, stack: &ItemStack) -> i32 {
        let is_taken =
            self.is_ender_chest(pos) || accepts(self.server, self.place().dimension, pos, slot, stack);
        match self.block(pos).name() {
            _ if stack.is_empty() || !is_taken => 0,
            "brewing_stand" if BOTTLE_SLOTS.contains(&slot) => 1,
            _ => stack.max_stack_size(),
        }
    }

    fn take_stack(&mut self, pos: BlockPos, slot: usize) -> Fallible<i32> {
        let stack = self.stack_in(pos, slot);
        let rest = give(self.server, self.id, stack.clone())?;
        let taken = stack.count() - rest.count();
        if taken == 0 {
            return Ok(0);
        }
        self.set_stack(pos, slot, rest)?;
        let name = self.block(pos).name();
        if is_among(name, FURNACES) && slot == FURNACE_OUTPUT {
            self.award(StatisticKind::Crafted, stack.id(), taken);
            self.collect_smelting(pos)?;
        } else if name == "brewing_stand"
            && BOTTLE_SLOTS.contains(&slot)
            && stack.id().path() != "glass_bottle"
        {
            self.fire(&Event { item: Some(&stack), ..Event::new(Trigger::BrewedPotion) })?;
        }
        Ok(taken)
    }

    /// Gains the experience and the recipes of all that a furnace has made since it was last emptied.
    fn collect_smelting(&mut self, pos: BlockPos) -> Fallible<()> {
        let place = self.place();
        let ingredients = [0, 1, FURNACE_OUTPUT].map(|slot| self.stack_in(pos, slot));
        for (recipe, count, experience) in take_smelted(self.server, place.dimension, pos) {
            let earned = count as f32 * experience;
            let points = earned as i32 + i32::from(self.server.world.random().next_float() < earned.fract());
            launch::experience(self.server.world, place.dimension, place.pos, points);
            unlock_recipes(self.server, self.id, [&recipe])?;
            self.fire(&Event {
                recipe: Some(&recipe),
                ingredients: &ingredients,
                ..Event::new(Trigger::RecipeCrafted)
            })?;
        }
        Ok(())
    }
}
