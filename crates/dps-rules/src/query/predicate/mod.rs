//! Evaluating predicates, and the loot context that tables and modifiers are evaluated in too.
//!
//! An [`Evaluator`] walks conditions and numbers, which may draw random numbers. Tests of entities and
//! places only read the world, and belong to an `Observer`.

mod blame;
mod block_components;
mod components;
mod condition;
mod context;
mod dice;
mod entity;
mod evaluator;
mod location;
mod number;
mod observer;
mod player;
mod sight;

use std::cell::Cell;

use dps_game::Id;
use dps_game::math::Vec3;
use dps_model::item::ItemStack;
use dps_model::loot::{EntityTarget, Resource};
use dps_model::predicate::provider::Provider;
use dps_model::predicate::{Condition, EntityTest};
use dps_pack::resources::Stored;
use dps_world::EntityId;

pub use self::blame::{Blame, blame};
pub(crate) use self::block_components::{BLOCK_ENTITY_KEYS, block_entity_components, container_component};
pub(crate) use self::components::entity_components;
pub use self::context::{Context, Damage, Focus, Hit, SlotHolder, Subject};
pub use self::dice::Dice;
pub(crate) use self::entity::effects_match;
pub use self::evaluator::Evaluator;
pub use self::evaluator::{MAX_LOOT_NESTING, MAX_LOOT_STEPS};
pub use self::number::Computed;
use self::observer::Observer;
pub(crate) use self::player::{is_pressed, key_code};
use crate::context::{Fallible, Server, Source};

/// `execute if predicate`.
pub fn holds(server: &mut Server, source: &Source, predicate: &Resource<Condition>) -> Fallible<bool> {
    let condition = server.resources.resolve(predicate)?;
    if let Some(holds) =
        source.entity.and_then(|id| observe_executor(server, condition, id, Some(source.pos)))
    {
        return Ok(holds);
    }
    Evaluator::new(server, &Context::of_command(source)).within(condition, Evaluator::test)
}

/// The outcome of a condition that only looks at `this`, which needs no evaluator. `origin` is the entity's own
/// position unless it is given.
#[inline(always)]
fn observe_executor(
    server: &Server,
    condition: &Condition,
    id: EntityId,
    origin: Option<Vec3>,
) -> Option<bool> {
    let Condition::Entity { target: EntityTarget::This, predicate: Some(predicate) } = condition else {
        return None;
    };
    let (world, resources) = (&*server.world, server.resources);
    let origin =
        origin.or_else(|| Some(world.entity(id)?.pos)).filter(|_| !server.books.forces_plain_route)?;
    let observer = Observer { resources, world, gap: Cell::new(None) };
    let holds = observer.entity_matches(predicate, Some(Subject::InWorld(id)), Some(origin));
    observer.gap.get().is_none().then_some(holds)
}

/// `compute`: the value of a provider, which fails on an arithmetic error.
pub fn compute<N: Computed>(
    server: &mut Server,
    source: &Source,
    focus: Option<Focus>,
    provider: &Resource<Provider<N>>,
) -> Fallible<N>
where
    Provider<N>: Stored,
{
    let provider = server.resources.resolve(provider)?;
    let block = match focus {
        Some(Focus::Block(pos)) => Some(server.world.block(source.dimension, pos)),
        _ => None,
    };
    let context = Context { block, focus: focus.as_ref(), ..Context::of_command(source) };
    Evaluator::new(server, &context).within(provider, Evaluator::value)
}

/// A selector's `predicate` option, looked up once for all of its candidates.
#[derive(Clone, Copy)]
pub(crate) struct Selecting<'a> {
    name: &'a Id,
    condition: Option<&'a Condition>,
    /// Whether it fails, and does nothing else, for an entity that holds and wears nothing. Most hold nothing.
    needs_equipment: bool,
    expected: bool,
}

impl<'a> Selecting<'a> {
    pub(crate) fn new(server: &Server<'a>, name: &'a Id, expected: bool) -> Self {
        let (condition, registries) = (server.resources.get(name), server.registries());
        let needs_equipment = match condition {
            Some(Condition::Entity { target: EntityTarget::This, predicate: Some(predicate) })
                if let [EntityTest::Equipment(slots), ..] = &predicate.tests[..] =>
            {
                slots.iter().any(|(_, item)| !item.matches(&ItemStack::EMPTY, registries))
            }
            _ => false,
        };
        Self {
            name,
            condition,
            needs_equipment: needs_equipment && !server.books.forces_plain_route,
            expected,
        }
    }

    /// As in the game, an unknown predicate matches nothing, even when negated.
    #[inline]
    pub(crate) fn accepts(&self, server: &mut Server, id: EntityId) -> Fallible<bool> {
        if self.needs_equipment
            && server.world.entity(id).is_some_and(|it| it.equipped().all(ItemStack::is_empty))
        {
            return Ok(!self.expected);
        }
        match self.condition.and_then(|condition| observe_executor(server, condition, id, None)) {
            Some(holds) => Ok(holds == self.expected),
            None => self.evaluate(server, id),
        }
    }

    #[inline(never)]
    fn evaluate(&self, server: &mut Server, id: EntityId) -> Fallible<bool> {
        let Some(condition) = self.condition else {
            server.warn(server.resources.absent::<Condition>(self.name));
            return Ok(false);
        };
        let context = Context::of_command(&Source::of_entity(server.world, id));
        Ok(Evaluator::new(server, &context).within(condition, Evaluator::test)? == self.expected)
    }
}
