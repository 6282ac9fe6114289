//! Why a fixture could not be read or applied.

use std::fmt;
use std::path::{Path, PathBuf};

use dps_model::decode::{DecodeError, Result};

/// Why a fixture could not be read or applied. The world is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SetupError {
    file: Option<PathBuf>,
    field: String,
    message: String,
    hint: Option<String>,
}

impl SetupError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { file: None, field: String::new(), message: message.into(), hint: None }
    }

    pub(crate) fn of_shape(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let field = if error.path().iter().len() == 0 { String::new() } else { error.path().to_string() };
        Self { field, ..Self::new(error.inner().to_string()) }
    }

    /// Names the file, unless the error comes from one that it extends.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// The fixture file with the fault, unless the fixture came from elsewhere.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The way to the faulty value, such as `blocks[2].id`. Empty for the fixture as a whole.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Advice on how to fix it, such as a "did you mean".
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl From<DecodeError> for SetupError {
    fn from(error: DecodeError) -> Self {
        Self { field: error.path(), hint: error.hint().map(str::to_owned), ..Self::new(error.message()) }
    }
}

/// Everything but the hint.
impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("invalid world fixture")?;
        if let Some(file) = &self.file {
            write!(formatter, " {}", file.display())?;
        }
        if !self.field.is_empty() {
            write!(formatter, " at {}", self.field)?;
        }
        write!(formatter, ": {}", self.message)
    }
}

/// Says which field of a fixture an error is about.
pub(crate) trait InField<T> {
    fn in_field(self, name: &str) -> Result<T>;
}

impl<T, E: Into<DecodeError>> InField<T> for std::result::Result<T, E> {
    fn in_field(self, name: &str) -> Result<T> {
        self.map_err(|error| error.into().in_field(name))
    }
}

/// Applies each element of the list in the field `name`.
pub(crate) fn each<'a, T>(
    name: &str,
    list: &'a [T],
    mut apply: impl FnMut(&'a T) -> Result<()>,
) -> Result<()> {
    let mut elements = list.iter().enumerate();
    elements
        .try_for_each(|(index, element)| apply(element).map_err(|error| error.in_element(index)))
        .in_field(name)
}

/// Applies each entry of the map in the field `name`.
pub(crate) fn each_entry<T>(
    name: &str,
    map: &indexmap::IndexMap<String, T>,
    mut apply: impl FnMut(&str, &T) -> Result<()>,
) -> Result<()> {
    map.iter().try_for_each(|(key, value)| apply(key, value).in_field(key)).in_field(name)
}

/// Converts the optional field `name`.
pub(crate) fn optional<'a, T, U>(
    name: &str,
    value: &'a Option<T>,
    convert: impl FnOnce(&'a T) -> Result<U>,
) -> Result<Option<U>> {
    value.as_ref().map(convert).transpose().in_field(name)
}

impl From<SetupError> for dps_diagnostic::Error {
    fn from(error: SetupError) -> Self {
        let field = if error.field().is_empty() { String::new() } else { format!(" at `{}`", error.field()) };
        let hint = error.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
        let unplaced = Self::input(format!("bad fixture{field}: {}{hint}", error.message()));
        error
            .file()
            .map(|file| dps_diagnostic::Location::file(file.display().to_string()))
            .into_iter()
            .fold(unplaced, Self::at)
    }
}
