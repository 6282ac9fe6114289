//! What only players have.

use std::collections::{BTreeMap, BTreeSet};

use dps_game::math::{BlockPos, Rotation, Vec3};
use dps_game::{Id, ItemId};
use dps_model::item::ItemStack;
use dps_model::{EquipmentSlot, GameMode};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use triomphe::Arc;

use super::{Client, Experience, Flight, Tally, Timer};
use crate::container::Container;
use crate::{DimensionId, EntityId};

/// How a test's dummy first spawned, and whether it is about to come back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dummy {
    /// The dimension that it joined in.
    pub dimension: DimensionId,
    /// Where it joined.
    pub pos: Vec3,
    /// How it faced.
    pub rotation: Rotation,
    /// Whether it is dead, and the immediate-respawn rule was on when it died.
    pub is_respawn_due: bool,
}

/// A player's own state. Armour and the off hand are equipment: see [`super::Entity::equipment`].
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// Also the player's name on the scoreboard.
    pub name: SmolStr,
    /// The hotbar (0 to 8) and the three rows above it.
    pub inventory: Container,
    /// The ender chest.
    pub ender_items: Container,
    /// The 2×2 crafting grid.
    pub crafting: Container,
    /// The stack that the mouse carries.
    pub cursor: ItemStack,
    /// The hotbar slot that is the main hand, from 0 to 8.
    pub selected_slot: u8,
    /// Levels and points.
    pub experience: Experience,
    /// The score that the death screen shows.
    pub score: i32,
    /// The hunger bar.
    pub food: Food,
    /// What the game mode allows.
    pub abilities: Abilities,
    /// Where the player respawns, if not at the world's spawn.
    pub spawn_point: Option<SpawnPoint>,
    /// Progress towards advancements.
    pub advancements: Advancements,
    /// Whether the player crouches.
    pub sneaking: bool,
    /// Whether the player sprints.
    pub sprinting: bool,
    /// Whether the player stands on something.
    pub on_ground: bool,
    /// The height at which the player's jump began, until it lands. After a step in the air it is minus infinity.
    pub jumped_from: Option<f64>,
    /// Where it began to rise or fall.
    pub flight: Flight,
    /// `None` for a player that is not a test's dummy.
    pub dummy: Option<Dummy>,
    /// The entity that a spectator looks through.
    pub camera: Option<EntityId>,
    pub(crate) tally: Tally,
    /// The item that a dummy holds the button on.
    pub item_use: Option<ItemUse>,
    /// Its screen, permissions and cooldowns.
    pub client: Client,
    game_mode: GameMode,
    previous_game_mode: Option<GameMode>,
    recipes: Arc<BTreeSet<Id>>,
    statistics: Arc<BTreeMap<Statistic, i32>>,
    inputs: Arc<Vec<Input>>,
}

/// A use of an item that takes time, such as eating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemUse {
    /// The hand that holds it.
    pub hand: EquipmentSlot,
    /// The use ends early if the hand no longer holds this.
    pub item: ItemId,
    /// Ticks until it is complete.
    pub ticks_left: i32,
}

/// The hunger bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Food {
    /// From 0 to 20.
    pub level: i32,
    /// Spent before the level drops.
    pub saturation: f32,
    /// Effort since saturation last dropped.
    pub exhaustion: f32,
}

impl Default for Food {
    fn default() -> Self {
        Self { level: 20, saturation: 5.0, exhaustion: 0.0 }
    }
}

impl Food {
    /// Adds exhaustion, up to the most that it holds.
    pub fn exhaust(&mut self, effort: f32) {
        const MAX_EXHAUSTION: f32 = 40.0;
        self.exhaustion = (self.exhaustion + effort).min(MAX_EXHAUSTION);
    }

    /// Adds food points and saturation. Saturation never exceeds the level.
    pub fn eat(&mut self, nutrition: i32, saturation: f32) {
        self.level = self.level.saturating_add(nutrition).clamp(0, 20);
        self.saturation = (self.saturation + saturation).max(0.0).min(self.level as f32);
    }
}

/// What a player may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// Takes only damage that bypasses invulnerability.
    pub invulnerable: bool,
    /// Is flying now.
    pub flying: bool,
    /// Can start flying.
    pub may_fly: bool,
    /// Breaks blocks at once and does not use items up.
    pub instabuild: bool,
    /// Can place and break blocks.
    pub may_build: bool,
}

impl Abilities {
    fn of(mode: GameMode, was_flying: bool) -> Self {
        let (creative, spectator) = (mode == GameMode::Creative, mode == GameMode::Spectator);
        Self {
            invulnerable: creative || spectator,
            flying: spectator || (creative && was_flying),
            may_fly: creative || spectator,
            instabuild: creative,
            may_build: creative || mode == GameMode::Survival,
        }
    }
}

/// Where a player respawns.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnPoint {
    /// The block.
    pub pos: BlockPos,
    /// Its dimension.
    pub dimension: Id,
    /// The yaw, if one was given.
    pub angle: Option<f32>,
    /// The pitch, in versions that have one.
    pub pitch: f32,
    /// Whether it holds without a bed or anchor.
    pub forced: bool,
}

/// One of a player's counters, such as `minecraft:custom` `minecraft:jump`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Statistic {
    /// The statistic type.
    pub kind: Id,
    /// The item, block, entity type or custom statistic counted.
    pub id: Id,
}

