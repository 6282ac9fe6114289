//! An advancement's background: an id without `textures/` from 1.21.5, and only on a root from 26.3.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule {
        since: Profile::has_background_ids,
        on: &["AdvancementDisplay"],
        when: When::Then,
        apply: shorten,
    },
    Rule {
        since: Profile::has_checked_backgrounds,
        on: &["Advancement"],
        when: When::Then,
        apply: keep_on_roots,
    },
];

fn shorten(_: &mut Context, display: &mut Node) {
    let Some(background) = display.get_mut("background") else { return };
    let file = background.text().unwrap_or_default();
    let (namespace, path) = file.split_at(file.find(':').map_or(0, |colon| colon + 1));
    if let Some(name) = path.strip_prefix("textures/").and_then(|path| path.strip_suffix(".png")) {
        background.set_text(&format!("{namespace}{name}"));
    }
}

fn keep_on_roots(_: &mut Context, advancement: &mut Node) {
    if advancement.has("parent")
        && let Some(display) = advancement.get_mut("display")
    {
        display.take("background");
    }
}
