//! `unfilled-macro`.

use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// A line has a `$(name)` and does not start with `$`, so the game takes those characters as they are. Lines that
    /// write data, and the templates of dialogs, may hold one for later and are left alone.
    ///
    /// ```mcfunction
    /// say Round $(round)
    /// ```
    UnfilledMacro
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let findings = project.all(|facts| &facts.unfilled).map(|(file, (spot, name))| {
        Finding::new(
            file,
            *spot,
            format_args!("`$({name})` stays as it is written, because this is no macro line"),
        )
        .with_hint("start the line with `$` to have it filled in".to_owned())
    });
    findings.collect()
}