/// A key or button event that a test sent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Input {
    /// What was used.
    pub device: InputDevice,
    /// The key or button.
    pub code: SmolStr,
    /// What was done with it.
    pub action: SmolStr,
    /// The pointer's position, if given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<f64>,
    /// See `x`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<f64>,
}

/// The source of an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputDevice {
    /// A key.
    Keyboard,
    /// A mouse button.
    Mouse,
}

type Criteria = BTreeMap<SmolStr, bool>;

/// Which criteria of which advancements a player has met.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advancements(Arc<BTreeMap<Id, Criteria>>);

impl Advancements {
    /// Whether a criterion has been met.
    pub fn has(&self, advancement: &Id, criterion: &str) -> bool {
        self.get(advancement).and_then(|criteria| criteria.get(criterion)).is_some_and(|&met| met)
    }

    /// The criteria of an advancement that have been recorded.
    pub fn get(&self, advancement: &Id) -> Option<&BTreeMap<SmolStr, bool>> {
        self.0.get(advancement)
    }

    /// Records a criterion, and returns whether that changes its being met.
    pub fn set(&mut self, advancement: &Id, criterion: &str, met: bool) -> bool {
        let criteria = Arc::make_mut(&mut self.0).entry(advancement.clone()).or_default();
        criteria.insert(criterion.into(), met).unwrap_or(false) != met
    }

    /// Forgets an advancement. False if nothing was recorded for it.
    pub fn remove(&mut self, advancement: &Id) -> bool {
        Arc::make_mut(&mut self.0).remove(advancement).is_some()
    }

    /// Everything recorded, by id.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &BTreeMap<SmolStr, bool>)> {
        self.0.iter()
    }
}

impl Player {
    /// The size of [`Player::inventory`].
    pub const INVENTORY_SLOTS: u8 = 36;

    /// The size of [`Player::ender_items`].
    pub const ENDER_CHEST_SLOTS: u8 = 27;

    /// The size of [`Player::crafting`].
    pub const CRAFTING_SLOTS: u8 = 4;

    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            inventory: Container::default(),
            ender_items: Container::default(),
            crafting: Container::default(),
            cursor: ItemStack::EMPTY,
            selected_slot: 0,
            experience: Experience::default(),
            score: 0,
            food: Food::default(),
            abilities: Abilities::of(GameMode::Survival, false),
            spawn_point: None,
            advancements: Advancements::default(),
            sneaking: false,
            sprinting: false,
            on_ground: true,
            jumped_from: None,
            flight: Flight::default(),
            dummy: None,
            item_use: None,
            client: Client::default(),
            camera: None,
            tally: Tally::default(),
            game_mode: GameMode::Survival,
            previous_game_mode: None,
            recipes: Arc::default(),
            statistics: Arc::default(),
            inputs: Arc::default(),
        }
    }

    /// Whether a test spawned this player.
    pub fn is_dummy(&self) -> bool {
        self.dummy.is_some()
    }

    /// The game mode.
    pub fn game_mode(&self) -> GameMode {
        self.game_mode
    }

    /// The game mode before the last change.
    pub fn previous_game_mode(&self) -> Option<GameMode> {
        self.previous_game_mode
    }

    /// Changes the game mode and the abilities. False if it is that mode already.
    pub fn set_game_mode(&mut self, mode: GameMode) -> bool {
        let changed = mode != self.game_mode;
        if changed {
            self.previous_game_mode = Some(std::mem::replace(&mut self.game_mode, mode));
            self.abilities = Abilities::of(mode, self.abilities.flying);
            self.camera = None;
        }
        changed
    }

    /// Adds experience points, which also count towards the score.
    pub fn add_experience_points(&mut self, points: i32) {
        self.score = self.score.wrapping_add(points);
        self.experience.add_points(points);
    }

    /// The unlocked recipes.
    pub fn recipes(&self) -> &BTreeSet<Id> {
        &self.recipes
    }

    /// See [`Player::recipes`].
    pub fn recipes_mut(&mut self) -> &mut BTreeSet<Id> {
        Arc::make_mut(&mut self.recipes)
    }

    /// The value of a statistic.
    pub fn statistic(&self, statistic: &Statistic) -> i32 {
        let ticks = Timer::of(statistic).map_or(0, |timer| self.tally.ticks[timer as usize]);
        self.statistics.get(statistic).map_or(ticks, |value| value.saturating_add(ticks))
    }

    /// Sets a statistic that counts ticks back to zero.
    pub fn restart(&mut self, timer: Timer) {
        self.tally.ticks[timer as usize] = 0;
        self.statistics_mut().retain(|statistic, _| Timer::of(statistic) != Some(timer));
    }

    /// The statistics that have been set, without the ticks that [`Timer`]s have counted since.
    pub fn statistics(&self) -> &BTreeMap<Statistic, i32> {
        &self.statistics
    }

    /// See [`Player::statistics`].
    pub fn statistics_mut(&mut self) -> &mut BTreeMap<Statistic, i32> {
        Arc::make_mut(&mut self.statistics)
    }

    /// Adds to a statistic.
    pub fn award(&mut self, statistic: Statistic, amount: i32) {
        let value = self.statistics_mut().entry(statistic).or_default();
        *value = value.saturating_add(amount);
    }

    /// The inputs received, oldest first.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Records an input.
    pub fn push_input(&mut self, input: Input) {
        Arc::make_mut(&mut self.inputs).push(input);
    }
}
