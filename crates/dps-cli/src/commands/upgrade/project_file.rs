//! The `versions` of `dps.toml`.

use std::path::Path;

use datapack_sandbox::Version;
use dps_upgrade::FileChange;
use toml::de::DeTable;

/// Replaces the versions before `to`, which the packs no longer suit, with `to`.
pub(super) fn upgrade(path: &Path, to: Version) -> Option<FileChange> {
    let text = &*std::fs::read_to_string(path).ok()?;
    let table = DeTable::parse(text).ok()?;
    let versions = table.get_ref().get("versions")?.get_ref().as_array()?;
    let named =
        versions.iter().filter_map(|it| Some((it.span(), Version::find(it.get_ref().as_str()?).ok()?)));
    let mut has_target = named.clone().any(|(_, version)| version == to);
    let (mut new, mut done) = (String::new(), 0);
    for (span, version) in named.filter(|(_, version)| version.data_version() < to.data_version()) {
        new += &text[done..span.start];
        done = span.end;
        if !has_target {
            new += &text[span].replace(version.id(), to.id());
            has_target = true;
        } else if let Some(rest) = text[done..].trim_start_matches(' ').strip_prefix(',') {
            let ends_line = rest.starts_with(['\r', '\n']);
            done =
                text.len() - if ends_line { rest.trim_start() } else { rest.trim_start_matches(' ') }.len();
        } else {
            new.truncate(new.trim_end_matches([' ', ',']).len());
        }
    }
    new += &text[done..];
    (new != text).then(|| FileChange {
        old_path: path.into(),
        new_path: path.into(),
        old: text.into(),
        new: new.into(),
    })
}
