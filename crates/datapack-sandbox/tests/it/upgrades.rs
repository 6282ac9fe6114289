//! Upgrades of single files. `docs/internals/upgrades.md` describes the cases in `tests/upgrades`.

use std::path::Path;

use datapack_sandbox::{Diagnostic, DiagnosticCode, Sandbox, TestDialect, Version};
use dps_source::files::{Files, MemoryFiles};
use dps_upgrade::Plan;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const CASES: [&str; 2] =
    [include_str!("../upgrades/commands.txt"), include_str!("../upgrades/resources.txt")];

#[derive(Debug)]
struct Case {
    title: &'static str,
    from: Version,
    to: Version,
    /// In the namespace `t`, with its folder in the singular.
    path: &'static str,
    old: String,
    new: String,
    notes: Vec<&'static str>,
}

fn cases() -> Vec<Case> {
    let case = |text: &'static str| {
        let (head, body) = text.split_once('\n').unwrap();
        let (words, title) = head.split_once(": ").unwrap();
        let mut words = words.split(' ');
        let [from, to] = [words.next(), words.next()].map(|id| Version::find(id.unwrap()).unwrap());
        let side = |own: char| -> String {
            let lines = body.lines().filter(|line| line.is_empty() || line.starts_with([' ', own]));
            lines.flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"]).collect()
        };
        let notes = body.lines().filter_map(|line| line.strip_prefix("! ")).collect();
        let path = words.next().unwrap_or("function/a.mcfunction");
        Case { title, from, to, path, old: side('-'), new: side('+'), notes }
    };
    CASES.iter().flat_map(|file| file.split("=== ").skip(1)).map(case).collect()
}

struct Outcome {
    /// The whole pack, in `/pack`.
    files: MemoryFiles,
    text: String,
    notes: Vec<String>,
}

impl Case {
    fn file(&self, version: Version) -> String {
        let path = if version.has_singular_folders() {
            self.path.to_owned()
        } else {
            self.path.replacen('/', "s/", 1)
        };
        format!("/pack/data/t/{path}")
    }

    fn upgrade(&self, text: &str) -> Outcome {
        let before = MemoryFiles::new();
        before.insert("/pack/pack.mcmeta", self.from.pack_metadata("").to_string());
        before.insert(self.file(self.from), text);
        if text.contains("t:other") {
            before.insert("/pack/data/t/predicate/other.json", r#"{"condition": "weather_check"}"#);
        }
        let (before, files) = (Files::new(before), MemoryFiles::new());
        let plan = Plan::new(&before, Path::new("/pack"), None, self.to).unwrap();
        plan.preview(&before, &files).unwrap();
        Outcome {
            text: Files::new(files.clone()).read_text(Path::new(&self.file(self.to))).unwrap(),
            notes: plan.notes.iter().map(|note| format!("{}: {}", note.line, note.message)).collect(),
            files,
        }
    }
}

#[test]
fn each_case_gives_its_text_and_its_notes() {
    for case in cases() {
        let Outcome { text, notes, .. } = case.upgrade(&case.old);
        assert_eq!(text, case.new, "{}", case.title);
        assert_eq!(notes, case.notes, "{}", case.title);
    }
}

#[test]
fn the_new_version_reads_all_of_what_has_no_note() {
    let is_lost = |problem: &Diagnostic| {
        problem.code.is_load_error()
            || matches!(problem.code, DiagnosticCode::UnknownKey | DiagnosticCode::IgnoredValue)
    };
    for case in cases().iter().filter(|case| case.notes.is_empty()) {
        let builder =
            Sandbox::builder().files(case.upgrade(&case.old).files).game_tests(TestDialect::default());
        let mut problems = builder.version(case.to.id()).pack("/pack").build().unwrap().lint();
        problems.retain(is_lost);
        assert!(problems.is_empty(), "{}: {problems:#?}", case.title);
    }
}

#[test]
fn a_byte_order_mark_and_the_line_endings_are_kept() {
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.trim_end_matches('\n').replace('\n', "\r\n"));
    for case in cases() {
        assert_eq!(case.upgrade(&as_on_windows(&case.old)).text, as_on_windows(&case.new), "{}", case.title);
    }
}

#[test]
fn what_no_step_changes_comes_back_as_it_was() {
    let [from, to] = ["1.21.6", "1.21.7"].map(|id| Version::find(id).unwrap());
    for case in cases() {
        let case = Case { from, to, ..case };
        assert_eq!(case.upgrade(&case.old).text, case.old, "{}", case.title);
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// A line that is continued anywhere means what the whole line does, before and after.
    #[test]
    fn a_continued_line_is_upgraded_like_a_whole_one(case: prop::sample::Index, line: prop::sample::Index, cuts: [prop::sample::Index; 3]) {
        let mut cases = cases();
        cases.retain(|case| case.path.starts_with("function") && !case.old.contains("\\\n"));
        let case = case.get(&cases);
        let (old, new) = *line.get(&case.old.lines().zip(case.new.lines()).collect::<Vec<_>>());
        let mut cuts = cuts.map(|cut| 1 + cut.index(old.len() - 1));
        cuts.sort_unstable();
        let mut continued = old.to_owned();
        for &cut in cuts.iter().rev().filter(|&&cut| !old[cut..].starts_with(' ')) {
            continued.insert_str(cut, "\\\n\t");
        }
        let upgraded = case.upgrade(&continued).text;
        prop_assert_eq!(upgraded.lines().count(), continued.lines().count());
        let joined: Vec<_> = dps_syntax::file::lines(&upgraded).map(|line| line.unwrap().text).collect();
        prop_assert_eq!(joined, [new]);
    }

    #[test]
    fn a_damaged_file_is_no_reason_to_panic(case: prop::sample::Index, place: prop::sample::Index, length in 0..6_usize, junk in r#"[\[\]{}"'\\,:=$() \né]{0,3}"#) {
        let cases = cases();
        let case = case.get(&cases);
        let (mut text, start) = (case.old.clone(), place.index(case.old.len()));
        text.replace_range(start..(start + length).min(text.len()), &junk);
        prop_assert!(!case.upgrade(&text).text.is_empty());
    }
}
