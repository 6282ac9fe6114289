//! Right-clicking with an item, and holding the button.

use dps_diagnostic::Result;
use dps_game::Id;
use dps_model::EquipmentSlot::{self, Chest, Feet, Head, Legs, MainHand, OffHand};
use dps_model::advancement::Trigger;
use dps_model::enchantment::Hook;
use dps_model::item::ItemStack;
use dps_model::item::component::EQUIPPABLE;
use dps_model::slot::Slot;
use dps_nbt::Tag;
use dps_world::entity::ItemUse;

use super::HANDS;
use super::shooting::THROWN;
use crate::actor::{Actor, component_field};
use crate::context::{Driver, Failure, Fallible, gap_name};
use crate::enchantment::{self, built_in};
use crate::progress::advancement::{self, Event};
use crate::progress::give_or_drop;
use crate::query::is_among;

const UNMODELLED: &str = "fishing_rod ender_eye goat_horn map glass_bottle bundle lily_pad frogspawn \
    _bucket _boat _raft _bundle";

/// The slots that a player's items are made for, with their items from before that was a component.
const WORN: [(EquipmentSlot, &str); 5] = [
    (Head, "_helmet carved_pumpkin _head _skull"),
    (Chest, "_chestplate elytra"),
    (Legs, "_leggings"),
    (Feet, "_boots"),
    (OffHand, "shield"),
];

const SPYGLASS_TICKS: i32 = 1_200;

/// How long a shield or a weapon can be held ready.
const HOLDING_TICKS: i32 = 72_000;

impl Actor<'_, '_> {
    /// What follows from having used an item, whatever it did.
    pub(crate) fn note_use(&mut self, stack: &ItemStack, at_block: &Event) -> Fallible<()> {
        self.award_use(stack);
        let item = Some(stack).filter(|stack| !stack.is_empty());
        self.fire(&Event { item, ..Event::new(Trigger::UsingItem) })?;
        self.fire(&Event { trigger: Trigger::ItemUsedOnBlock, item, ..*at_block })
    }

    /// Right-clicks the air.
    pub fn use_item(&mut self) -> Fallible<()> {
        self.require_body()?;
        let using = self.use_under_way()?;
        self.edit_player(|player| player.item_use = using)?;
        for hand in HANDS {
            let stack = self.held(hand);
            if !stack.is_empty() && !self.is_cooling_down(&stack)? && self.use_hand(hand, &stack)? {
                // The cooldown of a use that takes time starts at its end.
                let is_over = self.player()?.item_use.is_none_or(|using| using.hand != hand);
                return if is_over { self.cool_down(&stack) } else { Ok(()) };
            }
        }
        Err(Failure::NoEffect("neither hand holds an item that does anything"))
    }

    /// False if the click passes on to the next hand.
    fn use_hand(&mut self, hand: EquipmentSlot, stack: &ItemStack) -> Fallible<bool> {
        match stack.id().path() {
            // The game counts these even when there is nothing to steer, and packs detect clicks by that.
            "carrot_on_a_stick" | "warped_fungus_on_a_stick" => {
                if self.entity()?.vehicle.is_some() {
                    self.server.note_unsupported("spurring a mount on");
                }
                self.award_use(stack);
                return Ok(false);
            }
            "written_book" | "writable_book" => {}
            "knowledge_book" => self.read_recipes(hand, stack)?,
            "spyglass" => self.start_using(hand, stack, SPYGLASS_TICKS)?,
            "crossbow" if self.shoot_crossbow(hand)? => return Ok(true),
            "bow" | "crossbow" | "trident" => {
                let can_draw = self.can_draw(stack)?;
                if can_draw {
                    self.start_using(hand, stack, HOLDING_TICKS)?;
                }
                return Ok(can_draw);
            }
            "bucket" => return self.fill_bucket(hand),
            "water_bucket" | "lava_bucket" => return self.empty_bucket(hand),
            "powder_snow_bucket" => return Ok(false),
            name if name.ends_with("_spawn_egg") && self.looks_at_fluid()? => {
                return Err(Failure::Unsupported("using a spawn egg on a fluid"));
            }
            name if is_among(name, THROWN) => self.throw(hand)?,
            name if name != "milk_bucket" && is_among(name, UNMODELLED) => {
                return Err(Failure::Unsupported(gap_name(format_args!("what using `{name}` does"))));
            }
            _ => return self.use_by_components(hand, stack),
        }
        self.award_use(stack);
        Ok(true)
    }

    fn use_by_components(&mut self, hand: EquipmentSlot, stack: &ItemStack) -> Fallible<bool> {
        if let Some(meal) = self.meal(stack) {
            let is_wanted = meal.can_always_eat || self.player()?.food.level < 20 || self.is_creative();
            if is_wanted {
                self.start_using(hand, stack, meal.ticks)?;
            }
            return Ok(is_wanted);
        }
        if let Some(slot) = self.slot_to_wear(stack) {
            return self.put_on(hand, slot, stack);
        }
        if stack.component("minecraft:kinetic_weapon").is_some() {
            return Err(Failure::Unsupported("charging with a spear"));
        }
        let blocks = stack.id().path() == "shield" || stack.component("minecraft:blocks_attacks").is_some();
        if blocks {
            self.server.note_unsupported("blocking with a shield");
            self.start_using(hand, stack, HOLDING_TICKS)?;
        }
        Ok(blocks)
    }

