//! What simulation keeps on an entity from one tick to the next.

use dps_game::math::Vec3;
use dps_nbt::Tag;
use triomphe::Arc;

use super::{Entity, EntityId, Family};

/// The state of an entity's movement. Only the first three fields are saved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Its `Motion`, in blocks a tick.
    pub motion: Vec3,
    /// How far it has fallen since it last stood on something.
    pub fall_distance: f64,
    /// Its `OnGround`. A player has its own.
    pub on_ground: bool,
    /// The factors by which a block such as a cobweb will shorten its next step.
    pub snag: Option<&'static Vec3>,
    /// How many simulated ticks it has had.
    pub ticks: u32,
    /// For how many of them a creeper has been swelling.
    pub swell: u16,
    /// Whether a lightning bolt has lit a fire.
    pub has_lit_fire: bool,
}

/// What the triggers remember of a player's time in the air.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flight {
    /// Where it began to fall.
    pub fall_start: Option<Vec3>,
    /// Where it began to levitate, and the game time then.
    pub levitation_start: Option<(Vec3, i64)>,
    /// Where a gust threw it, and what burst, as that was then.
    pub gust: Option<(Vec3, Option<Arc<Entity>>)>,
}

/// The entities that a cloud, a piercing arrow or a lightning bolt has acted on, each with the time until which it is spared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Touched(Option<Arc<Vec<(EntityId, i32)>>>);

impl Touched {
    fn entries(&self) -> &[(EntityId, i32)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// How many it holds.
    pub fn count(&self) -> usize {
        self.entries().len()
    }

    /// All that it holds, in the order of their being added.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.entries().iter().map(|&(id, _)| id)
    }

    /// Whether an entity is still spared.
    pub fn spares(&self, id: EntityId, now: i32) -> bool {
        self.entries().iter().any(|&(touched, until)| touched == id && now < until)
    }

    /// Spares an entity, and forgets those whose time is up.
    pub fn spare(&mut self, id: EntityId, now: i32, until: i32) {
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        entries.retain(|&(_, until)| now < until);
        entries.push((id, until));
    }
}

impl Entity {
    /// Whether no tick does anything to it, unless it has passengers.
    #[inline]
    pub fn is_inert(&self) -> bool {
        matches!(self.family(), Family::Marker | Family::Display | Family::Interaction)
    }

    /// The key that counts its ticks even while it rests, with its value.
    #[inline]
    pub fn lifetime(&self) -> Option<(&'static str, i32)> {
        let (key, ticks) = match self.family() {
            Family::Item | Family::ExperienceOrb => ("Age", self.counter("Age")),
            Family::Arrow if self.is_set("inGround") => ("life", self.counter("life")),
            _ => return None,
        };
        let is_endless = self.family() == Family::Item && ticks == i32::from(i16::MIN);
        (!is_endless).then_some((key, ticks))
    }

    /// Adds to its [lifetime](Self::lifetime), if it has one.
    pub fn grow_older(&mut self, ticks: u32) {
        let Some((key, age)) = self.lifetime() else { return };
        let age = age.wrapping_add_unsigned(ticks) as i16;
        match self.stored.get_mut(key) {
            Some(stored) if age != 0 => *stored = Tag::from(age),
            _ => self.store(key, age),
        }
    }
}
