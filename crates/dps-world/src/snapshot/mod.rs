//! The whole state as JSON, in the form that clients read.

mod between;
pub(crate) mod level;
mod part;
mod runs;

use dps_game::math::BlockPos;
use dps_game::{BlockState, Id, Profile};
use serde_json::{Map, Value, json};

pub use self::between::WorldDiff;
pub use self::level::team as team_json;
pub use self::part::{SnapshotPart, json_weight};
use crate::block_entity::BlockEntity;
use crate::{DimensionId, EntityId, MAX_SNAPSHOT_BLOCKS, MAX_SNAPSHOT_NBT_SIZE, SortedMap, TooLarge, World};

/// A block as snapshots and outputs show it. `dimension` is `None` in the overworld.
pub(crate) fn block_json(
    profile: &'static Profile,
    dimension: Option<&Id>,
    BlockPos { x, y, z }: BlockPos,
    state: BlockState,
    block_entity: Option<&BlockEntity>,
) -> Value {
    let blocks = profile.blocks();
    let nbt = block_entity.map(|block_entity| block_entity.save()).unwrap_or_default();
    let fields = [
        ("id", blocks.id(blocks.block_of(state)).as_str().into()),
        ("x", x.into()),
        ("y", y.into()),
        ("z", z.into()),
        ("properties", blocks.values(state).collect()),
        ("nbt", nbt.to_json()),
    ];
    with_dimension(fields.into_iter().collect(), dimension)
}

fn with_dimension(mut object: Value, dimension: Option<&Id>) -> Value {
    if let Some(dimension) = dimension {
        object["dimension"] = dimension.as_str().into();
    }
    object
}

fn array<K, V>(map: &SortedMap<K, V>, json: impl Fn(&K, &V) -> Value) -> Value {
    map.iter().map(|(key, value)| json(key, value)).collect()
}

fn object<K: AsRef<str>, V>(map: &SortedMap<K, V>, json: impl Fn(&K, &V) -> Value) -> Value {
    map.iter().map(|(key, value)| (key.as_ref(), json(key, value))).collect()
}

impl World {
    /// The state as JSON, from `gameTime` to `worldBorder`. The histories and the version are the engine's to add.
    pub fn snapshot(&self) -> Result<Map<String, Value>, TooLarge> {
        if self.nbt_size() > MAX_SNAPSHOT_NBT_SIZE {
            return Err(TooLarge::Nbt);
        }
        if self.total_blocks() > MAX_SNAPSHOT_BLOCKS {
            return Err(TooLarge::Blocks);
        }
        let state = self.level();
        let storages =
            self.storages().into_iter().map(|(id, root)| (self.names.resolve(id).as_str(), root.to_json()));
        let parts = [
            ("objectives", object(&state.objectives, level::criterion)),
            ("objectiveDetails", array(&state.objectives, level::objective)),
            ("scoreboardDisplays", array(&state.displays, level::display)),
            ("scores", self.scores_json()),
            ("storage", storages.collect()),
            ("entities", self.entities_json()),
            ("blocks", self.blocks_json()),
            ("players", self.players_json()),
            ("scheduled", array(&state.schedule.listing, level::scheduled)),
            ("bossbars", object(&state.boss_bars, level::boss_bar)),
            ("gamerules", self.gamerules_json()),
            ("randomSequences", object(&state.sequences, level::sequence)),
            ("teams", object(&state.teams, |_, team| level::team(team))),
            ("forcedChunks", array(&state.forced_chunks, level::forced_chunk)),
            ("biomes", array(&state.biomes.listing, level::biome)),
            ("worldBorder", level::border(&state.settings.border)),
        ];
        let mut snapshot = level::settings(&state.settings);
        snapshot.extend(parts.map(|(key, value)| (key.to_owned(), value)));
        Ok(snapshot)
    }

    /// A number of bytes that the snapshot's text is sure to reach, found without writing it.
    pub fn least_snapshot_bytes(&self) -> u64 {
        const LEAST_BLOCK_BYTES: u64 = 60;
        // A tag measures 16, and takes a line with at least 6 spaces before it.
        const MEASURE_PER_BYTE: u64 = 3;
        self.nbt_size() / MEASURE_PER_BYTE + self.total_blocks() * LEAST_BLOCK_BYTES
    }

    /// The block at a position, as a snapshot would show it.
    pub fn block_json(&self, dimension: DimensionId, pos: BlockPos) -> Value {
        let (state, block_entity) = (self.block(dimension, pos), self.block_entity(dimension, pos));
        block_json(self.profile, self.dimension_label(dimension), pos, state, block_entity)
    }

    /// The size of the NBT that commands can make logically huge.
    fn nbt_size(&self) -> u64 {
        let storages = self.state.storages.iter().map(|(_, root)| root.clone());
        let entities = self.entities().map(|(_, entity)| entity.save(&self.names));
        let block_entities = self.block_entities().map(BlockEntity::save);
        storages
            .chain(entities)
            .chain(block_entities)
            .map(|root| root.measure().size)
            .fold(0, u64::saturating_add)
    }

    fn total_blocks(&self) -> u64 {
        self.dimensions_with_blocks().into_iter().map(|dimension| self.block_count(dimension)).sum()
    }

    fn scores_json(&self) -> Value {
        let columns = self.objectives().map(|objective| (objective.name(), self.scores_in(objective.id())));
        let named = |scores: Vec<_>| -> Value {
            scores
                .into_iter()
                .map(|(holder, score)| (self.names.resolve::<crate::HolderId>(holder), score))
                .collect()
        };
        columns.filter(|(_, scores)| !scores.is_empty()).map(|(name, scores)| (name, named(scores))).collect()
    }

    fn uuid_lookup(&self) -> impl Fn(EntityId) -> Option<uuid::Uuid> {
        |id| self.entity(id).map(|entity| entity.uuid)
    }

    fn entities_json(&self) -> Value {
        let entities = self.state.entities.snapshot_order().values().filter_map(|&id| self.entity(id));
        entities.map(|entity| entity.to_json(&self.names, &self.uuid_lookup())).collect()
    }

    fn players_json(&self) -> Value {
        let players = self.player_ids().keys().filter_map(|&id| self.entity(id));
        let mut players: Vec<_> = players.map(|player| (self.names.resolve(player.holder), player)).collect();
        players.sort_unstable_by_key(|(name, _)| *name);
        players
            .into_iter()
            .map(|(name, player)| (name, player.player_json(&self.names, &self.uuid_lookup())))
            .collect()
    }

    fn blocks_json(&self) -> Value {
        let mut blocks = Vec::new();
        for dimension in self.dimensions_with_blocks() {
            self.for_each_block(dimension, |pos, _| blocks.push(self.block_json(dimension, pos)));
        }
        blocks.into()
    }

    fn gamerules_json(&self) -> Value {
        let rules =
            self.level().gamerules.iter().map(|(rule, value)| (self.profile.gamerules()[*rule].name, value));
        let mut rules: Vec<_> = rules.collect();
        rules.sort_unstable_by_key(|(name, _)| *name);
        rules.into_iter().map(|(name, value)| (name, json!(value.to_string()))).collect()
    }
}
