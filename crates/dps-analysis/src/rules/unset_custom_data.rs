//! `unset-custom-data`.

use super::unmade::report;
use crate::facts::SymbolKind;
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// A test of an item's `custom_data`, or of an entity's `data`, has a key or a string that nothing writes there, and
    /// that has a near name which something does. The test never holds.
    ///
    /// ```mcfunction
    /// give @a stick[custom_data={wand:true}]
    /// clear @a stick[custom_data~{wnad:true}]
    /// ```
    UnsetCustomData
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    // Data is often put together in a storage and copied from there.
    let stored = project.storages.keys();
    let is_excused = |name: &str| stored.contains(name) || project.words.has(name);
    let unset = project.names.unmade(RULE.code, SymbolKind::CustomData, is_excused);
    let misspelt = unset.iter().filter(|it| it.near.is_some());
    misspelt
        .filter_map(|it| report(it, &format!("nothing writes `{}` to custom data", it.first.name)))
        .collect()
}
