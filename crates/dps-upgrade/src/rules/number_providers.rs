//! 26.3: a number provider gives either integers or floats, and must name its `type`.
//!
//! Where the old provider rounded a float, the new one says so, and draws the same random numbers.

use dps_game::Profile;
use dps_nbt::{Compound, List, Tag};
use dps_schema::Position;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule {
        since: Profile::has_context_providers,
        on: &["NumberProvider"],
        when: When::Last,
        apply: outermost,
    },
    Rule { since: Profile::has_context_providers, on: &["ValueCheck"], when: When::Then, apply: value_check },
];

/// The new schemas say which kind a key takes. They no longer have the owners of the providers inside another.
fn outermost(context: &mut Context, provider: &mut Node) {
    let (map, list) = (Tag::from(Compound::default()), Tag::List(List::default()));
    let Some(owner) = Position::of_definition(context.step.new, context.setting.owner) else { return };
    let owner = owner.read(&map);
    let Some(member) = owner.member(&context.key) else { return };
    let as_list = member.value.read(&list);
    let element = as_list.element();
    for reading in [Some(member.value.read(&Tag::Int(0))), element.as_ref().map(|it| it.read(&Tag::Int(0)))]
        .iter()
        .flatten()
    {
        if reading.definitions().contains(&"ContextFloatProvider") {
            return float(provider);
        } else if reading.definitions().contains(&"ContextIntProvider") {
            return int(provider);
        }
    }
}

fn value_check(_: &mut Context, condition: &mut Node) {
    each(condition, &["value"], int);
}

fn int(provider: &mut Node) {
    if let Some(number) = provider.number().filter(|number| number.fract() != 0.0) {
        return provider.replace(Node::scalar((number + 0.5).floor()));
    }
    match kind_of(provider).as_deref() {
        Some("constant") => each(provider, &["value"], int),
        Some("uniform") => each(provider, &["min", "max"], int),
        Some("binomial") => {
            each(provider, &["n"], int);
            each(provider, &["p"], float);
        }
        Some("score") if !is_scaled(provider) => drop(provider.take("scale")),
        Some(kind @ ("score" | "sum" | "enchantment_level" | "environment_attribute")) => {
            float(provider);
            apply(provider, if kind == "sum" { "floor" } else { "round" });
            apply(provider, "from_float");
        }
        _ => {}
    }
}

fn float(provider: &mut Node) {
    match kind_of(provider).as_deref() {
        Some("uniform") => each(provider, &["min", "max"], float),
        Some("sum") => {
            let Some(mut inputs) = provider.take("summands") else { return };
            inputs.items_mut().iter_mut().for_each(|input| float(&mut input.value));
            provider.replace(Node::typed("add", [("inputs", inputs)]));
        }
        Some("score" | "binomial") => {
            let scale = is_scaled(provider).then(|| provider.take("scale")).flatten();
            int(provider);
            apply(provider, "from_int");
            if let Some(scale) = scale {
                provider.wrap(|score| Node::typed("mul", [("inputs", Node::list([score, scale]))]));
            }
        }
        _ => {}
    }
}

/// The type of an object, which is written in if it was left out.
fn kind_of(provider: &mut Node) -> Option<String> {
    provider.add_at(0, "type", Node::string("minecraft:uniform"));
    provider.id_at("type")
}

fn is_scaled(score: &Node) -> bool {
    score.get("scale").is_some_and(|scale| scale.number() != Some(1.0))
}

fn each(provider: &mut Node, keys: &[&str], convert: fn(&mut Node)) {
    let members = provider.items_mut().iter_mut().filter(|member| keys.contains(&&*member.key));
    members.for_each(|member| convert(&mut member.value));
}

fn apply(provider: &mut Node, operation: &str) {
    provider.wrap(|input| Node::typed(operation, [("input", input)]));
}
