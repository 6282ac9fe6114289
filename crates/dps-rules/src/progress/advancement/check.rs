//! Testing a criterion against an event, and saying why it failed.

use std::collections::BTreeSet;

use dps_game::BlockState;
use dps_game::math::BlockPos;
use dps_model::advancement::{Check, InputField, InventorySlots};
use dps_model::item::{ItemPredicate, ItemStack};
use dps_model::predicate::Condition;
use dps_model::{EquipmentSlot, Registries};
use dps_pack::resources::Listener;
use dps_world::entity::{Entity, Player};
use dps_world::{EntityId, World};

use super::Event;
use crate::context::{Fallible, Server, Source, count};
use crate::query::predicate::{Context, Evaluator, Subject, effects_match};

type NamedCheck = (&'static str, Check);

static NO_ITEM: ItemStack = ItemStack::EMPTY;

pub(super) fn first_failure<'a>(
    server: &mut Server,
    player: EntityId,
    listener: &'a Listener,
    event: &Event,
) -> Fallible<Option<&'a NamedCheck>> {
    // The pack's author cannot help what the game's own advancements ask about.
    let is_quiet = listener.id.vanilla_path().is_some();
    for named in &listener.criterion().checks {
        let context = context_of(server.world, player, &named.1, event);
        let mut evaluator = Evaluator::new(server, &context);
        (evaluator.is_quiet, evaluator.advancement) = (is_quiet, Some(&listener.id));
        if !passes(&mut evaluator, player, &named.1, event)? {
            return Ok(Some(named));
        }
    }
    Ok(None)
}

fn context_of<'a>(world: &World, player: EntityId, check: &Check, event: &Event<'a>) -> Context<'a> {
    let at_player = Context::of_command(&Source::of_entity(world, player));
    match check {
        Check::Entity(_) => Context { this: event.entity, ..at_player },
        Check::Location(_) | Check::Block(_) | Check::State(_) => {
            let pos: BlockPos =
                event.block_pos.or(at_player.origin.map(|feet| feet.block())).unwrap_or_default();
            Context {
                origin: Some(pos.center()),
                block: Some(event.block.unwrap_or_else(|| world.block(at_player.dimension, pos))),
                tool: Some(event.item.unwrap_or(&NO_ITEM)),
                ..at_player
            }
        }
        _ => at_player,
    }
}

fn passes(evaluator: &mut Evaluator, player: EntityId, check: &Check, event: &Event) -> Fallible<bool> {
    let profile = evaluator.server.profile();
    let registries = evaluator.server.registries();
    let origin = evaluator.context.origin.unwrap_or_default();
    let block = evaluator.context.block.unwrap_or(BlockState::AIR);
    let player = evaluator.server.world.entity(player);
    let item = event.item.unwrap_or(&NO_ITEM);
    Ok(match check {
        Check::Player(condition) | Check::Location(condition) => evaluator.test(condition)?,
        Check::Entity(condition) => event.entity.is_some() && evaluator.test(condition)?,
        Check::Others(conditions) => others_match(evaluator, conditions, event.others)?,
        Check::TypesOfOthers(range) => {
            let others = event.others.iter().filter_map(|&id| evaluator.server.world.entity(id));
            range.contains(count(others.map(|other| other.kind).collect::<BTreeSet<_>>().len()))
        }
        Check::Start(place) => {
            let dimension = evaluator.context.dimension;
            event
                .start
                .is_some_and(|start| evaluator.observe(|it| it.location_matches(place, dimension, start)))
        }
        Check::Distance(distance) => event.start.is_some_and(|start| distance.matches(start, origin)),
        Check::Duration(range) => range.contains(event.duration),
        Check::Item(predicate) => predicate.matches(item, registries),
        Check::Durability(range) => range.contains(item.max_damage() - item.damage() - event.wear),
        Check::Delta(range) => range.contains(-event.wear),
        Check::Inventory(predicates) => {
            player.is_some_and(|player| inventory_matches(predicates, player, item, registries))
        }
        Check::Slots(slots) => player.is_some_and(|player| slots_match(slots, player)),
        Check::Effects(effects) => player.is_some_and(|player| effects_match(effects, player)),
        Check::Damage(predicate) => event
            .hit
            .is_some_and(|hit| evaluator.observe(|observer| observer.hit_matches(predicate, &hit, origin))),
        Check::DamageSource(predicate) => event
            .hit
            .is_some_and(|hit| evaluator.observe(|it| it.damage_matches(predicate, &hit.damage, origin))),
        Check::DamageType(kind) => event.hit.is_some_and(|hit| hit.damage.kind == kind),
        Check::Block(blocks) => blocks.contains_block(profile.blocks().block_of(block)),
        Check::State(properties) => properties.matches(profile, block),
        // No bee lives in a nest here.
        Check::Bees(count) => count.contains(0),
        Check::From(id) => event.from == Some(id),
        Check::To(id) => event.to == Some(id),
        Check::Recipe(recipes) => event.recipe.is_some_and(|id| recipes.contains(id)),
        Check::Ingredients(predicates) => ingredients_match(predicates, event.ingredients, registries),
        Check::LootTable(tables) => event.loot_table.is_some_and(|id| tables.contains(id)),
        Check::Input(InputField::Code, code) => event.input.is_some_and(|input| input.code == *code),
        Check::Input(InputField::Action, action) => event.input.is_some_and(|input| input.action == *action),
    })
}

