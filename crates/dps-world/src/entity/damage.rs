//! What a blow does to an entity.

use dps_game::{Id, Registry};
use dps_model::item::{ItemStack, component};
use dps_model::{EquipmentSlot, Registries};
use uuid::Uuid;

use super::{Entity, Family, Living};
use crate::EntityId;

/// After a hit, only stronger hits count while more than half of this many ticks remain.
const COOLDOWN_TICKS: u8 = 20;
pub(crate) const HURT_TICKS: i16 = 10;
const ATTACKER_MEMORY_TICKS: u8 = 100;

/// Boats and minecarts break at a single hit above this.
const VEHICLE_STRENGTH: f32 = 4.0;

/// An armour stand breaks at a second blow within five ticks of the first.
const WOBBLE_TICKS: u8 = 6;

/// What causes damage.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageSource {
    /// The damage type.
    pub kind: Id,
    /// What struck, such as an arrow.
    pub direct: Option<EntityId>,
    /// Who is responsible, such as the archer.
    pub attacker: Option<EntityId>,
}

impl DamageSource {
    /// Damage of a vanilla type, such as `generic`, that no entity causes.
    pub fn vanilla(name: &str) -> Self {
        Self { kind: Id::minecraft(name), direct: None, attacker: None }
    }

    /// The same damage, dealt by an entity in person.
    pub fn by(self, attacker: EntityId) -> Self {
        Self { direct: Some(attacker), attacker: Some(attacker), ..self }
    }

    /// Whether its type is in the vanilla tag of this name, such as `is_fire`.
    pub fn is(&self, tag: &str, registries: &Registries) -> bool {
        registries
            .tag(Registry::DamageType, &Id::minecraft(tag))
            .is_some_and(|types| types.contains(&self.kind))
    }
}

/// Damage that took effect.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hurt {
    /// The amount before armour and effects.
    pub dealt: f32,
    /// The health lost.
    pub taken: f32,
    /// The absorption lost.
    pub absorbed: f32,
    /// Whether it died or broke. A mob stays in the world for its death time, a player until respawning.
    pub is_fatal: bool,
    /// The durability that each piece of a player's armour is to lose.
    pub armor_wear: i32,
    /// The item that was spent to save it from death. Its effects are left to the caller.
    pub totem: Option<ItemStack>,
}

/// A hit, with what its victim needs to know about the rest of the world.
pub(crate) struct Blow<'a> {
    pub(crate) amount: f32,
    pub(crate) source: &'a DamageSource,
    pub(crate) registries: &'a Registries,
    pub(crate) attacker: Option<Uuid>,
    pub(crate) is_from_creative_player: bool,
    /// False for a player in adventure mode.
    pub(crate) may_break_things: bool,
}

impl Blow<'_> {
    fn is(&self, tag: &str) -> bool {
        self.source.is(tag, self.registries)
    }

    /// Whether it is in the damage type tag `kind`, and `victim` in the entity type tag `victims`.
    pub(crate) fn is_against(&self, kind: &str, victims: &str, victim: &Entity) -> bool {
        let types = || self.registries.tag(Registry::EntityType, &Id::minecraft(victims));
        self.is(kind) && types().is_some_and(|types| types.contains_entity_type(victim.kind))
    }
}

impl Entity {
    pub(crate) fn leaves_body(&self) -> bool {
        self.living.is_some() && self.family() != Family::ArmorStand
    }

    pub(crate) fn shrugs_off(&self, blow: &Blow<'_>) -> bool {
        let is_protected = (self.flag("Invulnerable") && !blow.is_from_creative_player)
            || self.player().is_some_and(|player| player.abilities.invulnerable);
        let is_fireproof = self.class.info.is_fire_immune
            || self.living().is_some_and(|it| it.effect_named("fire_resistance").is_some());
        !self.is_alive()
            || (is_protected && !blow.is("bypasses_invulnerability"))
            || (is_fireproof && blow.is("is_fire"))
            || blow.is_against("is_fall", "fall_damage_immune", self)
            || (self.family() == Family::Item
                && self.items.get(0).resists(&blow.source.kind, blow.registries))
    }

    pub(crate) fn take(&mut self, blow: &Blow<'_>) -> Option<Hurt> {
        let is_fatal = match self.family() {
            Family::ArmorStand => self.wobble(blow)?,
            _ if self.living.is_some() => return self.lose_health(blow),
            Family::Item | Family::ExperienceOrb => {
                let health = (self.float("Health") - blow.amount) as i16;
                self.store("Health", health);
                health <= 0
            }
            Family::ItemFrame
                if self.flag("Fixed")
                    && !blow.is_from_creative_player
                    && !blow.is("bypasses_invulnerability") =>
            {
                return None;
            }
            // The first hit only knocks the item out.
            Family::ItemFrame => std::mem::take(&mut self.items).is_empty() || blow.is("is_explosion"),
            Family::Vehicle => blow.is_from_creative_player || blow.amount > VEHICLE_STRENGTH,
            _ => matches!(self.class.name(), "painting" | "end_crystal" | "leash_knot" | "shulker_bullet")
                .then_some(true)?,
        };
        Some(Hurt { dealt: blow.amount, is_fatal, ..Hurt::default() })
    }

