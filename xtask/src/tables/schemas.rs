//! The schemas. A data set that sandstone does not describe takes those of the oldest that it does, with overrides.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Context, Result};
use dps_game::DataSet;

use super::registries::Registries;
use crate::data_set::PerDataSet;
use crate::overrides;
use crate::sources::sandstone;
use crate::table::Table;

/// The definition that names all that the program looks up.
const ROOTS: &str = "Roots";

/// The tables of overrides, in the order in which they apply.
const OVERRIDES: [&str; 2] = ["schema_history", "schemas"];

/// Definitions that have a case for each entry of a registry. The package lists the entries of other releases too.
const COMPLETE_CASES: [(&str, &str); 2] =
    [("DataComponentCases", "data_component_type"), ("EntityCases", "entity_type")];

pub(super) fn table(registries: &Registries) -> Result<Table> {
    let described = PerDataSet::pinned(|data| data.sources().sandstone, sandstone::definitions)?;
    let definitions = PerDataSet::backwards(|data, _| {
        let mut definitions = Rc::unwrap_or_clone(described[data].clone());
        for table in OVERRIDES {
            for line in overrides::lines(table, data)? {
                match &line[..] {
                    [all, old, new] if all == "*" => definitions.replace(old, new),
                    [head, edits @ ..] => {
                        definitions
                            .edit(head, edits)
                            .with_context(|| format!("in {table} for {}", data.name()))?;
                    }
                    [] => {}
                }
            }
        }
        for (cases, registry) in COMPLETE_CASES {
            let ids = registries[data].get(registry).cloned().unwrap_or_default();
            definitions
                .fit_cases(cases, &ids)
                .with_context(|| format!("in the schemas of {}", data.name()))?;
        }
        definitions.reachable_from(ROOTS).with_context(|| format!("in the schemas of {}", data.name()))
    })?;
    let names: BTreeSet<_> = DataSet::ALL.iter().flat_map(|&data| definitions[data].keys()).collect();
    names.into_iter().try_fold(Table::new("schemas", "member"), |table, name| {
        table.with_section(name, |data| Ok(definitions[data].get(name).cloned().unwrap_or_default()))
    })
}
