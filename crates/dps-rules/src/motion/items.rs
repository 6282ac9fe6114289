//! Dropped items and experience orbs: how they fall, float and come together.

use dps_game::math::{Aabb, Direction, Vec3};
use dps_game::random::Random;
use dps_model::slot::Slot;
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, World};
use smallvec::SmallVec;

use super::mover::Mover;
use super::{Activity, air_drag, entities_touching, hazards};
use crate::context::{Fallible, Server};

const ITEM_GRAVITY: f64 = 0.04;
const ORB_GRAVITY: f64 = 0.03;
const SIDEWAYS_DRAG: f32 = 0.98;
const WATER_DRAG: f64 = 0.99_f32 as f64;
const LAVA_DRAG: f64 = 0.95_f32 as f64;
/// It floats in a fluid that is deeper than this, and gains speed upwards until it has the most.
const FLOATING_DEPTH: f64 = 0.1;
const BUOYANCY: f64 = 0.0005_f32 as f64;
const FASTEST_RISE: f64 = 0.06;

/// How near a player draws orbs, and how hard when it is right there.
pub(super) const ORB_RANGE: f64 = 8.0;
const ORB_PULL: f64 = 0.1;

/// How far apart the positions of two items can be that merge: half a block more than their width, and their height.
const MERGE_REACH: Vec3 = Vec3::new(0.75, 0.25, 0.75);
/// The ticks between two tries to merge, while it changes blocks and otherwise.
const MOVING_MERGE_PERIOD: u32 = 2;
const RESTING_MERGE_PERIOD: u32 = 40;
const ORB_MERGE_PERIOD: u32 = 20;
/// Orbs are dealt into this many groups in the order of their appearing, and merge only within one.
const ORB_GROUPS: usize = 40;
const ORB_MERGE_REACH: f64 = 0.5;

pub(super) fn tick(server: &mut Server, id: EntityId) -> Fallible<Activity> {
    let world = &*server.world;
    let Some(entity) = world.entity(id) else { return Ok(Activity::Resting) };
    let (start, is_orb) = (entity.pos, entity.family() == Family::ExperienceOrb);
    let mut mover = Mover::new(world, entity);
    let pull = if is_orb { pull_of_players(world, entity) } else { None };
    let way_out = way_out(&mut mover);
    if entity.vehicle.is_none() {
        *mover.motion() = entity.body.motion + pull.unwrap_or_default();
        fall(&mut mover, if is_orb { ORB_GRAVITY } else { ITEM_GRAVITY }, way_out.is_some());
    }
    let mut travel = mover.travel;
    if let Some(way) = way_out {
        let speed = f64::from(server.world.random().next_float()) * 0.2 + 0.1;
        let (motion, way) = (travel.body.motion * 0.75, way.step().corner());
        travel.body.motion = motion + way * (speed - motion.dot(way));
    }
    let has_moved = travel.commit(server.world, id);
    let is_busy = hazards::endure(server, id, &travel)? || has_moved || pull.is_some();
    if is_orb {
        if !is_busy || travel.body.ticks.is_multiple_of(ORB_MERGE_PERIOD) {
            merge_orbs(server.world, id);
        }
        return Ok(Activity::of(is_busy));
    }
    let period = if travel.pos.block() == start.block() { RESTING_MERGE_PERIOD } else { MOVING_MERGE_PERIOD };
    if travel.body.ticks.wrapping_add(1).is_multiple_of(period) {
        partners(server.world, id).into_iter().for_each(|other| merge(server.world, id, other));
    }
    Ok(Activity::of(is_busy || awaits_merging(server.world, id)))
}

fn fall(mover: &mut Mover, gravity: f64, is_embedded: bool) {
    let (around, gravity) = (&mover.travel.around, mover.gravity(gravity));
    let floats_in = |depth: Option<f64>, drag| depth.filter(|&depth| depth > FLOATING_DEPTH).map(|_| drag);
    let (fluid_drag, motion) =
        (floats_in(around.water, WATER_DRAG).or(floats_in(around.lava, LAVA_DRAG)), mover.motion());
    match fluid_drag {
        Some(drag) => {
            *motion = motion.scaled(Vec3::new(drag, 1.0, drag));
            motion.y += if motion.y < FASTEST_RISE { BUOYANCY } else { 0.0 };
        }
        None => motion.y -= gravity,
    }
    if is_embedded {
        mover.drift();
    } else {
        mover.advance();
    }
    let sideways = f64::from(mover.friction().unwrap_or(1.0) * SIDEWAYS_DRAG);
    let drag = Vec3::new(sideways, air_drag(mover.entity.profile()), sideways);
    *mover.motion() = mover.travel.body.motion.scaled(drag);
}