    fn read_recipes(&mut self, hand: EquipmentSlot, book: &ItemStack) -> Fallible<()> {
        let listed = book.component("minecraft:recipes").or_else(|| book.legacy_tag()?.get("Recipes"));
        let names = listed.and_then(Tag::as_list).into_iter().flat_map(|list| list.iter());
        let recipes: Vec<Id> = names.filter_map(|name| Id::parse(name.as_str()?).ok()).collect();
        self.spend(hand)?;
        advancement::unlock_recipes(self.server, self.id, &recipes).map(drop)
    }

    /// The slot that an item is made for, which for most is the main hand.
    pub(super) fn slot_for(&self, stack: &ItemStack) -> EquipmentSlot {
        let found = if self.server.profile().has_consumable_component() {
            let declared = component_field(stack, EQUIPPABLE, "slot").and_then(Tag::as_str);
            WORN.iter().find(|(slot, _)| Some(slot.name()) == declared)
        } else {
            WORN.iter().find(|(_, items)| is_among(stack.id().path(), items))
        };
        found.map_or(MainHand, |&(slot, _)| slot)
    }

    /// The slot that a right click moves this item to.
    fn slot_to_wear(&self, stack: &ItemStack) -> Option<EquipmentSlot> {
        let is_swappable = if self.server.profile().has_consumable_component() {
            component_field(stack, EQUIPPABLE, "swappable").and_then(Tag::as_bool) != Some(false)
        } else {
            !is_among(stack.id().path(), "carved_pumpkin _head _skull")
        };
        Some(self.slot_for(stack)).filter(|slot| is_swappable && !HANDS.contains(slot))
    }

    fn put_on(&mut self, hand: EquipmentSlot, slot: EquipmentSlot, stack: &ItemStack) -> Fallible<bool> {
        let worn = self.held(slot);
        let is_bound = !self.is_creative()
            && (built_in::level(self.server.world, &worn, "binding_curse") > 0
                || enchantment::has(self.server, &worn, Hook::PreventArmorChange));
        if is_bound || worn.stacks_with(stack) {
            return Ok(false);
        }
        self.award_use(stack);
        if stack.count() == 1 && !(self.is_creative() && worn.is_empty()) {
            return self.exchange(hand, slot).map(|()| true);
        }
        self.edit(|entity| entity.equip(slot, stack.clone().with_count(1)))?;
        self.spend(hand)?;
        give_or_drop(self.server, self.id, vec![worn]).map(|()| true)
    }

    fn start_using(&mut self, hand: EquipmentSlot, stack: &ItemStack, ticks_left: i32) -> Fallible<()> {
        self.edit_player(|player| {
            player.item_use.get_or_insert(ItemUse { hand, item: stack.item(), ticks_left });
        })
    }

    /// The use that the player has started, unless that hand now holds something else.
    fn use_under_way(&self) -> Fallible<Option<ItemUse>> {
        Ok(self.player()?.item_use.filter(|using| self.held(using.hand).item() == using.item))
    }

    /// Lets go of the button, which shoots a drawn weapon and ends any other use early.
    pub fn release_item(&mut self) -> Fallible<()> {
        let using = self.use_under_way()?;
        self.edit_player(|player| player.item_use = None)?;
        let ItemUse { hand, ticks_left, .. } =
            using.ok_or(Failure::NoEffect("the player is not using an item"))?;
        let stack = self.held(hand);
        if self.loose(hand, HOLDING_TICKS - ticks_left)? { self.cool_down(&stack) } else { Ok(()) }
    }

    /// One tick of all that the player has started and not finished.
    pub(crate) fn go_on_acting(&mut self, driver: &mut dyn Driver) -> Result<()> {
        self.leave_vehicle();
        if self.player().is_ok_and(|player| player.client.distance_to_walk > 0.0) {
            self.step(driver, Self::go_on_walking)?;
        }
        self.go_on_using(driver)
    }

    /// One tick of holding the button. Rewards run between the steps, so they find the item still in the hand.
    fn go_on_using(&mut self, driver: &mut dyn Driver) -> Result<()> {
        if !self.player().is_ok_and(|player| player.item_use.is_some()) {
            return Ok(());
        }
        let finished = self.step(driver, Self::count_down)?.flatten();
        let Some((hand, stack)) = finished.filter(|(_, stack)| self.meal(stack).is_some()) else {
            return Ok(());
        };
        self.step(driver, |actor| actor.note_consuming(&stack))?;
        self.step(driver, |actor| actor.cool_down(&stack))?;
        self.step(driver, |actor| actor.swallow(&stack, Some(Slot::Equipment(hand)))).map(drop)
    }

    /// The hand and its stack, if this was the last tick.
    fn count_down(&mut self) -> Fallible<Option<(EquipmentSlot, ItemStack)>> {
        let Some(using) = self.edit_player(|player| player.item_use.take())? else { return Ok(None) };
        let stack = self.held(using.hand);
        if stack.is_empty() || stack.item() != using.item || !self.entity()?.is_alive() {
            return Ok(None);
        }
        self.fire(&Event { item: Some(&stack), ..Event::new(Trigger::UsingItem) })?;
        if stack.id().path() == "crossbow" && self.server.profile().has_crossbows_loaded_while_held() {
            self.load_crossbow(using.hand, HOLDING_TICKS - using.ticks_left)?;
        }
        if using.ticks_left <= 1 {
            return Ok(Some((using.hand, stack)));
        }
        self.start_using(using.hand, &stack, using.ticks_left - 1).map(|()| None)
    }

    /// Does `work` outside any chain, then runs the rewards that it earned.
    fn step<T>(
        &mut self,
        driver: &mut dyn Driver,
        work: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Result<Option<T>> {
        let value =
            work(self).map(Some).or_else(|failure| driver.report(self.server, failure).map(|()| None))?;
        driver.settle(self.server).map(|()| value)
    }
}
