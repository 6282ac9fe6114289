//! Changing some of a player's state, and leaving the rest.

use dps_game::math::Vec3;
use dps_model::decode::{DecodeError, Result};
use dps_source::files::Files;
use dps_world::World;
use dps_world::entity::{Player, is_within_world};

use super::Applier;
use crate::declare::fixture_part;
use crate::error::{InField, SetupError, each};
use crate::setup::ItemSetup;

fixture_part! {
    /// A change to a player, who is added if missing. Unlike a fixture's player, it leaves alone what is not given.
    #[schemars(extend("additionalProperties" = true))]
    PlayerUpdate {
        required {
            /// The player.
            name: String,
        }
        optional {
            /// Where they are.
            position: [f64; 3],
            /// Their dimension.
            dimension: String,
            /// Their total experience points.
            xp: i32,
            /// Their experience level.
            xp_levels: i32,
        }
        lists {
            /// Stacks, each for the first empty slot.
            inventory by item: ItemSetup,
        }
        aliases {
            /// Another name for `position`.
            pos for "position": [f64; 3],
            /// Another name for `xpLevels`.
            xp_level for "xpLevels": i32,
        }
    }
}

impl PlayerUpdate {
    /// Applies it to a world. On an error the world is left as it was.
    #[doc(hidden)]
    pub fn apply(&self, world: &mut World) -> Result<(), SetupError> {
        let checkpoint = world.checkpoint();
        let outcome = Applier { world, files: &Files::default(), rides: Vec::new(), dropped: Vec::new() }
            .update_player(self);
        outcome.inspect_err(|_| world.restore(&checkpoint)).map_err(SetupError::from)
    }
}

impl Applier<'_> {
    fn update_player(&mut self, update: &PlayerUpdate) -> Result<()> {
        let id = self.player_named(&update.name)?;
        let dimension = update.dimension.is_some().then(|| self.dimension(&update.dimension)).transpose()?;
        self.edit(id, |applier, entity| {
            entity.dimension = dimension.unwrap_or(entity.dimension);
            entity.pos = update.position.or(update.pos).map_or(entity.pos, Vec3::from);
            if !is_within_world(entity.pos) {
                return Err(DecodeError::new("the position is outside the world")).in_field("position");
            }
            let Some(player) = entity.player_mut() else { return Ok(()) };
            let experience = &mut player.experience;
            experience.total = update.xp.unwrap_or(experience.total);
            experience.level = update.xp_levels.or(update.xp_level).unwrap_or(experience.level);
            each("inventory", &update.inventory, |item| {
                let empty =
                    (0..Player::INVENTORY_SLOTS).find(|&slot| player.inventory.get(slot.into()).is_empty());
                let slot = empty.ok_or_else(|| DecodeError::new("the inventory is full"))?;
                item.stack(applier.world.registries()).map(|stack| player.inventory.set(slot, stack))
            })
        })
    }
}
