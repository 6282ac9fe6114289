//! Number providers: integers and floats that are worked out from a loot context.
//!
//! They live beside the conditions because each can hold the other.

mod arithmetic;
mod typed;
mod untyped;

use std::fmt::Debug;

use dps_game::{Id, Profile, Registry};
use dps_nbt::{NbtPath, Tag};

pub use self::arithmetic::{ArithmeticError, FloatOperation, IntOperation, round, truncate};
use super::Condition;
use crate::decode::{Decode, Node, Result};
use crate::loot_context::{EntityTarget, LevelValue, Parameter, Symbol};
use crate::reference::{References, ResourceKind};

/// A provider of 32-bit integers.
pub type IntProvider = Provider<i32>;
/// A provider of 32-bit floats.
pub type FloatProvider = Provider<f32>;

/// A number that is worked out from a loot context.
///
/// Before 26.3 one kind of provider served for both kinds of number. The field that holds one decides how the game
/// reads it, so it is decoded into the provider that gives that reading.
#[derive(Debug, Clone)]
pub enum Provider<N: Number> {
    /// A fixed value.
    Constant(N),
    /// Another provider file.
    Reference(Id),
    /// Arithmetic on the values of others.
    Operation(N::Operation, Vec<Self>),
    /// A random value between two others.
    Uniform { min: Box<Self>, max: Box<Self> },
    /// One of several, each as likely as its weight.
    Weighted(Vec<(Self, i32)>),
    /// The first case whose condition holds: `number_dispatcher`, and `conditional`.
    Dispatch { cases: Vec<(Condition, Self)>, default: Box<Self> },
    /// The one number at a path in a storage.
    Storage { storage: Id, path: Box<NbtPath>, fallback: Box<Self> },
    /// An environment attribute at the origin.
    EnvironmentAttribute(Id),
    /// A provider that only this kind of number has.
    Special(Box<N::Special>),
}

/// The providers that only integers have.
#[derive(Debug, Clone)]
pub enum IntSpecial {
    /// The successes in `n` tries of chance `p`.
    Binomial { n: IntProvider, p: FloatProvider },
    /// A score, or `fallback` if it is unset.
    Score { score: Score, fallback: IntProvider },
    /// A float, cut towards zero.
    FromFloat(FloatProvider),
    /// A score times `scale`, rounded, as scores were read before 26.3.
    ScaledScore { score: Score, scale: f32 },
    /// A float, rounded as most providers were before 26.3.
    Rounded(FloatProvider),
    /// A float, rounded down as `sum` was.
    Floored(FloatProvider),
}

/// The providers that only floats have.
#[derive(Debug, Clone)]
pub enum FloatSpecial {
    /// An integer.
    FromInt(IntProvider),
    /// A function of the context's enchantment level.
    EnchantmentLevel(LevelValue),
    /// A score times `scale`, or 0 if it is unset, as scores were read before 26.3.
    ScaledScore { score: Score, scale: f32 },
}

/// The place of a score.
#[derive(Debug, Clone)]
pub struct Score {
    /// Whose it is.
    pub holder: ScoreHolder,
    /// Its objective.
    pub objective: Symbol,
}

impl Score {
    fn find_needs(&self, found: &mut References) {
        if let ScoreHolder::Context(target) = self.holder {
            found.need_entity(target);
        }
    }
}

/// Whose score a provider reads.
#[derive(Debug, Clone)]
pub enum ScoreHolder {
    /// One of the context's entities.
    Context(EntityTarget),
    /// A name.
    Fixed(Symbol),
}

/// Inclusive bounds, worked out from a loot context.
#[derive(Debug, Clone)]
pub enum Bounds<N: Number> {
    /// One value.
    Exactly(Provider<N>),
    /// A range, either end of which may be open.
    Between { min: Option<Provider<N>>, max: Option<Provider<N>> },
}

