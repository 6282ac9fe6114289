//! PyPI mecha: the command tree of each release, as the game's data generator reports it.

use anyhow::Result;
use dps_game::DataSet;
use serde_json::Value;

pub(crate) fn command_tree(data: DataSet) -> Result<Value> {
    let file = format!("mecha/resources/{}.json", data.name().replace('.', "_"));
    super::read_json(&super::wheel("mecha", data.sources().mecha)?.join(file))
}

/// The children of a node, by name.
pub(crate) fn children(node: &Value) -> impl Iterator<Item = (&String, &Value)> {
    node["children"].as_object().into_iter().flatten()
}
