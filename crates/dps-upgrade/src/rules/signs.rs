//! 26.3: a sign resolves its text and runs its click events only if it has `allow_op_features`.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] =
    &[Rule { since: Profile::has_sign_components, on: &["Sign"], when: When::Then, apply: upgrade }];

fn upgrade(context: &mut Context, sign: &mut Node) {
    let is_active = |text: &Node| ["click_event", "score", "selector", "nbt"].iter().any(|key| text.has(key));
    let sides = ["front_text", "back_text"].into_iter().filter_map(|side| sign.get(side));
    if context.is_test() || !sides.into_iter().any(|side| side.any(&is_active)) {
        return;
    }
    if sign.items().iter().any(|member| member.value.holds_target()) {
        context.leave("this text works only on a sign that has `allow_op_features:true`");
    } else {
        sign.add("allow_op_features", Node::scalar(true));
    }
}
