//! The entities in a box.

use dps_game::math::Aabb;
use dps_world::entity::Entity;
use dps_world::{DimensionId, EntityId, World};
use smallvec::SmallVec;

/// The entities whose hitboxes overlap `area` and that `is_wanted` accepts, oldest first. Spectators never count.
pub(crate) fn entities_touching(
    world: &World,
    dimension: DimensionId,
    area: Aabb,
    is_wanted: impl Fn(&Entity) -> bool,
) -> SmallVec<[EntityId; 8]> {
    let mut found = SmallVec::new();
    world.for_each_near(dimension, area, |resident| {
        let touches = |entity: &Entity| {
            is_wanted(entity) && !entity.is_spectator() && entity.bounding_box().intersects(&area)
        };
        found.extend(world.entity(resident.id).is_some_and(touches).then_some(resident.id));
    });
    found.sort_unstable();
    found
}
