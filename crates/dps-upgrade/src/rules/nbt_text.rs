//! 26.1: an `nbt` text component that is not interpreted shows its value as coloured SNBT.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] =
    &[Rule { since: Profile::has_pretty_nbt_text, on: &["TextNbtBase"], when: When::Then, apply: upgrade }];

fn upgrade(context: &mut Context, text: &mut Node) {
    let is_interpreted = text.get("interpret").is_some_and(|flag| flag.number() != Some(0.0));
    if text.has("nbt") && !is_interpreted && !text.has("plain") {
        text.add("plain", Node::scalar(true));
        context.leave(
            "`nbt` text shows a string in quotes, so for a string write `interpret` in place of `plain`",
        );
    }
}
