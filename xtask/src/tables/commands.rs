//! The command trees: a row per node, parents first.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::Value;

use crate::data_set::stands_alone;
use crate::sources::{mecha, short};
use crate::table::{Table, row, words};

/// The order in which a parser's properties become fields.
const PROPERTIES: [&str; 5] = ["min", "max", "amount", "type", "registry"];

pub(super) fn table() -> Result<Table> {
    let columns = "depth, name, flags (x executable, >redirect, permission level), parser, its properties";
    // Older reports have no permissions, so a node keeps the level that it has in the next newer tree.
    let mut levels = BTreeMap::new();
    Table::new("commands", columns).with_rows(|data| {
        if stands_alone(data) {
            levels.clear();
        }
        let mut rows = Vec::new();
        flatten(&mecha::command_tree(data)?, &mut Vec::new(), &mut levels, &mut rows);
        Ok(rows)
    })
}

fn flatten(
    parent: &Value,
    path: &mut Vec<String>,
    levels: &mut BTreeMap<String, u64>,
    rows: &mut Vec<String>,
) {
    for (name, node) in mecha::children(parent) {
        let depth = path.len();
        path.push(name.clone());
        levels.extend(permission_level(node).map(|level| (path.join(" "), level)));
        let flags = [
            (node["executable"] == true).then(|| "x".to_owned()),
            redirect(node).map(|target| format!(">{target}")),
            levels.get(&path.join(" ")).map(u64::to_string),
        ];
        rows.push(row![depth, name, words(flags.into_iter().flatten()), parser(node)]);
        flatten(node, path, levels, rows);
        path.pop();
    }
}

fn permission_level(node: &Value) -> Option<u64> {
    let named = ["all", "moderators", "gamemasters", "admins", "owners"];
    let level = &node["permissions"]["permission"]["level"];
    node["required_level"].as_u64().or_else(|| Some(named.iter().position(|name| level == name)? as u64))
}

/// The command that a node redirects to. The report shows a redirect to the root as a dead end.
fn redirect(node: &Value) -> Option<&str> {
    let is_dead_end = node["executable"] != true && mecha::children(node).next().is_none();
    node["redirect"][0].as_str().or(is_dead_end.then_some(""))
}

fn parser(node: &Value) -> String {
    let name = node["parser"].as_str().and_then(|id| id.split(':').next_back()).unwrap_or_default();
    let fields = PROPERTIES.iter().filter_map(|&key| match &node["properties"][key] {
        Value::String(text) => Some(short(text)),
        Value::Number(number) => Some(number.to_string()),
        _ => (key == "min" && node["properties"]["max"].is_number()).then(String::new),
    });
    std::iter::once(name.to_owned()).chain(fields).collect::<Vec<_>>().join("\t")
}
