//! The level: all state other than scores, storage, entities and blocks.

mod biomes;
mod border;
mod boss_bar;
mod random;
mod schedule;
mod time;

use dps_game::math::{BlockPos, Vec3};
use dps_game::random::SequenceSettings;
use dps_game::{GameruleId, GameruleValue, Id};
use dps_model::score::Criterion;
use dps_model::{Difficulty, GameMode};
use smol_str::SmolStr;

pub use self::biomes::SavedBiomes;
pub(crate) use self::biomes::{BiomePlace, Biomes, Cell};
pub use self::border::Border;
pub use self::boss_bar::{BossBar, BossBarColor, BossBarStyle};
pub(crate) use self::random::Generators;
pub use self::random::RandomSequence;
pub use self::schedule::{Callback, Schedule};
pub use self::time::{Clock, TICKS_PER_DAY, TICKS_PER_SECOND, Weather};
use crate::shared::HashedMap;
use crate::{DimensionId, Objective, ObjectiveId, SortedMap, SortedSet, Team};

/// Where new players appear.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldSpawn {
    /// The position.
    pub pos: Vec3,
    /// The dimension.
    pub dimension: Id,
    /// The yaw, if one was given.
    pub angle: Option<f32>,
    /// The pitch.
    pub pitch: f32,
    /// Whether it holds even where it is obstructed.
    pub forced: bool,
}

/// A column of 16 by 16 blocks. The order is by z, then x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    /// Southwards, in chunks.
    pub z: i32,
    /// Eastwards, in chunks.
    pub x: i32,
}

impl ChunkPos {
    /// The chunk that holds a block.
    pub fn containing(pos: BlockPos) -> Self {
        Self { x: pos.x >> 4, z: pos.z >> 4 }
    }
}

/// The level's single values.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Ticks since the world began.
    pub game_time: i64,
    /// The time of day, which from 26.1 is the clock `minecraft:overworld`. It does not wrap.
    pub day: Clock,
    /// The weather.
    pub weather: Weather,
    /// The ticks until the weather clears. At 0 it stays as it is.
    pub weather_duration: i32,
    /// The difficulty.
    pub difficulty: Difficulty,
    /// The game mode of new players.
    pub default_game_mode: GameMode,
    /// The world's seed.
    pub seed: i64,
    /// Where new players appear.
    pub spawn: WorldSpawn,
    /// Ticks per second.
    pub tick_rate: f32,
    /// Whether `tick freeze` is in force.
    pub is_frozen: bool,
    /// The ticks that `tick step` still lets through a freeze.
    pub ticks_to_step: i32,
    /// The ticks left of a `tick sprint`, which also passes a freeze.
    pub ticks_to_sprint: i32,
    /// The overworld's border, which before 1.21.9 is every dimension's.
    pub border: Border,
}

impl Default for Settings {
    fn default() -> Self {
        let dimension = Id::minecraft("overworld");
        Self {
            game_time: 0,
            day: Clock::default(),
            weather: Weather::Clear,
            weather_duration: 0,
            difficulty: Difficulty::Normal,
            default_game_mode: GameMode::Survival,
            seed: 0,
            spawn: WorldSpawn { pos: Vec3::ZERO, dimension, angle: None, pitch: 0.0, forced: false },
            tick_rate: 20.0,
            is_frozen: false,
            ticks_to_step: 0,
            ticks_to_sprint: 0,
            border: Border::default(),
        }
    }
}

/// The journal keeps a clone of this and later compares the two, so every collection here shares structure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    pub(crate) settings: Settings,
    pub(crate) objectives: SortedMap<SmolStr, Objective>,
    pub(crate) criteria: HashedMap<Criterion, SortedSet<ObjectiveId>>,
    /// The name of the objective in each slot, by the slot's name.
    pub(crate) displays: SortedMap<SmolStr, SmolStr>,
    pub(crate) teams: SortedMap<SmolStr, Team>,
    pub(crate) schedule: Schedule,
    pub(crate) boss_bars: SortedMap<Id, BossBar>,
    pub(crate) gamerules: SortedMap<GameruleId, GameruleValue>,
    pub(crate) sequences: SortedMap<Id, RandomSequence>,
    pub(crate) sequence_defaults: SequenceSettings,
    /// Each with the label of its dimension.
    pub(crate) forced_chunks: SortedSet<(Option<Id>, ChunkPos)>,
    pub(crate) biomes: Biomes,
    pub(crate) other_borders: SortedMap<DimensionId, Border>,
    pub(crate) other_clocks: SortedMap<Id, Clock>,
    /// The state of every clock that no command has changed.
    pub(crate) untouched_clock: Clock,
    pub(crate) stopwatches: SortedMap<Id, i64>,
}
