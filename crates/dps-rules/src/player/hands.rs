//! Moving items about: picking up, dropping, swapping, and using them up.

use dps_model::EquipmentSlot::{self, MainHand, OffHand};
use dps_model::advancement::Trigger;
use dps_model::item::ItemStack;
use dps_model::score::StatisticKind;
use dps_model::slot::Slot;
use dps_nbt::Tag;
use dps_world::EntityId;
use dps_world::entity::{Entity, Family};

use crate::actor::Actor;
use crate::combat::{self, THROWN_PICKUP_DELAY};
use crate::context::{Failure, Fallible};
use crate::motion::PICKUP_REACH;
use crate::progress::advancement::Event;
use crate::progress::give_or_drop;
use crate::query::entities_touching;
use crate::query::predicate::Subject;

impl Actor<'_, '_> {
    /// Takes as much of a stack as fits, and returns how many that was.
    ///
    /// The trigger sees each stack that grew, or `stack` itself if none did.
    pub fn receive(&mut self, stack: &ItemStack) -> Fallible<i32> {
        let before = self.entity()?.clone();
        let rest =
            self.server.world.edit_entity(self.id, |entity| entity.give(stack.clone())).unwrap_or_default();
        let after = self.entity()?.clone();
        let pairs = before.carried_items().zip(after.carried_items());
        let mut grown: Vec<_> = pairs.filter(|(old, new)| old != new).map(|(_, new)| new).collect();
        if grown.is_empty() {
            grown.push(stack);
        }
        for stack in grown {
            let item = Some(stack).filter(|stack| !stack.is_empty());
            self.fire(&Event { item, ..Event::new(Trigger::InventoryChanged) })?;
        }
        Ok(stack.count() - rest.count())
    }

    /// As [`Actor::receive`], for a stack that lay on the ground.
    pub(crate) fn pick_up(&mut self, stack: &ItemStack) -> Fallible<()> {
        let taken = self.receive(stack)?;
        if taken > 0 {
            self.award(StatisticKind::PickedUp, stack.id(), taken);
        }
        Ok(())
    }

    /// Picks up the items around it. Unless the world is simulated, only a dummy does so without an event.
    pub(crate) fn collect_items(&mut self) -> Fallible<()> {
        let collects = self.player()?.is_dummy() || self.server.world.is_simulated();
        if !collects || !self.entity()?.is_alive() || self.require_body().is_err() {
            return Ok(());
        }
        for id in self.items_in_reach()? {
            let Some(stack) = self.server.world.entity(id).and_then(|item| item.contents().cloned()) else {
                continue;
            };
            let rest = self.edit(|entity| entity.give(stack.clone()))?;
            if rest.count() == stack.count() {
                continue;
            }
            self.award(StatisticKind::PickedUp, stack.id(), stack.count() - rest.count());
            let world = &*self.server.world;
            let thrower = world.entity(id).and_then(|item| world.entity_by_uuid(item.origin()?));
            if let Some(thrower) = thrower.filter(|_| world.is_simulated()) {
                let (item, entity) = (Some(&stack), Some(Subject::InWorld(thrower)));
                self.fire(&Event { item, entity, ..Event::new(Trigger::ThrownItemPickedUpByPlayer) })?;
            }
            if rest.is_empty() {
                self.server.world.despawn(id);
            } else {
                self.server.world.edit_entity(id, |item| item.set_slot(&Slot::Container(0), rest));
            }
        }
        Ok(())
    }

    fn items_in_reach(&self) -> Fallible<Vec<EntityId>> {
        let (world, player) = (&*self.server.world, self.entity()?);
        let is_free = |item: &Entity| {
            item.family() == Family::Item
                && item.counter("PickupDelay") == 0
                && item.stored("Owner").and_then(Tag::as_uuid).is_none_or(|owner| owner == player.uuid)
                // What it threw would have flown out of its reach.
                && (world.is_simulated() || item.origin() != Some(player.uuid))
        };
        let reach = player.bounding_box().inflated_by(PICKUP_REACH);
        Ok(entities_touching(world, player.dimension, reach, is_free).into_vec())
    }

    /// Throws one item from a slot, or its whole stack, and returns how many that was.
    pub fn drop_from(&mut self, slot: &Slot, whole_stack: bool) -> Fallible<i32> {
        let mut kept =
            self.entity()?.slot(slot).ok_or_else(|| Failure::error("a player has no such slot"))?;
        if kept.is_empty() {
            return Ok(0);
        }
        let thrown = kept.split(if whole_stack { kept.count() } else { 1 });
        let (count, thrower) = (thrown.count(), self.entity()?.uuid);
        self.edit(|entity| entity.set_slot(slot, kept))?;
        self.award(StatisticKind::Dropped, thrown.id(), count);
        self.award_custom("drop");
        if let Some(item) = combat::drop_from_hand(self.server.world, self.id, thrown, THROWN_PICKUP_DELAY) {
            self.server.world.edit_entity(item, |item| item.store("Thrower", thrower));
        }
        Ok(count)
    }

    pub fn swap_hands(&mut self) -> Fallible<()> {
        self.exchange(MainHand, OffHand)
    }

    pub(super) fn exchange(&mut self, one: EquipmentSlot, other: EquipmentSlot) -> Fallible<()> {
        let (first, second) = (self.held(one), self.held(other));
        self.edit(|entity| {
            entity.equip(one, second);
            entity.equip(other, first);
        })
    }

    /// Selects a hotbar slot, from 0 to 8.
    pub fn select_slot(&mut self, slot: u8) -> Fallible<()> {
        let previous = self.edit_player(|player| std::mem::replace(&mut player.selected_slot, slot))?;
        if previous == slot { Err(Failure::NoEffect("the slot is already selected")) } else { Ok(()) }
    }

    /// Trades one item in a hand for `result`. In creative mode the item stays, and one `result` is enough.
    pub(super) fn exchange_held(&mut self, hand: EquipmentSlot, result: ItemStack) -> Fallible<()> {
        if self.is_creative() && self.entity()?.carried_items().any(|stack| stack.stacks_with(&result)) {
            return Ok(());
        }
        if !self.is_creative() && self.held(hand).count() == 1 {
            return self.edit(|entity| entity.equip(hand, result)).map(drop);
        }
        self.spend(hand)?;
        give_or_drop(self.server, self.id, vec![result])
    }

    /// Takes one item from a hand, except in creative mode.
    pub(super) fn spend(&mut self, hand: EquipmentSlot) -> Fallible<()> {
        if self.is_creative() {
            return Ok(());
        }
        let mut stack = self.held(hand);
        stack.split(1);
        self.edit(|entity| entity.equip(hand, stack)).map(drop)
    }
}
