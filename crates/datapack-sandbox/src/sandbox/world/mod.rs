//! Typed questions about the world. Each costs in proportion to its answer, however large the world is.

mod entities;
mod level;
mod scoreboard;

use dps_world::{TooLarge, World};
use serde_json::Value;

pub use self::entities::EntityFilter;
pub use self::level::{BorderInfo, LevelInfo, ScheduleInfo, SpawnInfo};
pub use self::scoreboard::{BossBarInfo, ObjectiveInfo, TeamInfo};
use super::Sandbox;
use crate::{Error, ErrorCode, Result};

/// The world of a sandbox, to read. Scores, storage, entities and blocks are on [`Sandbox`] itself.
///
/// ```
/// let mut sandbox = datapack_sandbox::Sandbox::builder().build()?;
/// sandbox.run_command("team add red")?;
/// sandbox.run_command("team join red Steve")?;
/// let team = sandbox.world().team("red").expect("it was just added");
/// assert_eq!(team.members, ["Steve"]);
/// assert!(team.friendly_fire);
/// # Ok::<(), datapack_sandbox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WorldView<'a> {
    world: &'a World,
}

impl Sandbox {
    /// The world's teams, boss bars, schedule, border and settings.
    pub fn world(&self) -> WorldView<'_> {
        WorldView { world: &self.world }
    }
}

impl<'a> WorldView<'a> {
    /// The part of a [snapshot](Sandbox::world_snapshot) that some keys lead to, or `null`. The rest is not written.
    ///
    /// ```
    /// let sandbox = datapack_sandbox::Sandbox::builder().build()?;
    /// assert_eq!(sandbox.world().json(&["players", "Steve", "food"])?, 20);
    /// # Ok::<(), datapack_sandbox::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that part holds more than about two million blocks or 128 MiB of NBT.
    pub fn json(self, keys: &[&str]) -> Result<Value> {
        let part = self.world.snapshot_root().at(keys);
        part.and_then(|part| part.map_or(Ok(Value::Null), |part| part.to_json()))
            .map_err(|excess| self.refuse(excess))
    }

    /// The ids of the storages that hold something, sorted.
    pub fn storage_ids(self) -> impl Iterator<Item = &'a crate::Id> {
        self.world.storages().into_iter().map(move |(id, _)| self.world.names().resolve(id))
    }

    /// For the test crate, which searches and compares snapshots without writing them.
    #[doc(hidden)]
    pub fn state(self) -> &'a World {
        self.world
    }

    /// The error for a part of the world that is too large to write out.
    #[doc(hidden)]
    pub fn refuse(self, excess: TooLarge) -> Error {
        Error::new(ErrorCode::CommandError, excess.to_string()).in_version(self.world.profile().id())
    }
}
