//! What an entity holds and wears, and a player's inventory as a whole.

use dps_game::{AttributeId, Id, Profile};
use dps_model::item::{ItemStack, component};
use dps_model::{AttributeOperation, EquipmentGroup, EquipmentSlot, GameMode};
use dps_nbt::{Compound, List, Tag};

use super::{Entity, Modifier, Player};

static NOTHING: ItemStack = ItemStack::EMPTY;

/// What creative mode adds: the attribute, the modifier's id and its amount.
const CREATIVE_REACH: [(&str, &str, f64); 2] = [
    ("block_interaction_range", "creative_mode_block_range", 0.5),
    ("entity_interaction_range", "creative_mode_entity_range", 2.0),
];

impl Entity {
    /// The stack in an equipment slot, which may be empty.
    #[inline]
    pub fn equipment(&self, slot: EquipmentSlot) -> &ItemStack {
        match (self.player(), self.living()) {
            (Some(player), _) if slot == EquipmentSlot::MainHand => {
                player.inventory.get(player.selected_slot.into())
            }
            (_, Some(living)) => living.equipment.get(slot as usize),
            _ => &NOTHING,
        }
    }

    /// The stacks that it holds and wears, in no set order. Some may be empty.
    #[inline]
    pub fn equipped(&self) -> impl Iterator<Item = &ItemStack> {
        let selected = self.player().map(|player| player.inventory.get(player.selected_slot.into()));
        self.living().map_or(&[][..], |living| living.equipment.as_slice()).iter().chain(selected)
    }

    /// Replaces the stack in an equipment slot. False if the entity is not living.
    ///
    /// As in the game, the item's attribute modifiers apply from the next tick.
    pub fn equip(&mut self, slot: EquipmentSlot, stack: ItemStack) -> bool {
        if slot == EquipmentSlot::MainHand
            && let Some(player) = self.player_mut()
        {
            player.inventory.set(player.selected_slot, stack);
            return true;
        }
        self.living_mut().map(|living| living.equipment.set(slot as u8, stack)).is_some()
    }

    /// The first hand that holds the vanilla item of this name.
    pub fn hand_holding(&self, name: &str) -> Option<EquipmentSlot> {
        let item = self.profile().items().get(name)?;
        [EquipmentSlot::MainHand, EquipmentSlot::OffHand].into_iter().find(|&hand| {
            let held = self.equipment(hand);
            !held.is_empty() && held.item() == item
        })
    }

    /// Adds a stack to a player's inventory, and returns what does not fit.
    ///
    /// It fills stacks in the main hand, the off hand and then the slots in order, and only then
    /// starts new ones.
    pub fn give(&mut self, mut stack: ItemStack) -> ItemStack {
        let slots = 0..Player::INVENTORY_SLOTS;
        let (Some(player), Some(living)) = (&mut self.player, &mut self.living) else { return stack };
        let player = triomphe::Arc::make_mut(player);
        player.inventory.top_up([player.selected_slot], &mut stack);
        if !living.equipment.is_empty() {
            triomphe::Arc::make_mut(living).equipment.top_up([EquipmentSlot::OffHand as u8], &mut stack);
        }
        player.inventory.top_up(slots.clone(), &mut stack);
        player.inventory.fill_empty(slots, &mut stack);
        stack
    }

    /// Everything that a player carries, in the order that `clear` takes it. Some stacks may be empty.
    pub fn carried_items(&self) -> impl Iterator<Item = &ItemStack> {
        self.player().into_iter().flat_map(|player| {
            let worn = CARRIED_EQUIPMENT.iter().map(|&slot| self.equipment(slot));
            player
                .inventory
                .as_slice()
                .iter()
                .chain(worn)
                .chain(player.crafting.as_slice())
                .chain([&player.cursor])
        })
    }

    /// Takes up to `limit` matching items from a player, as `clear` does, and returns how many.
    pub fn take_items(&mut self, limit: i32, mut matches: impl FnMut(&ItemStack) -> bool) -> i32 {
        let mut left = limit;
        let mut shrunk = |stack: &ItemStack| {
            let taken =
                if left > 0 && !stack.is_empty() && matches(stack) { stack.count().min(left) } else { 0 };
            left -= taken;
            (taken > 0).then(|| stack.clone().with_count(stack.count() - taken))
        };
        let (Some(player), Some(living)) = (&mut self.player, &mut self.living) else { return 0 };
        let (player, living) = (triomphe::Arc::make_mut(player), triomphe::Arc::make_mut(living));
        player.inventory.update(0..Player::INVENTORY_SLOTS, &mut shrunk);
        living.equipment.update(CARRIED_EQUIPMENT.map(|slot| slot as u8), &mut shrunk);
        player.crafting.update(0..Player::CRAFTING_SLOTS, &mut shrunk);
        if let Some(rest) = shrunk(&player.cursor) {
            player.cursor = rest;
        }
        limit - left
    }

