//! Tests of an entity.

use dps_game::{Id, Registry};
use dps_nbt::Compound;
use smol_str::SmolStr;

use super::{DistancePredicate, EffectsPredicate, LocationPredicate, MovementPredicate, PlayerPredicate};
use crate::decode::{Decode, Node, Result};
use crate::item::{ComponentMatchers, ItemPredicate};
use crate::loot_context::Symbol;
use crate::range::IntRange;
use crate::slot::SlotRange;
use crate::{DyeColor, EquipmentSlot, IdSet, named_enum};

/// Tests that an entity must all pass.
#[derive(Debug, Clone, Default)]
pub struct EntityPredicate {
    /// The tests, with the one that needs the entity's whole NBT last.
    pub tests: Vec<EntityTest>,
}

/// One part of an entity predicate.
#[derive(Debug, Clone)]
pub enum EntityTest {
    /// The entity's type.
    Type(IdSet),
    /// The scoreboard tags.
    Tags(Box<TagsPredicate>),
    /// The team's name.
    Team(SmolStr),
    /// Flags, and whether each must be set.
    Flags(Vec<(EntityFlag, bool)>),
    /// The distance from the context's origin.
    Distance(Box<DistancePredicate>),
    /// The velocity.
    Movement(Box<MovementPredicate>),
    /// Where the entity is.
    Location(Box<LocationPredicate>),
    /// The block it stands on.
    SteppingOn(Box<LocationPredicate>),
    /// The block up to half a block below it.
    MovementAffectedBy(Box<LocationPredicate>),
    /// Active effects.
    Effects(EffectsPredicate),
    /// Worn and held items.
    Equipment(Vec<(EquipmentSlot, ItemPredicate)>),
    /// Slot ranges, in each of which some item must pass.
    Slots(Vec<(SlotRange, ItemPredicate)>),
    /// What it rides.
    Vehicle(EntityPredicate),
    /// Any one of its passengers.
    Passenger(EntityPredicate),
    /// What a mob is attacking.
    Target(EntityPredicate),
    /// Holds once in so many ticks of the entity's life.
    PeriodicTick(i32),
    /// Entity components.
    Components(Box<ComponentMatchers>),
    /// A player.
    Player(Box<PlayerPredicate>),
    /// A lightning bolt.
    Lightning { blocks_set_on_fire: IntRange, entity_struck: Option<EntityPredicate> },
    /// A fishing hook, if `in_open_water` is given.
    FishingHook { in_open_water: Option<bool> },
    /// A slime or its kin, by size.
    CubeMob(IntRange),
    /// A raider.
    Raider { has_raid: bool, is_captain: bool },
    /// A sheep.
    Sheep { sheared: Option<bool>, color: Option<DyeColor> },
    /// A mob's variant, in versions without entity components. `kind` is `cat`, `boat` and so on.
    Variant { kind: SmolStr, variants: Vec<Id> },
    /// A pattern for the entity's NBT.
    Nbt(Compound),
}

/// A test of scoreboard tags.
#[derive(Debug, Clone)]
pub struct TagsPredicate {
    /// If present, the entity needs one of these.
    pub any_of: Option<Vec<Symbol>>,
    /// It needs all of these.
    pub all_of: Vec<Symbol>,
    /// It may have none of these.
    pub none_of: Vec<Symbol>,
}

named_enum! {
    /// Something that is true or false of an entity.
    pub enum EntityFlag("entity flag") {
        OnFire = "is_on_fire",
        Sneaking = "is_sneaking",
        Sprinting = "is_sprinting",
        Swimming = "is_swimming",
        Baby = "is_baby",
        OnGround = "is_on_ground",
        Flying = "is_flying",
        InWater = "is_in_water",
        FallFlying = "is_fall_flying",
    }
}

