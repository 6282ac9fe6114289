//! Clocks, stopwatches and the passing of a tick.

use dps_game::Id;

use super::World;
use crate::SortedMap;
use crate::level::{Clock, Weather};

fn is_day_clock(id: &Id) -> bool {
    id.vanilla_path() == Some("overworld")
}

impl World {
    /// Ticks since the world began.
    #[inline]
    pub fn game_time(&self) -> i64 {
        self.settings().game_time
    }

    /// A world clock. One that was never changed has counted every tick in which time advanced.
    pub fn clock(&self, id: &Id) -> Clock {
        let level = self.level();
        if is_day_clock(id) {
            return level.settings.day;
        }
        level.other_clocks.get(id).copied().unwrap_or(level.untouched_clock)
    }

    /// A world clock, to change.
    pub fn clock_mut(&mut self, id: &Id) -> &mut Clock {
        let level = self.level_mut();
        if is_day_clock(id) {
            return &mut level.settings.day;
        }
        level.other_clocks.get_or_insert_with(id, || level.untouched_clock)
    }

    /// The game time at which each stopwatch was last started.
    pub fn stopwatches(&self) -> &SortedMap<Id, i64> {
        &self.level().stopwatches
    }

    /// The stopwatches, to start or remove.
    pub fn stopwatches_mut(&mut self) -> &mut SortedMap<Id, i64> {
        &mut self.level_mut().stopwatches
    }

    /// Counts a tick off any step or sprint, and says whether the game runs in it or stays frozen.
    pub fn start_tick(&mut self) -> bool {
        let settings = self.settings();
        if settings.ticks_to_step <= 0 && settings.ticks_to_sprint <= 0 {
            return !settings.is_frozen;
        }
        let settings = self.settings_mut();
        for ticks in [&mut settings.ticks_to_step, &mut settings.ticks_to_sprint] {
            *ticks = (*ticks).max(1) - 1;
        }
        true
    }

    /// Moves the game time and the borders on by a tick, and the clocks and weather if their gamerules allow.
    pub fn advance_time(&mut self) {
        let is_on = |name| {
            let rule = self.profile.gamerules().get_by_either_name(name);
            rule.is_none_or(|(rule, _)| self.gamerule(rule).as_bool())
        };
        let (moves_clocks, moves_weather) = (is_on("advance_time"), is_on("advance_weather"));
        let level = self.level_mut();
        let settings = &mut level.settings;
        settings.game_time = settings.game_time.wrapping_add(1);
        settings.border.advance();
        level.other_borders.values_mut().for_each(|border| border.advance());
        if moves_clocks {
            settings.day.advance();
            level.untouched_clock.advance();
            level.other_clocks.values_mut().for_each(Clock::advance);
        }
        if moves_weather && settings.weather_duration > 0 {
            settings.weather_duration -= 1;
            if settings.weather_duration == 0 {
                settings.weather = Weather::Clear;
            }
        }
    }
}
