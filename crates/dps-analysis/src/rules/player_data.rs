//! `player-data`.

use crate::facts::{DataAction, Executors, Store};
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// `data modify`, `data merge`, `data remove` or `execute store` is to change the NBT of a player, which the game
    /// refuses. It is reported when the selector, or every way into the function, allows only players.
    ///
    /// ```mcfunction
    /// execute as @a run data modify entity @s Fire set value 0s
    /// ```
    PlayerData
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let players = Executors::players(project.profile());
    let findings = project.all(|facts| &facts.data).filter_map(|(file, data)| {
        let Store::Entity(selection) = data.store else { return None };
        let is_refused = data.action != DataAction::Read
            && selection.given(project.executors(file)) & Executors::ANY_ENTITY == players;
        is_refused.then(|| {
            Finding::new(
                file,
                data.spot,
                "this is always a player, and the game refuses to change a player's data",
            )
            .with_hint(instead(data.shape.keys().next().unwrap_or_default()).to_owned())
        })
    });
    findings.collect()
}

fn instead(key: &str) -> &'static str {
    match key {
        "Pos" | "Rotation" => "use `tp` or `rotate`",
        "Inventory" | "SelectedItem" | "EnderItems" | "equipment" => "use `item replace` or `item modify`",
        "Health" => "use `damage`, or the effect `instant_health`",
        "Tags" => "use `tag`",
        "attributes" | "Attributes" => "use `attribute`",
        "XpLevel" | "XpP" | "XpTotal" => "use `xp`",
        _ => "use a command that has the same effect, such as `effect`, `item` or `attribute`",
    }
}
