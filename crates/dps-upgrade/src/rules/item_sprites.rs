//! 1.21.11: the textures of items left the atlas `blocks`, which is the default of a sprite in text.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] =
    &[Rule { since: Profile::has_item_atlas, on: &["TextObject/atlas"], when: When::Then, apply: upgrade }];

fn upgrade(_: &mut Context, text: &mut Node) {
    let sprite = text.id_at("sprite").unwrap_or_default();
    let is_item = sprite.rsplit(':').next().is_some_and(|path| path.starts_with("item/"));
    if is_item && text.id_at("atlas").is_none_or(|atlas| atlas == "blocks") {
        text.take("atlas");
        text.add("atlas", Node::string("minecraft:items"));
    }
}
