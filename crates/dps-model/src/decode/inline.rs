//! Values that nothing here needs in a typed form, which the schemas check.

use dps_game::Registry;
use dps_nbt::Tag;
use dps_schema::Subject;
use dps_source::json::Step;

use super::{DecodeError, Node, Result};

impl Node<'_> {
    /// The value as it was written, if it has the form of a file of `registry`.
    pub(crate) fn inline_entry(self, registry: Registry) -> Result<Tag> {
        self.checked_as(Subject::Resource(self.profile().registry_name(registry)))
    }

    /// The value as it was written, if the schema of `subject` takes it.
    pub(crate) fn checked_as(self, subject: Subject<'_>) -> Result<Tag> {
        let Some(problem) = dps_schema::check(self.registries(), subject, self.tag()).refusal() else {
            return Ok(self.tag().clone());
        };
        let error = problem.hint.into_iter().fold(DecodeError::new(problem.message), DecodeError::with_hint);
        Err(problem.path.0.iter().rev().fold(error, |error, step| match step {
            Step::Key(key) => error.in_field(key),
            Step::Index(index) => error.in_element(*index),
        }))
    }

    /// Has an error in this value say so if another release reads the faulty part as it is written.
    #[cold]
    pub(crate) fn dating(self, subject: Subject<'_>, error: DecodeError) -> DecodeError {
        let search = || dps_schema::other_form(self.profile(), subject, self.tag(), &error.path());
        let hint = error.hint().is_none().then(|| self.registries().advise(false, search)).flatten();
        hint.into_iter().fold(error, DecodeError::with_hint)
    }
}
