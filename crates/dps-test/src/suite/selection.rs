//! Which tests a run takes.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use datapack_sandbox::{Error, Result, Version, closest};
use globset::{Glob, GlobSet};

use crate::files::absolute;
use crate::json::error_in;

/// Picks tests by id or by file. The default takes all.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    filter_texts: Vec<String>,
    filter: GlobSet,
    files: Vec<PathBuf>,
    skip: GlobSet,
    pub(super) versions: Vec<Version>,
    pub(super) shard: Option<Shard>,
}

/// A test as a selection sees it.
#[derive(Debug)]
pub(super) struct Candidate {
    /// Its id, and for one of a test's `@cases`, that test's id too.
    pub(super) ids: Vec<String>,
    pub(super) file: PathBuf,
}

impl Selection {
    /// The tests that match one of `filter`, if there are any, and none of `skip`. In a pattern, `*` stands for any
    /// text and `?` for one character.
    ///
    /// # Errors
    /// If a pattern is malformed.
    pub fn new(filter: &[String], skip: &[String], shard: Option<Shard>) -> Result<Self> {
        let (filter_texts, filter, skip) = (filter.to_vec(), patterns(filter)?, patterns(skip)?);
        Ok(Self { filter_texts, filter, skip, shard, ..Self::default() })
    }

    /// Takes the tests in these files as well as those that match the filter, and no others.
    #[must_use]
    pub fn with_files(self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { files: files.into_iter().map(|file| absolute(file.as_ref())).collect(), ..self }
    }

    /// Runs a manifest that names some of these versions on those alone.
    #[must_use]
    pub fn on_versions(self, versions: impl IntoIterator<Item = Version>) -> Self {
        Self { versions: versions.into_iter().collect(), ..self }
    }

    /// Whether each candidate is taken. A pattern or file that takes none is a mistake, which would pass unseen
    /// beside one that takes some.
    pub(super) fn choose(&self, candidates: &[Candidate]) -> Result<Vec<bool>> {
        let mut best = vec![Found::Nothing; self.filter.len() + self.files.len()];
        let chosen = candidates.iter().map(|candidate| {
            let is_skipped = candidate.ids.iter().any(|id| self.skip.is_match(id));
            let found = if is_skipped { Found::Skipped } else { Found::Taken };
            let requests = self.requests_for(candidate);
            requests.iter().for_each(|&request| best[request] = best[request].max(found));
            !is_skipped && (best.is_empty() || !requests.is_empty())
        });
        let chosen: Vec<_> = chosen.collect();
        match best.iter().enumerate().find(|(_, found)| **found != Found::Taken) {
            Some((request, &found)) => Err(self.unmet(request, found, candidates)),
            None if chosen.contains(&true) => Ok(chosen),
            None => Err(Error::input(format!("no test is selected: all {} are skipped", candidates.len()))),
        }
    }

    /// The positions of the patterns that match, and after them those of the files.
    fn requests_for(&self, candidate: &Candidate) -> Vec<usize> {
        let mut requests: Vec<_> = candidate.ids.iter().flat_map(|id| self.filter.matches(id)).collect();
        if !self.files.is_empty() {
            let own = absolute(&candidate.file);
            let named = self.files.iter().enumerate().filter(|(_, file)| **file == own);
            requests.extend(named.map(|(index, _)| self.filter.len() + index));
        }
        requests
    }

    fn unmet(&self, request: usize, found: Found, candidates: &[Candidate]) -> Error {
        const SKIP: &str = "`--skip` or the `skip` of dps.toml";
        let Some(pattern) = self.filter_texts.get(request) else {
            let cause = match found {
                Found::Skipped => format!("{SKIP} leaves it out"),
                _ => "this version does not read it as a test, or another pack or an overlay replaces it"
                    .into(),
            };
            return error_in(&self.files[request - self.filter.len()], format!("would not run: {cause}"));
        };
        let ids = || candidates.iter().flat_map(|candidate| &candidate.ids).map(String::as_str);
        let advice = match (found, closest(pattern, ids())) {
            (Found::Skipped, _) => format!("{SKIP} leaves out those that match"),
            (_, Some(nearest)) => format!("did you mean `{nearest}`?"),
            _ => format!("a pattern must match a whole id, such as `{}`", ids().next().unwrap_or_default()),
        };
        Error::input(format!("no test is selected by `{pattern}` out of {}; {advice}", candidates.len()))
    }
}

/// What a pattern or a file has come upon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Nothing,
    Skipped,
    Taken,
}

fn patterns(texts: &[String]) -> Result<GlobSet> {
    let globs = texts.iter().map(|text| Glob::new(text)).collect::<Result<Vec<_>, _>>();
    globs.and_then(GlobSet::new).map_err(|error| Error::input(format!("bad test pattern: {error}")))
}

/// One of several equal parts of a run, written `K/N`. The tests are dealt out in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Counted from 0.
    index: usize,
    count: usize,
}

impl Shard {
    pub(super) fn takes(self, position: usize) -> bool {
        position % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { index: number - 1, count }),
            _ => Err(Error::input("a shard is K/N with K from 1 to N, such as 2/3")),
        }
    }
}
