//! Line coverage by file, summed over tests and versions.

use std::collections::BTreeMap;
use std::iter::Sum;

use datapack_sandbox::{CoverageOptions, Id, Result, Sandbox};

/// Which lines of which files have run.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// By function and file: with overlays, one function has several.
    files: BTreeMap<(Id, String), FileCoverage>,
}

/// One function's file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileCoverage {
    /// The function's id.
    pub id: Id,
    /// Its file.
    pub file: String,
    /// How often it was called.
    pub calls: u64,
    /// How often each command started, by the number of its first line.
    pub hits: BTreeMap<u32, u64>,
    /// For each command that has a condition or a fork, how often it got as far as its `run`. It is empty unless the
    /// sandboxes [count branches](datapack_sandbox::SandboxBuilder::branch_coverage).
    pub runs: BTreeMap<u32, u64>,
    /// The file's text.
    pub source: String,
}

/// How many of something have run, out of how many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that have run.
    pub covered: usize,
    /// All of them.
    pub total: usize,
}

impl Tally {
    /// The share that has run, which is 100 of nothing.
    pub fn percentage(self) -> f64 {
        if self.total == 0 { 100.0 } else { self.covered as f64 * 100.0 / self.total as f64 }
    }

    /// The same, such as `66.6%`. It is rounded down, so that only full coverage reads `100.0%`.
    pub fn percentage_text(self) -> String {
        let tenths = (self.covered * 1000).checked_div(self.total).unwrap_or(1000);
        format!("{}.{}%", tenths / 10, tenths % 10)
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            covered: sum.covered + tally.covered,
            total: sum.total + tally.total,
        })
    }
}

impl FileCoverage {
    /// Its commands.
    pub fn lines(&self) -> Tally {
        Tally { covered: self.hits.values().filter(|&&hits| hits > 0).count(), total: self.hits.len() }
    }

    /// Its commands that have a condition or a fork, of which those are covered that got as far as their `run`.
    pub fn conditions(&self) -> Tally {
        Tally { covered: self.runs.values().filter(|&&runs| runs > 0).count(), total: self.runs.len() }
    }

    /// Whether the command on this line started, and never got as far as its `run`.
    pub fn is_always_stopped(&self, line: u32) -> bool {
        self.runs.get(&line) == Some(&0) && self.hits.get(&line).is_some_and(|&hits| hits > 0)
    }

    /// Itself, as one function.
    pub fn functions(&self) -> Tally {
        Tally { covered: usize::from(self.calls > 0), total: 1 }
    }

    /// Its commands that never started, and those that were always stopped, such as `3, 7-9; never past a condition: 5`.
    pub fn missed(&self) -> String {
        let lines: Vec<_> = self.hits.iter().map(|(&line, &hits)| (line, hits == 0)).collect();
        let runs = lines.chunk_by(|a, b| a.1 == b.1).filter_map(|run| match run {
            [(line, true)] => Some(line.to_string()),
            [(first, true), .., (last, _)] => Some(format!("{first}-{last}")),
            _ => None,
        });
        let stopped = self.runs.keys().filter(|&&line| self.is_always_stopped(line)).map(u32::to_string);
        let (missed, stopped) = (runs.collect::<Vec<_>>().join(", "), stopped.collect::<Vec<_>>().join(", "));
        match (missed.is_empty(), stopped.is_empty()) {
            (_, true) => missed,
            (true, false) => format!("never past a condition: {stopped}"),
            (false, false) => format!("{missed}; never past a condition: {stopped}"),
        }
    }

    /// Two branches for each condition: that its `run` ran, and that it did not.
    fn lcov_branches(&self) -> String {
        let (mut text, mut taken) = (String::new(), 0);
        for (line, &runs) in &self.runs {
            let hits = self.hits.get(line).copied().unwrap_or(0);
            for (branch, count) in [runs, hits.saturating_sub(runs)].into_iter().enumerate() {
                taken += usize::from(count > 0);
                text += &format!(
                    "BRDA:{line},0,{branch},{}\n",
                    if hits == 0 { "-".into() } else { count.to_string() }
                );
            }
        }
        if text.is_empty() { text } else { format!("{text}BRF:{}\nBRH:{taken}\n", 2 * self.runs.len()) }
    }
}

impl Coverage {
    /// Adds what has run in `sandbox`.
    pub(super) fn add(&mut self, sandbox: &Sandbox, options: &CoverageOptions) -> Result<()> {
        for function in sandbox.coverage(options)?.functions {
            let file = self.files.entry((function.id, function.file)).or_insert_with_key(|(id, file)| {
                FileCoverage {
                    id: id.clone(),
                    file: file.clone(),
                    calls: 0,
                    hits: BTreeMap::new(),
                    runs: BTreeMap::new(),
                    // The counts stand even if the file has since gone.
                    source: sandbox.resource_text("function", id.as_str()).unwrap_or_default(),
                }
            });
            file.calls += function.invocations;
            for line in function.lines {
                *file.hits.entry(line.line).or_default() += line.hits;
                line.runs.into_iter().for_each(|runs| *file.runs.entry(line.line).or_default() += runs);
            }
        }
        Ok(())
    }

    /// Each file, by its function's id.
    pub fn files(&self) -> impl Iterator<Item = &FileCoverage> {
        self.files.values()
    }

    /// The files of each namespace.
    pub fn namespaces(&self) -> BTreeMap<&str, Vec<&FileCoverage>> {
        let mut namespaces = BTreeMap::<_, Vec<_>>::new();
        self.files().for_each(|file| namespaces.entry(file.id.namespace()).or_default().push(file));
        namespaces
    }

    /// All commands.
    pub fn lines(&self) -> Tally {
        self.files().map(FileCoverage::lines).sum()
    }

    /// All commands that have a condition or a fork.
    pub fn conditions(&self) -> Tally {
        self.files().map(FileCoverage::conditions).sum()
    }

    /// All functions.
    pub fn functions(&self) -> Tally {
        self.files().map(FileCoverage::functions).sum()
    }

    /// An LCOV tracefile, with each path as `path` writes it. Files with no command are left out.
    pub fn to_lcov(&self, path: impl Fn(&str) -> String) -> String {
        let record = |file: &FileCoverage| {
            let (id, calls, first) = (&file.id, file.calls, file.hits.keys().next()?);
            let hits: String = file.hits.iter().map(|(line, hits)| format!("DA:{line},{hits}\n")).collect();
            let (called, Tally { covered, total }) = (file.functions().covered, file.lines());
            Some(format!(
                "TN:\nSF:{}\nFN:{first},{id}\nFNDA:{calls},{id}\nFNF:1\nFNH:{called}\n\
                 {}{hits}LF:{total}\nLH:{covered}\nend_of_record\n",
                path(&file.file),
                file.lcov_branches()
            ))
        };
        self.files().filter_map(record).collect()
    }
}
