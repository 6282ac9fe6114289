//! Tests of damage and of where it came from.

use dps_game::{Registry, UPGRADE_HINT};

use super::{EntityPredicate, optional_if};
use crate::IdSet;
use crate::decode::{Decode, Node, Result};
use crate::fields::bare_tag;
use crate::range::DoubleRange;

/// A test of the type and the entities behind some damage.
#[derive(Debug, Clone, Default)]
pub struct DamageSourcePredicate {
    /// Sets of damage types, and whether the type must be in each.
    pub tags: Vec<(IdSet, bool)>,
    /// The entity that touched the victim, such as an arrow.
    pub direct_entity: Option<EntityPredicate>,
    /// The entity responsible, such as the archer.
    pub source_entity: Option<EntityPredicate>,
    /// Whether those two are the same.
    pub is_direct: Option<bool>,
}

impl Decode for DamageSourcePredicate {
    fn decode(node: Node<'_>) -> Result<Self> {
        let types = |id: Node<'_>| match id.profile().has_typed_loot() {
            true => {
                id.id_set(Registry::DamageType).map_err(|error| match bare_tag(id, Registry::DamageType) {
                    Ok(_) => error.with_hint(format!("since 26.3 a tag needs its `#` here{UPGRADE_HINT}")),
                    Err(_) => error,
                })
            }
            false => bare_tag(id, Registry::DamageType),
        };
        let tag = |tag: Node<'_>| Ok((tag.required_with("id", types)?, tag.required("expected")?));
        let has_is_direct = node.profile().has_movement_predicates();
        Ok(Self {
            tags: node.optional_with("tags", |tags| tags.list(tag))?.unwrap_or_default(),
            direct_entity: node.optional("direct_entity")?,
            source_entity: node.optional("source_entity")?,
            is_direct: optional_if(node, has_is_direct, "is_direct")?,
        })
    }
}

/// A test of one hit.
#[derive(Debug, Clone, Default)]
pub struct DamagePredicate {
    /// The amount before armour and effects.
    pub dealt: DoubleRange,
    /// The amount after them.
    pub taken: DoubleRange,
    /// Whether a shield stopped it.
    pub blocked: Option<bool>,
    /// The entity responsible.
    pub source_entity: Option<EntityPredicate>,
    /// The field `type`.
    pub source: Option<DamageSourcePredicate>,
}

impl Decode for DamagePredicate {
    fn decode(node: Node<'_>) -> Result<Self> {
        Ok(Self {
            dealt: node.or_default("dealt")?,
            taken: node.or_default("taken")?,
            blocked: node.optional("blocked")?,
            source_entity: node.optional("source_entity")?,
            source: node.optional("type")?,
        })
    }
}
