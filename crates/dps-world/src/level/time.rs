//! Clocks and weather.

use dps_model::named_enum;

/// The length of a day.
pub const TICKS_PER_DAY: i64 = 24_000;

/// The game's normal rate, by which seconds are converted whatever the rate is set to.
pub const TICKS_PER_SECOND: i64 = 20;

named_enum! {
    /// The weather.
    pub enum Weather("weather") {
        Clear = "clear",
        Rain = "rain",
        Thunder = "thunder",
    }
}

/// A world clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The whole ticks that it has counted.
    pub ticks: i64,
    /// The part of a tick left over from a rate that is not whole.
    pub partial_tick: f32,
    /// How far it moves in one game tick.
    pub rate: f32,
    /// Whether it stands still.
    pub is_paused: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { ticks: 0, partial_tick: 0.0, rate: 1.0, is_paused: false }
    }
}

impl Clock {
    /// The ticks since the day began.
    pub fn time_of_day(&self) -> i64 {
        self.ticks.rem_euclid(TICKS_PER_DAY)
    }

    pub(crate) fn advance(&mut self) {
        if !self.is_paused {
            let total = self.partial_tick + self.rate;
            self.ticks = self.ticks.wrapping_add(total.floor() as i64);
            self.partial_tick = total - total.floor();
        }
    }
}
