//! What follows from hurting and killing: triggers, statistics, scores and drops.

mod blow;
mod damage;
mod death;
mod drops;
mod experience;
mod knockback;

use dps_model::advancement::Trigger;
use dps_model::item::ItemStack;
use dps_model::score::StatisticKind;
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, World};

pub use self::blow::Hurt;
pub use self::damage::{apply_damage, apply_kill};
pub(crate) use self::death::{bring_back, count_kill, record_death};
pub use self::death::{respawn, respawn_due_dummies};
pub use self::drops::drop_from_hand;
pub(crate) use self::drops::{THROWN_PICKUP_DELAY, break_off};
pub use self::knockback::{knock_back, recoil_from};
use crate::actor::Actor;
use crate::context::{DamageSource, Fallible, Server, is_rule_on};
use crate::enchantment;
use crate::progress::advancement::{Event, fire};
use crate::progress::statistics::{award, award_custom};
use crate::query::predicate::{Hit, Subject};

/// The damage type tags that a gamerule can switch off for players, each with its rule.
const OPTIONAL_DAMAGE: [(&str, &str); 4] = [
    ("is_drowning", "drowning_damage"),
    ("is_fall", "fall_damage"),
    ("is_fire", "fire_damage"),
    ("is_freezing", "freeze_damage"),
];

/// Hurts an entity, with all that follows from it. `None` if the damage has no effect.
pub fn hurt(
    server: &mut Server,
    victim: EntityId,
    amount: f32,
    source: &DamageSource,
) -> Fallible<Option<Hurt>> {
    let Some(entity) = server.world.entity(victim).filter(|it| !is_spared(server.world, it, source)) else {
        return Ok(None);
    };
    let (held, is_crystal) = (drops::on_show(entity), entity.type_id().path() == "end_crystal");
    let defence = enchantment::defence(server, victim, source)?;
    let Some(hurt) = damage::deal(server.world, victim, amount, source, &defence) else { return Ok(None) };
    drops::knock_loose(server.world, victim, source, held, hurt.is_fatal);
    if !hurt.is_excess && server.world.is_simulated() {
        knockback::recoil(server.world, victim, source);
    }
    if is_crystal && server.world.is_simulated() && !source.is("is_explosion", server.registries()) {
        server.note_unsupported("the explosion of an end crystal");
    }
    follow_up(server, victim, source, &hurt)?;
    Ok(Some(hurt))
}

/// Kills an entity as `kill` does.
#[inline]
pub fn kill(server: &mut Server, victim: EntityId) -> Fallible<()> {
    if !apply_kill(server.world, victim) {
        return Ok(());
    }
    if !server.world.contains_entity(victim) {
        drops::spill_cargo(server.world, victim);
        return Ok(());
    }
    let source = DamageSource::vanilla("generic_kill");
    death::die(server, victim, &source)?;
    let hit = Some(Hit { damage: (&source).into(), dealt: f32::MAX, taken: f32::MAX });
    fire(server, victim, &Event { hit, ..Event::new(Trigger::EntityHurtPlayer) })
}

/// Draws the consequences of damage that the world has dealt.
pub(crate) fn follow_up(
    server: &mut Server,
    victim: EntityId,
    source: &DamageSource,
    hurt: &Hurt,
) -> Fallible<()> {
    let Some(entity) = server.world.entity(victim).filter(|entity| entity.living().is_some()) else {
        return Ok(());
    };
    let has_died = hurt.is_fatal && entity.family() != Family::ArmorStand;
    if entity.is_player() {
        award_damage(server.world, victim, "damage_taken", hurt.taken);
        award_damage(server.world, victim, "damage_absorbed", hurt.absorbed);
        if server.world.is_simulated() && hurt.taken > 0.0 {
            damage::exhaust(server.world, victim, source);
        }
    }
    if let Some(attacker) = source.attacker {
        award_damage(server.world, attacker, "damage_dealt_absorbed", hurt.absorbed);
    }
    if hurt.armor_wear > 0 {
        Actor::new(server, victim).wear_armor(hurt.armor_wear, &source.kind)?;
    }
    if let Some(totem) = &hurt.totem {
        note_totem(server, victim, totem)?;
    }
    if has_died {
        death::die(server, victim, source)?;
    }
    let hit = Some(Hit { damage: source.into(), dealt: hurt.dealt, taken: hurt.taken });
    fire(server, victim, &Event { hit, ..Event::new(Trigger::EntityHurtPlayer) })?;
    let Some(attacker) = source.attacker else { return Ok(()) };
    let entity = Some(Subject::InWorld(victim));
    fire(server, attacker, &Event { hit, entity, ..Event::new(Trigger::PlayerHurtEntity) })
}

/// Adds to a statistic that counts tenths of a half-heart.
pub(crate) fn award_damage(world: &mut World, player: EntityId, statistic: &str, damage: f32) {
    if damage > 0.0 && damage < f32::MAX / 10.0 {
        award_custom(world, player, statistic, (damage * 10.0).round() as i32);
    }
}

fn note_totem(server: &mut Server, saved: EntityId, totem: &ItemStack) -> Fallible<()> {
    award(server.world, saved, StatisticKind::Used, totem.id(), 1);
    fire(server, saved, &Event { item: Some(totem), ..Event::new(Trigger::UsedTotem) })?;
    Actor::new(server, saved).take_death_effects(totem)
}

/// Whether a gamerule or a team shields a player from this damage.
fn is_spared(world: &World, victim: &Entity, source: &DamageSource) -> bool {
    if !victim.is_player() {
        return false;
    }
    let is_switched_off = OPTIONAL_DAMAGE
        .iter()
        .any(|(tag, rule)| !is_rule_on(world, rule) && source.is(tag, world.registries()));
    let attacker = source.attacker.and_then(|id| world.entity(id)).filter(|attacker| attacker.is_player());
    is_switched_off || attacker.is_some_and(|attacker| !may_fight(world, attacker, victim))
}

fn may_fight(world: &World, attacker: &Entity, victim: &Entity) -> bool {
    let is_friendly = world.team_of(victim.holder).is_some_and(|team| {
        team.options.friendly_fire == Some(false) && world.team_name_of(attacker.holder) == Some(team.name())
    });
    !is_friendly && is_rule_on(world, "pvp")
}
