//! The slots that `item`, `loot` and `execute if items` reach.

use std::borrow::Cow;

use dps_model::EquipmentSlot;
use dps_model::item::{ItemStack, component};
use dps_model::slot::Slot;

use super::{Container, Entity, Family, Player};

/// Where a slot's stack is kept.
#[derive(Clone, Copy)]
enum Place {
    Own(u8),
    Equipment(EquipmentSlot),
    Inventory(u8),
    EnderChest(u8),
    Crafting(u8),
    Cursor,
    /// The chest that a donkey carries, as an item.
    Chest,
}

impl Entity {
    /// The stacks in its chest, its inventory or its one slot. A player's are in [`Player`].
    #[inline]
    pub fn items(&self) -> &Container {
        &self.items
    }

    /// Takes those stacks out of it.
    pub fn take_stacks(&mut self) -> Container {
        std::mem::take(&mut self.items)
    }

    /// The item of an item entity, item frame, item display or projectile. It may be empty.
    pub fn contents(&self) -> Option<&ItemStack> {
        self.class.has_contents.then(|| self.items.get(0))
    }

    /// The size of its chest or inventory.
    pub(super) fn slot_count(&self) -> usize {
        match self.family() {
            Family::Horse if !self.flag("ChestedHorse") => 0,
            Family::Horse if self.has_key("Strength") => 3 * self.int("Strength") as usize,
            _ => self.class.slots,
        }
    }

    #[inline(always)]
    fn place(&self, slot: Slot) -> Option<Place> {
        let own = |index: u8| (usize::from(index) < self.slot_count()).then_some(Place::Own(index));
        match (slot, self.family()) {
            (Slot::Equipment(slot), _) => self.living.is_some().then_some(Place::Equipment(slot)),
            (Slot::Container(index), Family::Player) => {
                (index < Player::INVENTORY_SLOTS).then_some(Place::Inventory(index))
            }
            (Slot::EnderChest(index), Family::Player) => Some(Place::EnderChest(index)),
            (Slot::HorseOrCrafting(index), Family::Player) => {
                (index < Player::CRAFTING_SLOTS).then_some(Place::Crafting(index))
            }
            (Slot::ChestOrCursor, Family::Player) => Some(Place::Cursor),
            (Slot::ChestOrCursor, Family::Horse) => self.has_key("ChestedHorse").then_some(Place::Chest),
            (Slot::HorseOrCrafting(index), Family::Horse) | (Slot::Container(index), Family::Vehicle) => {
                own(index)
            }
            (Slot::Container(0), _) => self.class.has_contents.then_some(Place::Own(0)),
            (Slot::MobInventory(index), Family::Other) => own(index),
            _ => None,
        }
    }

    /// The stack in a slot, which may be empty, or `None` if the entity has no such slot.
    pub fn slot(&self, slot: &Slot) -> Option<ItemStack> {
        self.stack_in(*slot).map(Cow::into_owned)
    }

    /// Visits the stack in each of `slots` that it has, empty or not.
    #[inline]
    pub fn for_each_stack(&self, slots: &[Slot], mut visit: impl FnMut(&ItemStack)) {
        let inventory = self.player().map(|player| &player.inventory);
        for &slot in slots {
            match (slot, inventory) {
                (Slot::Container(index @ ..Player::INVENTORY_SLOTS), Some(inventory)) => {
                    visit(inventory.get(index.into()))
                }
                (Slot::Container(_), Some(_)) => {}
                _ => self.stack_in(slot).iter().for_each(|stack| visit(stack)),
            }
        }
    }

    /// As [`Self::slot`], without a copy.
    pub fn stack_in(&self, slot: Slot) -> Option<Cow<'_, ItemStack>> {
        let stack = match self.place(slot)? {
            Place::Own(index) => self.items.get(index.into()),
            Place::Equipment(slot) => self.equipment(slot),
            Place::Inventory(index) => self.player()?.inventory.get(index.into()),
            Place::EnderChest(index) => self.player()?.ender_items.get(index.into()),
            Place::Crafting(index) => self.player()?.crafting.get(index.into()),
            Place::Cursor => &self.player()?.cursor,
            Place::Chest => {
                let chest = self.profile().items().get("chest")?;
                return Some(Cow::Owned(ItemStack::new(
                    self.profile(),
                    chest,
                    self.flag("ChestedHorse").into(),
                )));
            }
        };
        Some(Cow::Borrowed(stack))
    }

    /// Replaces the stack in a slot. False if there is no such slot or it does not take the item.
    pub fn set_slot(&mut self, slot: &Slot, stack: ItemStack) -> bool {
        self.place(*slot).and_then(|place| self.put(place, stack)).is_some()
    }

    fn put(&mut self, place: Place, stack: ItemStack) -> Option<()> {
        match place {
            Place::Own(index) if self.family() == Family::ItemFrame => {
                self.items.set(index, stack.with_count(1))
            }
            Place::Own(index) => self.items.set(index, stack),
            Place::Equipment(slot) => (fits(&stack, slot) && self.equip(slot, stack)).then_some(())?,
            Place::Inventory(index) => self.player_mut()?.inventory.set(index, stack),
            Place::EnderChest(index) => self.player_mut()?.ender_items.set(index, stack),
            Place::Crafting(index) => self.player_mut()?.crafting.set(index, stack),
            Place::Cursor => self.player_mut()?.cursor = stack,
            Place::Chest if stack.is_empty() => {
                self.store("ChestedHorse", false);
                self.items = Container::default();
            }
            Place::Chest => (stack.id().path() == "chest").then(|| self.store("ChestedHorse", true))?,
        }
        Some(())
    }
}

/// Hands and the head take anything; other slots take only what is made to be worn there.
fn fits(stack: &ItemStack, slot: EquipmentSlot) -> bool {
    let endings: &[&str] = match slot {
        EquipmentSlot::MainHand | EquipmentSlot::OffHand | EquipmentSlot::Head => return true,
        EquipmentSlot::Feet => &["_boots"],
        EquipmentSlot::Legs => &["_leggings"],
        EquipmentSlot::Chest => &["_chestplate", "elytra"],
        EquipmentSlot::Body => &["_armor", "_carpet"],
        EquipmentSlot::Saddle => &["saddle"],
    };
    let declared = stack
        .component(component::EQUIPPABLE)
        .and_then(|equippable| equippable.as_compound()?.get("slot")?.as_str());
    match declared {
        Some(name) => name == slot.name(),
        None => stack.is_empty() || endings.iter().any(|ending| stack.id().path().ends_with(ending)),
    }
}
