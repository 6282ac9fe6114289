//! Hurting and killing entities.

use dps_game::Registry;
use dps_model::Difficulty;

use super::World;
use crate::EntityId;
use crate::entity::{Blow, DamageSource, Entity, HURT_TICKS, Hurt};

/// How much more freezing hurts the mobs of fire.
const FREEZE_WEAKNESS: f32 = 5.0;

impl World {
    /// Hurts an entity. `None` if nothing happens, as when it is invulnerable or was just hurt as badly.
    pub fn damage(&mut self, id: EntityId, amount: f32, source: &DamageSource) -> Option<Hurt> {
        let registries = self.registries().clone();
        let victim = self.entity(id).filter(|_| self.contains_entity(id))?;
        let attacker = source.attacker.and_then(|id| self.entity(id));
        let abilities = attacker.and_then(Entity::player).map(|player| player.abilities);
        let mut blow = Blow {
            amount: if victim.is_player() { self.scale_by_difficulty(amount, source)? } else { amount },
            source,
            registries: &registries,
            attacker: attacker.filter(|attacker| attacker.living.is_some()).map(|attacker| attacker.uuid),
            is_from_creative_player: abilities.is_some_and(|abilities| abilities.instabuild),
            may_break_things: abilities.is_none_or(|abilities| abilities.may_build),
        };
        if victim.shrugs_off(&blow) {
            return None;
        }
        if blow.is_against("is_freezing", "freeze_hurts_extra_types", victim) {
            blow.amount *= FREEZE_WEAKNESS;
        }
        let leaves_body = victim.leaves_body();
        let hurt = self.edit_entity(id, |victim| victim.take(&blow))??;
        if hurt.is_fatal && !leaves_body {
            self.despawn(id);
        }
        Some(hurt)
    }

    fn scale_by_difficulty(&self, amount: f32, source: &DamageSource) -> Option<f32> {
        let attacker = source.attacker.and_then(|id| self.entity(id));
        let definition = self.registries().definition(Registry::DamageType, &source.kind);
        let scales =
            match definition.and_then(|definition| definition.as_compound()?.get("scaling")?.as_str()) {
                Some("never") => false,
                Some("always") => true,
                _ => {
                    matches!(
                        source.kind.vanilla_path(),
                        Some("explosion" | "player_explosion" | "bad_respawn_point" | "sonic_boom")
                    ) || attacker.is_some_and(|attacker| attacker.living.is_some() && !attacker.is_player())
                }
            };
        let scaled = match self.settings().difficulty {
            Difficulty::Peaceful if scales => 0.0,
            Difficulty::Easy if scales => (amount / 2.0 + 1.0).min(amount),
            Difficulty::Hard if scales => amount * 3.0 / 2.0,
            _ => amount,
        };
        (scaled != 0.0).then_some(scaled)
    }

    /// Kills an entity as `/kill` does, and returns whether it was alive.
    ///
    /// Mobs and players lose all their health. Everything else is removed at once.
    pub fn kill(&mut self, id: EntityId) -> bool {
        let Some(entity) = self.entity(id) else { return false };
        if !entity.leaves_body() || entity.class.name() == "ender_dragon" {
            return self.despawn(id);
        }
        let was_alive = entity.is_alive() && self.contains_entity(id);
        self.edit_entity(id, |entity| {
            if let Some(living) = entity.living_mut().filter(|_| was_alive) {
                (living.health, living.absorption, living.hurt_time) = (0.0, 0.0, HURT_TICKS);
            }
        });
        was_alive
    }
}
