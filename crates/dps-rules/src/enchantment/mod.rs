//! Which effects of enchantments apply, and the numbers that they change. Those that act are in `motion`.
//!
//! Definitions count only in a simulated world. Where none counts, the few vanilla enchantments in `built_in` still
//! work, and the others say that they are missing.

pub(crate) mod built_in;
mod values;

use dps_diagnostic::Fault;
use dps_game::Id;
use dps_model::EquipmentSlot;
use dps_model::enchantment::{Effects, Entry, Hook};
use dps_model::item::ItemStack;
use dps_nbt::Tag;
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, World};

pub(crate) use self::values::{
    Defence, block_experience, defence, drop_chance, for_attack, for_entity, for_item, mob_experience,
};
use crate::context::{Fallible, Server, Source};
use crate::query::predicate::{Context, Damage, Evaluator};

/// An effect that an item has.
#[derive(Clone, Debug)]
pub(crate) struct Found<'r> {
    pub(crate) enchantment: Id,
    /// The place of the entry in its definition.
    pub(crate) index: usize,
    pub(crate) entry: &'r Entry,
    pub(crate) level: i32,
    /// Where the item is, if it is equipped.
    pub(crate) slot: Option<EquipmentSlot>,
}

impl Found<'_> {
    /// Whether its requirements hold.
    pub(crate) fn applies(&self, server: &mut Server, context: &Context) -> Fallible<bool> {
        let Some(requirements) = &self.entry.requirements else { return Ok(true) };
        let context = Context { enchantment_level: self.level.try_into().ok(), ..*context };
        Evaluator::new(server, &context).within(requirements, Evaluator::test)
    }
}

/// The effects of one kind on a stack. If it is equipped in a `slot`, only those that act there.
pub(crate) fn on_item<'r>(
    server: &mut Server<'r>,
    stack: &ItemStack,
    slot: Option<EquipmentSlot>,
    hook: Hook,
) -> Vec<Found<'r>> {
    let (resources, mut found) = (server.resources, Vec::new());
    if stack.is_empty() || !server.world.is_simulated() {
        return found;
    }
    for (enchantment, level) in stack.enchantments().into_iter().filter(|&(_, level)| level > 0) {
        let Some(effects) = resources.get::<Effects>(&enchantment) else {
            built_in::note_absent(server, &enchantment, stack, slot, hook);
            continue;
        };
        // A flaw is told once an item is equipped or used, and not at every tick.
        if let Some(flaw) = effects.flaw.as_ref().filter(|_| hook != Hook::Tick) {
            let what = format!("the enchantment `{enchantment}`, whose effects cannot be read ({flaw})");
            server.warn_once(Fault::unsupported(&what));
        }
        if slot.is_none_or(|slot| effects.acts_in(slot)) {
            let entries = effects.entries.iter().enumerate().filter(|(_, entry)| entry.hook == hook);
            found.extend(entries.map(|(index, entry)| Found {
                enchantment: enchantment.clone(),
                index,
                entry,
                level,
                slot,
            }));
        }
    }
    found
}

/// The effects of one kind on all that an entity holds and wears.
pub(crate) fn on_equipment<'r>(server: &mut Server<'r>, id: EntityId, hook: Hook) -> Vec<Found<'r>> {
    let mut found = Vec::new();
    for &slot in EquipmentSlot::ALL {
        let stack = server.world.entity(id).map(|entity| entity.equipment(slot));
        if let Some(stack) = stack.filter(|stack| is_enchanted(stack)).cloned() {
            found.extend(on_item(server, &stack, Some(slot), hook));
        }
    }
    found
}

/// Whether a stack has an effect of this kind, whatever its requirements.
pub(crate) fn has(server: &mut Server, stack: &ItemStack, hook: Hook) -> bool {
    !on_item(server, stack, None, hook).is_empty()
}

/// Whether a stack is destroyed where it would be dropped at a death.
pub(crate) fn vanishes(server: &mut Server, stack: &ItemStack) -> bool {
    built_in::level(server.world, stack, "vanishing_curse") > 0
        || has(server, stack, Hook::PreventEquipmentDrop)
}

#[inline]
fn is_enchanted(stack: &ItemStack) -> bool {
    !stack.is_empty() && !stack.enchantments().is_empty()
}

/// Whether an entity holds or wears anything enchanted.
#[inline]
pub(crate) fn is_wearer(entity: &Entity) -> bool {
    entity.equipped().any(is_enchanted)
}

/// What an entity strikes with: a main hand's item, the bow that shot an arrow, or a trident itself.
pub(crate) fn weapon_of(world: &World, id: EntityId) -> ItemStack {
    match world.entity(id) {
        Some(trident) if trident.type_id().path() == "trident" => trident.items().get(0).clone(),
        Some(arrow) if arrow.family() == Family::Arrow => {
            let saved = arrow.stored_if_set("weapon").and_then(Tag::as_compound);
            saved.map(|saved| ItemStack::load(saved, world.registries())).unwrap_or_default()
        }
        other => other.map(|entity| entity.equipment(EquipmentSlot::MainHand).clone()).unwrap_or_default(),
    }
}

/// The context of an effect that is about an entity.
pub(crate) fn entity_context(world: &World, id: EntityId) -> Context<'static> {
    Context::of_command(&Source::of_entity(world, id))
}

/// The context of an effect that is about damage to `victim`.
pub(crate) fn damage_context<'a>(world: &World, victim: EntityId, damage: &'a Damage<'a>) -> Context<'a> {
    Context {
        damage: Some(damage),
        attacker: damage.attacker.and_then(|attacker| attacker.id()),
        direct_attacker: damage.direct.and_then(|direct| direct.id()),
        ..entity_context(world, victim)
    }
}