/// A kind of number that providers give: `i32` or `f32`.
pub trait Number: Copy + Default + PartialOrd + Debug + Decode + Send + Sync + 'static {
    /// Its arithmetic.
    type Operation: Copy + Debug + Send + Sync;
    /// The providers that the other kind lacks.
    type Special: Clone + Debug + Send + Sync;
    /// The kind of file that holds one of its providers.
    const KIND: ResourceKind;
    /// Where the types of its providers are registered.
    const TYPES: Registry;

    /// The value of a numeric tag.
    fn of_tag(tag: &Tag) -> Option<Self>;

    /// Carries out an operation.
    fn apply(
        operation: Self::Operation,
        operands: &[Self],
        profile: &Profile,
    ) -> Result<Self, ArithmeticError>;

    /// The value, if a provider may end in it.
    fn finite(self) -> Result<Self, ArithmeticError>;

    /// Decodes a provider whose type the two kinds do not read alike.
    fn decode_own(node: Node<'_>, kind: &Id) -> Result<Provider<Self>>;

    /// Decodes a provider of a version in which one provider serves both kinds.
    fn decode_untyped(node: Node<'_>) -> Result<Provider<Self>>;

    /// Notes what a special provider names and needs.
    fn find_references(special: &Self::Special, found: &mut References);
}

impl Number for i32 {
    type Operation = IntOperation;
    type Special = IntSpecial;
    const KIND: ResourceKind = ResourceKind::IntProvider;
    const TYPES: Registry = Registry::ContextIntProviderType;

    fn of_tag(tag: &Tag) -> Option<Self> {
        tag.as_i32()
    }

    #[inline]
    fn apply(operation: IntOperation, operands: &[Self], _: &Profile) -> Result<Self, ArithmeticError> {
        operation.apply(operands)
    }

    #[inline]
    fn finite(self) -> Result<Self, ArithmeticError> {
        Ok(self)
    }

    fn decode_own(node: Node<'_>, kind: &Id) -> Result<IntProvider> {
        typed::int(node, kind)
    }

    fn decode_untyped(node: Node<'_>) -> Result<IntProvider> {
        untyped::int(node)
    }

    fn find_references(special: &IntSpecial, found: &mut References) {
        match special {
            IntSpecial::Binomial { n, p } => {
                n.find_references(found);
                p.find_references(found);
            }
            IntSpecial::Score { score, fallback } => {
                score.find_needs(found);
                fallback.find_references(found);
            }
            IntSpecial::ScaledScore { score, .. } => score.find_needs(found),
            IntSpecial::FromFloat(input) | IntSpecial::Rounded(input) | IntSpecial::Floored(input) => {
                input.find_references(found);
            }
        }
    }
}

impl Number for f32 {
    type Operation = FloatOperation;
    type Special = FloatSpecial;
    const KIND: ResourceKind = ResourceKind::FloatProvider;
    const TYPES: Registry = Registry::ContextFloatProviderType;

    fn of_tag(tag: &Tag) -> Option<Self> {
        tag.as_f32()
    }

    #[inline]
    fn apply(
        operation: FloatOperation,
        operands: &[Self],
        profile: &Profile,
    ) -> Result<Self, ArithmeticError> {
        operation.apply(operands, profile.sine_table())
    }

    #[inline]
    fn finite(self) -> Result<Self, ArithmeticError> {
        if self.is_finite() { Ok(self) } else { Err(ArithmeticError::NotFinite) }
    }

    fn decode_own(node: Node<'_>, kind: &Id) -> Result<FloatProvider> {
        typed::float(node, kind)
    }

    fn decode_untyped(node: Node<'_>) -> Result<FloatProvider> {
        untyped::float(node)
    }

    fn find_references(special: &FloatSpecial, found: &mut References) {
        match special {
            FloatSpecial::FromInt(input) => input.find_references(found),
            FloatSpecial::EnchantmentLevel(_) => {
                found.need(Parameter::EnchantmentLevel, &["enchantment_level"])
            }
            FloatSpecial::ScaledScore { score, .. } => score.find_needs(found),
        }
    }
}

impl<N: Number> Provider<N> {
    /// The providers and predicates that this one names.
    pub fn references(&self) -> References {
        References::of(|found| self.find_references(found))
    }

    pub(crate) fn find_references(&self, found: &mut References) {
        match self {
            Self::Constant(_) | Self::EnvironmentAttribute(_) => {}
            Self::Reference(id) => found.add(N::KIND, id),
            Self::Operation(_, operands) => found.add_providers(operands),
            Self::Uniform { min, max } => found.add_providers([&**min, &**max]),
            Self::Weighted(choices) => found.add_providers(choices.iter().map(|(choice, _)| choice)),
            Self::Dispatch { cases, default } => {
                cases.iter().for_each(|(condition, _)| condition.find_references(found));
                found.add_providers(cases.iter().map(|(_, value)| value).chain([&**default]));
            }
            Self::Storage { fallback, .. } => fallback.find_references(found),
            Self::Special(special) => N::find_references(special, found),
        }
    }

    fn special(special: N::Special) -> Self {
        Self::Special(Box::new(special))
    }
}

impl References {
    pub(crate) fn add_providers<'a, N: Number>(
        &mut self,
        providers: impl IntoIterator<Item = &'a Provider<N>>,
    ) {
        providers.into_iter().for_each(|provider| provider.find_references(self));
    }

    pub(crate) fn add_bounds<N: Number>(&mut self, bounds: &Bounds<N>) {
        match bounds {
            Bounds::Exactly(value) => value.find_references(self),
            Bounds::Between { min, max } => self.add_providers(min.iter().chain(max)),
        }
    }
}

impl<N: Number> Default for Provider<N> {
    fn default() -> Self {
        Self::Constant(N::default())
    }
}

impl<N: Number> Decode for Provider<N> {
    fn decode(node: Node<'_>) -> Result<Self> {
        if node.profile().has_context_providers() { typed::decode(node) } else { N::decode_untyped(node) }
    }
}

impl<N: Number> Bounds<N> {
    /// Decodes `{min, max}`.
    pub(crate) fn decode_range(node: Node<'_>) -> Result<Self> {
        Ok(Self::Between { min: node.optional("min")?, max: node.optional("max")? })
    }
}

impl<N: Number> Decode for Bounds<N> {
    fn decode(node: Node<'_>) -> Result<Self> {
        let is_typed = node.profile().has_context_providers();
        if node.is_map() && !(is_typed && node.has("type")) {
            Self::decode_range(node)
        } else if is_typed {
            node.decode().map(Self::Exactly)
        } else {
            let whole = Tag::Int(node.decode()?);
            Node::new(&whole, node.registries()).decode().map(Self::Exactly)
        }
    }
}

impl Decode for Score {
    fn decode(node: Node<'_>) -> Result<Self> {
        Ok(Self { holder: node.required("target")?, objective: node.required("score")? })
    }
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
