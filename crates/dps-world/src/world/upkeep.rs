//! Advancing entities by a tick.

use dps_game::{Id, Registry};
use dps_model::EquipmentSlot;

use super::World;
use crate::EntityId;
use crate::entity::{DamageSource, Entity, Family, Happening};

/// How far below the lowest block the void begins, and how much it hurts.
const VOID_DEPTH: f64 = 64.0;

const VOID_DAMAGE: f32 = 4.0;

impl World {
    /// Advances every entity by one tick, oldest first.
    pub fn tick_entities(&mut self) -> Vec<(EntityId, Happening)> {
        self.tick_each(self.entities_to_tick())
    }

    /// The same for the players alone, who go on while the game is frozen.
    pub fn tick_players_only(&mut self) -> Vec<(EntityId, Happening)> {
        self.tick_each(self.player_ids().keys().copied().collect())
    }

    fn tick_each(&mut self, ids: Vec<EntityId>) -> Vec<(EntityId, Happening)> {
        let mut happenings = Vec::new();
        for id in ids {
            self.tick_entity(id, &mut |happening| happenings.push((id, happening)));
        }
        happenings
    }

    fn entities_to_tick(&self) -> Vec<EntityId> {
        let is_due = |id: &&EntityId| {
            self.entity(**id).is_some_and(|entity| {
                entity.needs_ticking() || self.is_in_void(entity) || self.is_too_hostile(entity.kind)
            })
        };
        let types = self.profile().entity_types();
        if self.entity_ids().len() <= types.ids().len() {
            return self.entity_ids().keys().filter(is_due).copied().collect();
        }
        // Going by type never visits the markers, which packs summon by the thousand.
        let marker = types.get("marker");
        let kinds = types.iter().map(|(kind, _)| kind).filter(|&kind| Some(kind) != marker);
        let mut due: Vec<_> =
            kinds.flat_map(|kind| self.entities_of_kind(kind).keys()).filter(is_due).copied().collect();
        due.sort_unstable();
        due
    }

    #[inline]
    fn is_in_void(&self, entity: &Entity) -> bool {
        !matches!(entity.family(), Family::Marker | Family::Display | Family::Interaction | Family::Tnt)
            && entity.pos.y < f64::from(self.build_heights(entity.dimension).start) - VOID_DEPTH
    }

    fn tick_entity(&mut self, id: EntityId, report: &mut impl FnMut(Happening)) {
        let Some(entity) = self.entity(id) else { return };
        let is_in_void = self.is_in_void(entity);
        if self.is_too_hostile(entity.kind) || (is_in_void && entity.living.is_none()) {
            self.despawn(id);
            return report(Happening::Removed);
        }
        if is_in_void {
            self.suffer(id, "out_of_world", VOID_DAMAGE, report);
        }
        self.run_timers(id, report);
    }

    fn wears_pack_enchantment(&self, id: EntityId) -> bool {
        let has_effects = |enchantment: &Id| {
            let definition = self.registries().definition(Registry::Enchantment, enchantment);
            let effects =
                definition.and_then(|definition| definition.as_compound()?.get("effects")?.as_compound());
            enchantment.vanilla_path().is_none() && effects.is_some_and(|effects| !effects.is_empty())
        };
        self.entity(id).is_some_and(|entity| {
            let mut worn = EquipmentSlot::ALL.iter().flat_map(|&slot| entity.equipment(slot).enchantments());
            worn.any(|(enchantment, _)| has_effects(&enchantment))
        })
    }

    fn suffer(&mut self, id: EntityId, kind: &str, amount: f32, report: &mut impl FnMut(Happening)) {
        let source = DamageSource::vanilla(kind);
        if let Some(hurt) = self.damage(id, amount, &source) {
            report(Happening::Hurt(source, hurt));
        }
    }

    fn run_timers(&mut self, id: EntityId, report: &mut impl FnMut(Happening)) {
        let game_time = self.game_time();
        let Some(entity) = self.entity(id) else { return };
        let (has_timers, is_root_vehicle) = (entity.has_timers(), entity.is_root_vehicle());
        if is_root_vehicle {
            self.seat_passengers(id);
        }
        let Some(outcome) =
            has_timers.then(|| self.edit_entity(id, |entity| entity.tick(game_time))).flatten()
        else {
            return;
        };
        for (kind, amount) in outcome.damage {
            self.suffer(id, kind, amount, report);
        }
        if outcome.equipment_changed && self.wears_pack_enchantment(id) {
            report(Happening::WoreEnchantment);
        }
        if outcome.effects_changed {
            report(Happening::EffectsChanged);
        }
        if let Some(removal) = outcome.removal.filter(|_| self.despawn(id)) {
            report(removal);
        }
    }
}
