//! What entities leave behind.

use dps_game::math::{Rotation, Vec3};
use dps_game::random::Random;
use dps_game::{GameruleId, Id};
use dps_model::item::ItemStack;
use dps_model::{EquipmentSlot, GameMode};
use dps_nbt::Tag;
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, World};

use super::experience;
use crate::context::{DamageSource, Failure, Fallible, Server, Source, is_rule_on};
use crate::{enchantment, loot};

const PICKUP_DELAY: i16 = 10;
pub(crate) const THROWN_PICKUP_DELAY: i16 = 40;
const HAND_BELOW_EYES: f64 = 0.3_f32 as f64;
const THROW_SPEED: f64 = 0.3;
const THROW_LIFT: Vec3 = Vec3::new(0.0, 0.1, 0.0);
/// The most speed with which a dead player's items fly off.
const SCATTER_SPEED: f64 = 0.5;

/// Spawns an item where a player would throw it from. It flies where the player looks, if the world is simulated.
pub fn drop_from_hand(
    world: &mut World,
    player: EntityId,
    stack: ItemStack,
    pickup_delay: i16,
) -> Option<EntityId> {
    let entity = world.entity(player)?;
    let pos = entity.eye_pos() - Vec3::new(0.0, HAND_BELOW_EYES, 0.0);
    let view = entity.rotation.view_vector(world.profile().sine_table());
    let item = world.drop_item(entity.dimension, pos, stack, pickup_delay)?;
    if world.is_simulated() {
        let noise = Vec3::from([0.02, 0.1, 0.02].map(|spread| world.random().triangle(0.0, spread)));
        world.edit_entity(item, |item| item.body.motion = view * THROW_SPEED + THROW_LIFT + noise);
    }
    Some(item)
}

fn drop_at_feet(world: &mut World, id: EntityId, stacks: impl IntoIterator<Item = ItemStack>) {
    let Source { dimension, pos, .. } = Source::of_entity(world, id);
    for stack in stacks {
        world.drop_item(dimension, pos, stack, PICKUP_DELAY);
    }
}

pub(super) fn drop_inventory(server: &mut Server, id: EntityId) {
    let world = &*server.world;
    let Some(entity) = world.entity(id) else { return };
    let is_spectator = entity.player().is_some_and(|player| player.game_mode() == GameMode::Spectator);
    if is_spectator || world.gamerule(GameruleId::KEEP_INVENTORY).as_bool() {
        return;
    }
    let mut stacks: Vec<_> = entity.carried_items().cloned().collect();
    stacks.retain(|stack| !enchantment::vanishes(server, stack));
    let world = &mut *server.world;
    world.edit_entity(id, |entity| entity.take_items(i32::MAX, |_| true));
    for stack in stacks {
        let item = drop_from_hand(world, id, stack, THROWN_PICKUP_DELAY);
        if let Some(item) = item.filter(|_| world.is_simulated()) {
            let way = Rotation::new(world.random().next_float() * 360.0, 0.0)
                .view_vector(world.profile().sine_table());
            let motion = way * (world.random().next_double() * SCATTER_SPEED) + THROW_LIFT * 2.0;
            world.edit_entity(item, |item| item.body.motion = motion);
        }
    }
    experience::drop_levels(world, id);
}

/// Drops a dead mob's loot, equipment and cargo.
pub(super) fn drop_loot(
    server: &mut Server,
    id: EntityId,
    damage: &DamageSource,
    killer: Option<EntityId>,
) -> Fallible<()> {
    let Some(mob) = server.world.entity(id) else { return Ok(()) };
    // Animals grow up, and have nothing to give until they have.
    let is_young_animal = mob.int("Age") < 0;
    if !is_young_animal && is_rule_on(server.world, "mob_drops") {
        let stacks = roll_table(server, id, damage, killer)?;
        drop_at_feet(server.world, id, stacks);
        let is_player_kill = killer.and_then(|id| server.world.entity(id)).is_some_and(Entity::is_player);
        if let Some(killer) = killer.filter(|_| is_player_kill) {
            experience::drop_reward(server, id, killer)?;
        }
        drop_equipment(server, id, damage, is_player_kill)?;
    }
    spill_cargo(server.world, id);
    Ok(())
}

/// A table that cannot be rolled gives nothing, and does not stop the command that killed the mob.
fn roll_table(
    server: &mut Server,
    id: EntityId,
    damage: &DamageSource,
    killer: Option<EntityId>,
) -> Fallible<Vec<ItemStack>> {
    let source = Source { entity: damage.attacker.or(killer), ..Source::of_entity(server.world, id) };
    match loot::entity_drops(server, id, damage, &source) {
        Err(Failure::Error(fault)) => {
            if !server.world.entity(id).is_some_and(is_meant_to_drop_nothing) {
                server.warn(fault.ambient());
            }
            Ok(Vec::new())
        }
        rolled => rolled,
    }
}

