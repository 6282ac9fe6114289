//! What assertions look at.

use std::cell::{OnceCell, RefCell};
use std::path::Path;

use datapack_sandbox::{Diagnostic, DiffEntry, Error, ErrorCode, Result, Sandbox, make_portable};
use serde_json::Value;

use crate::Baseline;

/// A sandbox at rest. Each view of it is made when an assertion first asks, and then shared.
pub(crate) struct Scene<'a> {
    pub(super) sandbox: &'a Sandbox,
    pub(super) baseline: &'a Baseline,
    /// The folder that the paths in the current assertion start from.
    pub(crate) base: &'a Path,
    state: OnceCell<Result<Value>>,
    snapshot: OnceCell<Result<Value>>,
    diffs: OnceCell<Result<Vec<DiffEntry>>>,
    warnings: RefCell<Vec<Diagnostic>>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(sandbox: &'a Sandbox, baseline: &'a Baseline) -> Self {
        let (state, snapshot, diffs, warnings) = Default::default();
        Self { sandbox, baseline, base: Path::new(""), state, snapshot, diffs, warnings }
    }

    /// The snapshot without its histories.
    pub(super) fn state(&self) -> Result<&Value> {
        self.state.get_or_init(|| self.sandbox.world_snapshot()).as_ref().map_err(Clone::clone)
    }

    /// The whole snapshot, which does not depend on where the packs are.
    pub(super) fn snapshot(&self) -> Result<&Value> {
        let portable = || {
            self.sandbox.snapshot().map(|mut snapshot| {
                make_portable(&mut snapshot);
                snapshot
            })
        };
        self.snapshot.get_or_init(portable).as_ref().map_err(Clone::clone)
    }

    pub(super) fn diffs(&self) -> Result<&[DiffEntry]> {
        self.diffs.get_or_init(|| self.baseline.diffs(self.sandbox)).as_deref().map_err(Clone::clone)
    }

    /// Does something in a copy of the world, and keeps the warnings that it raises.
    pub(super) fn try_out<T>(&self, work: impl FnOnce(&mut Sandbox) -> T) -> T {
        let tracked = self.sandbox.fork().track(work);
        self.warn(tracked.warnings);
        tracked.value
    }

    pub(super) fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.warnings.borrow_mut().extend(warnings);
    }

    /// The warnings of the assertions since the last call.
    pub(crate) fn take_warnings(&self) -> Vec<Diagnostic> {
        self.warnings.take()
    }

    /// Whether the packs, the test's own commands or its starting world have `name` as a whole word.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        let has_it = |text: &str| {
            let mut places =
                text.match_indices(name).map(|(start, _)| (&text[..start], &text[start + name.len()..]));
            places.any(|(before, after)| !before.ends_with(is_in_word) && !after.starts_with(is_in_word))
        };
        self.sandbox.function_lines().any(has_it)
            || has_it(&self.baseline.script)
            || self.baseline.sandbox.world_snapshot().is_ok_and(|world| has_it(&world.to_string()))
    }

    /// A player who has to exist for the assertion to make sense.
    pub(super) fn player(&self, name: &str) -> Result<&Value> {
        let unknown = || Error::new(ErrorCode::CommandError, format!("there is no player `{name}`"));
        self.state()?["players"].get(name).ok_or_else(unknown)
    }
}
