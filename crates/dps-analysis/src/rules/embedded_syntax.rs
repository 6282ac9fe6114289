//! `embedded-syntax`.

use dps_pack::resources::problems::MAX_LISTED;
use dps_syntax::parse;

use crate::facts::holes::has_hole;
use crate::finding::Finding;
use crate::project::Project;

rule! {
    /// The command of a click event, a dialog's button or a command block does not parse. The game reads it only when it is
    /// to run. A command that the game does not have, and that is not near one, may be a plugin's and is left alone.
    ///
    /// ```mcfunction
    /// setblock ~ ~ ~ command_block{Command:"time set dya 1"}
    /// ```
    EmbeddedSyntax
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let (grammar, registries) = (&project.resources.typed_grammar, &project.resources.registries);
    let commands = project.all(|facts| &facts.embedded).filter(|(_, (_, command))| !has_hole(command));
    let findings = commands.take(MAX_LISTED).filter_map(|(file, (spot, command))| {
        // The game forgives spaces at the end of what a player sends.
        let error = parse(grammar, registries, command.trim_end()).err()?;
        let culprit = command.get(error.span().range()).unwrap_or_default();
        let is_foreign = error.span().range().start == 0 && (error.hint().is_none() || culprit.len() < 5);
        (!is_foreign).then(|| {
            Finding::new(file, *spot, format_args!("the command in this string does not parse: {error}"))
                .about(culprit)
                .with_hint(error.hint().map(str::to_owned))
        })
    });
    findings.collect()
}
