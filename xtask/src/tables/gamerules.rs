//! Gamerules: names, types and bounds from the command tree; defaults and renames from the overrides.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dps_game::DataSet;
use serde_json::Value;

use crate::overrides;
use crate::sources::{mecha, snake_case};
use crate::table::{Table, blank_if_none, row};

/// The rules that `GameruleId` has constants for, in the order of those.
const FIRST: [&str; 5] = [
    "max_command_sequence_length",
    "max_command_forks",
    "max_block_modifications",
    "immediate_respawn",
    "keep_inventory",
];

/// A rule's two names: before and after 1.21.11.
struct Renaming {
    old: String,
    new: String,
    is_inverted: bool,
}

pub(super) fn table() -> Result<Table> {
    let renamings = renamings()?;
    Table::new("gamerules", "name, default, other name (! if it means the opposite), minimum, maximum")
        .with_rows(|data| {
            let lines = overrides::lines("gamerule_defaults", data)?;
            let defaults: BTreeMap<_, _> =
                lines.iter().flatten().filter_map(|word| word.split_once('=')).collect();
            let mut rows = Vec::new();
            for (name, argument) in rules(data)? {
                let renaming = renamings.iter().find(|renaming| renaming.old == name || renaming.new == name);
                let key = renaming.map_or(&name, |renaming| &renaming.new);
                let default = defaults.get(name.as_str()).or(defaults.get(key.as_str())).copied();
                let default = default.or((argument["parser"] == "brigadier:bool").then_some("true"));
                let other_name = renaming.map(|renaming| {
                    let other = if renaming.old == name { &renaming.new } else { &renaming.old };
                    format!("{}{other}", if renaming.is_inverted { "!" } else { "" })
                });
                let bound = |key| blank_if_none(argument["properties"][key].as_i64());
                let default = default.with_context(|| format!("no default for the gamerule {name}"))?;
                rows.push((
                    key.clone(),
                    row![name, default, blank_if_none(other_name), bound("min"), bound("max")],
                ));
            }
            super::sort_with_first(&mut rows, &FIRST, |(key, _)| key);
            Ok(rows.into_iter().map(|(_, row)| row).collect())
        })
}

/// The argument that each rule takes.
fn rules(data: DataSet) -> Result<BTreeMap<String, Value>> {
    let tree = mecha::command_tree(data)?;
    let rules = mecha::children(&tree["children"]["gamerule"]).filter(|(name, _)| !name.contains(':'));
    Ok(rules.map(|(name, rule)| (name.clone(), rule["children"]["value"].clone())).collect())
}

fn renamings() -> Result<Vec<Renaming>> {
    let (before, after) = (DataSet::V1_21_9, DataSet::V1_21_11);
    let (irregular, new_rules) = (overrides::lines("gamerule_renames", after)?, rules(after)?);
    let renamings = rules(before)?.into_keys().map(|old| {
        let new = irregular
            .iter()
            .find(|line| line[0] == old)
            .map_or_else(|| snake_case(&old), |line| line[1].clone());
        Renaming { old, is_inverted: new.starts_with('!'), new: new.trim_start_matches('!').to_owned() }
    });
    Ok(renamings.filter(|renaming| new_rules.contains_key(&renaming.new)).collect())
}