/// Packs say so with a table such as `empty` or `none`, which need not exist.
fn is_meant_to_drop_nothing(mob: &Entity) -> bool {
    let table = mob.stored("DeathLootTable").and_then(Tag::as_str).and_then(|id| Id::parse(id).ok());
    table.is_some_and(|table| table.vanilla_path().is_some_and(|path| !path.contains('/')))
}

/// A chance above 1 means that the item always drops, and as it is.
fn drop_equipment(
    server: &mut Server,
    id: EntityId,
    damage: &DamageSource,
    is_player_kill: bool,
) -> Fallible<()> {
    for &slot in EquipmentSlot::ALL {
        let Some(mob) = server.world.entity(id) else { break };
        let (mut stack, chance) = (mob.equipment(slot).clone(), drop_chance(mob, slot));
        let is_certain = chance > 1.0;
        if stack.is_empty() || enchantment::vanishes(server, &stack) || !(is_player_kill || is_certain) {
            continue;
        }
        let chance =
            if chance == 0.0 { chance } else { enchantment::drop_chance(server, id, damage, chance)? };
        let world = &mut *server.world;
        if world.random().next_float() >= chance {
            continue;
        }
        if !is_certain && stack.is_damageable() {
            let most_left = world.random().next_int_below((stack.max_damage() - 3).max(1));
            stack.set_damage(stack.max_damage() - world.random().next_int_below(most_left + 1));
        }
        world.edit_entity(id, |mob| mob.equip(slot, ItemStack::EMPTY));
        drop_at_feet(world, id, [stack]);
    }
    Ok(())
}

pub(super) fn drop_chance(mob: &Entity, slot: EquipmentSlot) -> f32 {
    const USUAL: f32 = 0.085;
    let listed = |key, index| mob.stored(key)?.as_list()?.iter().nth(index);
    let chance = match slot {
        _ if mob.profile().has_equipment_nbt() => {
            mob.stored("drop_chances").and_then(|chances| chances.as_compound()?.get(slot.name()))
        }
        EquipmentSlot::MainHand => listed("HandDropChances", 0),
        EquipmentSlot::OffHand => listed("HandDropChances", 1),
        EquipmentSlot::Feet => listed("ArmorDropChances", 0),
        EquipmentSlot::Legs => listed("ArmorDropChances", 1),
        EquipmentSlot::Chest => listed("ArmorDropChances", 2),
        EquipmentSlot::Head => listed("ArmorDropChances", 3),
        EquipmentSlot::Body | EquipmentSlot::Saddle => mob.stored("body_armor_drop_chance"),
    };
    chance.and_then(Tag::as_f32).unwrap_or(USUAL)
}

/// Drops what is in the chest of a minecart, boat or pack animal.
#[inline]
pub(super) fn spill_cargo(world: &mut World, id: EntityId) {
    let carrier = world.entity(id).filter(|it| matches!(it.family(), Family::Vehicle | Family::Horse));
    if let Some(cargo) = carrier.map(|carrier| carrier.items().as_slice().to_vec()) {
        drop_at_feet(world, id, cargo);
    }
}

/// What an item frame or an armour stand holds.
pub(super) fn on_show(entity: &Entity) -> Vec<ItemStack> {
    match entity.family() {
        Family::ItemFrame => entity.items().as_slice().to_vec(),
        Family::ArmorStand => EquipmentSlot::ALL.iter().map(|&slot| entity.equipment(slot).clone()).collect(),
        _ => Vec::new(),
    }
}

/// Has an item frame or a painting come off its wall.
pub(crate) fn break_off(world: &mut World, id: EntityId) {
    let held = world.entity(id).map(on_show).unwrap_or_default();
    knock_loose(world, id, &DamageSource::vanilla("generic"), held, true);
    world.despawn(id);
}

/// Drops an object that a blow `broke`, and what it had [`on_show`]. A frame lets go of that at any blow.
pub(super) fn knock_loose(
    world: &mut World,
    id: EntityId,
    source: &DamageSource,
    held: Vec<ItemStack>,
    broke: bool,
) {
    let Some(entity) = world.entity(id) else { return };
    let is = |tag| source.is(tag, world.registries());
    let (rule, drops_itself) = match entity.family() {
        Family::ItemFrame | Family::Painting | Family::Vehicle => ("entity_drops", broke),
        Family::ArmorStand if broke && !is("bypasses_invulnerability") => {
            ("block_drops", !is("is_explosion"))
        }
        _ => return,
    };
    let profile = world.profile();
    let itself = profile.items().get(entity.type_id()).filter(|_| drops_itself);
    let attacker = source.attacker.and_then(|id| world.entity(id)?.player());
    if !attacker.is_some_and(|player| player.abilities.instabuild) && is_rule_on(world, rule) {
        drop_at_feet(world, id, itself.map(|item| ItemStack::new(profile, item, 1)).into_iter().chain(held));
    }
    if broke {
        spill_cargo(world, id);
    }
}
