//! 26.3: wherever conditions were a list, there is one predicate or its id.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

const fn rule(on: &'static [&'static str], when: When, apply: fn(&mut Context, &mut Node)) -> Rule {
    Rule { since: Profile::has_typed_loot, on, when, apply }
}

pub(super) const RULES: &[Rule] = &[
    rule(&["LootCondition"], When::Then, reference),
    rule(&["Conditions", "LootPool", "LootPoolEntryBase"], When::Then, member),
    rule(&["PlayerConditions"], When::First, drop_empty_lists),
    rule(&["AdvancementEntityPredicate"], When::Last, entity),
    rule(&["AdvancementEntityPredicate", "AdvancementLocationPredicate", "Predicate"], When::Last, join),
    rule(&["Predicate"], When::Last, keep_object),
];

fn reference(_: &mut Context, condition: &mut Node) {
    if condition.has("condition") {
        // It was ignored, and would now hide the real one.
        condition.take("type");
    }
    if condition.id_at("condition").as_deref() == Some("reference")
        && let Some(name) = condition.take("name")
    {
        condition.replace(name);
    }
}

fn member(context: &mut Context, owner: &mut Node) {
    match owner.get_mut("conditions") {
        Some(list) if list.is_list() && list.items().is_empty() => drop(owner.take("conditions")),
        Some(list) => join(context, list),
        None => {}
    }
}

fn drop_empty_lists(_: &mut Context, trigger: &mut Node) {
    trigger.drop_empty_lists();
}

fn entity(_: &mut Context, predicate: &mut Node) {
    // An entity predicate has had no `type` since 26.2, so this one is already a condition.
    if predicate.is_map() && !predicate.has("type") {
        predicate.wrap(|it| {
            Node::typed("entity_properties", [("entity", Node::string("this")), ("predicate", it)])
        });
    }
}

fn join(_: &mut Context, conditions: &mut Node) {
    if conditions.is_list() && !conditions.unwrap_lone() {
        conditions.wrap(|terms| Node::typed("all_of", [("terms", terms)]));
    }
}

/// A file, an argument and an enchantment's requirements cannot be an id in quotes.
fn keep_object(context: &mut Context, predicate: &mut Node) {
    if predicate.is_quoted() && context.key != "term" {
        predicate.wrap(|id| Node::typed("all_of", [("terms", Node::list([id]))]));
    }
}
