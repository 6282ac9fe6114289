//! Particles: their options are SNBT from 1.20.5, and some have since been given options that they must have.

use dps_game::Profile;
use dps_nbt::Reader;

use super::{Rule, When};
use crate::context::{Capability, Context};
use crate::tree::{Node, path_of, read_options};

/// Options that became required, with a value that keeps the particle's look.
const REQUIRED: &[(Capability, &str, &str, &str)] = &[
    (Profile::has_snbt_particle_options, "entity_effect", "color", "-16777216"),
    (Profile::has_trail_duration, "trail", "duration", "30"),
    (Profile::has_tinted_effect_particles, "flash", "color", "-1"),
];

pub(super) const RULES: &[Rule] = &[
    Rule {
        since: Profile::has_snbt_particle_options,
        on: &["AreaEffectCloud"],
        when: When::Then,
        apply: cloud,
    },
    Rule { since: Profile::has_snbt_particle_options, on: &["Particle"], when: When::Then, apply: typed },
    Rule { since: Profile::has_trail_duration, on: &["Particle"], when: When::Then, apply: typed },
    Rule { since: Profile::has_tinted_effect_particles, on: &["Particle"], when: When::Then, apply: typed },
];

/// Adds the options that a particle now needs.
pub(crate) fn required_options(context: &mut Context, kind: &str, options: &mut Node) {
    for &(since, particle, key, value) in REQUIRED {
        if context.step.gains(since) && particle == kind && !options.has(key) {
            options.add(key, Node::scalar(value));
            if particle == "entity_effect" {
                context.leave("`entity_effect` takes its colour from `color`, which is black here, and not from its spread");
            }
        }
    }
}

/// The options that `words` starts with, and how many words they took.
pub(crate) fn options_of_words(kind: &str, words: &[&str]) -> Option<(Node, usize)> {
    let number = |position: usize| Node::scalar(decimal(words[position]));
    let three = |first: usize| Node::list((first..first + 3).map(number));
    let (members, count) = match (kind, words.len()) {
        ("dust", 4..) => (vec![("color", three(0)), ("scale", scale(number(3)))], 4),
        ("dust_color_transition", 7..) => {
            (vec![("from_color", three(0)), ("to_color", three(4)), ("scale", scale(number(3)))], 7)
        }
        ("sculk_charge", 1..) => (vec![("roll", number(0))], 1),
        ("shriek", 1..) => (vec![("delay", Node::scalar(words[0]))], 1),
        ("vibration", 4..) => {
            let block =
                |position| number(position).number().map_or(number(position), |it| Node::scalar(it.floor()));
            let destination = Node::typed("block", [("pos", Node::list((0..3).map(block)))]);
            (vec![("destination", destination), ("arrival_in_ticks", Node::scalar(words[3]))], 4)
        }
        ("item", 1..) if !words[0].contains('{') => (vec![("item", Node::string(words[0]))], 1),
        ("block" | "block_marker" | "falling_dust", 1..) => {
            (vec![("block_state", block_state(words[0])?)], 1)
        }
        _ => return None,
    };
    Some((Node::map(members), count))
}

/// The older SNBT has lists of one type only, so every number gets a point.
fn decimal(word: &str) -> String {
    word.parse::<f64>().map_or_else(|_| word.to_owned(), |number| format!("{number:?}"))
}

/// The game used to bring a scale into its range, and now refuses one outside.
fn scale(written: Node) -> Node {
    written.number().map_or(written, |scale| Node::scalar(format!("{:?}", scale.clamp(0.01, 4.0))))
}

fn block_state(word: &str) -> Option<Node> {
    let mut reader = Reader::new(word);
    let id = Node::string(reader.read_while(|next| next != '['));
    if reader.at_end() {
        return Some(id);
    }
    let written = read_options(&mut reader)?;
    let properties =
        written.items().iter().filter_map(|it| Some((&*it.key, Node::string(&it.value.text()?))));
    Some(Node::map([("Name", id), ("Properties", Node::map(properties))]))
}

fn typed(context: &mut Context, particle: &mut Node) {
    if let Some(kind) = particle.id_at("type").filter(|_| !context.is_test()) {
        required_options(context, &kind, particle);
    }
}

fn cloud(context: &mut Context, cloud: &mut Node) {
    let Some(particle) = cloud.get_mut("Particle").filter(|particle| !particle.is_hole()) else { return };
    let Some(text) = particle.text() else { return };
    let words: Vec<_> = text.split(' ').collect();
    let kind = path_of(words[0]);
    let mut options =
        options_of_words(kind, &words[1..]).map_or_else(|| Node::map([]), |(options, _)| options);
    required_options(context, kind, &mut options);
    options.add_at(0, "type", Node::string(words[0]));
    particle.replace(options);
}
