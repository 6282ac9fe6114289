//! Numbers that depend on an enchantment's level.

use dps_game::Id;

use crate::decode::{Decode, Node, Result};

/// A function of an enchantment's level.
#[derive(Debug, Clone)]
pub enum LevelValue {
    /// The same at every level.
    Constant(f32),
    /// `base` at level 1, rising by `per_level`.
    Linear { base: f32, per_level: f32 },
    /// Another value, kept within bounds.
    Clamped { value: Box<LevelValue>, min: f32, max: f32 },
    /// A quotient; 0 when the denominator is.
    Fraction { numerator: Box<LevelValue>, denominator: Box<LevelValue> },
    /// The level squared, plus a constant.
    LevelsSquared { added: f32 },
    /// A power.
    Exponent { base: Box<LevelValue>, power: Box<LevelValue> },
    /// A value for each of the first levels.
    Lookup { values: Vec<f32>, fallback: Box<LevelValue> },
}

impl LevelValue {
    /// The value at a level.
    pub fn at(&self, level: i32) -> f32 {
        match self {
            Self::Constant(value) => *value,
            Self::Linear { base, per_level } => base + per_level * level.wrapping_sub(1) as f32,
            Self::Clamped { value, min, max } => value.at(level).max(*min).min(*max),
            Self::Fraction { numerator, denominator } => match denominator.at(level) {
                0.0 => 0.0,
                denominator => numerator.at(level) / denominator,
            },
            Self::LevelsSquared { added } => level.wrapping_mul(level) as f32 + added,
            Self::Exponent { base, power } => libm::pow(base.at(level).into(), power.at(level).into()) as f32,
            Self::Lookup { values, fallback } => usize::try_from(level.wrapping_sub(1))
                .ok()
                .and_then(|index| values.get(index).copied())
                .unwrap_or_else(|| fallback.at(level)),
        }
    }
}

impl Decode for LevelValue {
    fn decode(node: Node<'_>) -> Result<Self> {
        const KINDS: [&str; 6] = ["linear", "clamped", "fraction", "levels_squared", "exponent", "lookup"];
        if !node.is_map() {
            return node.decode().map(Self::Constant);
        }
        Ok(match node.required::<Id>("type")?.path() {
            "linear" => Self::Linear {
                base: node.required("base")?,
                per_level: node.required("per_level_above_first")?,
            },
            "clamped" => Self::Clamped {
                value: node.required("value")?,
                min: node.required("min")?,
                max: node.required("max")?,
            },
            "fraction" => Self::Fraction {
                numerator: node.required("numerator")?,
                denominator: node.required("denominator")?,
            },
            "levels_squared" => Self::LevelsSquared { added: node.required("added")? },
            "exponent" => Self::Exponent { base: node.required("base")?, power: node.required("power")? },
            "lookup" => {
                Self::Lookup { values: node.required("values")?, fallback: node.required("fallback")? }
            }
            other => return Err(node.unknown("level-based value", other, KINDS)),
        })
    }
}
