//! `dps.toml`.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use datapack_sandbox::{Diagnostic, DiagnosticCode, Error, Result, TestDialect, UnsupportedMode};
use dps_test::suite::{Allowance, VersionChoice};
use serde::{Deserialize, Deserializer};

/// A project's settings. Its paths start from its folder.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Config {
    pub(crate) packs: Option<Vec<PathBuf>>,
    pub(crate) manifests: Option<Vec<PathBuf>>,
    pub(crate) versions: Vec<Parsed<VersionChoice>>,
    pub(crate) dialect: Option<Parsed<TestDialect>>,
    pub(crate) game_data: Option<PathBuf>,
    pub(crate) unsupported: Option<Parsed<UnsupportedMode>>,
    pub(crate) skip: Vec<String>,
    pub(crate) allow: Vec<Parsed<Allowance>>,
    pub(crate) deny_warnings: bool,
    pub(crate) coverage: CoverageConfig,
}

/// The `[coverage]` table, which counts when coverage is asked for.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct CoverageConfig {
    pub(crate) include: Vec<String>,
    pub(crate) exclude: Vec<String>,
    pub(crate) minimum_line: Option<Percentage>,
    pub(crate) minimum_function: Option<Percentage>,
}

/// A number from 0 to 100.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Percentage(pub(crate) f64);

impl TryFrom<f64> for Percentage {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if (0.0..=100.0).contains(&number) {
            Ok(Self(number))
        } else {
            Err("expected a number from 0 to 100")
        }
    }
}

impl FromStr for Percentage {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// A string that is written as on the command line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parsed<T>(pub(crate) T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

impl Config {
    pub(super) fn read(file: &Path) -> Result<Self> {
        let text = dps_test::read_text(file)?;
        toml::from_str(&text)
            .map_err(|error| placed(file, &text, error.message(), error.span().unwrap_or_default()))
    }
}

fn placed(file: &Path, text: &str, message: &str, span: Range<usize>) -> Error {
    let before = text.get(..span.start).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let mut diagnostic = Diagnostic::new(DiagnosticCode::Syntax, message.replace("INPUT_FORMAT: ", ""));
    diagnostic.file = Some(file.display().to_string());
    diagnostic.line = u32::try_from(before.matches('\n').count() + 1).ok();
    diagnostic.column = u32::try_from(before[line_start..].chars().count() + 1).ok();
    diagnostic.span =
        Some((before.len() - line_start).min(line.len())..(span.end - line_start).min(line.len()));
    diagnostic.command = Some(line.to_owned());
    diagnostic.into()
}
