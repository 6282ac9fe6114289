//! 1.21.11: the flags of a dimension type became environment attributes, and its day comes from timelines.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::edits::put;
use crate::tree::{Item, Node, Syntax, read_whole};

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_environment_attributes,
    on: &["DimensionType"],
    when: When::Then,
    apply: upgrade,
}];

/// A flag, one of its values, and an attribute that it then stood for.
const FLAGS: [(&str, bool, &str, &str); 6] = [
    ("ultrawarm", true, "gameplay/fast_lava", "true"),
    ("ultrawarm", true, "gameplay/water_evaporates", "true"),
    (
        "ultrawarm",
        true,
        "visual/default_dripstone_particle",
        r#"{"type": "minecraft:dripping_dripstone_lava"}"#,
    ),
    ("natural", true, "gameplay/nether_portal_spawns_piglin", "true"),
    ("piglin_safe", true, "gameplay/piglins_zombify", "false"),
    (
        "bed_works",
        false,
        "gameplay/bed_rule",
        r#"{"can_sleep": "never", "can_set_spawn": "never", "explodes": true}"#,
    ),
];

fn upgrade(context: &mut Context, dimension: &mut Node) {
    if !dimension.has("ultrawarm") {
        return;
    }
    for (flag, is_set, attribute, value) in FLAGS {
        let applies = dimension.get(flag).and_then(Node::number) == Some(u8::from(is_set).into());
        if let Some(value) = read_whole(value, Syntax::Json).filter(|_| applies) {
            put(
                dimension,
                usize::MAX,
                &["attributes", &format!("minecraft:{attribute}")],
                Item::new("", value),
            );
        }
    }
    FLAGS.iter().for_each(|(flag, ..)| drop(dimension.take(flag)));
    match dimension.id_at("effects").as_deref() {
        Some("the_nether") => {
            dimension.add("skybox", Node::string("none"));
            dimension.add("cardinal_light", Node::string("nether"));
        }
        Some("the_end") => dimension.add("skybox", Node::string("end")),
        _ => {}
    }
    dimension.take("effects");
    match dimension.take("fixed_time") {
        Some(_) => dimension.add("has_fixed_time", Node::scalar(true)),
        None => dimension.add("timelines", Node::string("#minecraft:in_overworld")),
    }
    context.leave(
        "a dimension's fog, clouds, music and fixed light are `attributes`, so copy those that you want",
    );
}
