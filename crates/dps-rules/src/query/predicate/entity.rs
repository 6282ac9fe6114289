//! Tests of an entity.

use dps_game::Id;
use dps_game::math::Vec3;
use dps_model::EquipmentSlot;
use dps_model::loot::Symbol;
use dps_model::predicate::{
    EffectsPredicate, EntityFlag, EntityPredicate, EntityTest, LocationPredicate, TagsPredicate,
};
use dps_world::EntityId;
use dps_world::entity::{Entity, Family};

use super::Subject;
use super::components::{EntityComponents, variant};
use super::observer::{Observer, find_name};

/// How far below its feet the block is that an entity stands on.
const STANDING_DEPTH: f64 = 1e-5;
/// How far below its feet the block is that slows it or makes it slide.
const FRICTION_DEPTH: f64 = 0.500_001;

impl Observer<'_> {
    /// An absent entity matches nothing. Distances are measured from `origin`.
    #[inline]
    pub(super) fn entity_matches(
        &self,
        predicate: &EntityPredicate,
        subject: Option<Subject>,
        origin: Option<Vec3>,
    ) -> bool {
        let Some((id, Some(entity))) = subject.map(|it| (it.id(), it.entity(self.world))) else {
            return false;
        };
        predicate.tests.iter().all(|test| self.passes(test, id, entity, origin))
    }

    /// The field of the first test that the entity fails.
    pub(crate) fn first_mismatch(
        &self,
        predicate: &EntityPredicate,
        subject: Subject,
        origin: Option<Vec3>,
    ) -> Option<&'static str> {
        let Some(entity) = subject.entity(self.world) else { return Some("type") };
        predicate
            .tests
            .iter()
            .find(|test| !self.passes(test, subject.id(), entity, origin))
            .map(EntityTest::field)
    }

    /// The tests that a tick function puts to every entity come first, where they cost no call.
    #[inline]
    fn passes(&self, test: &EntityTest, id: Option<EntityId>, entity: &Entity, origin: Option<Vec3>) -> bool {
        match test {
            EntityTest::Type(types) => types.contains_entity_type(entity.kind),
            EntityTest::Equipment(slots) => {
                let registries = &self.resources.registries;
                entity.living().is_some()
                    && slots.iter().all(|(slot, item)| item.matches(entity.equipment(*slot), registries))
            }
            _ => self.passes_other(test, id, entity, origin),
        }
    }

    #[inline(never)]
    fn passes_other(
        &self,
        test: &EntityTest,
        id: Option<EntityId>,
        entity: &Entity,
        origin: Option<Vec3>,
    ) -> bool {
        let (world, registries) = (self.world, &self.resources.registries);
        let relative = |predicate, id: Option<EntityId>| {
            self.entity_matches(predicate, id.map(Subject::InWorld), origin)
        };
        match test {
            EntityTest::Tags(tags) => self.tags_match(tags, entity),
            EntityTest::Team(team) => id.is_some() && world.team_name_of(entity.holder) == Some(team),
            EntityTest::Flags(flags) => {
                flags.iter().all(|&(flag, expected)| self.flag_matches(flag, expected, entity))
            }
            EntityTest::Distance(distance) => {
                origin.is_some_and(|origin| distance.matches(origin, entity.pos))
            }
            EntityTest::Movement(movement) => movement.matches(entity.body.motion, entity.body.fall_distance),
            EntityTest::Location(place) => self.location_matches(place, entity.dimension, entity.pos),
            EntityTest::SteppingOn(place) => {
                let is_standing = entity.is_on_ground() || !world.profile().has_grounded_stepping_on();
                is_standing && self.block_below_matches(place, entity, STANDING_DEPTH)
            }
            EntityTest::MovementAffectedBy(place) => self.block_below_matches(place, entity, FRICTION_DEPTH),
            EntityTest::Effects(effects) => effects_match(effects, entity),
            EntityTest::Slots(ranges) => ranges.iter().all(|(range, item)| {
                range
                    .slots()
                    .iter()
                    .any(|slot| entity.stack_in(*slot).is_some_and(|stack| item.matches(&stack, registries)))
            }),
            EntityTest::Vehicle(predicate) => relative(predicate, entity.vehicle),
            EntityTest::Passenger(predicate) => {
                entity.passengers.iter().any(|&rider| relative(predicate, Some(rider)))
            }
            EntityTest::Target(predicate) => {
                let target = entity.target().filter(|_| entity.living().is_some());
                relative(predicate, target.and_then(|uuid| world.entity_by_uuid(uuid)))
            }
            EntityTest::PeriodicTick(period) => {
                if *period > 1 && !entity.is_player() {
                    self.note_gap("the age in ticks of an entity, for which the game time stands in");
                }
                world.game_time() % i64::from(*period) == 0
            }
            EntityTest::Components(matchers) => matchers.matches(&EntityComponents::of(entity), registries),
            EntityTest::Nbt(pattern) => match id {
                Some(id) => world.entity_nbt_matches(id, pattern),
                None => entity.save(world.names()).matches(pattern),
            },
            EntityTest::Lightning { blocks_set_on_fire, entity_struck } => {
                entity.type_id().path() == "lightning_bolt"
                    && blocks_set_on_fire.contains(entity.body.has_lit_fire.into())
                    && entity_struck
                        .as_ref()
                        .is_none_or(|struck| entity.touched.ids().any(|id| relative(struck, Some(id))))
            }
            EntityTest::Player(predicate) => self.player_matches(predicate, entity),
            type_specific => self.passes_type_specific(type_specific, entity),
        }
    }

    fn passes_type_specific(&self, test: &EntityTest, entity: &Entity) -> bool {
        let kind = entity.type_id().path();
        match test {
            EntityTest::FishingHook { in_open_water } => {
                in_open_water.is_none_or(|expected| kind == "fishing_bobber" && expected)
            }
            EntityTest::CubeMob(size) => {
                entity.family() == Family::Cube && size.contains(entity.int("Size").saturating_add(1))
            }
            EntityTest::Raider { has_raid, is_captain } => {
                let wears_banner = entity.equipment(EquipmentSlot::Head).id().path() == "white_banner";
                entity.has_key("CanJoinRaid")
                    && !has_raid
                    && (entity.flag("PatrolLeader") && wears_banner) == *is_captain
            }
            EntityTest::Sheep { sheared, color } => {
                kind == "sheep"
                    && sheared.is_none_or(|expected| entity.flag("Sheared") == expected)
                    && color.is_none_or(|color| entity.int("Color") == color as i32)
            }
            EntityTest::Variant { kind: expected, variants } => {
                let is_kind = kind == expected
                    || kind
                        .strip_suffix(expected.as_str())
                        .is_some_and(|rest| matches!(rest, "chest_" | "trader_"));
                is_kind
                    && variant(entity)
                        .and_then(|name| Id::parse(&name).ok())
                        .is_some_and(|id| variants.contains(&id))
            }
            _ => false,
        }
    }

    fn block_below_matches(&self, place: &LocationPredicate, entity: &Entity, depth: f64) -> bool {
        let block = Vec3 { y: entity.pos.y - depth, ..entity.pos }.block();
        self.location_matches(place, entity.dimension, block.center())
    }

    fn tags_match(&self, tags: &TagsPredicate, entity: &Entity) -> bool {
        let has =
            |tag: &Symbol| find_name(self.world.names(), tag).is_some_and(|tag| entity.tags.contains(tag));
        tags.any_of.as_ref().is_none_or(|any| any.iter().any(has))
            && tags.all_of.iter().all(has)
            && !tags.none_of.iter().any(has)
    }

    fn flag_matches(&self, flag: EntityFlag, expected: bool, entity: &Entity) -> bool {
        let player = entity.player();
        let is_in_water = |point: Vec3| self.is_water(entity.dimension, point.block());
        let is_sprinting = player.is_some_and(|player| player.sprinting);
        let actual = match flag {
            // The game skips these two for entities that are not alive in its sense.
            EntityFlag::Baby | EntityFlag::FallFlying if entity.living().is_none() => return true,
            EntityFlag::Baby => entity.is_baby(),
            EntityFlag::FallFlying => entity.flag("FallFlying"),
            EntityFlag::OnFire => entity.is_on_fire(),
            EntityFlag::Sneaking => player.is_some_and(|player| player.sneaking),
            EntityFlag::Sprinting => is_sprinting,
            EntityFlag::Swimming => is_sprinting && is_in_water(entity.pos) && is_in_water(entity.eye_pos()),
            EntityFlag::OnGround => entity.is_on_ground(),
            EntityFlag::Flying => {
                entity.flag("FallFlying") || player.is_some_and(|player| player.abilities.flying)
            }
            EntityFlag::InWater => is_in_water(entity.pos),
        };
        actual == expected
    }
}

pub(crate) fn effects_match(predicate: &EffectsPredicate, entity: &Entity) -> bool {
    entity.living().is_some_and(|living| {
        predicate.0.iter().all(|(id, test)| {
            living.effect(id).is_some_and(|effect| {
                test.amplifier.contains(effect.amplifier.into())
                    && test.duration.contains(effect.duration)
                    && test.ambient.is_none_or(|expected| effect.ambient == expected)
                    && test.visible.is_none_or(|expected| effect.show_particles == expected)
            })
        })
    })
}