    fn is_creative(&self) -> bool {
        self.player().is_some_and(|player| player.game_mode() == GameMode::Creative)
    }

    /// Whether its equipment or game mode differs from that whose modifiers are in force.
    #[inline]
    pub fn equipment_changed(&self) -> bool {
        self.living().is_some_and(|living| {
            if !self.is_player() {
                return living.equipment != living.applied_equipment;
            }
            living.has_creative_reach != self.is_creative()
                || EquipmentSlot::ALL.iter().any(|&slot| self.is_newly_equipped(slot))
        })
    }

    /// Whether a slot holds something other than that whose modifiers are in force.
    pub fn is_newly_equipped(&self, slot: EquipmentSlot) -> bool {
        self.living()
            .is_some_and(|living| self.equipment(slot) != living.applied_equipment.get(slot as usize))
    }

    /// Replaces the modifiers of the old equipment with those of the current.
    pub fn apply_equipment(&mut self) {
        let profile = self.profile();
        let stacks: Vec<_> =
            EquipmentSlot::ALL.iter().map(|&slot| (slot, self.equipment(slot).clone())).collect();
        let is_creative = self.is_creative();
        let Some(living) = self.living_mut() else { return };
        living.attributes.remove_transient_modifiers();
        living.has_creative_reach = is_creative;
        for (name, id, amount) in CREATIVE_REACH {
            if let Some(attribute) = profile.attributes().get_unprefixed(name).filter(|_| is_creative) {
                let modifier = Modifier::new(Id::minecraft(id), amount, AttributeOperation::AddValue);
                living.attributes.put_modifier(attribute, Modifier { is_transient: true, ..modifier });
            }
        }
        for (slot, stack) in stacks {
            for (attribute, modifier) in modifiers(&stack, slot, profile) {
                living.attributes.put_modifier(attribute, Modifier { is_transient: true, ..modifier });
            }
            living.applied_equipment.set(slot as u8, stack);
        }
        if living.applied_equipment == living.equipment {
            // Once they are shared, comparing them each tick reads no stack.
            living.applied_equipment = living.equipment.clone();
        }
    }
}

const CARRIED_EQUIPMENT: [EquipmentSlot; 7] = {
    use EquipmentSlot::{Body, Chest, Feet, Head, Legs, OffHand, Saddle};
    [Feet, Legs, Chest, Head, OffHand, Body, Saddle]
};

/// The attribute modifiers that a stack gives in a slot.
fn modifiers(
    stack: &ItemStack,
    slot: EquipmentSlot,
    profile: &'static Profile,
) -> Vec<(AttributeId, Modifier)> {
    if stack.is_empty() {
        return Vec::new();
    }
    let legacy = stack.legacy_tag().and_then(|tag| tag.get("AttributeModifiers"));
    let declared = legacy.or_else(|| stack.component(component::ATTRIBUTE_MODIFIERS)).and_then(entries);
    let list = declared.or_else(|| profile.has_attribute_prefixes().then(|| built_in_modifiers(stack))?);
    let read = |nbt: &Compound| {
        let word = |new, old| nbt.get(new).or_else(|| nbt.get(old)).and_then(Tag::as_str);
        let group = word("slot", "Slot").map_or(Some(EquipmentGroup::Any), EquipmentGroup::from_name)?;
        let (attributes, name) = (profile.attributes(), Id::parse(word("type", "AttributeName")?).ok()?);
        let attribute = attributes.get(&name).or_else(|| attributes.get_unprefixed(name.path()))?;
        Some((attribute, Modifier::from_nbt(nbt)?)).filter(|_| group.contains(slot))
    };
    list.into_iter().flatten().filter_map(Tag::as_compound).filter_map(read).collect()
}

/// The modifiers in a list or in the compound that once wrapped it, if there are any.
fn entries(value: &Tag) -> Option<&List> {
    let list = value.as_compound().and_then(|wrapper| wrapper.get("modifiers")).unwrap_or(value);
    list.as_list().filter(|list| !list.is_empty())
}

/// What a sword or armour gives in versions where that is not data, as the next version describes it.
fn built_in_modifiers(stack: &ItemStack) -> Option<&'static List> {
    let items = Profile::all().iter().find(|profile| !profile.has_attribute_prefixes())?.items();
    entries(items.default_components(items.get(stack.id())?).get(component::ATTRIBUTE_MODIFIERS)?)
}
