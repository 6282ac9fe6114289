//! Bugs planted one at a time in three gameplay packs, and what `dps test` says about each. `SNAPSHOTS=overwrite`
//! rewrites the reports.

#![expect(clippy::unwrap_used, reason = "a failed step fails its test")]

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use snapbox::{Data, assert_data_eq};

use crate::project::Project;

/// One edit to one file of a pack.
struct Bug<'a> {
    name: &'a str,
    pack: &'a str,
    file: &'a str,
    right: &'a str,
    wrong: &'a str,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/planted")
}

fn copy_of(pack: &str) -> Project {
    let project = Project::empty();
    snapbox::dir::copy_template(folder().join("packs").join(pack), project.path()).unwrap();
    project
}

impl<'a> Bug<'a> {
    fn read(text: &'a str) -> Self {
        let [name, path, right, wrong] = text.trim().lines().collect::<Vec<_>>().try_into().unwrap();
        let (pack, file) = path.split_once('/').unwrap();
        Self { name, pack, file, right: &right[2..], wrong: &wrong[2..] }
    }

    /// The number of the faulty line, and the report of the first test that fails.
    fn plant(&self) -> (usize, String) {
        let project = copy_of(self.pack);
        let text = project.read(self.file);
        let [before, after] = text.split(self.right).collect::<Vec<_>>().try_into().unwrap();
        project.write(self.file, &[before, self.wrong, after].concat());
        let printed = project.dps("test --quiet --fail-fast --allow unsupported --allow game-data-needed", 1);
        let report = &printed[printed.find("--- FAIL").unwrap()..printed.find("\nrerun: ").unwrap()];
        (before.matches('\n').count() + 1, report.to_owned())
    }
}

#[test]
fn the_packs_pass_as_they_are() {
    ["arena", "relics", "works"].par_iter().for_each(|pack| _ = copy_of(pack).dps("test --quiet", 0));
}

#[test]
fn each_bug_is_caught_and_nearly_all_reports_name_the_faulty_line() {
    let bugs: Vec<_> = include_str!("../planted/bugs.txt").split("=== ").skip(1).map(Bug::read).collect();
    let reports: Vec<_> = bugs.par_iter().map(Bug::plant).collect();
    let mut unnamed = Vec::new();
    for (bug, (line, report)) in bugs.iter().zip(reports) {
        let mut places = report.split([' ', ',', '\n']);
        unnamed.extend((!places.any(|place| place == format!("{}:{line}", bug.file))).then_some(bug.name));
        assert_data_eq!(report, Data::read_from(&folder().join(format!("reports/{}.txt", bug.name)), None));
    }
    // The first names the condition that holds its line. The others name the line that wrote the wrong value.
    assert_eq!(unnamed, ["wrong_damage_tag", "missing_revoke", "wrong_item_modifier"]);
}
