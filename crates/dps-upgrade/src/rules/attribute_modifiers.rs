//! 1.21: an attribute modifier has an id in place of a UUID and a name.
//!
//! The id is the UUID as text, which is what the game gives the modifiers in a saved world.

use dps_game::{Id, Profile};
use dps_nbt::java;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_modifier_ids,
    on: &[
        "AttributeModifier@entity/mob",
        "AttributeModifier@component/item",
        "AttributeModifier@loot/function",
    ],
    when: When::Then,
    apply: upgrade,
}];

/// The id for a UUID as a command writes it.
pub(crate) fn modifier_id(uuid: &str) -> String {
    java::parse_uuid(uuid).map_or_else(|| uuid.to_owned(), |uuid| format!("minecraft:{uuid}"))
}

fn upgrade(context: &mut Context, modifier: &mut Node) {
    if let Some(key) = ["UUID", "uuid", "id"].into_iter().find(|key| modifier.has(key)) {
        let Some(uuid) = modifier.get_mut(key) else { return };
        match text_of(uuid) {
            Some(text) => uuid.set_text(&modifier_id(&text)),
            None => {
                context.leave("an attribute modifier has an `id`, such as `demo:boost`, in place of a UUID")
            }
        }
    } else if let Some(name) = modifier.get_mut("name") {
        // Loot drew a UUID for each item, so that two of them added up.
        let allowed = |letter| if Id::is_allowed_char(letter) && letter != ':' { letter } else { '_' };
        let path: String = name.text().unwrap_or_default().to_lowercase().chars().map(allowed).collect();
        name.set_text(&format!("minecraft:{path}"));
        context.leave(format_args!("modifiers with one id do not add up, and this one's is now `{path}`"));
    }
}

fn text_of(uuid: &Node) -> Option<String> {
    if uuid.is_quoted() {
        return uuid.text();
    }
    let parts = uuid.items().iter().map(|part| Some(format!("{:08x}", part.value.number()? as i32)));
    let digits = parts.collect::<Option<String>>().filter(|digits| digits.len() == 32)?;
    Some([0..8, 8..12, 12..16, 16..20, 20..32].map(|range| &digits[range]).join("-"))
}
