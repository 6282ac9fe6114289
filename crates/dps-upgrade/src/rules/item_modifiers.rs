//! 26.3: a `reference` is the id itself, and a file or an argument is one function.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule { since: Profile::has_typed_loot, on: &["LootFunction"], when: When::Then, apply: reference },
    Rule { since: Profile::has_typed_loot, on: &["ItemModifierRoot"], when: When::Last, apply: keep_object },
    Rule { since: Profile::has_typed_loot, on: &["LimitCount"], when: When::Then, apply: limit },
    Rule {
        since: Profile::has_typed_loot,
        on: &["ExplorationMap"],
        when: When::Then,
        apply: exploration_map,
    },
];

fn reference(_: &mut Context, function: &mut Node) {
    if function.has("function") {
        // `set_loot_table` and `set_contents` had one of their own.
        function.take("type");
    }
    if function.id_at("function").as_deref() != Some("reference") {
        return;
    }
    let Some(name) = function.take("name") else { return };
    if function.has("conditions") {
        function.get_mut("function").into_iter().for_each(|kind| kind.set_text("minecraft:sequence"));
        function.add("functions", Node::list([name]));
    } else {
        function.replace(name);
    }
}

fn keep_object(_: &mut Context, modifier: &mut Node) {
    modifier.unwrap_lone();
    if modifier.is_quoted() {
        modifier.wrap(|id| Node::list([id]));
    }
    if modifier.is_list() {
        modifier.wrap(|functions| Node::typed("sequence", [("functions", functions)]));
    }
}

fn limit(_: &mut Context, function: &mut Node) {
    if let Some(limit) = function.get_mut("limit").filter(|limit| !limit.is_map()) {
        limit.wrap(|count| Node::map([("min", count.clone()), ("max", count)]));
    }
}

fn exploration_map(context: &mut Context, _: &mut Node) {
    context.leave(
        "`exploration_map` no longer turns a `map` into a `filled_map`, so start from the item that you want",
    );
}
