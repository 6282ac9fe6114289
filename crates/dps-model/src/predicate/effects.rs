//! Tests of status effects.

use dps_game::{Id, Registry};

use crate::decode::{Decode, Node, Result};
use crate::fields::key_in;
use crate::range::IntRange;

/// Effects that an entity must all have.
#[derive(Debug, Clone, Default)]
pub struct EffectsPredicate(pub Vec<(Id, EffectPredicate)>);

impl Decode for EffectsPredicate {
    fn decode(node: Node<'_>) -> Result<Self> {
        node.entries(|key, effect| Ok((key_in(effect, key, Registry::MobEffect)?, effect.decode()?)))
            .map(Self)
    }
}

/// A test of one active effect.
#[derive(Debug, Clone, Copy)]
pub struct EffectPredicate {
    /// The level less one.
    pub amplifier: IntRange,
    /// Ticks left; -1 for an endless effect.
    pub duration: IntRange,
    /// Whether it comes from a beacon or conduit.
    pub ambient: Option<bool>,
    /// Whether it shows particles.
    pub visible: Option<bool>,
}

impl Decode for EffectPredicate {
    fn decode(node: Node<'_>) -> Result<Self> {
        Ok(Self {
            amplifier: node.or_default("amplifier")?,
            duration: node.or_default("duration")?,
            ambient: node.optional("ambient")?,
            visible: node.optional("visible")?,
        })
    }
}
