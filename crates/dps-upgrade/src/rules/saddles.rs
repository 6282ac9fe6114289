//! 1.21.5: a saddled pig or strider has a saddle in its `equipment`, in place of a flag.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] =
    &[Rule { since: Profile::has_saddle_slot, on: &["Saddled"], when: When::Then, apply: upgrade }];

fn upgrade(context: &mut Context, mount: &mut Node) {
    let Some(flag) = mount.get_mut("Saddle") else { return };
    match flag.number() {
        Some(0.0) if context.is_whole() => drop(mount.take("Saddle")),
        Some(0.0) | None => {
            context.leave("`equipment.saddle` is an item or is absent, where `Saddle` was 1 or 0")
        }
        Some(_) => flag.replace(Node::map([("id", Node::string("minecraft:saddle"))])),
    }
}
