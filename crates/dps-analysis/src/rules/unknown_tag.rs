//! `unknown-tag`.

use super::unmade::report;
use crate::facts::SymbolKind;
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// A selector, a predicate or `tag … remove` names an entity tag that nothing adds. No entity ever has it, so
    /// `tag=name` matches nothing and `tag=!name` matches everything. `tag … add` and `Tags` in NBT both add a tag.
    ///
    /// It is a warning if the project has a near name, and otherwise a note.
    ///
    /// ```mcfunction
    /// tag @s add arena.boss
    /// kill @e[tag=arena.bos]
    /// ```
    UnknownTag
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let unmade = project.names.unmade(RULE.code, SymbolKind::EntityTag, |name| project.words.has(name));
    unmade
        .iter()
        .filter_map(|tag| report(tag, &format!("nothing adds the tag `{}`", tag.first.name)))
        .collect()
}
