//! What mobs, armour stands and players have in common.

use dps_game::Id;
use dps_game::math::BlockPos;
use dps_model::EquipmentSlot;
use uuid::Uuid;

use super::class::Class;
use super::{Attributes, CommonAttribute, Effect};
use crate::container::Container;

/// Health, effects, attributes and equipment.
#[derive(Clone, Debug, PartialEq)]
pub struct Living {
    /// A lowered maximum takes health with it only at the next tick or when an effect ends.
    pub attributes: Attributes,
    pub(crate) class: &'static Class,
    pub(super) health: f32,
    pub(super) absorption: f32,
    pub(super) effects: Vec<Effect>,
    /// By [`EquipmentSlot`]. A player's main hand is in the inventory instead.
    pub(crate) equipment: Container,
    /// The equipment whose modifiers are in force. It catches up once a tick.
    pub(super) applied_equipment: Container,
    /// Whether the reach of creative mode is in force. It catches up along with the equipment.
    pub(super) has_creative_reach: bool,
    /// Ticks for which it still shows a hit.
    pub hurt_time: i16,
    /// Ticks since it died.
    pub death_time: i16,
    /// Ticks until damage is taken in full again.
    pub cooldown: u8,
    /// The damage that started the cooldown. Only the excess over it is taken meanwhile.
    pub last_damage: f32,
    /// Who hurt it last, and for how many more ticks it remembers.
    pub attacker: Option<(Uuid, u8)>,
    /// What its enchantments last saw of it.
    pub wearing: Wearing,
}

/// What the `location_changed` effects of enchantments remember of their wearer. It is not saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wearing {
    /// The block that it was in.
    pub block: Option<BlockPos>,
    /// Whether it stood on something.
    pub on_ground: bool,
    /// The effects whose requirements held, by slot, enchantment and place in the definition.
    pub active: Vec<(EquipmentSlot, Id, usize)>,
}

impl Living {
    pub(crate) fn new(class: &'static Class) -> Self {
        let mut living = Self {
            attributes: Attributes::new(class),
            class,
            health: 0.0,
            absorption: 0.0,
            effects: Vec::new(),
            equipment: Container::default(),
            applied_equipment: Container::default(),
            has_creative_reach: false,
            hurt_time: 0,
            death_time: 0,
            cooldown: 0,
            last_damage: 0.0,
            attacker: None,
            wearing: Wearing::default(),
        };
        living.health = living.max_health();
        living
    }

    /// Half-hearts left.
    #[inline]
    pub fn health(&self) -> f32 {
        self.health
    }

    /// The value of the `max_health` attribute.
    #[inline]
    pub fn max_health(&self) -> f32 {
        self.attributes.common(CommonAttribute::MaxHealth).unwrap_or(20.0) as f32
    }

    /// Sets health, within 0 and the maximum.
    pub fn set_health(&mut self, health: f32) {
        self.health = health.max(0.0).min(self.max_health());
    }

    /// Adds health, unless it is dead.
    pub fn heal(&mut self, amount: f32) {
        if self.health > 0.0 {
            self.set_health(self.health + amount);
        }
    }

    /// Extra health that is lost first.
    pub fn absorption(&self) -> f32 {
        self.absorption
    }

    /// Sets absorption, within 0 and the `max_absorption` attribute.
    pub fn set_absorption(&mut self, absorption: f32) {
        self.absorption =
            absorption.max(0.0).min(self.attributes.value_of("max_absorption").unwrap_or(0.0) as f32);
    }

    /// Spends absorption on as much of `damage` as it covers, and returns how much that is.
    pub fn absorb(&mut self, damage: f32) -> f32 {
        let absorbed = damage.min(self.absorption);
        self.absorption -= absorbed;
        absorbed
    }

    /// The armour points that the armour bar shows.
    pub fn armor(&self) -> i32 {
        self.attributes.value_of("armor").unwrap_or(0.0).floor() as i32
    }

