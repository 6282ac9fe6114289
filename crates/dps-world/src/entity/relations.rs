//! The entities that an entity points at, which `execute on` follows.

use dps_nbt::{Tag, compound};
use uuid::Uuid;

use super::{Entity, Family};

impl Entity {
    fn uuid_at(&self, key: &str) -> Option<Uuid> {
        self.stored.get(key)?.as_uuid()
    }

    fn uuid_in(&self, key: &str, inner: &str) -> Option<Uuid> {
        self.stored.get(key)?.as_compound()?.get(inner)?.as_uuid()
    }

    /// Who tamed it, or conjured a vex.
    pub fn owner(&self) -> Option<Uuid> {
        let key =
            if self.class.name() == "vex" && self.profile().has_owned_vexes() { "owner" } else { "Owner" };
        self.uuid_at(key).filter(|_| self.living.is_some())
    }

    /// Who shot, threw, lit or conjured it.
    pub fn origin(&self) -> Option<Uuid> {
        match self.family() {
            Family::Item => self.uuid_at("Thrower"),
            _ => self.uuid_at("Owner").filter(|_| self.living.is_none()).or_else(|| self.uuid_at("owner")),
        }
    }

    /// Who holds its lead.
    pub fn leasher(&self) -> Option<Uuid> {
        self.uuid_in("leash", "UUID").or_else(|| self.uuid_in("Leash", "UUID"))
    }

    /// Who hurt it in the last five seconds, or who last hit an interaction entity.
    pub fn attacker(&self) -> Option<Uuid> {
        match self.living() {
            Some(living) => living.attacker.map(|(uuid, _)| uuid),
            None => self.uuid_in("attack", "player"),
        }
    }

    /// Who last used an interaction entity, or who a mob is angry at.
    pub fn target(&self) -> Option<Uuid> {
        self.uuid_in("interaction", "player")
            .or_else(|| self.uuid_at("angry_at"))
            .or_else(|| self.uuid_at("AngryAt"))
    }

    /// Notes that a player hit an interaction entity. Does nothing to other types.
    pub fn record_attack(&mut self, player: Uuid, game_time: i64) {
        self.store("attack", action(player, game_time));
    }

    /// Notes that a player used an interaction entity. Does nothing to other types.
    pub fn record_interaction(&mut self, player: Uuid, game_time: i64) {
        self.store("interaction", action(player, game_time));
    }
}

fn action(player: Uuid, game_time: i64) -> Tag {
    compound! {"player" => player, "timestamp" => game_time}.into()
}

impl Entity {
    pub(crate) fn is_steered_by(&self, player: &Entity) -> bool {
        let is_saddled = self.flag("Saddle") || !self.equipment(dps_model::EquipmentSlot::Saddle).is_empty();
        match self.class.name() {
            "pig" => is_saddled && player.hand_holding("carrot_on_a_stick").is_some(),
            "strider" => is_saddled && player.hand_holding("warped_fungus_on_a_stick").is_some(),
            "happy_ghast" => !self.equipment(dps_model::EquipmentSlot::Body).is_empty(),
            name => is_saddled && (self.family() == Family::Horse || name.ends_with("nautilus")),
        }
    }
}
