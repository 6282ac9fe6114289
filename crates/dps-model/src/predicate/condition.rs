//! Loot conditions, which are also the content of a predicate file.

use dps_game::{Id, Registry, UPGRADE_HINT};
use dps_nbt::Tag;

use super::provider::{Bounds, FloatProvider, IntProvider};
use super::{BlockTest, DamageSourcePredicate, EntityPredicate, LocationPredicate};
use crate::Registries;
use crate::decode::{Decode, Node, Result};
use crate::fields::{loot_type_of, one_block, unmodelled_type};
use crate::item::ItemPredicate;
use crate::loot_context::{EntityTarget, LevelValue, Parameter, Symbol};
use crate::reference::{References, ResourceKind};

/// A test of a loot context.
#[derive(Debug, Clone)]
pub enum Condition {
    /// `all_of`, or a bare list.
    AllOf(Vec<Condition>),
    /// `any_of`.
    AnyOf(Vec<Condition>),
    /// `inverted`.
    Inverted(Box<Condition>),
    /// Another predicate file: its id, or the older `reference`.
    Reference(Id),
    /// `match_block`, and the older `block_state_property`.
    Block(Box<BlockTest>),
    /// `damage_source_properties`.
    DamageSource(Box<DamageSourcePredicate>),
    /// `enchantment_active_check`.
    EnchantmentActive(bool),
    /// `entity_properties`. Without a predicate it holds even if the entity is absent.
    Entity { target: EntityTarget, predicate: Option<EntityPredicate> },
    /// `entity_scores`.
    Scores { target: EntityTarget, scores: Vec<(Symbol, Bounds<i32>)> },
    /// `environment_attribute_check`.
    EnvironmentAttribute { attribute: Id, value: Tag },
    /// `killed_by_player`.
    KilledByPlayer,
    /// `location_check`.
    Location(Box<LocationCheck>),
    /// `match_tool`.
    Tool(Option<Box<ItemPredicate>>),
    /// `random_chance`.
    Chance(Box<FloatProvider>),
    /// `random_chance_with_enchanted_bonus`, and the older `random_chance_with_looting`.
    EnchantedChance { enchantment: Id, unenchanted: f32, enchanted: Box<LevelValue> },
    /// `survives_explosion`.
    SurvivesExplosion,
    /// `table_bonus`: a chance for each level of the tool's enchantment.
    TableBonus { enchantment: Id, chances: Vec<f32> },
    /// `time_check`. Versions without world clocks test the day time.
    Time { clock: Option<Id>, period: Option<i64>, range: Box<Bounds<i32>> },
    /// `int_value_check`, and the older `value_check`.
    IntValue { value: Box<IntProvider>, range: Box<Bounds<i32>> },
    /// `float_value_check`.
    FloatValue { value: Box<FloatProvider>, range: Box<Bounds<f32>> },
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

    /// The predicates and providers that this one names.
    pub fn references(&self) -> References {
        References::of(|found| self.find_references(found))
    }

    pub(crate) fn find_references(&self, found: &mut References) {
        self.find_needs(found);
        match self {
            Self::AllOf(terms) | Self::AnyOf(terms) => found.add_conditions(terms),
            Self::Inverted(term) => term.find_references(found),
            Self::Reference(id) => found.add(ResourceKind::Predicate, id),
            Self::Scores { scores, .. } => scores.iter().for_each(|(_, range)| found.add_bounds(range)),
            Self::Chance(chance) => chance.find_references(found),
            Self::Time { range, .. } => found.add_bounds(range),
            Self::IntValue { value, range } => {
                value.find_references(found);
                found.add_bounds(range);
            }
            Self::FloatValue { value, range } => {
                value.find_references(found);
                found.add_bounds(range);
            }
            _ => {}
        }
    }

    fn find_needs(&self, found: &mut References) {
        use Parameter::*;
        match self {
            Self::Block(_) => found.need(BlockState, &["block_state_property", "match_block"]),
            Self::DamageSource(_) => found.need(DamageSource, &["damage_source_properties"]),
            Self::EnchantmentActive(_) => found.need(EnchantmentActive, &["enchantment_active_check"]),
            Self::Entity { target, .. } | Self::Scores { target, .. } => found.need_entity(*target),
            Self::KilledByPlayer => found.need(LastDamagePlayer, &["killed_by_player"]),
            Self::Location(_) => found.need(Origin, &["location_check"]),
            Self::Tool(_) => found.need(Tool, &["match_tool"]),
            Self::EnchantedChance { .. } => {
                found.need(
                    AttackingEntity,
                    &["random_chance_with_enchanted_bonus", "random_chance_with_looting"],
                );
            }
            Self::SurvivesExplosion => found.need(ExplosionRadius, &["survives_explosion"]),
            Self::TableBonus { .. } => found.need(Tool, &["table_bonus"]),
            _ => {}
        }
    }

    /// The conditions of a pool, an entry or a function.
    pub(crate) fn guarding(node: Node<'_>) -> Result<Vec<Self>> {
        if !node.profile().has_typed_loot() {
            return node.or_default("conditions");
        }
        Ok(match node.optional("condition")? {
            Some(Self::AllOf(terms)) => terms,
            other => Vec::from_iter(other),
        })
    }
}

impl Decode for Condition {
    fn decode(node: Node<'_>) -> Result<Self> {
        let is_typed = node.profile().has_typed_loot();
        if node.is_list() && is_typed {
            return Err(node
                .expected("one predicate")
                .with_hint(format!("since 26.3 several go in the `terms` of an `all_of`{UPGRADE_HINT}")));
        } else if node.is_list() {
            return Ok(Self::AllOf(node.decode()?));
        } else if node.is_string() && is_typed {
            return node.reference(Registry::Predicate).map(Self::Reference);
        }
        let terms = |terms: Node<'_>| match is_typed {
            true => terms.holders(Registry::Predicate, Self::Reference, <Self as Decode>::decode),
            false => terms.decode(),
        };
        let kind = loot_type_of(node, "condition", Registry::LootConditionType)?;
        // Composites are kept apart so that deep nesting uses little stack.
        match kind.path() {
            "all_of" => node.required_with("terms", terms).map(Self::AllOf),
            "any_of" => node.required_with("terms", terms).map(Self::AnyOf),
            "inverted" => node.required("term").map(Self::Inverted),
            _ => decode_leaf(node, &kind),
        }
    }
}

fn decode_leaf(node: Node<'_>, kind: &Id) -> Result<Condition> {
    let enchantment = || node.required_with("enchantment", |id| id.id_in(Registry::Enchantment));
    Ok(match kind.path() {
        "reference" => Condition::Reference(node.required("name")?),
        "match_block" => Condition::Block(node.decode()?),
        "block_state_property" => Condition::Block(Box::new(BlockTest {
            blocks: Some(node.required_with("block", one_block)?),
            state: node.optional("properties")?,
            ..BlockTest::default()
        })),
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
        "random_chance" => Condition::Chance(Box::new(FloatProvider::Constant(node.required("chance")?))),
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
        "value_check" => {
            Condition::IntValue { value: node.required("value")?, range: node.required("range")? }
        }
        "int_value_check" => {
            Condition::IntValue { value: node.required("value")?, range: node.required("test")? }
        }
        "float_value_check" => {
            Condition::FloatValue { value: node.required("value")?, range: node.required("test")? }
        }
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
