//! Keys that are valid, but have no effect in some company.

use serde_json::{Map, Value};

use self::Company::{Absence, Beside, Without};

/// When a key has no effect.
enum Company {
    /// None of these keys is given.
    Without(&'static [&'static str]),
    /// This key is given.
    Beside(&'static str),
    /// `exists` is false.
    Absence,
}

/// The name of a type in the schema, some of its keys, and when they have no effect.
const RULES: &[(&str, &str, Company)] = &[
    ("WorldSetup", "weatherDuration", Without(&["weather"])),
    ("ItemSetup", "count nbt components", Without(&["id", "item"])),
    ("SaveImport", "chunk from to", Beside("chunks")),
    ("SaveImport", "from to", Beside("chunk")),
    ("Step", "source", Without(&["commands", "functionText"])),
    ("BossBar", "name value max color style visible player", Absence),
    ("Entity", "equipment effect effects attribute", Absence),
    ("Gamerule", "value", Absence),
    (
        "Player",
        "xp xpLevels xpLevel health food selectedSlot dimension gameMode gamemode position inventoryCount \
         enderItemCount recipe effect stat nbt lastInput spawn",
        Absence,
    ),
    ("RandomSequence", "state", Absence),
    ("ScoreboardDisplay", "objective", Absence),
    ("ScoreboardObjective", "criteria displayName renderType displayAutoUpdate", Absence),
    ("Team", "displayName member memberCount option", Absence),
];

/// The keys of an object of this type that have no effect, each with the reason.
pub(super) fn keys(type_name: &str, fields: &Map<String, Value>) -> Vec<(&'static str, String)> {
    let is_given = |key: &str| fields.get(key).is_some_and(|value| !value.is_null());
    let reason = |company: &Company| match company {
        Without(needed) if !needed.iter().any(|key| is_given(key)) => {
            Some(format!("has no effect without `{}`", needed.join("` or `")))
        }
        Beside(rival) if is_given(rival) => Some(format!("has no effect beside `{rival}`")),
        Absence if fields.get("exists").is_some_and(|exists| *exists == false || *exists == "false") => {
            Some("is not checked, since `exists` is false".to_owned())
        }
        _ => None,
    };
    let rules = RULES.iter().filter(|(name, ..)| *name == type_name);
    let rows = rules.flat_map(|(_, keys, company)| keys.split(' ').map(move |key| (key, company)));
    rows.filter(|(key, _)| is_given(key)).filter_map(|(key, company)| Some((key, reason(company)?))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_rule_names_real_keys() {
        for (name, keys, _) in super::RULES {
            let properties = &crate::manifest_schema()["$defs"][name]["properties"];
            keys.split(' ').for_each(|key| assert!(properties[key].is_object(), "{name}.{key}"));
        }
    }
}
