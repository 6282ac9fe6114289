//! What a decoder has against a value, and finding all of it with a decoder that stops at the first.

use std::fmt;

use serde::de::{Expected, Unexpected};
use serde_json::Value;

use super::{Path, Step};
use crate::MAX_PER_FILE;

/// How often one value is decoded in the search for its flaws.
const MAX_ATTEMPTS: usize = 8 * MAX_PER_FILE;

/// Well-formed JSON that is not what it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    /// The value at fault.
    pub path: Path,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub hint: Option<String>,
}

impl Flaw {
    /// A flaw of the value at `path`.
    pub fn new(path: Path, message: impl Into<String>) -> Self {
        Self { path, message: message.into(), hint: None }
    }

    /// The same flaw, as seen from one step further out.
    #[cold]
    #[must_use]
    pub fn inside(mut self, step: Step) -> Self {
        self.path.0.insert(0, step);
        self
    }
}

impl serde::de::Error for Flaw {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(Path::default(), message.to_string())
    }

    /// As `serde_json` words it, which calls the unit value `null`.
    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(serde_json::Error::invalid_type(found, expected))
    }
}

/// The flaws of `json` in the order that `decode` meets them, up to [`MAX_PER_FILE`].
///
/// Each faulty value is taken out and the rest decoded again. If its object cannot do without it, each of
/// `stand_ins` is tried in its place, and failing those the object goes too. What is then said of a value that has
/// lost a part, or that names a lost key, is not reported, since the loss may be its cause.
pub fn all_flaws(
    mut json: Value,
    stand_ins: &[Value],
    decode: &mut dyn FnMut(&Value) -> Result<(), Flaw>,
) -> Vec<Flaw> {
    let (mut flaws, mut cuts) = (Vec::new(), Cuts::default());
    // The key that was last taken out, and the stand-ins that it has not had yet.
    let mut gap: Option<(Vec<Step>, &[Value])> = None;
    for _ in 0..MAX_ATTEMPTS {
        let Err(flaw) = decode(&json) else { break };
        let (mut culprit, value) = existing_part(&json, &flaw.path.0);
        let names_a_cut = value.as_str().is_some_and(|name| cuts.has_key(name));
        if let Some((path, untried)) = &mut gap
            && (path.starts_with(&culprit) || culprit.starts_with(path))
        {
            if let Some((stand_in, others)) = untried.split_first() {
                *untried = others;
                replace(&mut json, path, Some(stand_in));
                continue;
            }
            culprit.truncate(path.len() - 1);
        } else if !names_a_cut && !cuts.touch(&culprit) {
            flaws.push(Flaw { path: Path(cuts.original(&flaw.path.0)), ..flaw });
        }
        if culprit.is_empty() || flaws.len() == MAX_PER_FILE {
            break;
        }
        replace(&mut json, &culprit, None);
        gap = matches!(culprit.last(), Some(Step::Key(_))).then(|| (culprit.clone(), stand_ins));
        cuts.0.push(culprit);
    }
    flaws
}

/// The values that were taken out, each by the path that it had at the time.
#[derive(Default)]
struct Cuts(Vec<Vec<Step>>);

impl Cuts {
    fn has_key(&self, name: &str) -> bool {
        self.0.iter().any(|cut| matches!(cut.last(), Some(Step::Key(key)) if key == name))
    }

    /// What `path` was before any element was taken out.
    fn original(&self, path: &[Step]) -> Vec<Step> {
        let mut path = path.to_vec();
        self.0.iter().rev().for_each(|cut| undo(cut, &mut path));
        path
    }

    /// Whether the value at `path` has lost a part, or is or lies in a stand-in.
    fn touch(&self, path: &[Step]) -> bool {
        let mut path = path.to_vec();
        self.0.iter().rev().any(|cut| {
            undo(cut, &mut path);
            cut.starts_with(&path) || path.starts_with(cut)
        })
    }
}

/// Makes `path` what it was before `cut`.
fn undo(cut: &[Step], path: &mut [Step]) {
    if let Some((Step::Index(gone), array)) = cut.split_last()
        && path.starts_with(array)
        && let Some(Step::Index(index)) = path.get_mut(array.len())
    {
        *index += usize::from(*index >= *gone);
    }
}

/// A path may go on into a string that holds a structure of its own.
fn existing_part<'a>(mut json: &'a Value, path: &[Step]) -> (Vec<Step>, &'a Value) {
    let steps = path.iter().take_while(|step| step.follow(json).map(|inner| json = inner).is_some());
    (steps.cloned().collect(), json)
}

fn replace(json: &mut Value, path: &[Step], stand_in: Option<&Value>) {
    let Some((last, outer)) = path.split_last() else { return };
    match (outer.iter().try_fold(json, |json, step| step.follow_mut(json)), last, stand_in) {
        (Some(Value::Object(members)), Step::Key(key), Some(value)) => {
            members.insert(key.to_string(), value.clone());
        }
        (Some(Value::Object(members)), Step::Key(key), None) => drop(members.shift_remove(key.as_str())),
        (Some(Value::Array(elements)), &Step::Index(index), None) if index < elements.len() => {
            elements.remove(index);
        }
        _ => {}
    }
}
