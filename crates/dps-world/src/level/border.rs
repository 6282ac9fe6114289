//! The world border.

use super::TICKS_PER_SECOND;

/// A world border.
#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    /// The x of its centre.
    pub center_x: f64,
    /// The z of its centre.
    pub center_z: f64,
    /// How far outside it players are safe.
    pub damage_buffer: f64,
    /// The damage for each block beyond the buffer.
    pub damage_amount: f64,
    /// How near it players are warned.
    pub warning_distance: i32,
    /// How many ticks before a moving border reaches them players are warned.
    pub warning_ticks: i64,
    start_size: f64,
    target_size: f64,
    total_ticks: i64,
    remaining_ticks: i64,
}

impl Default for Border {
    fn default() -> Self {
        Self {
            center_x: 0.0,
            center_z: 0.0,
            damage_buffer: 5.0,
            damage_amount: 0.2,
            warning_distance: 5,
            warning_ticks: 15 * TICKS_PER_SECOND,
            start_size: Self::MAX_SIZE,
            target_size: Self::MAX_SIZE,
            total_ticks: 0,
            remaining_ticks: 0,
        }
    }
}

impl Border {
    /// The widest that a border can be, and how wide it starts.
    pub const MAX_SIZE: f64 = 59_999_968.0;

    /// Its width now.
    pub fn size(&self) -> f64 {
        if self.remaining_ticks == self.total_ticks {
            return self.start_size;
        }
        let progress = (self.total_ticks - self.remaining_ticks) as f64 / self.total_ticks as f64;
        self.start_size + progress * (self.target_size - self.start_size)
    }

    /// The width that it is moving to.
    pub fn target_size(&self) -> f64 {
        self.target_size
    }

    /// The ticks until it stops moving.
    pub fn remaining_ticks(&self) -> i64 {
        self.remaining_ticks
    }

    /// Changes its width over a number of ticks, or at once if that is not positive.
    pub fn resize(&mut self, size: f64, ticks: i64) {
        self.set_motion(if ticks > 0 { self.size() } else { size }, size, ticks);
    }

    pub fn set_motion(&mut self, size: f64, target_size: f64, ticks: i64) {
        (self.start_size, self.target_size) = (size, target_size);
        (self.total_ticks, self.remaining_ticks) = (ticks.max(0), ticks.max(0));
    }

    pub(crate) fn advance(&mut self) {
        match self.remaining_ticks {
            0 => {}
            1 => self.resize(self.target_size, 0),
            _ => self.remaining_ticks -= 1,
        }
    }
}
