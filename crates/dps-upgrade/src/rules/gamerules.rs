//! 1.21.11: game rules have new names, and three of them the opposite meaning.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_gamerule_ids,
    on: &["GameRulesTestEnvironment"],
    when: When::Then,
    apply: test_environment,
}];

/// The new name of a rule that has one, and its new value. `None` for a value means that the rule is read.
pub(crate) fn upgrade_gamerule(
    context: &mut Context,
    name: &str,
    value: Option<&str>,
) -> Option<(&'static str, Option<String>)> {
    let rules = context.step.new.gamerules();
    if rules.get(name).is_some() {
        return None;
    }
    let (new, [when_true, when_false]) = match rules.get_by_either_name(name) {
        Some((rule, false)) => return Some((rules[rule].name, value.map(str::to_owned))),
        Some((rule, true)) => (rules[rule].name, ["false", "true"]),
        None if name == "doFireTick" => ("fire_spread_radius_around_player", ["128", "0"]),
        None if context.setting.is_unchecked => {
            context.leave(format_args!("the game rule `{name}` is gone"));
            return None;
        }
        None => return None,
    };
    match value {
        Some("true") => Some((new, Some(when_true.to_owned()))),
        Some("false") => Some((new, Some(when_false.to_owned()))),
        _ => {
            context.leave(format_args!(
                "`{name}` became `{new}`, where `{when_true}` means what `true` did, and `{when_false}` what `false` did"
            ));
            None
        }
    }
}

fn test_environment(context: &mut Context, environment: &mut Node) {
    let mut rules = Node::map([]);
    for list in ["bool_rules", "int_rules"].into_iter().filter_map(|key| environment.take(key)) {
        for entry in list.items() {
            let [name, value] = ["rule", "value"].map(|key| entry.value.get(key).and_then(Node::text));
            let (Some(name), Some(value)) = (name, value) else { continue };
            match upgrade_gamerule(context, &name, Some(&value)) {
                Some((name, Some(value))) => rules.add(&format!("minecraft:{name}"), Node::scalar(value)),
                _ => rules.add(&name, Node::scalar(value)),
            }
        }
    }
    environment.add("rules", rules);
}