/// If it is inside a block's shape, the nearest side by which it can leave, or else upwards.
#[inline]
fn way_out(mover: &mut Mover) -> Option<Direction> {
    use Direction::{East, North, South, Up, West};
    let hitbox = mover.hitbox();
    if !mover.terrain.is_embedded(hitbox, &mover.travel.around) {
        return None;
    }
    let (centre, terrain) = (hitbox.center(), &mut mover.terrain);
    let is_open = |side: &Direction| {
        let state = terrain.block(centre.block().neighbour(*side));
        !terrain.blocks.is_full_cube(state)
    };
    let nearness = |side: &Direction| (centre - centre.block().center()).dot(side.step().corner());
    let open = [Up, East, West, South, North].into_iter().filter(is_open);
    Some(open.max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(Up))
}

fn pull_of_players(world: &World, orb: &Entity) -> Option<Vec3> {
    let players = world.player_ids().keys().filter_map(|&id| world.entity(id));
    let near = players
        .filter(|player| player.dimension == orb.dimension && player.is_alive() && !player.is_spectator());
    let ways =
        near.map(|player| player.pos + Vec3::new(0.0, f64::from(player.eye_height()) / 2.0, 0.0) - orb.pos);
    let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).filter(|way| way.length() < ORB_RANGE)?;
    let nearness = 1.0 - way.length() / ORB_RANGE;
    Some(way.normalized() * (nearness * nearness * ORB_PULL))
}

/// An orb takes in the others of its group and its value, which add to its `Count`.
fn merge_orbs(world: &mut World, id: EntityId) {
    let Some(orb) = world.entity(id).filter(|_| world.contains_entity(id)) else { return };
    let is_alike = |other: &Entity| other.kind == orb.kind && other.int("Value") == orb.int("Value");
    let mut others =
        entities_touching(world, orb.dimension, orb.bounding_box().inflated(ORB_MERGE_REACH), is_alike);
    others.retain(|other| *other != id && other.index() % ORB_GROUPS == id.index() % ORB_GROUPS);
    for other in others {
        // A sleeper's age is out of date.
        world.wake(other);
        let Some((count, age)) = world.entity(other).map(|it| (it.int("Count"), it.counter("Age"))) else {
            continue;
        };
        world.despawn(other);
        world.edit_entity(id, |orb| {
            orb.store("Count", orb.int("Count").saturating_add(count));
            orb.store("Age", orb.counter("Age").min(age) as i16);
        });
    }
}

fn can_merge(item: &Entity) -> bool {
    let stack = item.items().get(0);
    item.counter("PickupDelay") != i32::from(i16::MAX)
        && item.lifetime().is_some()
        && stack.count() < stack.max_stack_size()
}

fn belong_together(one: &Entity, other: &Entity) -> bool {
    let (ours, theirs) = (one.items().get(0), other.items().get(0));
    ours.stacks_with(theirs)
        && ours.count() + theirs.count() <= ours.max_stack_size()
        && one.stored_if_set("Owner") == other.stored_if_set("Owner")
        && can_merge(other)
}

/// The items that it could merge with now, oldest first.
fn partners(world: &World, id: EntityId) -> SmallVec<[EntityId; 4]> {
    let mut found = SmallVec::new();
    let Some(item) = world.entity(id).filter(|item| can_merge(item)) else { return found };
    let reach = Aabb::new(item.pos, item.pos).inflated_by(MERGE_REACH).inflated(-f64::EPSILON.sqrt());
    world.for_each_within(item.dimension, reach, |other| {
        let is_other_item = other.id != id && other.kind == item.kind;
        if is_other_item && world.entity(other.id).is_some_and(|other| belong_together(item, other)) {
            found.push(other.id);
        }
    });
    found.sort_unstable();
    found
}

/// Whether an item that has come to rest has one to merge with. Both then stay awake until their next try.
fn awaits_merging(world: &mut World, id: EntityId) -> bool {
    let partners = partners(world, id);
    partners.iter().for_each(|&other| world.wake(other));
    !partners.is_empty()
}

/// The larger stack takes the smaller.
fn merge(world: &mut World, id: EntityId, other_id: EntityId) {
    // A sleeper's age is out of date.
    world.wake(other_id);
    let present = |id| world.entity(id).filter(|_| world.contains_entity(id));
    let Some((one, other)) = present(id).zip(present(other_id)).filter(|(a, b)| belong_together(a, b)) else {
        return;
    };
    let (ours, theirs) = (one.items().get(0), other.items().get(0));
    let (kept, lost) = if theirs.count() < ours.count() { (id, other_id) } else { (other_id, id) };
    let stack = ours.clone().with_count(ours.count() + theirs.count());
    let age = one.counter("Age").min(other.counter("Age"));
    let delay = one.counter("PickupDelay").max(other.counter("PickupDelay"));
    world.despawn(lost);
    world.edit_entity(kept, |item| {
        item.set_slot(&Slot::Container(0), stack);
        item.store("Age", age as i16);
        item.store("PickupDelay", delay as i16);
    });
}
