//! 1.21.2: `food` no longer makes an item edible, and `fire_resistant` became `damage_resistant`.

use dps_game::Profile;

use super::{COMPONENT_MAPS, Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule {
        since: Profile::has_consumable_component,
        on: &["DataComponentPatch"],
        when: When::Then,
        apply: keep_edible,
    },
    Rule {
        since: Profile::has_consumable_component,
        on: COMPONENT_MAPS,
        when: When::Then,
        apply: resist_fire,
    },
];

fn keep_edible(context: &mut Context, components: &mut Node) {
    let is_written = !context.is_test() && !components.items().iter().any(|it| it.value.holds_target());
    if let Some(position) = components.position("food").filter(|_| is_written) {
        components.add_at(position + 1, "minecraft:consumable", Node::map([]));
    }
}

fn resist_fire(_: &mut Context, components: &mut Node) {
    if let Some(resistance) = components.get_mut("fire_resistant") {
        resistance.add("types", Node::string("#minecraft:is_fire"));
    }
}
