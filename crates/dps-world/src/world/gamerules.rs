//! The values of gamerules.

use dps_game::{GameruleId, GameruleValue};

use super::World;

impl World {
    /// The value of a gamerule: its default, unless it was set.
    #[inline]
    pub fn gamerule(&self, rule: GameruleId) -> GameruleValue {
        self.gamerule_if_set(rule).unwrap_or_else(|| self.profile.gamerules()[rule].default)
    }

    /// The value of a gamerule that was set, even to its default. Snapshots show only these.
    #[inline]
    pub fn gamerule_if_set(&self, rule: GameruleId) -> Option<GameruleValue> {
        self.level().gamerules.get(&rule).copied()
    }

    /// Sets a gamerule to a value of its type.
    pub fn set_gamerule(&mut self, rule: GameruleId, value: GameruleValue) {
        self.level_mut().gamerules.insert(rule, value);
    }
}
