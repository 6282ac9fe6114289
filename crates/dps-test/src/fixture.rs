//! The keys of fixtures and events that reading them would pass over.

use std::path::Path;
use std::sync::LazyLock;

use datapack_sandbox::setup::WorldSetup;
use datapack_sandbox::{Diagnostic, PlayerEvent};
use dps_fixture::JsonFile;
use dps_source::files::Files;
use serde_json::Value;

use crate::json::{child_pointer, text_in};
use crate::schema::{Ignored, Remark, key_warnings, remarks, schema_of};

static FIXTURE: LazyLock<Value> = LazyLock::new(schema_of::<WorldSetup>);
static EVENT: LazyLock<Value> = LazyLock::new(schema_of::<PlayerEvent>);

/// A warning for each key of a fixture that means nothing, or that repeats another.
pub fn unknown_fixture_keys(fixture: &Value) -> Vec<Diagnostic> {
    key_warnings(remarks_on(fixture).into_iter().filter(|remark| remark.ignored != Some(Ignored::Idle)), None)
}

/// As [`unknown_fixture_keys`], and for each key that has no effect beside the others.
pub fn fixture_warnings(fixture: &Value) -> Vec<Diagnostic> {
    key_warnings(remarks_on(fixture), None)
}

/// The [warnings](fixture_warnings) of the files that a fixture extends, whose paths start from `base`.
pub fn fixture_file_warnings(setup: &WorldSetup, base: &Path) -> Vec<Diagnostic> {
    remarks_on_parents(&Files::default(), setup, base)
        .flat_map(|(file, remarks)| key_warnings(remarks, Some(&file)))
        .collect()
}

/// A warning for each key of a player event that means nothing, or that repeats another.
pub fn event_warnings(event: &Value) -> Vec<Diagnostic> {
    key_warnings(remarks(&EVENT, event, ""), None)
}

/// A file that cannot be read is left out, since applying the fixture says so.
pub(crate) fn remarks_on_parents(
    files: &Files,
    setup: &WorldSetup,
    base: &Path,
) -> impl Iterator<Item = (JsonFile, Vec<Remark>)> {
    setup.parent_files(files, base).into_iter().filter_map(move |path| {
        let file = JsonFile::new(&path, text_in(files, &path).ok()?);
        let remarks = remarks_on(&file.value().ok()?);
        Some((file, remarks))
    })
}

fn remarks_on(fixture: &Value) -> Vec<Remark> {
    let Some(wrapped) = fixture.get("world") else { return remarks(&FIXTURE, fixture, "") };
    let is_fixture_key = |key: &&String| FIXTURE["$defs"]["WorldSetup"]["properties"].get(key).is_some();
    let outside = fixture.as_object().into_iter().flat_map(|fields| fields.keys()).filter(is_fixture_key);
    let outside = outside.map(|key| Remark {
        pointer: child_pointer("", key),
        reason: "has no effect outside `world`".to_owned(),
        is_violation: false,
        ignored: Some(Ignored::Idle),
    });
    outside.chain(remarks(&FIXTURE, wrapped, "/world")).collect()
}
