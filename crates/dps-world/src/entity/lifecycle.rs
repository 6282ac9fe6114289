//! What comes of adding an entity to the world.

use md5::{Digest, Md5};
use uuid::Uuid;

use super::DroppedKey;
use crate::EntityId;

/// The most entities that can be summoned or loaded into one world.
pub const MAX_ENTITIES: usize = 1 << 18;

/// A new entity.
#[derive(Clone, Debug, PartialEq)]
pub struct Summoned {
    /// The entity itself, not its passengers. An item entity with no item is already removed.
    pub id: EntityId,
    /// The keys that it and its passengers discarded.
    pub dropped: Vec<DroppedKey>,
}

/// Why an entity could not be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SummonError {
    /// Its UUID, or that of a passenger, is in use.
    #[error("an entity with the UUID {0} already exists")]
    DuplicateUuid(Uuid),
    /// Its `id` is missing or is not an entity type that data can create.
    #[error("`{0}` is not an entity type that can be created")]
    UnknownType(String),
    /// The position is outside the range of the game.
    #[error("the position is outside the world")]
    OutsideWorld,
    /// A player has that name.
    #[error("a player named {0} already exists")]
    DuplicateName(String),
    /// The world has no room for it and its passengers.
    #[error("the limit of {MAX_ENTITIES} entities was reached")]
    TooMany,
}

/// The UUID that a server in offline mode gives the player of this name.
pub fn offline_uuid(name: &str) -> Uuid {
    uuid::Builder::from_md5_bytes(Md5::digest(format!("OfflinePlayer:{name}")).into()).into_uuid()
}
