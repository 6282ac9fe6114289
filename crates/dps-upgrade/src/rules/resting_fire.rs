//! 1.21.6: the `Fire` of an entity that is not burning rests at 0, where it rested at -1.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] =
    &[Rule { since: rests_at_zero, on: &["EntityBase"], when: When::Then, apply: upgrade }];

fn rests_at_zero(profile: &Profile) -> bool {
    !profile.has_negative_resting_fire()
}

fn upgrade(context: &mut Context, entity: &mut Node) {
    if let Some(fire) = entity.get_mut("Fire").filter(|fire| context.is_test() && fire.raw() == Some("-1s")) {
        fire.replace(Node::scalar("0s"));
    }
}