impl EntityTest {
    /// The field that this test was written as, for messages.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Type(_) => "type",
            Self::Tags(_) => "entity_tags",
            Self::Team(_) => "team",
            Self::Flags(_) => "flags",
            Self::Distance(_) => "distance",
            Self::Movement(_) => "movement",
            Self::Location(_) => "location",
            Self::SteppingOn(_) => "stepping_on",
            Self::MovementAffectedBy(_) => "movement_affected_by",
            Self::Effects(_) => "effects",
            Self::Equipment(_) => "equipment",
            Self::Slots(_) => "slots",
            Self::Vehicle(_) => "vehicle",
            Self::Passenger(_) => "passenger",
            Self::Target(_) => "targeted_entity",
            Self::PeriodicTick(_) => "periodic_tick",
            Self::Components(_) => "components",
            Self::Nbt(_) => "nbt",
            _ => "type_specific",
        }
    }
}

/// The keys of an entity predicate in versions where it is a map and unknown keys are errors.
const MAP_KEYS: &[&str] = &[
    "components",
    "distance",
    "effects",
    "entity_tags",
    "entity_type",
    "equipment",
    "flags",
    "location",
    "movement",
    "movement_affected_by",
    "nbt",
    "passenger",
    "periodic_tick",
    "predicates",
    "slots",
    "stepping_on",
    "targeted_entity",
    "team",
    "type_specific/cube_mob",
    "type_specific/fishing_hook",
    "type_specific/lightning",
    "type_specific/player",
    "type_specific/raider",
    "type_specific/sheep",
    "vehicle",
];

impl Decode for EntityPredicate {
    fn decode(node: Node<'_>) -> Result<Self> {
        let is_map = node.profile().has_keyed_entity_predicates();
        let tests = node.entries(if is_map { decode_map_entry } else { decode_field })?;
        let mut tests: Vec<_> = tests.into_iter().flatten().collect();
        tests.sort_by_key(|test| match test {
            EntityTest::Type(_) => 0,
            EntityTest::Nbt(_) => 2,
            _ => 1,
        });
        Ok(Self { tests })
    }
}

fn decode_map_entry(key: &str, node: Node<'_>) -> Result<Option<EntityTest>> {
    let name = key.strip_prefix("minecraft:").unwrap_or(key);
    match name {
        "type" => Err(node
            .error("unknown entity predicate `type`")
            .with_hint("this version calls it `entity_type`")),
        "type_specific" => Err(node
            .error("unknown entity predicate `type_specific`")
            .with_hint("this version has a key for each `type`, such as `type_specific/player`")),
        _ if !MAP_KEYS.contains(&name) => {
            Err(node.unknown("entity predicate", name, MAP_KEYS.iter().copied()))
        }
        "entity_type" => decode_field("type", node),
        "entity_tags" => Ok(Some(EntityTest::Tags(node.decode()?))),
        _ => match name.strip_prefix("type_specific/") {
            Some(kind) => decode_type_specific(kind, node),
            None => decode_field(name, node),
        },
    }
}

/// Decodes one field, or nothing for a field that the version does not have.
fn decode_field(key: &str, node: Node<'_>) -> Result<Option<EntityTest>> {
    let profile = node.profile();
    let has_movement = profile.has_movement_predicates();
    Ok(Some(match key {
        "type" => EntityTest::Type(node.id_set(Registry::EntityType)?),
        "team" => EntityTest::Team(node.decode()?),
        "flags" => EntityTest::Flags(decode_flags(node)?),
        "distance" => EntityTest::Distance(node.decode()?),
        "location" => EntityTest::Location(node.decode()?),
        "stepping_on" => EntityTest::SteppingOn(node.decode()?),
        "effects" => EntityTest::Effects(node.decode()?),
        "equipment" => EntityTest::Equipment(decode_equipment(node)?),
        "vehicle" => EntityTest::Vehicle(node.decode()?),
        "passenger" => EntityTest::Passenger(node.decode()?),
        "targeted_entity" => EntityTest::Target(node.decode()?),
        "nbt" => EntityTest::Nbt(node.nbt()?),
        "slots" if profile.has_item_components() => EntityTest::Slots(
            node.entries(|name, item| Ok((SlotRange::parse(name, profile)?, item.decode()?)))?,
        ),
        "movement" if has_movement => EntityTest::Movement(node.decode()?),
        "movement_affected_by" if has_movement => EntityTest::MovementAffectedBy(node.decode()?),
        "periodic_tick" if has_movement => EntityTest::PeriodicTick(node.int_in(1..=i32::MAX)?),
        "components" if profile.has_entity_components() => {
            EntityTest::Components(Box::new(ComponentMatchers::decode_exact(node)?))
        }
        "predicates" if profile.has_entity_components() => {
            EntityTest::Components(Box::new(ComponentMatchers::decode_partial(node)?))
        }
        "type_specific" => {
            let kind: Id = node.required("type")?;
            return decode_type_specific(kind.path(), node);
        }
        _ => return Ok(None),
    }))
}

