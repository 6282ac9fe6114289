//! 1.21: the chance that Looting raises is a value by the level of any enchantment.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_data_driven_enchantments,
    on: &["RandomChanceWithLooting"],
    when: When::Then,
    apply: upgrade,
}];

fn upgrade(context: &mut Context, condition: &mut Node) {
    let chance = condition.get("chance").and_then(Node::number);
    let Some(step) = condition.get_mut("looting_multiplier") else { return };
    let Some((chance, per_level)) = chance.zip(step.number()) else {
        return context.leave("`enchanted_chance` is the whole chance, and not what each level adds");
    };
    let base = Node::scalar((chance + per_level) as f32);
    step.wrap(|step| Node::typed("linear", [("base", base), ("per_level_above_first", step)]));
}
