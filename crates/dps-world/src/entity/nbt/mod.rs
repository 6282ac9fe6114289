//! An entity's NBT, as the game reads and writes it.
//!
//! The game edits an entity by saving all of it, changing the result and loading that. Most keys
//! are independent of the others, so saving and loading just the one that a path starts with gives
//! the same result.

mod load;
mod matching;
mod player;
mod save;
mod vectors;

use super::{DroppedKey, Entity, Family};
use crate::keys::Entry;

/// The keys that have a typed field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Position,
    Motion,
    OnGround,
    Fall,
    /// A fall distance that is saved as a float.
    ShortFall,
    /// A rotation whose pitch is not limited.
    Rotation,
    /// A rotation whose pitch stops at straight up and down.
    LevelRotation,
    Uuid,
    CustomName,
    Tags,
    Data,
    /// `data` that is saved even if it is empty, in versions where only markers have it.
    MarkerData,
    Passengers,
    /// Accepted, but never saved.
    Unsaved,
    Contents,
    /// Stacks with a `Slot`.
    Items,
    /// Stacks without one.
    Inventory,
    Attributes,
    Effects,
    Health,
    Absorption,
    HurtTime,
    DeathTime,
    Team,
    Equipment,
    ArmorItems,
    HandItems,
    BodyItem,
    SaddleItem,
    Dimension,
    RootVehicle,
    RespawnWithAngle,
    /// One of the keys that only players have, all of them read-only.
    Player,
}

impl Field {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "position" => Self::Position,
            "motion" => Self::Motion,
            "on_ground" => Self::OnGround,
            "fall" => Self::Fall,
            "short_fall" => Self::ShortFall,
            "rotation" => Self::Rotation,
            "level_rotation" => Self::LevelRotation,
            "uuid" => Self::Uuid,
            "custom_name" => Self::CustomName,
            "tags" => Self::Tags,
            "data" => Self::Data,
            "marker_data" => Self::MarkerData,
            "passengers" => Self::Passengers,
            "unsaved" => Self::Unsaved,
            "contents" => Self::Contents,
            "items" => Self::Items,
            "inventory" => Self::Inventory,
            "attributes" => Self::Attributes,
            "effects" => Self::Effects,
            "health" => Self::Health,
            "absorption" => Self::Absorption,
            "hurt_time" => Self::HurtTime,
            "death_time" => Self::DeathTime,
            "team" => Self::Team,
            "equipment" => Self::Equipment,
            "armor_items" => Self::ArmorItems,
            "hand_items" => Self::HandItems,
            "body_item" => Self::BodyItem,
            "saddle_item" => Self::SaddleItem,
            "dimension" => Self::Dimension,
            "root_vehicle" => Self::RootVehicle,
            "respawn_with_angle" => Self::RespawnWithAngle,
            "player" => Self::Player,
            _ => return None,
        })
    }
}

/// Why an entity's data cannot be edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The entity is gone.
    #[error("the entity no longer exists")]
    NoEntity,
    /// The game lets nothing write a player's data.
    #[error("a player's data cannot be modified")]
    Player,
}

/// What an edit returned, and what the entity did not keep of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edited<T> {
    /// The edit's own result.
    pub value: T,
    /// The keys that the entity discarded.
    pub dropped: Vec<DroppedKey>,
}

impl Entity {
    /// The entry for `key`, if it can be saved and loaded without the others.
    pub(crate) fn independent_entry(&self, key: &str) -> Option<&'static Entry<Field>> {
        self.class.layout.entry(key).filter(|entry| self.is_independent(entry))
    }

    #[inline]
    pub(crate) fn is_independent(&self, entry: &Entry<Field>) -> bool {
        let entangled = self.class.is_hanging() || self.family() == Family::Cube;
        // Whether a horse keeps its `Items` depends on these.
        !entangled && (self.family() != Family::Horse || !matches!(&*entry.key, "ChestedHorse" | "Strength"))
    }

    /// Whether saving and loading all of it changes nothing but what [`Self::reload_vectors`] does.
    pub(crate) fn survives_reloading(&self) -> bool {
        self.family() != Family::FallingBlock && (self.items.is_empty() || self.saves("Items"))
    }
}
