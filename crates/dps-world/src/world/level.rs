//! Settings, forced chunks, borders, boss bars and the schedule.

use dps_game::Id;
use triomphe::Arc;

use super::World;
use crate::level::{Border, BossBar, Callback, ChunkPos, Level, Schedule, Settings};
use crate::{DimensionId, SortedMap};

impl World {
    #[inline]
    pub(crate) fn level(&self) -> &Level {
        &self.state.level
    }

    #[inline]
    pub(crate) fn level_mut(&mut self) -> &mut Level {
        self.journal.record_level(&self.state.level);
        Arc::make_mut(&mut self.state.level)
    }

    /// Time, weather, difficulty, seed, spawn and the like.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.level().settings
    }

    /// Time, weather, difficulty, seed, spawn and the like, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.level_mut().settings
    }

    /// Whether `forceload` keeps a chunk loaded.
    pub fn is_chunk_forced(&self, dimension: DimensionId, chunk: ChunkPos) -> bool {
        self.level().forced_chunks.contains(&(self.dimension_label(dimension).cloned(), chunk))
    }

    /// The forced chunks of a dimension, by z and then x.
    pub fn forced_chunks(&self, dimension: DimensionId) -> impl Iterator<Item = ChunkPos> {
        let wanted = self.dimension_label(dimension);
        self.level()
            .forced_chunks
            .keys()
            .filter(move |(label, _)| label.as_ref() == wanted)
            .map(|(_, chunk)| *chunk)
    }

    /// Forces or releases a chunk, and says whether that changed anything.
    pub fn set_chunk_forced(&mut self, dimension: DimensionId, chunk: ChunkPos, is_forced: bool) -> bool {
        let key = (self.dimension_label(dimension).cloned(), chunk);
        let chunks = &mut self.level_mut().forced_chunks;
        if is_forced { chunks.add(key) } else { chunks.remove(&key).is_some() }
    }

    fn has_own_border(&self, dimension: DimensionId) -> bool {
        dimension != DimensionId::OVERWORLD && self.profile.has_world_border_per_dimension()
    }

    /// The border that applies in a dimension.
    pub fn border(&self, dimension: DimensionId) -> Border {
        if self.has_own_border(dimension) {
            self.level().other_borders.get(&dimension).cloned().unwrap_or_default()
        } else {
            self.settings().border.clone()
        }
    }

    /// The border that applies in a dimension, to change.
    pub fn border_mut(&mut self, dimension: DimensionId) -> &mut Border {
        if self.has_own_border(dimension) {
            self.level_mut().other_borders.get_or_insert_with(&dimension, Border::default)
        } else {
            &mut self.settings_mut().border
        }
    }

    /// The boss bars.
    pub fn boss_bars(&self) -> &SortedMap<Id, BossBar> {
        &self.level().boss_bars
    }

    /// The boss bars, to add, change or remove.
    pub fn boss_bars_mut(&mut self) -> &mut SortedMap<Id, BossBar> {
        &mut self.level_mut().boss_bars
    }

    /// The scheduled events.
    pub fn schedule(&self) -> &Schedule {
        &self.level().schedule
    }

    /// The scheduled events, to add to or clear.
    pub fn schedule_mut(&mut self) -> &mut Schedule {
        &mut self.level_mut().schedule
    }

    /// Takes the next event off the schedule, if the game time has reached it.
    pub fn take_due_callback(&mut self) -> Option<Callback> {
        let next =
            *self.schedule().queue.keys().next().filter(|(due_tick, _)| *due_tick <= self.game_time())?;
        self.schedule_mut().take(next)
    }
}