/// The mobs whose variant can be tested in versions without entity components.
const VARIANT_KINDS: &[&str] = &[
    "axolotl",
    "boat",
    "cat",
    "fox",
    "frog",
    "horse",
    "llama",
    "mooshroom",
    "painting",
    "parrot",
    "rabbit",
    "salmon",
    "tropical_fish",
    "villager",
    "wolf",
];

fn decode_type_specific(kind: &str, node: Node<'_>) -> Result<Option<EntityTest>> {
    const KINDS: [&str; 6] = ["player", "lightning", "fishing_hook", "slime", "raider", "sheep"];
    let has_variants = !node.profile().has_entity_components();
    Ok(Some(match kind {
        "any" if !node.profile().has_item_components() => return Ok(None),
        "player" => EntityTest::Player(node.decode()?),
        "lightning" => EntityTest::Lightning {
            blocks_set_on_fire: node.or_default("blocks_set_on_fire")?,
            entity_struck: node.optional("entity_struck")?,
        },
        "fishing_hook" => EntityTest::FishingHook { in_open_water: node.optional("in_open_water")? },
        "slime" | "cube_mob" => EntityTest::CubeMob(node.or_default("size")?),
        "raider" => EntityTest::Raider {
            has_raid: node.or("has_raid", false)?,
            is_captain: node.or("is_captain", false)?,
        },
        "sheep" => EntityTest::Sheep {
            sheared: node.optional("sheared")?,
            color: super::optional_if(node, has_variants, "color")?,
        },
        _ if has_variants && VARIANT_KINDS.contains(&kind) => EntityTest::Variant {
            kind: kind.into(),
            variants: node.required_with("variant", |variant| decode_variants(kind, variant))?,
        },
        _ => return Err(node.unknown("entity sub-predicate", kind, KINDS)),
    }))
}

fn decode_variants(kind: &str, node: Node<'_>) -> Result<Vec<Id>> {
    let is_tag = node.string().is_ok_and(|name| name.starts_with('#'));
    match Registry::by_name(&format!("{kind}_variant")) {
        Some(registry) if is_tag => Ok(node.id_set(registry)?.ids().to_vec()),
        _ => node.one_or_many(|variant| variant.decode()),
    }
}

fn decode_flags(node: Node<'_>) -> Result<Vec<(EntityFlag, bool)>> {
    let profile = node.profile();
    let mut flags = Vec::new();
    for &flag in EntityFlag::ALL {
        let is_known = match flag {
            EntityFlag::OnGround | EntityFlag::Flying => profile.has_movement_predicates(),
            EntityFlag::InWater | EntityFlag::FallFlying => profile.has_fall_flying_flag(),
            _ => true,
        };
        flags.extend(super::optional_if(node, is_known, flag.name())?.map(|set| (flag, set)));
    }
    Ok(flags)
}

fn decode_equipment(node: Node<'_>) -> Result<Vec<(EquipmentSlot, ItemPredicate)>> {
    let slots = node.entries(|name, item| {
        EquipmentSlot::from_name(name).map(|slot| Ok((slot, item.decode()?))).transpose()
    })?;
    Ok(slots.into_iter().flatten().collect())
}

impl Decode for TagsPredicate {
    fn decode(node: Node<'_>) -> Result<Self> {
        Ok(Self {
            any_of: node.optional("any_of")?,
            all_of: node.or_default("all_of")?,
            none_of: node.or_default("none_of")?,
        })
    }
}