    /// The value of the `scale` attribute.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.attributes.common(CommonAttribute::Scale).unwrap_or(1.0) as f32
    }

    /// The active effects, oldest first.
    #[inline]
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// One active effect.
    pub fn effect(&self, id: &Id) -> Option<&Effect> {
        self.effects.iter().find(|effect| effect.id == *id)
    }

    /// One active effect of the game's own, such as `resistance`.
    #[inline]
    pub fn effect_named(&self, name: &str) -> Option<&Effect> {
        self.effects.iter().find(|effect| effect.name() == name)
    }

    /// Gives an effect. False if the entity is immune or has it at least as strong and as long.
    pub fn add_effect(&mut self, dose: Effect) -> bool {
        if self.is_immune_to(dose.name()) {
            return false;
        }
        let absorption = (dose.name() == "absorption").then(|| 4.0 * (f32::from(dose.amplifier) + 1.0));
        let changed = match self.effects.iter_mut().find(|effect| effect.id == dose.id) {
            Some(effect) => effect.combine(&dose).then(|| effect.clone()),
            None => {
                self.effects.push(dose.clone());
                Some(dose)
            }
        };
        if let Some(effect) = &changed {
            self.apply_modifier(effect);
        }
        if let Some(absorption) = absorption {
            self.set_absorption(self.absorption.max(absorption));
        }
        changed.is_some()
    }

    /// Ends an effect, with any hidden under it. False if it was not active.
    pub fn remove_effect(&mut self, id: &Id) -> bool {
        let Some(index) = self.effects.iter().position(|effect| effect.id == *id) else { return false };
        let effect = self.effects.remove(index);
        if let Some((attribute, modifier)) = self.modifier_of(&effect) {
            self.attributes.remove_modifier(attribute, &modifier.id);
        }
        self.apply_limits();
        true
    }

    /// Takes a tick off the effect at this index of [`Self::effects`], and returns whether a hidden one took over.
    pub fn count_down_effect(&mut self, index: usize) -> bool {
        let is_replaced = self.effects.get_mut(index).is_some_and(Effect::count_down);
        if is_replaced {
            self.apply_modifier(&self.effects[index].clone());
        }
        is_replaced
    }

    /// Ends all effects. False if there were none.
    pub fn clear_effects(&mut self) -> bool {
        let had_effects = !self.effects.is_empty();
        while let Some(id) = self.effects.last().map(|effect| effect.id.clone()) {
            self.remove_effect(&id);
        }
        had_effects
    }

    pub(super) fn apply_modifier(&mut self, effect: &Effect) {
        if let Some((attribute, modifier)) = self.modifier_of(effect) {
            self.attributes.put_modifier(attribute, modifier);
        }
    }

    fn modifier_of(&self, effect: &Effect) -> Option<(dps_game::AttributeId, super::Modifier)> {
        let (attribute, modifier) = effect.modifier(self.class.profile)?;
        Some((self.class.profile.attributes().get_unprefixed(attribute)?, modifier))
    }

    /// Brings health and absorption down to their maximums.
    pub fn apply_limits(&mut self) {
        self.set_health(self.health);
        let limit = self.class.profile.attributes().get_unprefixed("max_absorption");
        // Absorption that was loaded stays, however high, until something changes its limit.
        if self.attributes.changed().iter().any(|attribute| Some(attribute.id) == limit) {
            self.set_absorption(self.absorption);
        }
    }

    /// Whether healing harms it and harming heals it.
    pub fn is_undead(&self) -> bool {
        let name = self.class.name();
        name.contains("zombi")
            || name.contains("skeleton")
            || matches!(
                name,
                "bogged"
                    | "camel_husk"
                    | "drowned"
                    | "husk"
                    | "parched"
                    | "phantom"
                    | "stray"
                    | "wither"
                    | "zoglin"
            )
    }

    fn is_immune_to(&self, effect: &str) -> bool {
        match (self.class.name(), effect) {
            ("ender_dragon" | "wither", _)
            | ("spider" | "cave_spider" | "nautilus", "poison")
            | ("wither_skeleton", "wither")
            | ("parched", "weakness")
            | ("silverfish", "infested")
            | ("slime", "oozing") => true,
            (_, "poison" | "regeneration") => self.is_undead(),
            _ => false,
        }
    }
}
