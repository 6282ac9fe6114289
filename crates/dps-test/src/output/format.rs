//! The formats of outputs, and how a file of each is recognised.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use fancy_regex::Regex;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

/// How much of a file a [`Signature::Bytes`] or [`Signature::Text`] sees.
const HEAD_BYTES: u64 = 64 << 10;

/// What an [`OutputFile`](crate::OutputFile) holds, and so which files it may replace.
///
/// A format is narrower than a syntax: a report is JSON, but does not replace other JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputFormat {
    name: &'static str,
    signatures: &'static [Signature],
}

/// One way to recognise a file of an [`OutputFormat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signature {
    /// It starts with these bytes.
    Bytes(&'static [u8]),
    /// This regular expression matches at the start of its first 64 KiB.
    Text(&'static str),
    /// It is a JSON object that has these keys, or a stream of objects of which the first has.
    Object(&'static [&'static str]),
    /// It is a JSON array, and each element is an object that has these keys.
    Array(&'static [&'static str]),
}

const TRACE_KEYS: &[&str] = &["tick", "command", "root", "success"];

impl OutputFormat {
    /// Replaces nothing but an empty file.
    pub const EMPTY: Self = Self::new("empty", &[]);
    /// JUnit XML.
    pub const JUNIT: Self =
        Self::new("a JUnit report", &[Signature::Text(r"(<\?xml[^>]*>)?\s*<testsuites?[\s/>]")]);
    /// An LCOV tracefile.
    pub const LCOV: Self = Self::new("an LCOV report", &[Signature::Text(r"(TN:.*\n)?SF:")]);
    /// One of the pages of [`Coverage::to_html`](crate::suite::Coverage::to_html), and no other HTML.
    pub const COVERAGE_PAGE: Self = Self::new(
        "one of these coverage pages",
        &[Signature::Text(
            r#"<!DOCTYPE html><html lang="en"><head>(<meta [^>]*>)+<title>Coverage( of \S+)?</title><style>"#,
        )],
    );
    /// A PNG picture, still or animated.
    pub const PNG: Self = Self::new("a PNG picture", &[Signature::Bytes(b"\x89PNG\r\n\x1a\n")]);
    /// A GIF animation.
    pub const GIF: Self =
        Self::new("a GIF picture", &[Signature::Bytes(b"GIF87a"), Signature::Bytes(b"GIF89a")]);
    /// A sandbox's snapshot.
    pub const SNAPSHOT: Self =
        Self::new("a snapshot", &[Signature::Object(&["gameTime", "tickRate", "objectiveDetails"])]);
    /// The differences between snapshots, as JSON or as lines.
    pub const DIFF: Self = Self::new(
        "a snapshot diff",
        &[
            Signature::Array(&["path", "kind"]),
            Signature::Text(r"<no snapshot changes>\s*\z|([-+~] /.*\n?)+.?.?\z"),
        ],
    );
    /// Traces, as an array or one a line.
    pub const TRACES: Self =
        Self::new("a file of traces", &[Signature::Array(TRACE_KEYS), Signature::Object(TRACE_KEYS)]);
    /// The traces of player events, one a line.
    pub const EVENT_TRACES: Self =
        Self::new("a file of event traces", &[Signature::Object(&["tick", "player", "type", "success"])]);
    /// Outputs, one a line.
    pub const OUTPUTS: Self =
        Self::new("a file of outputs", &[Signature::Object(&["tick", "command", "channel", "text"])]);
    /// The JSON report of a run, or of manifests.
    pub const REPORT: Self = Self::new(
        "a report",
        &[
            Signature::Object(&["version", "passed", "assertionFailures"]),
            Signature::Array(&["path", "passed", "messages", "attempts"]),
        ],
    );
    /// The JSON coverage of a run, or of manifests.
    pub const COVERAGE: Self = Self::new(
        "a coverage report",
        &[
            Signature::Object(&["coveredLines", "totalLines", "functions"]),
            Signature::Array(&["path", "passed", "attempts"]),
        ],
    );

    /// A format whose files have any one of `signatures`. Its name ends the sentence "the file is not …".
    pub const fn new(name: &'static str, signatures: &'static [Signature]) -> Self {
        Self { name, signatures }
    }

    pub(super) fn is_that_of(self, file: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(file)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(self.signatures.iter().any(|signature| signature.fits(file, &head)))
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Signature {
    fn fits(self, file: &Path, head: &[u8]) -> bool {
        match self {
            Self::Bytes(start) => head.starts_with(start),
            Self::Text(pattern) => Regex::new(&format!(r"\A(?:{pattern})"))
                .is_ok_and(|regex| regex.is_match(&*String::from_utf8_lossy(head)).unwrap_or(false)),
            Self::Object(wanted) => first_json(file).is_some_and(|keys: Keys| keys.include(wanted)),
            Self::Array(wanted) => {
                first_json(file).is_some_and(|all: Vec<Keys>| all.iter().all(|keys| keys.include(wanted)))
            }
        }
    }
}

/// A JSON object without its values, which may run to hundreds of megabytes.
#[derive(Deserialize)]
struct Keys(HashMap<String, IgnoredAny>);

impl Keys {
    fn include(&self, wanted: &[&str]) -> bool {
        wanted.iter().all(|key| self.0.contains_key(*key))
    }
}

fn first_json<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::Deserializer::from_reader(BufReader::new(File::open(file).ok()?)).into_iter().next()?.ok()
}
