//! Advancing entities by a tick.

use dps_game::{Id, Registry};
use dps_model::EquipmentSlot;
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, World};

use super::timers::{Happening, advance, has_timers, is_root_vehicle, needs_ticking, only_ages};
use crate::combat::apply_damage;
use crate::context::DamageSource;
use crate::enchantment::is_wearer;

/// How far below the lowest block the void begins, and how much it hurts.
const VOID_DEPTH: f64 = 64.0;
const VOID_DAMAGE: f32 = 4.0;

/// Those that a tick might change, oldest first.
pub fn entities_to_tick(world: &World) -> Vec<EntityId> {
    let is_due = |id: &&EntityId| {
        world.entity(**id).is_some_and(|entity| {
            needs_ticking(entity) || is_in_void(world, entity) || world.is_too_hostile(entity.kind)
        })
    };
    let types = world.profile().entity_types();
    if world.entity_ids().len() <= types.ids().len() {
        return world.entity_ids().keys().filter(is_due).copied().collect();
    }
    // Going by type never visits the markers, which packs summon by the thousand.
    let marker = types.get("marker");
    let kinds = types.iter().map(|(kind, _)| kind).filter(|&kind| Some(kind) != marker);
    let mut due: Vec<_> =
        kinds.flat_map(|kind| world.entities_of_kind(kind).keys()).filter(is_due).copied().collect();
    due.sort_unstable();
    due
}

#[inline]
pub(super) fn is_in_void(world: &World, entity: &Entity) -> bool {
    !matches!(entity.family(), Family::Marker | Family::Display | Family::Interaction | Family::Tnt)
        && entity.pos.y < f64::from(world.build_heights(entity.dimension).start) - VOID_DEPTH
}

/// Advances one of them, unless an earlier one's tick has removed it.
pub fn tick_entity(world: &mut World, id: EntityId, report: &mut impl FnMut(Happening)) {
    let Some(entity) = world.entity(id).filter(|_| world.contains_entity(id)) else { return };
    let is_in_void = is_in_void(world, entity);
    if world.is_too_hostile(entity.kind) || (is_in_void && entity.living().is_none()) {
        world.despawn(id);
        return report(Happening::Removed);
    }
    if is_in_void {
        suffer(world, id, "out_of_world", VOID_DAMAGE, report);
    }
    run_timers(world, id, report);
}

fn wears_pack_enchantment(world: &World, id: EntityId) -> bool {
    let has_effects = |enchantment: &Id| {
        let definition = world.registries().definition(Registry::Enchantment, enchantment);
        let effects =
            definition.and_then(|definition| definition.as_compound()?.get("effects")?.as_compound());
        enchantment.vanilla_path().is_none() && effects.is_some_and(|effects| !effects.is_empty())
    };
    world.entity(id).is_some_and(|entity| {
        let mut worn = EquipmentSlot::ALL.iter().flat_map(|&slot| entity.equipment(slot).enchantments());
        worn.any(|(enchantment, _)| has_effects(&enchantment))
    })
}

fn suffer(world: &mut World, id: EntityId, kind: &str, amount: f32, report: &mut impl FnMut(Happening)) {
    let source = DamageSource::vanilla(kind);
    if world.is_simulated() && world.entity(id).is_some_and(is_wearer) {
        report(Happening::Threatened(source, amount));
    } else if let Some(hurt) = apply_damage(world, id, amount, &source) {
        report(Happening::Hurt(source, hurt));
    }
}

fn run_timers(world: &mut World, id: EntityId, report: &mut impl FnMut(Happening)) {
    let (game_time, is_simulated) = (world.game_time(), world.is_simulated());
    let Some(entity) = world.entity(id) else { return };
    let (only_ages, is_root_vehicle) = (only_ages(entity), is_root_vehicle(entity));
    let has_timers = !only_ages && has_timers(entity);
    if is_root_vehicle {
        world.seat_passengers(id);
    }
    if only_ages {
        world.age_entity(id);
    }
    let Some(outcome) = has_timers
        .then(|| world.edit_entity(id, |entity| advance(entity, game_time, is_simulated)))
        .flatten()
    else {
        return;
    };
    for (kind, amount) in outcome.damage {
        suffer(world, id, kind, amount, report);
    }
    if outcome.equipment_changed && !is_simulated && wears_pack_enchantment(world, id) {
        report(Happening::WoreEnchantment);
    }
    if outcome.effects_changed {
        report(Happening::EffectsChanged);
    }
    if let Some(removal) = outcome.removal.filter(|_| world.despawn(id)) {
        report(removal);
    }
}
