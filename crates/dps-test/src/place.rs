//! Placing what is said of a manifest or fixture in its file.

use datapack_sandbox::{Diagnostic, DiagnosticCode, Error, Location};
use dps_fixture::{JsonFile, refusal};
use dps_source::json::{Flaw, Path};

use crate::json::describe;

/// The file, and the line of the key that `pointer` ends with.
pub(crate) fn locate(file: &JsonFile, pointer: &str) -> Location {
    let line = file.document.place_of_key(&Path::from_pointer(pointer)).map(|place| place.line);
    line.into_iter().fold(Location::file(file.path.display().to_string()), Location::at_line)
}

/// An input error about the value at `pointer`.
pub(crate) fn error_at(file: &JsonFile, pointer: &str, reason: impl Into<String>) -> Error {
    error_of(file, vec![Flaw::new(Path::from_pointer(pointer), reason)])
}

/// An input error that lists the flaws of a file from the top down.
pub(crate) fn error_of(file: &JsonFile, flaws: Vec<Flaw>) -> Error {
    let diagnose = |flaw: &Flaw| {
        file.put(
            file.document.place_of(&flaw.path),
            Diagnostic::new(DiagnosticCode::InvalidResource, describe(flaw)),
        )
    };
    let mut problems: Vec<_> = flaws.iter().map(diagnose).collect();
    problems.sort_by_key(|problem| (problem.line, problem.column));
    refusal(problems).context(file.path.display())
}