/// Each condition takes the first entity that it holds for and that no earlier one took.
fn others_match(evaluator: &mut Evaluator, conditions: &[Condition], others: &[EntityId]) -> Fallible<bool> {
    let mut unmatched = others.to_vec();
    'conditions: for condition in conditions {
        for index in 0..unmatched.len() {
            let context = Context { this: Some(Subject::InWorld(unmatched[index])), ..*evaluator.context };
            let mut inner = Evaluator::new(evaluator.server, &context);
            (inner.is_quiet, inner.advancement) = (evaluator.is_quiet, evaluator.advancement);
            if inner.test(condition)? {
                unmatched.remove(index);
                continue 'conditions;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

/// The slots that `inventory_changed` looks at: the inventory proper, the armour and the off hand.
pub(super) fn inventory(entity: &Entity) -> impl Iterator<Item = &ItemStack> {
    use EquipmentSlot::{Chest, Feet, Head, Legs, OffHand};
    let carried = entity
        .player()
        .into_iter()
        .flat_map(|player| (0..Player::INVENTORY_SLOTS).map(|slot| player.inventory.get(slot.into())));
    carried.chain([Feet, Legs, Chest, Head, OffHand].map(|slot| entity.equipment(slot)))
}

/// The game tests a lone predicate against the stack that changed, and several against the whole inventory.
fn inventory_matches(
    predicates: &[ItemPredicate],
    player: &Entity,
    changed: &ItemStack,
    registries: &Registries,
) -> bool {
    let matches = |predicate: &ItemPredicate, stack: &ItemStack| {
        !stack.is_empty() && predicate.matches(stack, registries)
    };
    match predicates {
        [only] => matches(only, changed),
        several => several.iter().all(|predicate| inventory(player).any(|stack| matches(predicate, stack))),
    }
}

/// Each predicate takes the first stack that it matches and that no earlier one took.
fn ingredients_match(
    predicates: &[ItemPredicate],
    ingredients: &[ItemStack],
    registries: &Registries,
) -> bool {
    let mut unmatched: Vec<_> = ingredients.iter().collect();
    predicates.iter().all(|predicate| {
        let found = unmatched.iter().position(|stack| predicate.matches(stack, registries));
        found.map(|index| unmatched.remove(index)).is_some()
    })
}

fn slots_match(slots: &InventorySlots, player: &Entity) -> bool {
    let count = |is_counted: &dyn Fn(&ItemStack) -> bool| {
        inventory(player).filter(|stack| is_counted(stack)).count() as i32
    };
    slots.empty.contains(count(&ItemStack::is_empty))
        && slots.occupied.contains(count(&|stack| !stack.is_empty()))
        && slots.full.contains(count(&|stack| !stack.is_empty() && stack.count() >= stack.max_stack_size()))
}

/// Why a check failed, for an event trace. It draws no random numbers.
pub(super) fn explain(
    server: &mut Server,
    player: EntityId,
    (field, check): &NamedCheck,
    event: &Event,
) -> String {
    let profile = server.profile();
    let context = context_of(server.world, player, check, event);
    let id = |id: Option<&dps_game::Id>| id.map(ToString::to_string);
    let item = || id(event.item.map(|stack| stack.id()));
    let entity =
        |subject: Option<Subject>| id(subject.and_then(|it| Some(it.entity(server.world)?.type_id())));
    let found = match check {
        Check::Player(_) => entity(context.this),
        Check::Entity(_) => entity(event.entity),
        Check::Item(_) | Check::Inventory(_) | Check::Durability(_) | Check::Delta(_) => item(),
        Check::Others(_) | Check::TypesOfOthers(_) => Some("the other entities".to_owned()),
        Check::Start(_) | Check::Distance(_) | Check::Duration(_) => Some("the player's flight".to_owned()),
        Check::Slots(_) => Some("the inventory".to_owned()),
        Check::Effects(_) => Some("the player's effects".to_owned()),
        Check::Bees(_) => Some("an empty nest".to_owned()),
        Check::Location(_) | Check::Block(_) | Check::State(_) => {
            context.block.map(|state| profile.blocks().state_text(state))
        }
        Check::Damage(_) | Check::DamageSource(_) | Check::DamageType(_) => {
            event.hit.map(|hit| format!("{} {} damage", hit.dealt, hit.damage.kind))
        }
        Check::From(_) => id(event.from),
        Check::To(_) => id(event.to),
        Check::Recipe(_) => id(event.recipe),
        Check::Ingredients(_) => Some("the ingredients".to_owned()),
        Check::LootTable(_) => id(event.loot_table),
        Check::Input(..) => event.input.map(|input| format!("{} {}", input.code, input.action)),
    };
    let Some(found) = found else { return format!("`{field}` has nothing to test in this event") };
    let part = match check {
        Check::Player(condition) | Check::Entity(condition) => mismatched_part(server, &context, condition),
        _ => None,
    };
    match part {
        Some(part) => format!("`{field}.{part}` does not match {found}"),
        None => format!("`{field}` does not match {found}"),
    }
}

/// The first field of a plain entity predicate that `this` fails.
fn mismatched_part(server: &mut Server, context: &Context, condition: &Condition) -> Option<&'static str> {
    match condition {
        Condition::AllOf(terms) => terms.iter().find_map(|term| mismatched_part(server, context, term)),
        Condition::Entity { target, predicate: Some(predicate) } => {
            let subject = context.entity(*target)?;
            let mut evaluator = Evaluator::new(server, context);
            evaluator.is_quiet = true;
            evaluator.observe(|observer| observer.first_mismatch(predicate, subject, context.origin))
        }
        _ => None,
    }
}
