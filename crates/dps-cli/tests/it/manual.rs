//! The tutorial does what it shows, and the manual's links lead somewhere.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use snapbox::{IntoData, assert_data_eq};
use walkdir::WalkDir;

use crate::project::Project;

/// What the tutorial shows in place of the time that a run takes.
const DURATION: &str = " in 0.01s";

#[derive(Default)]
struct Page {
    anchors: Vec<String>,
    links: Vec<String>,
    examples: Vec<Example>,
}

struct Example {
    /// The paragraph before the code block, on one line.
    introduction: String,
    language: String,
    code: String,
}

impl Page {
    fn read(path: &Path) -> Self {
        let markdown = fs::read_to_string(path).unwrap();
        let mut page = Self::default();
        let (mut text, mut introduction, mut language) = (String::new(), String::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Paragraph | Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    introduction = std::mem::take(&mut text);
                    if let CodeBlockKind::Fenced(name) = kind {
                        language = name.into_string();
                    }
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::SoftBreak => text.push(' '),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => page.examples.push(Example {
                    introduction: std::mem::take(&mut introduction),
                    language: std::mem::take(&mut language),
                    code: std::mem::take(&mut text),
                }),
                _ => {}
            }
        }
        page
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A `console` block is run. Any other block is a file: "as PATH:" before it writes the file, and "is PATH:" reads it.
#[test]
fn the_tutorial_does_what_it_shows() {
    let project = Project::empty();
    for Example { introduction, language, code } in
        Page::read(&repository().join("docs/tutorial.md")).examples
    {
        if language == "console" {
            replay(&project, &code);
            continue;
        }
        match introduction.trim_end_matches(':').split(' ').collect::<Vec<_>>()[..] {
            [.., "as", path] => project.write(path, &code),
            [.., "is", path] => assert_eq!(project.read(path), code, "{path}"),
            _ => panic!("no file is named in: {introduction}"),
        }
    }
    let workflow = project.read(".github/workflows/test.yml");
    let checks: Vec<_> =
        workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: dps ")).collect();
    assert!(!checks.is_empty(), "the workflow does not run dps");
    for arguments in checks {
        project.dps(arguments, 0);
    }
}

fn replay(project: &Project, session: &str) {
    for exchange in session.strip_prefix("$ dps ").unwrap().split("$ dps ") {
        let (arguments, shown) = exchange.split_once('\n').unwrap();
        let printed = project.dps(arguments, i32::from(shown.contains("\nFAILED: ")));
        assert_data_eq!(printed, shown.replace(DURATION, "").raw());
    }
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let root = repository();
    let manual = WalkDir::new(root.join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let pages = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root.join(name));
    let mut broken = Vec::new();
    for page in manual.filter(|path| path.extension().is_some_and(|end| end == "md")).chain(pages) {
        for link in Page::read(&page).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').map_or((&**link, None), |(file, at)| (file, Some(at)));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has = |anchor| Page::read(&target).anchors.iter().any(|heading| heading == anchor);
            if !(target.exists() && anchor.is_none_or(has)) {
                broken.push(format!("{}: {link}", page.strip_prefix(&root).unwrap().display()));
            }
        }
    }
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}
