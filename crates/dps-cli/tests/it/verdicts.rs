//! Runs the cases in `tests/verdicts`, whose README gives the format.

#![allow(clippy::unwrap_used)]

use std::fs;

use datapack_sandbox::Version;
use rayon::prelude::*;

use crate::project::Project;

struct Case<'a> {
    name: &'a str,
    version: &'a str,
    flags: &'a str,
    /// Each file's title and text, with the marks of its mistakes.
    files: Vec<(&'a str, &'a str)>,
    expectations: Vec<&'a str>,
}

#[derive(Clone, Copy)]
enum Wording {
    Wrong,
    Right,
}

impl Wording {
    /// `text` with one side of each `«wrong|right»`.
    fn of(self, text: &str) -> String {
        let mut parts = text.split('«');
        let start = parts.next().unwrap().to_owned();
        parts.fold(start, |chosen, part| {
            let (mistake, rest) = part.split_once('»').unwrap();
            let (wrong, right) = mistake.split_once('|').unwrap();
            chosen + if matches!(self, Self::Wrong) { wrong } else { right } + rest
        })
    }
}

fn without_comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

impl<'a> Case<'a> {
    fn read(text: &'a str) -> Self {
        let mut sections =
            text.split("\n--- ").map(|section| section.split_once('\n').unwrap_or((section, "")));
        let (name, settings) = sections.next().unwrap();
        let mut case = Self { name, version: "26.2", flags: "", files: Vec::new(), expectations: Vec::new() };
        for setting in without_comments(settings) {
            match setting.split_once(' ') {
                Some(("version", version)) => case.version = version,
                Some(("flags", flags)) => case.flags = flags,
                _ => panic!("{name}: unknown setting `{setting}`"),
            }
        }
        for (title, text) in sections {
            match title {
                "expect" => case.expectations.extend(without_comments(text)),
                _ => case.files.push((title, text)),
            }
        }
        assert!(!case.expectations.is_empty(), "{name}: it expects nothing");
        case
    }

    fn has_mistake(&self) -> bool {
        self.files.iter().any(|(title, text)| title.contains('«') || text.contains('«'))
    }

    fn project(&self, wording: Wording) -> Project {
        let version = Version::find(self.version).unwrap();
        let plural = if version.has_singular_folders() { "" } else { "s" };
        let project = Project::empty().file("pack.mcmeta", &version.pack_metadata("").to_string());
        for (title, text) in &self.files {
            let title = wording.of(title);
            let path = match title.split_once(' ').unwrap() {
                ("file", "") => continue,
                ("file", path) => path.to_owned(),
                (kind @ ("function" | "test"), id) => {
                    let (namespace, path) = id.split_once(':').unwrap();
                    format!("data/{namespace}/{kind}{plural}/{path}.mcfunction")
                }
                _ => panic!("{}: unknown section `{title}`", self.name),
            };
            project.write(&path, &format!("{}\n", wording.of(text).trim_end_matches('\n')));
        }
        project
    }

    fn run(&self, subcommand: &str, wording: Wording) -> (Option<i32>, String) {
        let project = self.project(wording);
        let flags = shlex::split(if subcommand == "test" { self.flags } else { "" }).unwrap();
        let arguments = format!("{subcommand} . --version {}", self.version);
        let output = project.command(&arguments).args(flags).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    /// How `expectation` is not met, if it is not.
    fn miss(&self, expectation: &str) -> Option<String> {
        if let Some((wanted, text)) = [(true, "lint notes "), (false, "lint omits ")]
            .into_iter()
            .find_map(|(wanted, start)| Some((wanted, expectation.strip_prefix(start)?)))
        {
            let (code, printed) = self.run("lint", Wording::Wrong);
            let is_met = printed.contains(text) == wanted && (code == Some(0) || !wanted && code == Some(1));
            return (!is_met)
                .then(|| format!("=== {}\nexpected `{expectation}`, but got:\n{printed}", self.name));
        }
        let (subcommand, objection) = match expectation.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [subcommand @ "lint", "is", "clean"] | [subcommand @ "test", "passes"] => (subcommand, None),
            [subcommand @ "lint", "reports", text] | [subcommand @ "test", "fails", text] => {
                (subcommand, Some(text))
            }
            [subcommand @ "test", "fails"] => (subcommand, Some("")),
            _ => panic!("{}: unknown expectation `{expectation}`", self.name),
        };
        let (code, printed) = self.run(subcommand, Wording::Wrong);
        let is_met = objection.map_or(code == Some(0), |text| {
            matches!(code, Some(1 | 2)) && printed.to_lowercase().contains(&text.to_lowercase())
        });
        if !is_met {
            return Some(format!(
                "=== {}\nexpected `{expectation}`, but got exit {code:?}:\n{printed}",
                self.name
            ));
        }
        let (code, printed) =
            (objection.is_some() && self.has_mistake()).then(|| self.run(subcommand, Wording::Right))?;
        (code != Some(0)).then(|| {
            format!("=== {}\n`{subcommand}` objects to the corrected pack too:\n{printed}", self.name)
        })
    }
}

#[test]
fn each_case_gets_its_verdict() {
    let paths = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/verdicts")).into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "verdicts"));
    let files: Vec<_> = files.map(|path| format!("\n{}", fs::read_to_string(path).unwrap())).collect();
    let cases: Vec<_> = files.iter().flat_map(|file| file.split("\n=== ").skip(1)).map(Case::read).collect();
    assert!(!cases.is_empty());
    let misses = cases
        .par_iter()
        .flat_map_iter(|case| case.expectations.iter().filter_map(|expectation| case.miss(expectation)));
    let misses: Vec<_> = misses.collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
