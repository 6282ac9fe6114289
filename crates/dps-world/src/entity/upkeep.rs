//! What a tick does to entities: timers run and effects act. Nothing moves or thinks.

use dps_nbt::Tag;
use smallvec::SmallVec;

use super::{DamageSource, Entity, Family, Hurt, Living};

/// How long a dead mob stays in the world.
const DEATH_TICKS: i16 = 20;

/// The age at which items and experience orbs vanish.
const ITEM_LIFETIME: i32 = 6000;

/// Keys that move one step towards zero each tick.
const TIMERS: [&str; 3] = ["PortalCooldown", "Fire", "InLove"];

/// Something that a tick did to an entity, for the engine to turn into triggers and warnings.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// An effect ended or gave way to a weaker one.
    EffectsChanged,
    /// An effect, fire or the void hurt it.
    Hurt(DamageSource, Hurt),
    /// It was removed, having died, run out of time, or met the void or peaceful difficulty.
    Removed,
    /// Primed TNT was removed at the end of its fuse. The explosion is not modelled.
    Exploded,
    /// It put on an item with a pack's own enchantment. The effects of those are not modelled.
    WoreEnchantment,
}

/// What is left to do once an entity's own state has been advanced.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) effects_changed: bool,
    pub(crate) equipment_changed: bool,
    pub(crate) damage: Vec<(&'static str, f32)>,
    pub(crate) removal: Option<Happening>,
}

impl Entity {
    /// Whether a tick might change it or its passengers.
    #[inline]
    pub fn needs_ticking(&self) -> bool {
        self.family() != Family::Marker && (self.is_root_vehicle() || self.has_timers())
    }

    pub(crate) fn is_root_vehicle(&self) -> bool {
        self.vehicle.is_none() && !self.passengers.is_empty()
    }

    pub(crate) fn has_timers(&self) -> bool {
        match self.family() {
            Family::Item => {
                self.int("Age") != i32::from(i16::MIN) || self.is_delaying_pickup() || self.items.is_empty()
            }
            Family::ExperienceOrb | Family::Cloud | Family::Tnt => true,
            Family::Display | Family::Interaction | Family::ItemFrame | Family::Painting => false,
            _ => {
                self.running_timers().next().is_some()
                    || self
                        .living()
                        .is_some_and(|living| living.has_timers(self.is_player()) || self.equipment_changed())
            }
        }
    }

    fn is_delaying_pickup(&self) -> bool {
        (1..i16::MAX.into()).contains(&self.int("PickupDelay"))
    }

    fn running_timers(&self) -> impl Iterator<Item = (&'static str, i32)> {
        let ages = self.class.grows_up && !self.stored.contains_key("AgeLocked");
        TIMERS.into_iter().chain(ages.then_some("Age")).filter_map(|key| {
            Some((
                key,
                self.stored.get(key).and_then(Tag::as_i32).filter(|&value| value > 0 || key == "Age")?,
            ))
        })
    }

    pub(crate) fn tick(&mut self, game_time: i64) -> Outcome {
        let mut outcome = Outcome::default();
        for (key, value) in self.running_timers().collect::<SmallVec<[_; 4]>>() {
            if key != "Fire" {
                self.store(key, value - value.signum());
                continue;
            }
            self.store(key, value as i16 - 1);
            if value % 20 == 0 {
                outcome.damage.push(("on_fire", 1.0));
            }
        }
        outcome.removal = self.grow_older();
        if self.equipment_changed() {
            self.apply_equipment();
            outcome.equipment_changed = true;
        }
        let saturation = self.living().and_then(|living| living.effect_named("saturation"));
        if let Some((levels, player)) =
            saturation.map(|effect| i32::from(effect.amplifier) + 1).zip(self.player_mut())
        {
            player.food.eat(levels, levels as f32 * 2.0);
        }
        let is_player = self.is_player();
        if let Some(living) = self.living_mut() {
            living.tick(game_time, &mut outcome);
            if living.health <= 0.0 && living.death_time >= DEATH_TICKS && !is_player {
                outcome.removal = Some(Happening::Removed);
            }
        }
        outcome
    }

    /// Advances the entities that last for a limited time, and says if that time is up.
    fn grow_older(&mut self) -> Option<Happening> {
        let age = self.int("Age").saturating_add(1);
        match self.family() {
            Family::Item | Family::ExperienceOrb => {
                if self.is_delaying_pickup() {
                    self.store("PickupDelay", self.int("PickupDelay") as i16 - 1);
                }
                if self.family() == Family::ExperienceOrb || self.int("Age") != i32::from(i16::MIN) {
                    self.store("Age", age as i16);
                }
                let is_spent = self.family() == Family::Item && self.items.is_empty();
                (age >= ITEM_LIFETIME || is_spent).then_some(Happening::Removed)
            }
            Family::Cloud => {
                self.store("Age", age);
                let duration = self.int("Duration");
                let is_endless = duration == -1 && self.profile().has_equipment_nbt();
                (!is_endless && age >= self.int("WaitTime").wrapping_add(duration))
                    .then_some(Happening::Removed)
            }
            Family::Tnt => {
                let fuse = self.int("fuse") - 1;
                self.store("fuse", fuse as i16);
                (fuse <= 0).then_some(Happening::Exploded)
            }
            _ => None,
        }
    }
}

impl Living {
    fn has_timers(&self, is_player: bool) -> bool {
        !self.effects.is_empty()
            || self.hurt_time > 0
            || self.cooldown > 0
            || self.attacker.is_some()
            || (self.health <= 0.0 && (!is_player || self.death_time < DEATH_TICKS))
            || self.health > self.max_health()
    }

    fn tick(&mut self, game_time: i64, outcome: &mut Outcome) {
        self.hurt_time -= i16::from(self.hurt_time > 0);
        self.cooldown = self.cooldown.saturating_sub(1);
        self.attacker = self.attacker.and_then(|(uuid, memory)| Some((uuid, memory.checked_sub(1)?)));
        if self.health <= 0.0 {
            self.death_time = self.death_time.saturating_add(1);
        }
        let mut index = 0;
        while index < self.effects.len() {
            let goes_on = self.effects[index].has_time_left() && self.act_out(index, game_time, outcome);
            if goes_on && self.effects[index].count_down() {
                self.apply_modifier(&self.effects[index].clone());
                outcome.effects_changed = true;
            }
            if goes_on && self.effects[index].has_time_left() {
                index += 1;
            } else {
                outcome.effects_changed |= self.remove_effect(&self.effects[index].id.clone());
            }
        }
        self.apply_limits();
    }

    /// Does what an effect does each tick. False if that ends it.
    fn act_out(&mut self, index: usize, game_time: i64, outcome: &mut Outcome) -> bool {
        let effect = &self.effects[index];
        // The shift wraps as Java's does, so that the highest amplifiers do nothing.
        let strength = |base: i32| base.wrapping_shl(effect.amplifier.into()).max(0) as f32;
        match (effect.name(), self.is_undead()) {
            ("instant_health", false) | ("instant_damage", true) => self.heal(strength(4)),
            ("instant_health" | "instant_damage", _) => outcome.damage.push(("magic", strength(6))),
            ("regeneration", _) if effect.is_due(50, game_time) => self.heal(1.0),
            ("poison", _) if effect.is_due(25, game_time) && self.health > 1.0 => {
                outcome.damage.push(("magic", 1.0))
            }
            ("wither", _) if effect.is_due(40, game_time) => outcome.damage.push(("wither", 1.0)),
            ("absorption", _) => return self.absorption > 0.0,
            _ => {}
        }
        true
    }
}