    /// Whether an armour stand breaks. `None` if it does not even wobble.
    fn wobble(&mut self, blow: &Blow<'_>) -> Option<bool> {
        let is_exposed = !self.flag("Marker") && !self.flag("Invisible");
        if blow.is("bypasses_invulnerability") || (is_exposed && blow.is("is_explosion")) {
            return Some(true);
        }
        let always_breaks = blow.is("always_kills_armor_stands");
        if !is_exposed || !blow.may_break_things || !(always_breaks || blow.is("can_break_armor_stand")) {
            return None;
        }
        let is_wobbling = std::mem::replace(&mut self.living_mut()?.cooldown, WOBBLE_TICKS) > 0;
        Some(is_wobbling || always_breaks || blow.is_from_creative_player)
    }

    fn lose_health(&mut self, blow: &Blow<'_>) -> Option<Hurt> {
        let protection = self.protection_against(blow);
        let wears_armor = self.is_player() && !blow.is("bypasses_armor");
        let living = self.living_mut()?;
        let amount = living.pass_cooldown(blow)?;
        let armor_wear = if wears_armor { (amount / 4.0).max(1.0) as i32 } else { 0 };
        let amount = living.reduce(amount, protection, blow);
        let absorbed = amount.min(living.absorption);
        living.absorption -= absorbed;
        living.set_health(living.health - (amount - absorbed));
        if let Some(attacker) = blow.attacker.filter(|_| !blow.is("no_anger")) {
            living.attacker = Some((attacker, ATTACKER_MEMORY_TICKS));
        }
        let can_be_saved = !self.is_alive() && !blow.is("bypasses_invulnerability");
        let totem = can_be_saved.then(|| self.use_totem()).flatten();
        Some(Hurt {
            dealt: blow.amount,
            taken: amount - absorbed,
            absorbed,
            is_fatal: !self.is_alive(),
            armor_wear,
            totem,
        })
    }

    /// The protection points of the vanilla enchantments on its armour.
    fn protection_against(&self, blow: &Blow<'_>) -> f32 {
        const ENCHANTMENTS: [(&str, Option<&str>, f32); 5] = [
            ("protection", None, 1.0),
            ("fire_protection", Some("is_fire"), 2.0),
            ("blast_protection", Some("is_explosion"), 2.0),
            ("projectile_protection", Some("is_projectile"), 2.0),
            ("feather_falling", Some("is_fall"), 3.0),
        ];
        let worn = [
            EquipmentSlot::Feet,
            EquipmentSlot::Legs,
            EquipmentSlot::Chest,
            EquipmentSlot::Head,
            EquipmentSlot::Body,
        ];
        let points = |stack: &ItemStack| -> f32 {
            let relevant = ENCHANTMENTS.iter().filter(|(_, tag, _)| tag.is_none_or(|tag| blow.is(tag)));
            relevant
                .map(|(name, _, points)| stack.enchantment_level(&Id::minecraft(name)) as f32 * points)
                .sum()
        };
        worn.into_iter().map(|slot| self.equipment(slot)).filter(|stack| !stack.is_empty()).map(points).sum()
    }

    fn use_totem(&mut self) -> Option<ItemStack> {
        let hand = if self.profile().has_death_protection() {
            let protects = |&hand: &_| self.equipment(hand).component(component::DEATH_PROTECTION).is_some();
            [EquipmentSlot::MainHand, EquipmentSlot::OffHand].into_iter().find(protects)?
        } else {
            self.hand_holding("totem_of_undying")?
        };
        let totem = self.equipment(hand).clone();
        self.equip(hand, totem.clone().with_count(totem.count() - 1));
        self.living_mut()?.set_health(1.0);
        Some(totem)
    }
}

impl Living {
    /// The part of a blow that counts, given the last one.
    fn pass_cooldown(&mut self, blow: &Blow<'_>) -> Option<f32> {
        let amount = blow.amount.clamp(0.0, f32::MAX);
        if self.cooldown > COOLDOWN_TICKS / 2 && !blow.is("bypasses_cooldown") {
            return (amount > self.last_damage)
                .then(|| amount - std::mem::replace(&mut self.last_damage, amount));
        }
        (self.last_damage, self.cooldown, self.hurt_time) = (amount, COOLDOWN_TICKS, HURT_TICKS);
        Some(amount)
    }

    /// What is left after armour, the resistance effect and protection enchantments.
    fn reduce(&self, mut amount: f32, protection: f32, blow: &Blow<'_>) -> f32 {
        if !blow.is("bypasses_armor") {
            let toughness = self.attributes.value_of("armor_toughness").unwrap_or(0.0) as f32;
            let armor = self.armor() as f32;
            amount *= 1.0 - (armor - amount / (2.0 + toughness / 4.0)).max(armor * 0.2).min(20.0) / 25.0;
        }
        if blow.is("bypasses_effects") {
            return amount;
        }
        if let Some(resistance) = self.effect_named("resistance").filter(|_| !blow.is("bypasses_resistance"))
        {
            amount = (amount * (20.0 - 5.0 * f32::from(resistance.amplifier)) / 25.0).max(0.0);
        }
        if !blow.is("bypasses_enchantments") && !blow.is("bypasses_invulnerability") {
            amount *= 1.0 - protection.min(20.0) / 25.0;
        }
        amount
    }
}
