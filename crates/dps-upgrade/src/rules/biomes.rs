//! The parts of a biome that became lists or stopped being one, and its spawns from 26.3.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule { since: Profile::has_one_carving_step, on: &["Biome"], when: When::Then, apply: carvers },
    Rule {
        since: Profile::has_weighted_biome_music,
        on: &["BiomeEffects"],
        when: When::Then,
        apply: weigh_music,
    },
    Rule {
        since: Profile::has_environment_attributes,
        on: &["BiomeEffects"],
        when: When::Then,
        apply: choose_music,
    },
    Rule { since: Profile::has_spawn_attributes, on: &["SpawnerData"], when: When::Then, apply: count },
];

/// Only the step `air` was ever run.
fn carvers(_: &mut Context, biome: &mut Node) {
    if let Some(steps) = biome.get_mut("carvers").filter(|steps| steps.is_map() && !steps.has("type")) {
        let air = steps.take("air").unwrap_or_else(|| Node::list([]));
        steps.replace(air);
    }
}

fn weigh_music(_: &mut Context, effects: &mut Node) {
    if let Some(music) = effects.get_mut("music").filter(|music| music.is_map()) {
        music.wrap(|music| Node::list([Node::map([("data", music), ("weight", Node::scalar(1))])]));
    }
}

fn choose_music(context: &mut Context, effects: &mut Node) {
    let Some(music) = effects.get_mut("music") else { return };
    if music.items().len() > 1 {
        context.leave("a biome has one piece of music, so only the first is kept");
    }
    let first = music.items().first().and_then(|choice| choice.value.get("data")).cloned();
    music.replace(Node::map(first.map(|music| ("default", music))));
}

fn count(_: &mut Context, spawns: &mut Node) {
    if let (Some(min), Some(max)) = (spawns.take("minCount"), spawns.take("maxCount")) {
        let is_fixed = min.number() == max.number();
        let count = if is_fixed {
            min
        } else {
            Node::typed("uniform", [("min_inclusive", min), ("max_inclusive", max)])
        };
        spawns.add("count", count);
    }
}
