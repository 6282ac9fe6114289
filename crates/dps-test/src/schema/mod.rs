//! What a JSON Schema, generated from the types, says about the JSON that they are read from.

mod checker;
mod idle;

use std::path::Path;

use datapack_sandbox::{Diagnostic, DiagnosticCode, Result, Severity};
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use self::checker::Checker;
pub(crate) use self::checker::{Ignored, Remark};
use crate::place::{MAX_PLACED, locate_problem};

/// A schema that refers to `T` by name, as the rules about idle keys need.
pub(crate) fn schema_of<T: JsonSchema>() -> Value {
    let mut generator = SchemaGenerator::default();
    let mut schema = generator.subschema_for::<T>().to_value();
    schema["$defs"] = json!(generator.take_definitions(true));
    schema
}

/// All that `schema` has to say about `json`, which is at `pointer` in its file.
pub(crate) fn remarks(schema: &Value, json: &Value, pointer: &str) -> Vec<Remark> {
    Checker::run(schema, schema, json, pointer)
}

/// A warning for each remark about a key that is ignored. A mistaken one has the severity of an error.
pub(crate) fn key_warnings(
    remarks: impl IntoIterator<Item = Remark>,
    file: Option<&Path>,
) -> Vec<Diagnostic> {
    let warn = |(index, remark): (usize, Remark)| {
        let line =
            file.filter(|_| index < MAX_PLACED).and_then(|file| locate_problem(file, &remark.text).line);
        let mut warning = Diagnostic::new(DiagnosticCode::UnknownKey, remark.text);
        (warning.file, warning.line) = (file.map(|file| file.display().to_string()), line);
        if remark.ignored == Some(Ignored::Mistaken) {
            warning.severity = Severity::Error;
        }
        warning
    };
    remarks.into_iter().filter(|remark| remark.ignored.is_some()).enumerate().map(warn).collect()
}

/// Refuses input whose warnings show a mistake: a key that is near a real one, or one that is given under two names.
///
/// # Errors
/// The first of the warnings that has the severity of an error.
pub fn refuse_mistakes<'a>(warnings: impl IntoIterator<Item = &'a Diagnostic>) -> Result<()> {
    let mistake = warnings.into_iter().find(|warning| warning.severity == Severity::Error);
    mistake.map_or(Ok(()), |mistake| Err(mistake.clone().into()))
}
