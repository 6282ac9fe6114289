//! `unread-name`.

use crate::facts::SymbolKind;
use crate::finding::Finding;
use crate::project::{Mention, Project, is_slip};

rule! {
    /// One line adds a tag or sets the score of a fake player, nothing reads it, and a near name is both made and read
    /// elsewhere. So the line has no effect. A plural beside its singular is taken to be meant.
    ///
    /// ```mcfunction
    /// tag @e[type=zombie] add arena.enemy
    /// tag @e[type=husk] add arena.enemey
    /// kill @e[tag=arena.enemy]
    /// ```
    UnreadName
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    let of_kind = |(kind, noun)| project.names.unread(RULE.code, kind).into_iter().map(move |it| (it, noun));
    let unread = [(SymbolKind::EntityTag, "tag"), (SymbolKind::Score, "score")].into_iter().flat_map(of_kind);
    let findings = unread.filter_map(|((Mention { file, spot, name, .. }, meant), noun)| {
        let word = name.split(' ').next().unwrap_or_default();
        let is_plural = name.replace('s', "") == meant.replace('s', "") && name.len() != meant.len();
        (is_slip(name, meant) && !is_plural && !project.words.has(word)).then(|| {
            Finding::new(file, spot, format_args!("nothing reads the {noun} `{name}`"))
                .about(word)
                .with_hint(format!("did you mean `{meant}`?"))
        })
    });
    findings.collect()
}
