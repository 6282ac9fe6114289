//! The game rules that a test environment sets.

use dps_game::GameruleValue;
use dps_nbt::closest;
use dps_source::json::Flaw;

use super::Value;

/// Until game rules had ids, which a schema can check, each type of rule had a list of names.
pub(super) fn gamerules(root: &Value<'_>) -> Vec<Flaw> {
    let profile = root.registries.profile();
    let mut flaws = Vec::new();
    for (key, is_bool) in [("bool_rules", true), ("int_rules", false)] {
        let rules = profile.gamerules().iter().map(|(_, rule)| rule);
        let names: Vec<_> = rules
            .filter(|it| matches!(it.default, GameruleValue::Bool(_)) == is_bool)
            .map(|it| it.name)
            .collect();
        let check = |setting: Value<'_>| {
            let name = setting.get("rule")?.tag.as_str().filter(|name| !names.contains(name))?;
            let hint = closest(name, names.iter().copied()).map(|meant| format!("did you mean `{meant}`?"));
            Some(Flaw {
                hint,
                ..setting.flaw("rule", format!("`{name}` is no game rule that `{key}` can set"))
            })
        };
        let owners = root.maps(|map| map.contains_key(key) && !profile.has_gamerule_ids());
        for list in owners.iter().filter_map(|environment| environment.get(key)) {
            flaws.extend(list.elements().filter_map(check));
        }
    }
    flaws
}
