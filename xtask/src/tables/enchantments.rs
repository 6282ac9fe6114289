//! The numbers of the vanilla enchantments, from the registry that a server sends at login.

use anyhow::{Context, Result};
use dps_game::{DataSet, LoginPacket};
use serde_json::Value;

use super::registries::Registries;
use super::tags::{self, Tags};
use crate::sources::{prismarine, short};
use crate::table::{Table, blank_if_none, row, words};

pub(super) fn table(registries: &Registries, tags: &Tags) -> Result<Table> {
    let columns = "id, max level, weight, anvil cost, min cost and its step, max cost and its step, \
        supported items, primary items, exclusive set, flag";
    let data_driven = DataSet::V1_21;
    Table::new("enchantments", columns).with_rows(|data| {
        let captures = DataSet::ALL
            .iter()
            .copied()
            .filter(|&other| other <= data && other.sources().login_packet == LoginPacket::Captured);
        let source = captures.fold(data_driven, DataSet::max);
        let is_approximate = source != data && data.sources().login_packet != LoginPacket::SameEnchantments;
        let login = prismarine::login_registries(source)?;
        // A tag that this data set lacks is spelt out as the source has it.
        let set = |registry: &str, value: &Value| {
            let values = holder_set(value).into_iter().flat_map(|value| match value.strip_prefix('#') {
                Some(tag) if tags[data][registry].contains_key(tag) => vec![value],
                _ => tags::expand(&tags[source][registry], &value),
            });
            words(values.filter(|value| value.starts_with('#') || registries[data][registry].contains(value)))
        };
        let row = |id: &String| {
            let name = if id == "sweeping" { "sweeping_edge" } else { id };
            let fields =
                &login["enchantment"].get(name).with_context(|| format!("no enchantment {id}"))?["value"];
            let cost = |key: &str| {
                let cost = &fields[key]["value"];
                row![cost["base"]["value"], cost["per_level_above_first"]["value"]]
            };
            Ok(row![
                id,
                fields["max_level"]["value"],
                fields["weight"]["value"],
                fields["anvil_cost"]["value"],
                cost("min_cost"),
                cost("max_cost"),
                set("item", &fields["supported_items"]),
                set("item", &fields["primary_items"]),
                set("enchantment", &fields["exclusive_set"]),
                blank_if_none(is_approximate.then_some("approximate")),
            ])
        };
        registries[data]["enchantment"].iter().map(row).collect()
    })
}

/// The ids or the one `#tag` in a typed NBT string or list.
fn holder_set(tag: &Value) -> Vec<String> {
    let values = tag["value"]["value"].as_array().map_or(std::slice::from_ref(&tag["value"]), Vec::as_slice);
    values.iter().filter_map(Value::as_str).map(short).collect()
}
