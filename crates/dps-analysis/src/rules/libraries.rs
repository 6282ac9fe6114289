//! Tells an id that is missing from a loaded pack from one that belongs to a pack which is not loaded.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::Finding;
use crate::project::{Mention, Missing};

/// The uses of each namespace that is taken for an absent library.
pub(super) struct Libraries<'a>(IndexMap<&'a str, Option<Missing<'a>>>);

fn namespace(id: &str) -> &str {
    id.split_once(':').map_or("", |(namespace, _)| namespace)
}

impl<'a> Libraries<'a> {
    /// A pack may replace a few files of a library, so a namespace counts as loaded only if it has more of the
    /// `present` ids than of the `absent` ones, or names one of those itself.
    pub(super) fn new<'b>(
        present: impl Iterator<Item = &'b str>,
        absent: impl Iterator<Item = &'b Missing<'a>>,
    ) -> Self
    where
        'a: 'b,
    {
        let (mut balance, mut own) = (IndexMap::<_, isize>::new(), FxHashSet::from_iter(["minecraft"]));
        for Missing { first, .. } in absent {
            *balance.entry(namespace(first.name)).or_default() -= 1;
            own.extend(Some(namespace(first.name)).filter(|it| *it == first.file.source.id.namespace()));
        }
        let mut sizes = FxHashMap::<_, isize>::default();
        present.for_each(|id| *sizes.entry(namespace(id)).or_default() += 1);
        let is_absent =
            |name: &str, missing: isize| !own.contains(name) && sizes.get(name).unwrap_or(&0) + missing < 0;
        Self(
            balance
                .into_iter()
                .filter(|&(name, missing)| is_absent(name, missing))
                .map(|(name, _)| (name, None))
                .collect(),
        )
    }

    /// Counts the uses of an id if it is a library's, and says whether it is.
    pub(super) fn take(&mut self, missing: &Missing<'a>) -> bool {
        let Some(uses) = self.0.get_mut(namespace(missing.first.name)) else { return false };
        if missing.is_needed {
            uses.get_or_insert(Missing { places: 0, near: None, ..*missing }).places += missing.places;
        }
        true
    }

    /// One note for each library, of which `what` are used.
    pub(super) fn notes(self, what: &str) -> impl Iterator<Item = Finding<'a>> {
        self.0.into_iter().filter_map(move |(namespace, uses)| {
            let (Mention { file, spot, name, .. }, elsewhere) = (uses.as_ref()?.first, uses?.elsewhere());
            let message =
                format!("no loaded pack has the {what} of `{namespace}` that are used here{elsewhere}");
            let hint = "if it is a library, lint it together with this pack".to_owned();
            Some(Finding::new(file, spot, message).about(name).with_hint(hint).certain_if(false))
        })
    }
}
