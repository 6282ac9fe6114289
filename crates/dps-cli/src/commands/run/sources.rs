//! Functions that are given on the command line, and the ids that they take.

use std::path::Path;

use datapack_sandbox::{Error, FunctionSource, Id, Result};

/// `[ID=]REST`. The `=` counts only after a valid id, since commands and paths have their own.
pub(super) fn split_id(argument: &str) -> (Option<&str>, &str) {
    let named = argument.split_once('=').filter(|(id, _)| !id.is_empty() && Id::parse(id).is_ok());
    named.map_or((None, argument), |(id, rest)| (Some(id), rest))
}

fn id_from_stem(file: &str) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "_-.".contains(character);
    format!("sandbox:{}", stem.replace(|character| !is_allowed(character), "_"))
}

/// The first source takes `main` unless it names an id of its own.
pub(super) fn sources(
    main: &str,
    files: &[String],
    texts: &[String],
    stdin: Option<&str>,
) -> Result<Vec<FunctionSource>> {
    let mut sources = Vec::new();
    for (id, file) in files.iter().map(|file| split_id(file)) {
        let id = id.or(sources.is_empty().then_some(main)).map_or_else(|| id_from_stem(file), str::to_owned);
        sources.push(FunctionSource::file(id, file));
    }
    for (id, text) in texts.iter().map(|text| split_id(text)) {
        let id = id.or(sources.is_empty().then_some(main)).ok_or_else(|| {
            Error::input("a `--mcfunction-text` that is not the first source needs an id: write `ID=TEXT`")
        })?;
        sources.push(FunctionSource::text(id, text));
    }
    if let Some(text) = stdin {
        let id = if sources.is_empty() { main } else { "sandbox:stdin" };
        sources.push(FunctionSource::text(id, text).labelled(super::actions::STDIN));
    }
    Ok(sources)
}
