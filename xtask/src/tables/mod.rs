//! One module per generated table.

mod attributes;
mod block_physics;
mod blocks;
mod commands;
mod enchantments;
mod entity_types;
mod gamerules;
mod item_components;
mod items;
mod registries;
mod schemas;
mod tags;

use std::rc::Rc;

use anyhow::Result;

use crate::data_set::PerDataSet;
use crate::overrides;
use crate::sources::minecraft_data::{self, Sections};
use crate::table::{Table, row};

/// What the crate minecraft_data says, in the version that each data set pins.
type PinnedSections = PerDataSet<Rc<Sections>>;

/// Every table, from the pinned packages and the overrides.
pub(crate) fn generate() -> Result<Vec<Table>> {
    let sections = PerDataSet::pinned(minecraft_data::version, Sections::load)?;
    let registries = registries::collect(&sections)?;
    let tags = tags::collect(&registries)?;
    let blocks = blocks::collect(&sections)?;
    let items = items::collect(&sections, &registries)?;
    let [physics, shapes] = block_physics::tables(&blocks)?;
    Ok(vec![
        attributes::table(&registries)?,
        blocks::table(&blocks, &registries)?,
        commands::table()?,
        effects(&registries)?,
        enchantments::table(&registries, &tags)?,
        entity_types::table(&sections, &registries)?,
        gamerules::table()?,
        item_components::table(&items, &registries, &tags)?,
        items::table(&items)?,
        physics,
        registries::table(&registries)?,
        schemas::table(&registries)?,
        shapes,
        tags::table(&tags)?,
        verbatim(
            "dimension_types",
            "id, lowest block, height, coordinate scale, has skylight, default clock",
        )?,
        verbatim("timelines", "id, clock, period, time markers")?,
    ])
}

fn effects(registries: &registries::Registries) -> Result<Table> {
    const INSTANT: [&str; 3] = ["instant_damage", "instant_health", "saturation"];
    let row = |id: &String| row![id, if INSTANT.contains(&id.as_str()) { "instant" } else { "" }];
    Table::new("effects", "id, flag")
        .with_rows(|data| Ok(registries[data]["mob_effect"].iter().map(row).collect()))
}

/// A table that is its override table: a word per field, with `-` for an empty one and `,` for a space.
fn verbatim(name: &'static str, columns: &'static str) -> Result<Table> {
    let field = |word: &String| if word == "-" { String::new() } else { word.replace(',', " ") };
    let row = |line: &Vec<String>| line.iter().map(field).collect::<Vec<_>>().join("\t");
    Table::new(name, columns).with_rows(|data| Ok(overrides::lines(name, data)?.iter().map(row).collect()))
}

/// Sorts entries by name, except that those named in `first` lead, in that order.
fn sort_with_first<T>(entries: &mut [T], first: &[&str], name: impl Fn(&T) -> &str) {
    entries.sort_by_cached_key(|entry| {
        let name = name(entry);
        (first.iter().position(|&leader| leader == name).unwrap_or(first.len()), name.to_owned())
    });
}
