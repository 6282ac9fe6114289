//! Attributes: their ranges, and which of them whole families of entities have.

use anyhow::{Context, Result};
use dps_game::DataSet;

use super::registries::Registries;
use crate::overrides;
use crate::sources::{prismarine, short};
use crate::table::{Table, blank_if_none, row};

/// An attribute's path without the `generic.` or other prefix that it had before 1.21.2.
pub(super) fn unprefixed(path: &str) -> &str {
    path.split_once('.').map_or(path, |(_, name)| name)
}

pub(super) fn table(registries: &Registries) -> Result<Table> {
    Table::new("attributes", "id, default, minimum, maximum, family that always has it").with_rows(|data| {
        // Before 1.21 minecraft-data repeats the attributes of 1.17.
        let known: Vec<prismarine::Attribute> = prismarine::load(data.max(DataSet::V1_21), "attributes")?;
        let lines = overrides::lines("attributes", data)?;
        let row = |id: &String| {
            let name = unprefixed(id);
            let overridden = lines.iter().find(|line| line[0] == name).map(|line| line[1..].join("\t"));
            let listed = known.iter().find(|known| unprefixed(&short(&known.resource)) == name);
            let range = overridden.or(listed.map(|known| row![known.default, known.min, known.max]));
            let family = lines.iter().find(|line| line[1..].iter().any(|member| member == name));
            Ok(row![
                id,
                range.with_context(|| format!("no range for {id}"))?,
                blank_if_none(family.map(|line| &line[0]))
            ])
        };
        registries[data]["attribute"].iter().map(row).collect()
    })
}
