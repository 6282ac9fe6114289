//! 26.3: the game saves a block's default state as its bare id, which has no key for a path or a test to find.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] =
    &[Rule { since: Profile::has_block_state_ids, on: &["BlockState"], when: When::Then, apply: upgrade }];

fn upgrade(context: &mut Context, state: &mut Node) {
    let is_on_path = state.items().iter().any(|member| member.value.holds_target());
    let name = state.get("Name").filter(|_| state.items().len() == 1).cloned();
    if context.keeps_old_form(state) {
        context.leave("a block state is `{id, properties}`, so check that this is not given `{Name}`");
    } else if is_on_path || (state.is_map() && context.is_test()) {
        let blocks = context.step.new.blocks();
        let block = state.id_at("Name").and_then(|id| blocks.get(id));
        let has_one_state = block.is_some_and(|block| blocks[block].properties().is_empty());
        match name {
            Some(name) if has_one_state || (is_on_path && !context.is_test()) => state.replace(name),
            _ => context.leave("a default block state is saved as its bare id, in which this finds nothing"),
        }
    }
}
