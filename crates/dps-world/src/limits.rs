//! How much a snapshot or a diff may hold.

/// The most NBT that a snapshot holds, by [`dps_nbt::Measure::size`]: 128 MiB.
pub const MAX_SNAPSHOT_NBT_SIZE: u64 = 128 << 20;

/// The most blocks that a snapshot lists.
pub const MAX_SNAPSHOT_BLOCKS: u64 = 1 << 21;

/// The most changes that one scope reports.
pub const MAX_CHANGES: usize = 1 << 20;

/// The most NBT that one scope reports, by [`dps_nbt::Measure::size`]: 64 MiB. Entities and block entities count
/// as they are saved.
pub const MAX_CHANGED_NBT_SIZE: u64 = 64 << 20;

/// Why a snapshot or a diff was not written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// It would pass [`MAX_SNAPSHOT_NBT_SIZE`].
    #[error("the world holds more than {} MiB of NBT, which is too much to write out", MAX_SNAPSHOT_NBT_SIZE >> 20)]
    Nbt,
    /// It would pass [`MAX_SNAPSHOT_BLOCKS`].
    #[error("the world holds more than {MAX_SNAPSHOT_BLOCKS} blocks, which is too many to write out")]
    Blocks,
    /// It would pass [`MAX_CHANGES`].
    #[error("more than {MAX_CHANGES} things changed, which is too many to write out")]
    Changes,
    /// It would pass [`MAX_CHANGED_NBT_SIZE`].
    #[error("more than {} MiB of NBT changed, which is too much to write out", MAX_CHANGED_NBT_SIZE >> 20)]
    ChangedNbt,
}
