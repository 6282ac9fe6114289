//! What a tick does to one entity, simulated or not: timers run and effects act.

use dps_world::entity::{Entity, Family, Living};

use crate::combat::Hurt;
use crate::context::DamageSource;
use crate::enchantment::is_wearer;

/// How long a dead mob stays in the world.
const DEATH_TICKS: i16 = 20;

/// The age at which items and experience orbs vanish.
pub(super) const ITEM_LIFETIME: i32 = 6000;

/// Something that a tick did to an entity, for the engine to turn into triggers and warnings.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// An effect ended or gave way to a weaker one.
    EffectsChanged,
    /// An effect, fire or the void hurt it.
    Hurt(DamageSource, Hurt),
    /// It was removed, having died, run out of time, or met the void or peaceful difficulty.
    Removed,
    /// Primed TNT was removed at the end of its fuse.
    Exploded,
    /// Such damage is due to it, which its enchantments have a say in.
    Threatened(DamageSource, f32),
    /// It put on an item with a pack's own enchantment, whose effects run only in a simulated world.
    WoreEnchantment,
}

/// What is left to do once an entity's own state has been advanced.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) effects_changed: bool,
    pub(super) equipment_changed: bool,
    pub(super) damage: Vec<(&'static str, f32)>,
    pub(super) removal: Option<Happening>,
}

/// Whether a tick might change it or its passengers.
#[inline]
pub fn needs_ticking(entity: &Entity) -> bool {
    entity.family() != Family::Marker && (is_root_vehicle(entity) || has_timers(entity))
}

pub(super) fn is_root_vehicle(entity: &Entity) -> bool {
    entity.vehicle.is_none() && !entity.passengers.is_empty()
}

pub(super) fn has_timers(entity: &Entity) -> bool {
    match entity.family() {
        Family::Item => {
            entity.lifetime().is_some() || is_delaying_pickup(entity) || entity.items().is_empty()
        }
        Family::ExperienceOrb | Family::Cloud | Family::Tnt => true,
        Family::Display | Family::Interaction => false,
        Family::ItemFrame | Family::Painting => entity.stored_if_set("invulnerable_time").is_some(),
        _ => {
            has_running_timers(entity)
                || entity.living().is_some_and(|living| {
                    has_living_timers(living, entity.is_player()) || entity.equipment_changed()
                })
        }
    }
}

/// Whether a timer other than its [lifetime](Entity::lifetime) is running.
pub(super) fn is_busy(entity: &Entity) -> bool {
    match entity.family() {
        Family::Item | Family::ExperienceOrb => is_delaying_pickup(entity) || has_running_timers(entity),
        _ => has_timers(entity),
    }
}

fn is_delaying_pickup(entity: &Entity) -> bool {
    (1..i16::MAX.into()).contains(&entity.counter("PickupDelay"))
}

