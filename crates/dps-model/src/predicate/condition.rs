//! Loot conditions, which are also the content of a predicate file.

use dps_game::{BlockId, Id, Registry};
use dps_nbt::Tag;

use super::{DamageSourcePredicate, EntityPredicate, LocationPredicate};
use crate::Registries;
use crate::block::PropertyMatchers;
use crate::decode::{Decode, Node, Result};
use crate::fields::{block_id, type_of, unmodelled_type};
use crate::item::ItemPredicate;
use crate::loot_context::{EntityTarget, LevelValue, Number, NumberRange, Symbol};
use crate::reference::{Reference, References, ResourceKind};

/// A test of a loot context.
#[derive(Debug, Clone)]
pub enum Condition {
    /// `all_of`, or a bare list.
    AllOf(Vec<Condition>),
    /// `any_of`.
    AnyOf(Vec<Condition>),
    /// `inverted`.
    Inverted(Box<Condition>),
    /// `reference`: another predicate file.
    Reference(Id),
    /// `block_state_property`.
    BlockState { block: BlockId, properties: Option<PropertyMatchers> },
    /// `damage_source_properties`.
    DamageSource(Box<DamageSourcePredicate>),
    /// `enchantment_active_check`.
    EnchantmentActive(bool),
    /// `entity_properties`. Without a predicate it holds even if the entity is absent.
    Entity { target: EntityTarget, predicate: Option<EntityPredicate> },
    /// `entity_scores`.
    Scores { target: EntityTarget, scores: Vec<(Symbol, NumberRange)> },
    /// `environment_attribute_check`.
    EnvironmentAttribute { attribute: Id, value: Tag },
    /// `killed_by_player`.
    KilledByPlayer,
    /// `location_check`.
    Location(Box<LocationCheck>),
    /// `match_tool`.
    Tool(Option<Box<ItemPredicate>>),
    /// `random_chance`.
    Chance(Box<Number>),
    /// `random_chance_with_enchanted_bonus`, and the older `random_chance_with_looting`.
    EnchantedChance { enchantment: Id, unenchanted: f32, enchanted: Box<LevelValue> },
    /// `survives_explosion`.
    SurvivesExplosion,
    /// `table_bonus`: a chance for each level of the tool's enchantment.
    TableBonus { enchantment: Id, chances: Vec<f32> },
    /// `time_check`. Versions without world clocks test the day time.
    Time { clock: Option<Id>, period: Option<i64>, range: Box<NumberRange> },
    /// `value_check`.
    Value { value: Box<Number>, range: Box<NumberRange> },
    /// `weather_check`.
    Weather { raining: Option<bool>, thundering: Option<bool> },
}

/// A test of the place at an offset from the origin.
#[derive(Debug, Clone)]
pub struct LocationCheck {
    /// Added to the origin, in blocks.
    pub offset: [i32; 3],
    /// What must hold there.
    pub predicate: LocationPredicate,
}

impl Condition {
    /// Decodes a predicate file: one condition, or a list that must all hold.
    pub fn decode(tag: &Tag, registries: &Registries) -> Result<Self> {
        Self::from_tag(tag, registries)
    }

    /// The predicate files that this one names.
    pub fn references(&self) -> Vec<Reference> {
        References::of(|found| self.find_references(found))
    }

    pub(crate) fn find_references(&self, found: &mut References) {
        match self {
            Self::AllOf(terms) | Self::AnyOf(terms) => found.add_conditions(terms),
            Self::Inverted(term) => term.find_references(found),
            Self::Reference(id) => found.add(ResourceKind::Predicate, id),
            _ => {}
        }
    }
}

impl Decode for Condition {
    fn decode(node: Node<'_>) -> Result<Self> {
        if node.is_list() {
            return Ok(Self::AllOf(node.decode()?));
        }
        let kind = type_of(node, "condition", Registry::LootConditionType)?;
        // Composites are kept apart so that deep nesting uses little stack.
        match kind.path() {
            "all_of" => node.required("terms").map(Self::AllOf),
            "any_of" => node.required("terms").map(Self::AnyOf),
            "inverted" => node.required("term").map(Self::Inverted),
            _ => decode_leaf(node, &kind),
        }
    }
}

fn decode_leaf(node: Node<'_>, kind: &Id) -> Result<Condition> {
    let enchantment = || node.required_with("enchantment", |id| id.id_in(Registry::Enchantment));
    Ok(match kind.path() {
        "reference" => Condition::Reference(node.required("name")?),
        "block_state_property" => Condition::BlockState {
            block: node.required_with("block", block_id)?,
            properties: node.optional("properties")?,
        },
        "damage_source_properties" => Condition::DamageSource(node.or_default("predicate")?),
        "enchantment_active_check" => Condition::EnchantmentActive(node.required("active")?),
        "entity_properties" => {
            Condition::Entity { target: node.required("entity")?, predicate: node.optional("predicate")? }
        }
        "entity_scores" => Condition::Scores {
            target: node.required("entity")?,
            scores: node.required_with("scores", |scores| {
                scores.entries(|objective, range| Ok((Symbol::new(objective), range.decode()?)))
            })?,
        },
        "environment_attribute_check" => Condition::EnvironmentAttribute {
            attribute: node.required("attribute")?,
            value: node.required("value")?,
        },
        "killed_by_player" => Condition::KilledByPlayer,
        "location_check" => Condition::Location(Box::new(LocationCheck {
            offset: [node.or("offsetX", 0)?, node.or("offsetY", 0)?, node.or("offsetZ", 0)?],
            predicate: node.or_default("predicate")?,
        })),
        "match_tool" => Condition::Tool(node.optional("predicate")?),
        "random_chance" if node.profile().has_data_driven_enchantments() => {
            Condition::Chance(node.required("chance")?)
        }
        "random_chance" => Condition::Chance(Box::new(Number::Constant(node.required("chance")?))),
        "random_chance_with_enchanted_bonus" => Condition::EnchantedChance {
            enchantment: enchantment()?,
            unenchanted: node.required_with("unenchanted_chance", |n| n.float_in(0.0..=1.0))?,
            enchanted: node.required("enchanted_chance")?,
        },
        "random_chance_with_looting" => decode_looting_chance(node)?,
        "survives_explosion" => Condition::SurvivesExplosion,
        "table_bonus" => Condition::TableBonus {
            enchantment: enchantment()?,
            chances: node.required_with("chances", crate::fields::non_empty)?,
        },
        "time_check" => decode_time(node)?,
        "value_check" => Condition::Value { value: node.required("value")?, range: node.required("range")? },
        "weather_check" => Condition::Weather {
            raining: node.optional("raining")?,
            thundering: node.optional("thundering")?,
        },
        _ => return Err(unmodelled_type(node, kind)),
    })
}

fn decode_looting_chance(node: Node<'_>) -> Result<Condition> {
    let chance: f32 = node.required("chance")?;
    let per_level: f32 = node.required("looting_multiplier")?;
    Ok(Condition::EnchantedChance {
        enchantment: Id::minecraft("looting"),
        unenchanted: chance,
        enchanted: Box::new(LevelValue::Linear { base: chance + per_level, per_level }),
    })
}

fn decode_time(node: Node<'_>) -> Result<Condition> {
    let has_clocks = node.profile().has_world_clocks();
    Ok(Condition::Time {
        clock: has_clocks.then(|| node.required("clock")).transpose()?,
        period: node.optional("period")?,
        range: node.required("value")?,
    })
}

impl References {
    pub(crate) fn add_conditions(&mut self, conditions: &[Condition]) {
        conditions.iter().for_each(|condition| condition.find_references(self));
    }
}
