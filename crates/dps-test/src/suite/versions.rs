//! Which versions of the game a run is for.

use std::path::PathBuf;
use std::str::FromStr;

use datapack_sandbox::{Error, Result, Version};
use dps_source::files::Files;

use crate::json::error_in;

/// A version, or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionChoice {
    /// Each version that every pack declares.
    AllDeclared,
    /// This one.
    Named(Version),
}

impl VersionChoice {
    /// The version, if it is a single one.
    pub fn named(self) -> Option<Version> {
        match self {
            Self::Named(version) => Some(version),
            Self::AllDeclared => None,
        }
    }
}

impl FromStr for VersionChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "all" { Ok(Self::AllDeclared) } else { Version::find(text).map(Self::Named) }
    }
}

/// The versions that `choices` stand for with these packs, oldest first.
pub(super) fn resolve(files: &Files, choices: &[VersionChoice], packs: &[PathBuf]) -> Result<Vec<Version>> {
    let declared =
        if choices.contains(&VersionChoice::AllDeclared) { declared_by(files, packs)? } else { Vec::new() };
    let is_chosen =
        |version: &Version| declared.contains(version) || choices.contains(&VersionChoice::Named(*version));
    Ok(Version::all().filter(is_chosen).collect())
}

fn declared_by(files: &Files, packs: &[PathBuf]) -> Result<Vec<Version>> {
    let mut shared: Vec<_> = Version::all().collect();
    for pack in packs {
        let declared = Version::declared_in(files, pack)?;
        if declared.is_empty() {
            return Err(error_in(pack, "declares no supported version of the game"));
        }
        shared.retain(|version| declared.contains(version));
    }
    if shared.is_empty() {
        return Err(Error::input("no version is declared by every pack; name the versions instead"));
    }
    Ok(shared)
}