/// The keys that move one step towards zero each tick, each with its value, or 0 if it is not running.
#[inline(always)]
fn timers(entity: &Entity) -> [(&'static str, i32); 5] {
    #[inline(always)]
    fn countdown(entity: &Entity, key: &'static str) -> (&'static str, i32) {
        (key, entity.counter(key).max(0))
    }

    let ages = entity.grows_up() && !entity.is_set("AgeLocked");
    [
        countdown(entity, "PortalCooldown"),
        countdown(entity, "Fire"),
        countdown(entity, "InLove"),
        countdown(entity, "invulnerable_time"),
        ("Age", if ages { entity.counter("Age") } else { 0 }),
    ]
}

fn has_running_timers(entity: &Entity) -> bool {
    timers(entity).iter().any(|&(_, value)| value != 0)
}

/// Whether it is an item or an orb to which this tick does nothing but add to its age.
#[inline]
pub(super) fn only_ages(entity: &Entity) -> bool {
    let is_whole = match entity.family() {
        Family::Item => !entity.items().is_empty(),
        family => family == Family::ExperienceOrb,
    };
    is_whole && entity.lifetime().is_some_and(|(_, age)| age < ITEM_LIFETIME - 1) && !is_busy(entity)
}

pub(super) fn advance(entity: &mut Entity, game_time: i64, is_simulated: bool) -> Outcome {
    let mut outcome = Outcome::default();
    for (key, value) in timers(entity).into_iter().filter(|&(_, value)| value != 0) {
        if key != "Fire" {
            entity.store(key, value - value.signum());
            continue;
        }
        entity.store(key, value as i16 - 1);
        if value % 20 == 0 {
            outcome.damage.push(("on_fire", 1.0));
        }
    }
    outcome.removal = grow_older(entity);
    // The modifiers of enchantments must be replaced along with the others, which a wearer's turn does.
    if entity.equipment_changed() && !(is_simulated && is_wearer(entity)) {
        entity.apply_equipment();
        outcome.equipment_changed = true;
    }
    let saturation = entity.living().and_then(|living| living.effect_named("saturation"));
    if let Some((levels, player)) =
        saturation.map(|effect| i32::from(effect.amplifier) + 1).zip(entity.player_mut())
    {
        player.food.eat(levels, levels as f32 * 2.0);
    }
    let is_player = entity.is_player();
    if let Some(living) = entity.living_mut() {
        advance_living(living, game_time, &mut outcome);
        if living.health() <= 0.0 && living.death_time >= DEATH_TICKS && !is_player {
            outcome.removal = Some(Happening::Removed);
        }
    }
    outcome
}

/// Advances the entities that last for a limited time, and says if that time is up.
fn grow_older(entity: &mut Entity) -> Option<Happening> {
    let age = entity.counter("Age").saturating_add(1);
    match entity.family() {
        Family::Item | Family::ExperienceOrb => {
            if is_delaying_pickup(entity) {
                entity.store("PickupDelay", entity.int("PickupDelay") as i16 - 1);
            }
            entity.grow_older(1);
            let is_spent = entity.family() == Family::Item && entity.items().is_empty();
            (age >= ITEM_LIFETIME || is_spent).then_some(Happening::Removed)
        }
        Family::Cloud => {
            entity.store("Age", age);
            let duration = entity.int("Duration");
            let is_endless = duration == -1 && entity.profile().has_equipment_nbt();
            (!is_endless && age >= entity.int("WaitTime").wrapping_add(duration))
                .then_some(Happening::Removed)
        }
        Family::Tnt => {
            let fuse = entity.int("fuse") - 1;
            entity.store("fuse", fuse as i16);
            (fuse <= 0).then_some(Happening::Exploded)
        }
        _ => None,
    }
}

fn has_living_timers(living: &Living, is_player: bool) -> bool {
    !living.effects().is_empty()
        || living.hurt_time > 0
        || living.cooldown > 0
        || living.attacker.is_some()
        || (living.health() <= 0.0 && (!is_player || living.death_time < DEATH_TICKS))
        || living.health() > living.max_health()
}

fn advance_living(living: &mut Living, game_time: i64, outcome: &mut Outcome) {
    living.hurt_time -= i16::from(living.hurt_time > 0);
    living.cooldown = living.cooldown.saturating_sub(1);
    living.attacker = living.attacker.and_then(|(uuid, memory)| Some((uuid, memory.checked_sub(1)?)));
    if living.health() <= 0.0 {
        living.death_time = living.death_time.saturating_add(1);
    }
    let mut index = 0;
    while index < living.effects().len() {
        let goes_on = living.effects()[index].has_time_left() && act_out(living, index, game_time, outcome);
        if goes_on && living.count_down_effect(index) {
            outcome.effects_changed = true;
        }
        if goes_on && living.effects()[index].has_time_left() {
            index += 1;
        } else {
            outcome.effects_changed |= living.remove_effect(&living.effects()[index].id.clone());
        }
    }
    living.apply_limits();
}

/// Does what an effect does each tick. False if that ends it.
fn act_out(living: &mut Living, index: usize, game_time: i64, outcome: &mut Outcome) -> bool {
    let effect = &living.effects()[index];
    // The shift wraps as Java's does, so that the highest amplifiers do nothing.
    let strength = |base: i32| base.wrapping_shl(effect.amplifier.into()).max(0) as f32;
    match (effect.name(), living.is_undead()) {
        ("instant_health", false) | ("instant_damage", true) => living.heal(strength(4)),
        ("instant_health" | "instant_damage", _) => outcome.damage.push(("magic", strength(6))),
        ("regeneration", _) if effect.is_due(50, game_time) => living.heal(1.0),
        ("poison", _) if effect.is_due(25, game_time) && living.health() > 1.0 => {
            outcome.damage.push(("magic", 1.0))
        }
        ("wither", _) if effect.is_due(40, game_time) => outcome.damage.push(("wither", 1.0)),
        ("absorption", _) => return living.absorption() > 0.0,
        _ => {}
    }
    true
}
