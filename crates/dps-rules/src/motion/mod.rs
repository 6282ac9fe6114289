//! How entities move in a simulated world, and what they meet on the way.

mod airborne;
mod crowding;
mod enchanted;
mod explosion;
mod explosives;
mod falling_block;
mod gait;
mod hanging;
mod hazards;
mod items;
mod lightning;
mod living;
mod materials;
mod mover;
mod pickup;
mod potions;
mod projectile;
mod terrain;

use dps_game::Profile;
use dps_game::math::{BlockPos, Vec3};
use dps_world::entity::{Entity, Family};
use dps_world::{DimensionId, EntityId, World};

pub(crate) use self::crowding::note_solid;
pub(crate) use self::enchanted::{Wielded, follow_wearer, post_attack, tick_wearer};
pub use self::explosion::{Explosion, Harm};
pub(crate) use self::explosives::detonate;
pub(crate) use self::gait::stride;
pub(crate) use self::hazards::douse;
pub use self::hazards::ignite;
pub(crate) use self::pickup::{PICKUP_REACH, collect};
pub(crate) use self::projectile::ARROW_LIFETIME;
use crate::blocks;
use crate::context::{DamageSource, Driver, Fallible, Server};
use crate::query::entities_touching;

/// The longest side of an entity that is simulated, in blocks. The work grows with its cube.
const MAX_SIZE: f32 = 48.0;

/// Whether another tick would change an entity that nothing else disturbs, apart from making it older.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Busy,
    Resting,
}

impl Activity {
    fn of(is_busy: bool) -> Self {
        if is_busy { Self::Busy } else { Self::Resting }
    }
}

/// Moves one entity, with all that follows from it.
#[inline]
pub(crate) fn tick(server: &mut Server, driver: &mut dyn Driver, id: EntityId) -> Fallible<Activity> {
    let Some(entity) = server.world.entity(id).filter(|_| server.world.contains_entity(id)) else {
        return Ok(Activity::Resting);
    };
    match entity.family() {
        Family::Item | Family::ExperienceOrb => items::tick(server, id),
        Family::Arrow | Family::Projectile => projectile::tick(server, driver, id),
        Family::FallingBlock => falling_block::tick(server, id),
        Family::Tnt => explosives::tick_tnt(server, id),
        Family::Cloud => potions::tick_cloud(server, id),
        Family::ItemFrame | Family::Painting => hanging::tick(server, id),
        Family::Player => living::tick_player(server, id),
        _ if entity.living().is_some() && !is_too_large(entity) => living::tick(server, id),
        _ if entity.type_id().path() == "lightning_bolt" => lightning::tick(server, driver, id),
        _ => {
            note_gap(server, id);
            Ok(Activity::Resting)
        }
    }
}

/// Says what the game would have done with an entity that is left as it is.
fn note_gap(server: &mut Server, id: EntityId) {
    const VEHICLES: &str = "the movement of boats and minecarts";
    let Some(entity) = server.world.entity(id) else { return };
    match entity.type_id().path() {
        _ if entity.living().is_some() => {
            server.note_unsupported("the movement of an entity over 48 blocks long")
        }
        _ if entity.family() == Family::Vehicle && entity.body.motion != Vec3::ZERO => {
            server.note_unsupported(VEHICLES)
        }
        _ if entity.family() == Family::Vehicle => server.note_ambient(VEHICLES),
        "fishing_bobber" => server.note_unsupported("fishing"),
        "evoker_fangs" => server.note_unsupported("the bite of evoker fangs"),
        "eye_of_ender" => server.note_unsupported("the flight of an eye of ender"),
        "ominous_item_spawner" => server.note_unsupported("ominous item spawners"),
        _ => {}
    }
}

#[inline]
fn is_too_large(entity: &Entity) -> bool {
    // Only a cube's or a phantom's `Size` and the `scale` attribute make anything so large.
    let may_be = entity.family() == Family::Cube
        || entity.living().is_some_and(|it| !it.attributes.changed().is_empty());
    may_be && entity.width().max(entity.height()) > MAX_SIZE
}

/// What is left each tick of the speed of an item, TNT or a falling block.
fn air_drag(profile: &Profile) -> f64 {
    if profile.has_float_air_drag() { 0.98_f32.into() } else { 0.98 }
}

/// Damage that an entity deals for whoever shot or threw it, or else for itself.
fn damage_from(world: &World, kind: &str, cause: EntityId) -> DamageSource {
    let owner = world.entity(cause).and_then(Entity::origin).and_then(|owner| world.entity_by_uuid(owner));
    DamageSource { attacker: owner.or(Some(cause)), ..DamageSource::vanilla(kind).by(cause) }
}

/// Puts fire in an empty cell that has a floor.
fn light_fire(server: &mut Server, dimension: DimensionId, pos: BlockPos) -> Fallible<()> {
    let (world, table) = (&*server.world, server.profile().blocks());
    let has_room = table.is_air(world.block(dimension, pos))
        && table.is_full_cube(world.block(dimension, pos.offset(0, -1, 0)));
    let fire = table.get("fire").filter(|_| has_room).map(|fire| table.default_state(fire));
    fire.map_or(Ok(()), |fire| blocks::set(server, dimension, pos, fire).map(drop))
}
