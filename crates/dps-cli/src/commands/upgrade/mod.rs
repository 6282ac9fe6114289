//! `dps upgrade`.

mod diff;
mod leftovers;
mod project_file;
mod write;

use std::path::PathBuf;

use datapack_sandbox::{Error, Result, Version};
use dps_source::files::Files;
use dps_test::PROJECT_FILE;
use dps_upgrade::{FileChange, Plan};

use crate::diagnostics::{WarningArgs, relative};
use crate::project::ProjectArgs;
use crate::status::Status;
use crate::terminal::{CAUTION, GOOD, clean, counted, paint, say};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Packs or folders of packs [default: the project that you are in]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The version to rewrite the packs for
    #[arg(long, value_name = "VERSION", value_parser = version)]
    to: Version,
    /// The version that the packs are written for [default: from pack.mcmeta]
    #[arg(long, value_name = "VERSION", value_parser = version)]
    from: Option<Version>,
    /// Change the files [default: print the changes as a diff]
    #[arg(long)]
    write: bool,
    /// Do not read or change dps.toml
    #[arg(long)]
    no_config: bool,
}

fn version(id: &str) -> Result<Version, String> {
    Version::find(id).map_err(|error| error.message().to_owned())
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let Args { paths, to, from, write, no_config } = args;
    let project = ProjectArgs::of_paths(paths, no_config).open(&WarningArgs::default())?;
    if project.sources.packs.is_empty() {
        return Err(Error::input("there is no pack to upgrade"));
    }
    let plan = |pack: &PathBuf| Plan::new(&Files::default(), pack, from, to);
    let plans = project.sources.packs.iter().map(plan).collect::<Result<Vec<_>>>()?;
    let settings = project_file::upgrade(&project.sources.root.join(PROJECT_FILE), to)
        .filter(|_| !no_config && plans.iter().any(|plan| !plan.changes.is_empty()));
    let changes: Vec<&FileChange> = plans.iter().flat_map(|plan| &plan.changes).chain(&settings).collect();
    let left = leftovers::find(&project, &plans, to)?;
    if changes.is_empty() && left.is_empty() {
        let advice =
            if from.is_none() { "; if the files are older than pack.mcmeta says, use `--from`" } else { "" };
        say(format!("{} nothing to change for {to}{advice}", paint(GOOD, "ok:")));
        return Ok(Status::Success);
    }
    if write {
        write::all_or_none(&project, &changes)?;
    } else {
        changes.iter().for_each(|change| diff::print(change));
    }
    if !left.is_empty() {
        say(paint(CAUTION, "Left to you:"));
        left.iter().for_each(|note| {
            say(clean(&format!("{}:{}: {}", relative(&note.file), note.line, note.message)))
        });
        say("");
    }
    let places = left.chunk_by(|one, next| (&one.file, one.line) == (&next.file, next.line)).count();
    say(conclusion(&plans, to, changes.len(), places, write));
    Ok(Status::Success)
}

fn conclusion(plans: &[Plan], to: Version, files: usize, left: usize, is_written: bool) -> String {
    let is_source = |version: &Version| plans.iter().any(|it| it.from == *version && !it.changes.is_empty());
    let sources: Vec<_> = Version::all().filter(is_source).map(Version::id).collect();
    let from = if sources.is_empty() { String::new() } else { format!(" from {}", sources.join(" and ")) };
    let (files, left) = (counted(files, "file"), counted(left, "place"));
    match is_written {
        true => format!("{} upgraded {files}{from} to {to}, with {left} left to you", paint(GOOD, "ok:")),
        false => {
            format!("would upgrade {files}{from} to {to}, with {left} left to you; add `--write` to do so")
        }
    }
}
