//! Tests on the components of an item, an entity or a block entity.

use dps_game::{Id, Registry};
use dps_nbt::{Compound, Tag};

use super::pattern::Pattern;
use super::schema::{check_component, component_id, normalize_component};
use super::{ItemStack, component};
use crate::Registries;
use crate::decode::{Node, Result, parse_id};
use crate::range::IntRange;

/// Something that has components.
pub trait Components {
    /// The saved form of the component with the full id `id`.
    fn component(&self, id: &str) -> Option<&Tag>;

    /// Its `custom_data`, which packs test far more often than anything else.
    fn custom_component(&self) -> Option<&Compound> {
        self.component(component::CUSTOM_DATA)?.as_compound()
    }
}

impl Components for ItemStack {
    fn component(&self, id: &str) -> Option<&Tag> {
        self.component(id)
    }

    /// No item has any by default.
    #[inline]
    fn custom_component(&self) -> Option<&Compound> {
        self.patch().values().get_rare(component::CUSTOM_DATA).filter(|_| !self.is_empty())?.as_compound()
    }
}

/// A map from full ids to saved values.
impl Components for Compound {
    fn component(&self, id: &str) -> Option<&Tag> {
        self.get(id)
    }
}

/// The `components` and `predicates` fields of a predicate: exact and partial tests that must all pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComponentMatchers(pub(super) Vec<ComponentTest>);

impl ComponentMatchers {
    /// Decodes the two fields of the map at `node`.
    pub fn from_fields(node: Node<'_>) -> Result<Self> {
        let mut matchers = node.optional_with("components", Self::decode_exact)?.unwrap_or_default();
        matchers.0.extend(node.optional_with("predicates", Self::decode_partial)?.unwrap_or_default().0);
        Ok(matchers)
    }

    /// Decodes a map from components to the values that they must equal.
    pub fn decode_exact(node: Node<'_>) -> Result<Self> {
        node.entries(|key, value| ComponentTest::exact(component_id(key, node.registries())?, value))
            .map(Self)
    }

    /// Decodes a map from sub-predicates to their arguments.
    pub fn decode_partial(node: Node<'_>) -> Result<Self> {
        node.entries(|key, value| ComponentTest::partial(parse_id(key)?, value)).map(Self)
    }

    /// Whether there is no test.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `holder` passes every test.
    pub fn matches(&self, holder: &impl Components, registries: &Registries) -> bool {
        self.0.iter().all(|test| test.matches(holder, registries))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ComponentTest {
    /// The component is there and matches.
    Value(Id, Pattern),
    /// The custom data contains this. Having none is like having an empty compound.
    CustomData(Compound),
    Damage {
        damage: IntRange,
        durability: IntRange,
    },
}

impl ComponentTest {
    pub(super) fn present(id: Id, registries: &Registries) -> Result<Self> {
        check_component(&id, registries).map(|()| Self::Value(id, Pattern::ANY))
    }

    pub(super) fn exact(id: Id, value: Node<'_>) -> Result<Self> {
        normalize_component(&id, value).map(|value| Self::Value(id, Pattern::Equals(value)))
    }

    pub(super) fn partial(id: Id, node: Node<'_>) -> Result<Self> {
        match id.vanilla_path().unwrap_or_default() {
            "custom_data" => node.nbt().map(Self::CustomData),
            "damage" => Ok(Self::Damage {
                damage: node.or_default("damage")?,
                durability: node.or_default("durability")?,
            }),
            path => match Pattern::decode_named(path, node) {
                Some(pattern) => {
                    check_component(&id, node.registries())?;
                    Ok(Self::Value(id, pattern?))
                }
                None if node.profile().has_component_presence_predicates() => {
                    node.compound()?;
                    Self::present(id, node.registries())
                }
                None => Err(node.registries().unknown(Registry::DataComponentPredicateType, &id).into()),
            },
        }
    }

    #[inline]
    pub(super) fn matches(&self, holder: &impl Components, registries: &Registries) -> bool {
        let int = |id| holder.component(id).and_then(Tag::as_i32);
        match self {
            Self::Value(id, pattern) => {
                holder.component(id.as_str()).is_some_and(|value| pattern.matches(value, registries))
            }
            Self::CustomData(part) => {
                holder.custom_component().map_or(part.is_empty(), |data| data.matches(part))
            }
            Self::Damage { damage, durability } => int(component::DAMAGE).is_some_and(|used| {
                damage.contains(used)
                    && durability.contains(int(component::MAX_DAMAGE).unwrap_or(0).wrapping_sub(used))
            }),
        }
    }
}
