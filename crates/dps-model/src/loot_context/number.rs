//! Number providers.

use dps_game::{Id, Registry};
use dps_nbt::NbtPath;

use super::{EntityTarget, LevelValue, Symbol};
use crate::decode::{Decode, Node, Result};
use crate::fields::{forgiving, type_of, unmodelled_type};

/// A number that is worked out from a loot context.
#[derive(Debug, Clone)]
pub enum Number {
    /// A fixed value.
    Constant(f32),
    /// A random value between two others.
    Uniform { min: Box<Number>, max: Box<Number> },
    /// The successes in `n` tries of chance `p`.
    Binomial { n: Box<Number>, p: Box<Number> },
    /// A score times `scale`; 0 if unset.
    Score { holder: ScoreHolder, objective: Symbol, scale: f32 },
    /// The one number at a path in a storage; otherwise 0.
    Storage { storage: Id, path: Box<NbtPath> },
    /// A function of the context's enchantment level.
    EnchantmentLevel(Box<LevelValue>),
    /// A total.
    Sum(Vec<Number>),
    /// An environment attribute at the origin.
    EnvironmentAttribute(Id),
}

/// Whose score a [`Number::Score`] reads.
#[derive(Debug, Clone)]
pub enum ScoreHolder {
    /// One of the context's entities.
    Context(EntityTarget),
    /// A name.
    Fixed(Symbol),
}

/// Inclusive integer bounds, each worked out from a loot context.
#[derive(Debug, Clone)]
pub struct NumberRange {
    /// The least value.
    pub min: Option<Number>,
    /// The greatest value.
    pub max: Option<Number>,
}

impl Decode for Number {
    fn decode(node: Node<'_>) -> Result<Self> {
        if !node.is_map() {
            return node.decode().map(Self::Constant);
        }
        let uniform = || Ok(Self::Uniform { min: node.required("min")?, max: node.required("max")? });
        if !node.has("type") {
            return uniform();
        }
        let kind = type_of(node, "type", Registry::LootNumberProviderType)?;
        Ok(match kind.path() {
            "constant" => Self::Constant(node.required("value")?),
            "uniform" => uniform()?,
            "binomial" => Self::Binomial { n: node.required("n")?, p: node.required("p")? },
            "score" => Self::Score {
                holder: node.required("target")?,
                objective: node.required("score")?,
                scale: forgiving(node, "scale", 1.0)?,
            },
            "storage" => Self::Storage {
                storage: node.required("storage")?,
                path: Box::new(node.required_with("path", nbt_path)?),
            },
            "enchantment_level" => Self::EnchantmentLevel(node.required("amount")?),
            "sum" => Self::Sum(node.required("summands")?),
            "environment_attribute" => Self::EnvironmentAttribute(node.required("attribute")?),
            _ => return Err(unmodelled_type(node, &kind)),
        })
    }
}

pub(crate) fn nbt_path(node: Node<'_>) -> Result<NbtPath> {
    NbtPath::parse(node.string()?, node.profile().snbt_dialect())
        .map_err(|error| node.error(format!("invalid NBT path: {}", error.message())))
}

impl Decode for ScoreHolder {
    fn decode(node: Node<'_>) -> Result<Self> {
        if node.is_string() {
            return node.decode().map(Self::Context);
        }
        match node.required::<Id>("type")?.vanilla_path() {
            Some("context") => node.required("target").map(Self::Context),
            Some("fixed") => node.required("name").map(Self::Fixed),
            _ => Err(node.error("a score target's type is `context` or `fixed`")),
        }
    }
}

impl Decode for NumberRange {
    fn decode(node: Node<'_>) -> Result<Self> {
        if node.is_map() {
            return Ok(Self { min: node.optional("min")?, max: node.optional("max")? });
        }
        let exact = Number::Constant(node.decode::<i32>()? as f32);
        Ok(Self { min: Some(exact.clone()), max: Some(exact) })
    }
}
